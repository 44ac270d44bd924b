"""Copying text with the system's own tool, and through tmux, which passes it on to the outer terminal."""

import os
import subprocess
from typing import NamedTuple

_TIME_LIMIT = 3


class _Tool(NamedTuple):
    command: tuple[str, ...]
    needs: str | None = None
    """The variable that names its display. A tool without one can only reach this machine's own clipboard."""
    encoding: str = "utf-8"


_SYSTEM = (
    _Tool(("wl-copy",), "WAYLAND_DISPLAY"),
    _Tool(("xclip", "-selection", "clipboard"), "DISPLAY"),
    _Tool(("xsel", "--clipboard", "--input"), "DISPLAY"),
    _Tool(("pbcopy",)),
    _Tool(("clip.exe",), encoding="utf-16"),
)
# `-w` came with tmux 3.2. Before that, only its own paste buffer can be filled.
_TMUX = (_Tool(("tmux", "load-buffer", "-w", "-"), "TMUX"), _Tool(("tmux", "load-buffer", "-"), "TMUX"))


def copy(text: str) -> str | None:
    """The way that was used, such as `xclip and tmux`; None if only the terminal's own OSC 52 is left."""
    used = [next((tool.command[0] for tool in tools if _copies(tool, text)), None) for tools in (_SYSTEM, _TMUX)]
    return " and ".join(filter(None, used)) or None


def _copies(tool: _Tool, text: str) -> bool:
    is_remote = "SSH_CONNECTION" in os.environ or "SSH_TTY" in os.environ
    if not (os.environ.get(tool.needs) if tool.needs else not is_remote):
        return False
    try:
        # No pipe for its output: xclip and wl-copy leave a child behind that would hold it open.
        subprocess.run(
            tool.command,
            input=text.encode(tool.encoding, "replace"),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TIME_LIMIT,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
