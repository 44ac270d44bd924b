"""The memories that say which checkpoint is the latest."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.sources.shannon.store import Store, plain_name

# In the order in which a restore consults them.
LATEST = ("latest_checkpoint", "shannon_latest_checkpoint")

_POINTER_NAME = re.compile(r"(.*_)?latest_checkpoint|checkpoint_latest|project_checkpoint_.*", re.IGNORECASE)
_KEYED = re.compile(r"""\b(?:checkpoint_key|latest_checkpoint)["'*]*:[ *]*["'`]?([^"'`,}\n]+)""")
_BARE = re.compile(r"""(?:[\w *]{1,30}:\** +)?["'`]*([^\s"'`{}#][^\n"'`{}]*?)["'`]*""")
_DECORATION = re.compile(r"^(?:```\w*|# .*)$", re.MULTILINE)
_LONGEST = 1000


class Pointer(NamedTuple):
    path: Path
    names: str
    target: Path | None
    """None when no memory has that name."""


def latest_pointers(store: Store) -> Iterator[Pointer]:
    """The pointers that a restore would try, up to the first that leads somewhere."""
    for path in filter(None, map(store.path_of, LATEST)):
        if pointer := _pointer(path, store):
            yield pointer
            if pointer.target:
                return


def _pointer(path: Path, store: Store) -> Pointer | None:
    """A whole checkpoint that is kept under a pointer's name points to itself."""
    try:
        text = read_text(path).text
    except Unreadable:  # It is a candidate like any memory, so it is listed with its reason.
        return None
    if name := pointed_name(path.stem, text):
        return Pointer(path, name, store.path_of(name) or store.path_of(f"shannon/checkpoints/{name}"))
    return Pointer(path, path.stem, path) if text.strip() else None


def dangling(store: Store) -> Iterator[tuple[Path, str]]:
    """Each pointer that leads nowhere, and what to say of it."""
    pointers = list(latest_pointers(store))
    followed = next((pointer.path.stem for pointer in pointers if pointer.target), None)
    instead = f"{followed} is followed" if followed else "the newest checkpoint is used"
    for path, name, target in pointers:
        if not target:
            yield path, f"The pointer {path.stem} names “{name}”, which is missing; {instead} instead."


def pointed_name(memory: str, text: str) -> str | None:
    """The name that a pointer holds. None for any other memory, such as a whole checkpoint under a pointer's name."""
    if not _POINTER_NAME.fullmatch(memory) or len(text) > _LONGEST:
        return None
    found = _KEYED.search(text) or _BARE.fullmatch(_DECORATION.sub("", text).strip())
    return plain_name(found[1]) if found else None
