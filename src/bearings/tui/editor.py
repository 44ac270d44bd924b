"""Handing the terminal to the person's editor."""

import os
import shlex
import subprocess
from typing import Any

from textual.app import App, SuspendNotSupported

from bearings.model.display import one_line
from bearings.tui.failures import Refusal

_DATABASES = (".db", ".sqlite")
# The editors that do not take vi's `+LINE`.
_AT_A_LINE = {
    ("--goto", "{path}:{line}"): ("code", "code-insiders", "codium", "cursor", "windsurf"),
    ("{path}:{line}",): ("subl", "zed", "hx", "helix"),
    ("--line", "{line}", "{path}"): ("idea", "pycharm", "webstorm", "goland", "kate", "mate"),
    ("{path}",): ("notepad", "open", "xdg-open"),
}


def edit(app: App[Any], path: str, line: int | None = None) -> None:
    """The app stands still meanwhile: the terminal is not its own."""
    if path.endswith(_DATABASES):
        raise Refusal("This entry is in its tool's database, which an editor could damage. View full shows its text.")
    variable = "VISUAL" if os.environ.get("VISUAL", "").strip() else "EDITOR"
    editor = os.environ.get(variable, "").strip()
    if not editor:
        raise Refusal("No editor is set. Name one in $VISUAL or $EDITOR.")
    try:
        with app.suspend():
            trouble = _run(editor, path, line)
    except SuspendNotSupported:
        trouble = "this terminal cannot be handed to it"
    if trouble:
        raise Refusal(one_line(f"${variable} ({editor}) failed: {trouble}."))


def _run(editor: str, path: str, line: int | None) -> str | None:
    # Nothing may be raised from here: Textual would not take the terminal back.
    try:
        words = shlex.split(editor, posix=os.name == "posix")
        name = os.path.splitext(os.path.basename(words[0]))[0]
        forms = next((forms for forms, names in _AT_A_LINE.items() if name in names), ("+{line}", "{path}"))
        status = subprocess.call(
            [*words, *(form.format(path=path, line=line) for form in forms)] if line else [*words, path]
        )
    except (OSError, ValueError) as error:
        return getattr(error, "strerror", None) or str(error)
    return f"it ended with status {status}" if status else None
