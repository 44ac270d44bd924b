"""The catalog: every entry of a project, whichever source it comes from.

Importing this is cheap, and so is `last_known`. The sources are loaded by the first call that needs them.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bearings.catalog import cache
from bearings.catalog.row import Listing, Row, Unlisted
from bearings.repo.project import Project, locate
from bearings.sources import registry

if TYPE_CHECKING:
    from bearings.catalog.library import Library
    from bearings.model.legacy import Checkpoint
    from bearings.sources.base import Place

_REMEMBERED = 200


def source_names() -> tuple[str, ...]:
    return registry.NAMES


def open_project(directory: str | os.PathLike[str]) -> Project:
    """The project around `directory`, or the one that it stands for if it is some tool's control folder."""
    project = locate(directory)
    if project.is_git or cache.load(cache.worktree_cache(project, "plain")) == _surroundings(project):
        return project
    for source in registry.sources().values():
        if (repository := source.project_for(project.cwd)) and repository.is_dir():
            return locate(repository)
    cache.store(cache.worktree_cache(project, "plain"), _surroundings(project))
    return project


def _surroundings(project: Project) -> list[str]:
    """A folder becomes a control folder only when a marker file appears in it or above it."""
    markers = []
    for folder in (project.cwd, *project.cwd.parents[:3]):
        try:
            markers += [name for name in os.listdir(folder) if name.startswith(".")]
        except OSError:
            continue
    return sorted(markers)


class Catalog:
    """Safe to share between threads. It keeps its `Project`: after a `git switch`, make a new one."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def last_known(self, limit: int = _REMEMBERED) -> Listing:
        """The newest rows of the last scan, to show while the next one runs. They may be out of date."""
        packed, problems = cache.load(cache.worktree_cache(self.project, "recent")) or ([], [])
        listing = Listing(problems=[Unlisted(*problem) for problem in problems])
        for fields in packed:
            listing.rows.append(Row(*fields))
            limit -= not listing.rows[-1].history  # History is folded, and fills no screen.
            if limit <= 0:
                break
        return listing

    def scan(
        self, progress: Callable[[Listing], None] | None = None, cancelled: Callable[[], bool] | None = None
    ) -> Listing:
        """Everything there is. While files are being read, `progress` is given what has been found so far."""
        listing = self._library.scan(progress, cancelled)
        if not listing.unread:
            self._remember(listing)
        return listing

    def load(self, row: Row) -> Checkpoint:
        """The entry, read afresh. Raises `Unreadable` if it has gone or been damaged since it was listed."""
        return self._library.load(row)

    def open_path(self, path: str | os.PathLike[str]) -> Row:
        """The entry that a file is, or is part of, wherever it lies."""
        return self._library.open_path(Path(path))

    def open_id(self, ref: str) -> Row | None:
        """The entry with this id, if a source can tell without any other being scanned."""
        return self._library.open_id(ref)

    def reopen(self, key: str, newest_at: float | None = None) -> Row | None:
        """The entry as it is now, or None if it has gone.

        `newest_at` is a time at which nothing superseded it. Unless a file has come since, no sibling is looked at.
        """
        return self._library.reopen(key, newest_at)

    def search(self, words: str, rows: Iterable[Row]) -> set[str]:
        """The keys of those `rows` whose text holds every word."""
        return self._library.search(words, rows)

    def places(self) -> list[tuple[str, Place]]:
        """Everywhere that is searched, each with its source's name."""
        return self._library.places()

    @cached_property
    def _library(self) -> Library:
        from bearings.catalog.library import Library

        return Library(self.project)

    def _remember(self, listing: Listing) -> None:
        live = [row for row in listing.rows if not row.history][:_REMEMBERED]
        past = [row for row in listing.rows if row.history][:_REMEMBERED]
        rows = sorted(live + past, key=lambda row: (row.saved, row.id), reverse=True)
        recent = (list(map(Row.pack, rows)), list(map(tuple, listing.problems[:_REMEMBERED])))
        path = cache.worktree_cache(self.project, "recent")
        if cache.load(path) != recent:
            cache.store(path, recent)
        if rows:
            cache.put_up_signpost(self.project)
