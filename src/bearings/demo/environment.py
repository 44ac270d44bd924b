"""The environment that the demo runs in: the person's terminal, and nothing else of theirs."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

# What is kept is listed, not what is dropped, so no variable of any source, present or future, leads out of the demo.
_KEPT = frozenset(
    {"PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC", "SHELL", "TMPDIR", "TEMP", "TMP", "TZ", "LANG", "LANGUAGE"}
    | {"TERM", "TERMINFO", "TERMINFO_DIRS", "TERM_PROGRAM", "COLORTERM", "COLORFGBG", "NO_COLOR", "FORCE_COLOR"}
    | {"COLUMNS", "LINES", "WT_SESSION", "VISUAL", "EDITOR", "PAGER"}
    | {"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "SSH_CONNECTION", "SSH_TTY"}
)
_KEPT_PREFIXES = ("LC_", "TEXTUAL", "TMUX", "PYTHON", "WATCHFILES_")


def demo_environment(home: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name in _KEPT or name.startswith(_KEPT_PREFIXES)}
    return kept | {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "CLAUDE_CONFIG_DIR": str(home / ".claude"),
        "XDG_STATE_HOME": str(home / ".local/state"),
        "XDG_CACHE_HOME": str(home / ".cache"),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "GIT_CONFIG_NOSYSTEM": "1",
    }


@contextmanager
def swapped_environment(env: Mapping[str, str]) -> Iterator[None]:
    outer = dict(os.environ)
    try:
        os.environ.clear()
        os.environ.update(env)
        yield
    finally:
        os.environ.clear()
        os.environ.update(outer)
