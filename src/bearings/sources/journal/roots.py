"""The folders that a journal may be kept in."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bearings.repo.project import Project
from bearings.sources.monorepo import folders_named

FOLDER = ".private-journal"
REPOS = "_repos"
VARIABLE = "PRIVATE_JOURNAL_PATH"
UNLISTED = "unlisted"
"""The `part` of an entry that is not one of this project's handoffs, but has been asked for by its ID or path."""


class Root(NamedTuple):
    folder: Path
    worktree: Path | None
    """None for a journal that all projects share."""


def all_roots(project: Project) -> Iterator[Root]:
    yield from own_roots(project)
    for folder in shared_folders():
        yield from (Root(slug, None) for slug in sorted((folder / REPOS).glob("*")))
        yield Root(folder, None)


def own_roots(project: Project) -> list[Root]:
    home = Path(os.path.realpath(Path.home()))
    return [Root(folder, project.root_of(folder)) for folder in folders_named(FOLDER, project) if folder.parent != home]


def shared_folders() -> list[Path]:
    moved = os.environ.get(VARIABLE)
    return [Path.home() / FOLDER, *([Path(os.path.abspath(os.path.expanduser(moved)))] if moved else [])]


def is_named_for(slug: str, project: Project) -> bool:
    return slug.casefold() == project.name.casefold()
