"""Which workstream or nested project GSD would work on if it were started in this terminal."""

import hashlib
import os
import re
from pathlib import Path

from bearings.formats.text import text_in
from bearings.sources.gsd.layout import Spot

# GSD tells sessions apart by the first of these that is set.
_SESSION_VARIABLES = (
    *("GSD_SESSION_KEY", "CODEX_THREAD_ID", "CLAUDE_SESSION_ID", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SSE_PORT"),
    *("OPENCODE_SESSION_ID", "GEMINI_SESSION_ID", "CURSOR_SESSION_ID", "WINDSURF_SESSION_ID", "TERM_SESSION_ID"),
    *("WT_SESSION", "TMUX_PANE", "ZELLIJ_SESSION_NAME"),
)


def is_active(stream: Spot) -> bool:
    if chosen := os.environ.get("GSD_WORKSTREAM" if stream.workstream else "GSD_PROJECT"):
        return stream.stream[-1] == chosen
    key = _session_key()
    for pointer in (*([session_pointers(stream.top) / key] if key else []), stream.pointer):
        if name := text_in(pointer).strip():
            return stream.workstream == name
    return False


def session_pointers(top: Path) -> Path:
    """The folder in which gsd-core keeps each session's choice for this `.planning` folder."""
    temporary = next(filter(None, map(os.environ.get, ("TMPDIR", "TMP", "TEMP"))), "/tmp")
    digest = hashlib.sha1(os.fsencode(os.path.realpath(top)), usedforsecurity=False).hexdigest()
    return Path(temporary, "gsd-workstream-sessions", digest[:16])


def _session_key() -> str | None:
    for name in _SESSION_VARIABLES:
        if token := _token(os.environ.get(name, "")):
            return f"{name.lower().replace('_', '-')}-{token}"
    terminal = os.environ.get("TTY") or os.environ.get("SSH_TTY") or (os.ttyname(0) if os.isatty(0) else "")
    return f"tty-{_token(terminal).removeprefix('dev_')}" if terminal else None


def _token(value: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "_", value.strip()).strip("_")[:160]
