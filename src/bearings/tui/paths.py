"""Paths as a person writes them."""

import os
import re

from rich.cells import cell_len


def shorten(text: str) -> str:
    """`text` with the home folder written as `~` wherever a path starts with it."""
    home = os.path.expanduser("~").rstrip(os.sep)
    return re.sub(rf"(?<![^\s(]){re.escape(home)}(?=[/\\])", "~", text) if home else text


def tail(path: str, room: int) -> str:
    """A path or a branch that is too long loses its start: they differ at their ends."""
    if cell_len(path) <= room:
        return path
    path = path[-max(room, 2) :]
    while len(path) > 1 and cell_len(path) >= room:
        path = path[1:]
    return f"…{path}"
