"""Which folders show that a project's entries have changed, and whether any has. Standard library only."""

from __future__ import annotations

import glob
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fnmatch import translate
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from bearings.catalog.cache import Stamp, digest, stamp

if TYPE_CHECKING:
    from bearings.sources.base import Place

Watched = dict[str, set[str]]
"""By folder, globs for the names in it that matter."""

_MOST_FOLDERS_PER_PLACE = 2000
_CLOCK_TICK = 20_000_000
_COARSEST_CLOCK = 2
"""Seconds, as on FAT."""
_NOISE = ("-shm", ".lock", ".tmp", ".swp", "~")
_NEVER = frozenset({".git", "node_modules"})


def watched_folders(places: Iterable[Place]) -> Watched:
    """Each place with the folders below it, and the nearest folder above it, where it would come or go.

    They are real paths, since macOS reports a change by that whichever link was watched.
    """
    folders: Watched = {}
    for place in chain.from_iterable(map(_with_target, places)):
        step = next((step for step in (place.path, *place.path.parents) if os.path.isdir(step.parent)), place.path)
        if not (place.names and os.path.isdir(place.path)):
            name = glob.escape(step.name)
            folders.setdefault(os.path.realpath(step.parent), set()).update((name, f"{name}-wal"))
        if os.path.isdir(place.path):
            for folder in [os.path.realpath(place.path)] if place.names else _tree(place.path):
                folders.setdefault(folder, set()).update(place.names or ["*"])
    return folders


def _with_target(place: Place) -> list[Place]:
    """A link can come and go, and so can what it leads to."""
    return [place, place._replace(path=Path(os.path.realpath(place.path)))] if os.path.islink(place.path) else [place]


def matters(folders: Watched, path: str) -> bool:
    folder, name = os.path.split(path)
    folder = folder if folder in folders else os.path.realpath(folder)
    return os.path.join(folder, name) in folders or (folder in folders and _matcher(frozenset(folders[folder]))(name))


def fingerprint(folders: Watched) -> bytes:
    """Changes when anything that matters does."""
    return digest([list(_stamps(folder, names)) for folder, names in sorted(folders.items())])


def changed_since(folders: Watched, since: int) -> bool:
    """Whether anything was written, made or removed at or after `since`, in nanoseconds."""
    for folder, names in folders.items():
        stamps = chain([stamp(folder)] if "*" in names else [], (mark for _, mark in _stamps(folder, names)))
        if any(mark and mark[2] >= since - _CLOCK_TICK for mark in stamps):
            return True
    return False


def grown_since(places: Iterable[Place], moment: float) -> bool:
    """Whether a file may have come to one of `places` since `moment`. An edit in place goes unseen."""
    stamps = map(stamp, watched_folders(places))
    return any(mark and mark[2] / 1e9 >= moment - _COARSEST_CLOCK for mark in stamps)


def _stamps(folder: str, names: set[str]) -> Iterator[tuple[str, Stamp]]:
    wanted = _matcher(frozenset(names))
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if wanted(entry.name):
                # A folder's own stamp moves with every file in it, wanted or not.
                yield entry.name, None if entry.is_dir(follow_symlinks=False) else stamp(entry.path)


@cache
def _matcher(names: frozenset[str]) -> Callable[[str], bool]:
    if "*" in names:
        return lambda name: not name.endswith(_NOISE)
    globs = {name for name in names if glob.escape(name) != name}  # The others, by far the most, need no compiling.
    plain = {name.lower() for name in names - globs}
    pattern = re.compile("|".join(map(translate, globs)), re.IGNORECASE)
    return lambda name: not name.endswith(_NOISE) and (name.lower() in plain or bool(pattern.fullmatch(name)))


def _tree(top: Path) -> list[str]:
    folders: dict[str, str] = {}
    waiting = deque([str(top)])
    while waiting and len(folders) < _MOST_FOLDERS_PER_PLACE:
        folder = waiting.popleft()
        if folders.setdefault(os.path.realpath(folder), folder) != folder:
            continue
        with suppress(OSError), os.scandir(folder) as entries:
            found = (entry for entry in entries if entry.is_symlink() or entry.is_dir())
            waiting += [entry.path for entry in found if entry.name not in _NEVER and os.path.isdir(entry.path)]
    return list(folders)
