"""The notes before and after a checkpoint in its thread, including earlier versions of a file edited in place."""

import os
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import accumulate, dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from bearings.catalog import cache
from bearings.catalog.catalog import Catalog
from bearings.catalog.reading import build_checkpoint
from bearings.catalog.row import Row
from bearings.formats.dates import time_in_name
from bearings.formats.text import MAX_BYTES, decode
from bearings.model.checkpoint import Checkpoint, Saved
from bearings.model.display import squash
from bearings.model.drift import Commit
from bearings.model.errors import BearingsError
from bearings.model.item import Section
from bearings.model.time_origin import TimeOrigin
from bearings.reader.read import read_document, with_file
from bearings.repo import history, versions
from bearings.repo.project import Project
from bearings.sources.base import Candidate
from bearings.sources.registry import source

_MOST_VERSIONS = 20
_MOST_NOTES = 50
_MOST_LATER = 5
_MOST_COMMITS = 5000


class Earlier(NamedTuple):
    checkpoint: Checkpoint
    row: Row | None = None
    commit: Commit | None = None
    """For an earlier version of a file, which has no row: the commit that wrote it."""


class Stop(NamedTuple):
    """One note of a timeline."""

    checkpoint: Checkpoint
    row: Row | None
    commit: Commit | None
    commits: tuple[Commit, ...]
    """Those made between the note before and this one, oldest first."""

    @property
    def commit_count(self) -> int:
        return len(self.commits)

    @property
    def left(self) -> int:
        return len(self.checkpoint.items_in(Section.REMAINING))


def previous(catalog: Catalog, row: Row, checkpoint: Checkpoint | None = None) -> Earlier | None:
    """The thread's note before `row`, or its file's last version, whichever is later. `checkpoint` saves a read."""
    before = islice(dropwhile(lambda other: other.key != row.key, catalog.thread(row) if row.follows else []), 1, None)
    # A hint is seldom a full account, and a checkpoint that was carried forward answers to its original.
    continued = [other for other in before if other.key == row.follows or not (other.hint or row.carried_from)][:1]
    version = next(_versions(catalog.project, checkpoint or catalog.load(row)), None)
    return max(filter(None, [*_loaded(catalog, continued), version]), key=_time, default=None)


def later(catalog: Catalog, row: Row) -> list[Checkpoint]:
    """The next few notes of its thread and the newest, oldest first."""
    after = [other for other in reversed(catalog.thread(row)) if other.saved > row.saved]
    return [note.checkpoint for note in _loaded(catalog, after[: _MOST_LATER - 1] + after[_MOST_LATER - 1 :][-1:])]


def timeline(catalog: Catalog, row: Row) -> list[Stop]:
    """The last notes of its thread, oldest first. Raises `Unreadable` if `row` itself cannot be read."""
    project, others = catalog.project, [other for other in catalog.thread(row) if other.key != row.key]
    notes = [Earlier(catalog.load(row), row), *_loaded(catalog, others[:_MOST_NOTES])]
    notes += [version for note in list(notes) for version in _versions(project, note.checkpoint)]
    notes.sort(key=_time, reverse=True)
    notes.reverse()  # Of two with one time, a version then comes before its file.
    between: list[list[Commit]] = [[] for _ in notes]
    times = list(accumulate(map(_latest_time, notes), max))
    with suppress(BearingsError):
        root = row.root or project.root
        head = history.head(root) if project.is_git and len(notes) > 1 else None
        for commit in reversed(history.latest(root, head, _MOST_COMMITS) if head else []):
            if 0 < (place := bisect_left(times, commit.at)) < len(notes):
                between[place].append(commit)
    return [Stop(*note, tuple(commits)) for note, commits in zip(notes, between, strict=True)]


def _time(note: Earlier) -> datetime:
    return note.checkpoint.saved.at or datetime.now().astimezone()


def _latest_time(note: Earlier) -> datetime:
    """If only the date is known, commits made on that day count as earlier than the note."""
    return _time(note) + timedelta(days=not note.checkpoint.saved.precise)


def _loaded(catalog: Catalog, rows: list[Row]) -> Iterator[Earlier]:
    for row in rows:
        with suppress(BearingsError):  # The listing names a file that can no longer be read.
            yield Earlier(catalog.load(row), row)


def _versions(project: Project, checkpoint: Checkpoint) -> Iterator[Earlier]:
    """Newest first. A commit that changed no item, as a formatter's, makes no version."""
    path, root = checkpoint.path, checkpoint.root
    is_rewritten = checkpoint.rank.edited_in_place or not time_in_name(os.path.basename(path))
    # A checkpoint made of several files, or of a tool's own JSON, cannot be read from one old text.
    is_one_document = checkpoint.paths == (path,) and not checkpoint.part and not path.endswith(".json")
    if not (root and is_rewritten and is_one_document and Path(path).is_relative_to(root)):
        return
    name, newer = Path(path).relative_to(root).as_posix(), checkpoint
    with suppress(BearingsError):
        for commit in _commits(project, Path(root), name, checkpoint.saved.last_commit):
            version = _version(checkpoint, commit, versions.content_at(Path(root), commit.sha, name, MAX_BYTES), newer)
            if version and version.digest != newer.digest and _gist(version) != _gist(newer):
                yield Earlier(version, commit=commit)
                newer = version


def _commits(project: Project, root: Path, name: str, last: str | None) -> list[Commit]:
    start = last or (history.head(root) if project.is_git and root in project.roots else None)
    if not start:
        return []
    inputs = start, cache.stamp((project.common_dir or root) / "shallow")
    ask_git = partial(versions.commits_of, root, start, name, _MOST_VERSIONS)
    return cache.kept(project.key, "versions", str(root / name), inputs, ask_git)


def _version(checkpoint: Checkpoint, commit: Commit, data: bytes | None, newer: Checkpoint) -> Checkpoint | None:
    """None if it is too long, cannot be read, or is the very text of `newer`."""
    if not data or (text := decode(data)).text == newer.original.text:
        return None
    try:
        content = with_file(read_document(text.text, checkpoint.path), text, checkpoint.path)
    except BearingsError:
        return None
    # A date inside such a file is often left as it was, so the commit's counts.
    saved = Saved(min(commit.at, newer.saved.at or commit.at), TimeOrigin.GIT, author=commit.author)
    content = replace(content, id=f"{checkpoint.id}@{commit.sha[:7]}", saved=saved)
    return build_checkpoint(content, source(checkpoint.source), Candidate(checkpoint.path, Path(checkpoint.root or "")))


def _gist(checkpoint: Checkpoint) -> set[tuple[Section, str]]:
    return {(item.section, squash(item.text)) for item in checkpoint.items}
