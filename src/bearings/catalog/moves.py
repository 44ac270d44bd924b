"""Keeping a project's log and marks when its folder is moved or renamed.

The state folder is named after the project's path. So it also holds traits by which to know the project elsewhere.
"""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bearings.catalog.cache import project_roots
from bearings.repo.project import Project
from bearings.state import records
from bearings.state.folders import project_state
from bearings.state.former import add_former_folder

_FILE = "project.json"
_MOST_TRAITS = 20


class _Identity(NamedTuple):
    path: str
    traits: list[str]
    """A project that has one of these is the same project."""


def follow_move(project: Project) -> None:
    """If the project has come from a folder that is gone, take over that one's state."""
    folder = project_state(project.key)
    with suppress(OSError):  # The state stays where it is, and is looked for again the next time.
        if not folder.exists() and (former := _former_state(project)):
            former.rename(folder)
            project_roots().remove(former.name)
            if known := records.fetch(folder / _FILE, _Identity):
                add_former_folder(project.key, known.path)
    note_identity(project)


def note_identity(project: Project) -> None:
    """Nothing is written for a project that has no state to lose."""
    path = project_state(project.key) / _FILE
    with suppress(OSError):
        if path.parent.is_dir():
            identity = _Identity(str(project.main), _traits(project))
            if records.fetch(path, _Identity) != identity:
                records.store(path, identity)


def _former_state(project: Project) -> Path | None:
    traits = set(_traits(project))
    for path in project_state(project.key).parent.glob(f"*/{_FILE}"):
        known = records.fetch(path, _Identity)
        # A copy has the same traits, but its original is still there.
        if known and not traits.isdisjoint(known.traits) and not os.path.lexists(known.path):
            return path.parent
    return None


def _traits(project: Project) -> list[str]:
    """What a move leaves alone, and no other project has."""
    if project.common_dir:  # Git writes these once, when it makes the repository.
        paths = [project.common_dir / name for name in ("description", "hooks", "refs/tags", "objects/info")]
    else:
        paths = sorted(islice(project.root.iterdir(), _MOST_TRAITS))
    traits = []
    for path in paths:
        with suppress(OSError):
            status = path.lstat()
            # Unpacking an archive gives many files one round time. Then only the inode tells them apart.
            is_unique = project.is_git and status.st_mtime_ns % 1_000_000
            traits.append(f"{path.name} {status.st_mtime_ns}" + ("" if is_unique else f" {status.st_ino}"))
    return traits
