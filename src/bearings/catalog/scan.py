"""A scan: every source's candidates, read again only where the cache no longer holds."""

from __future__ import annotations

import os
import time
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bearings.catalog.cache import stamp
from bearings.catalog.row import Row, Unlisted, make_key
from bearings.formats.patterns import lazy_regex
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Skipped, Source
from bearings.state.failures import as_unreadable

if TYPE_CHECKING:
    from bearings.model.checkpoint import Content

# A file can change again within one tick of the file system's clock and keep its stamp.
_SETTLING_NS = 50_000_000
_DATE_LENGTH = len("2026-06-09")
_TIME_IN_PATH = lazy_regex(r"(20\d\d)-?(\d\d)-?(\d\d)\D?(\d\d)?\D?(\d\d)?\D?(\d\d)?")

Known = dict[str, tuple[Hashable, Row | str]]
"""By key, a candidate's stamp and what reading it gave: its row, or why it is no checkpoint."""


@dataclass(slots=True)
class Entry:
    """A candidate in the course of a scan. Once it is read, one of `row`, `refusal` and `failure` is set."""

    key: str
    source: Source
    candidate: Candidate
    file: int
    """The same for every path to one file."""
    modified: float
    stamp: Hashable
    """None while the file is too fresh for its stamp to be trusted."""
    row: Row | None = None
    refusal: str | None = None
    """Why it is no checkpoint."""
    failure: Unlisted | None = None
    cached: bool = False

    @property
    def is_read(self) -> bool:
        return bool(self.row or self.refusal or self.failure)


class Scan:
    def __init__(self, project: Project, known: Known) -> None:
        self.project, self.known = project, known
        self.entries: dict[str, Entry] = {}
        self.problems: list[Unlisted] = []
        self.skipped: list[Unlisted] = []
        self._worktrees = tuple(sorted(map(str, project.roots)))

    def discover(self, sources: Iterable[Source]) -> None:
        for source, candidate in self.find(sources):
            self.add(source, candidate)

    def find(self, sources: Iterable[Source]) -> Iterator[tuple[Source, Candidate]]:
        """The candidates, by their names alone. What the sources pass over is noted."""
        for source in sources:
            for found in self._find(source):
                if isinstance(found, Skipped):
                    unlisted = Unlisted(source.name, found.path, found.cause, found.advice)
                    (self.problems if found.problem else self.skipped).append(unlisted)
                else:
                    yield source, found

    def add(self, source: Source, candidate: Candidate) -> Entry:
        entry = self._entry(source, candidate)
        if (known := self.known.get(entry.key)) and entry.stamp and known[0] == entry.stamp:
            entry.stamp, outcome = known
            entry.cached = True
            if isinstance(outcome, Row):
                entry.row, entry.key = outcome, outcome.key  # An equal string, and one copy fewer.
            else:
                entry.refusal = outcome
        return self.entries.setdefault(entry.key, entry)

    def open(self, source: Source, candidate: Candidate) -> Entry:
        """Add and read one that must be a checkpoint, or raise `Unreadable` or `NotACheckpoint`."""
        entry = self.add(source, candidate)
        if not entry.is_read:
            self.read(entry)
        if entry.failure:
            raise Unreadable(entry.failure.path, entry.failure.cause, entry.failure.advice)
        if entry.refusal:
            raise NotACheckpoint(entry.refusal)
        return entry

    def unread(self) -> list[Entry]:
        """Likely newest first, so that a long scan soon has the rows that matter."""
        unread = (entry for entry in self.entries.values() if not (entry.cached or entry.is_read))
        return sorted(unread, key=lambda entry: likely_time(entry.candidate), reverse=True)

    def read(self, entry: Entry) -> Content | None:
        from bearings.catalog import reading  # It loads the model, which a scan that finds nothing new can do without.

        try:
            content = reading.read_content(entry.source, entry.candidate, self.project, for_row=True)
        except NotACheckpoint as refusal:
            entry.refusal = str(refusal) or "not a checkpoint"
        except Unreadable as error:
            entry.failure = Unlisted(entry.source.name, error.path, error.cause, error.advice)
        else:
            entry.row = reading.build_row(entry.key, content, entry.source, entry.candidate, self.project)
            return content
        return None

    def worth_keeping(self) -> Known:
        """`known` itself if nothing is new. Failures are left out: a lock or a permission can pass unseen."""
        kept = [entry for entry in self.entries.values() if entry.stamp and (entry.row or entry.refusal)]
        if len(kept) == len(self.known) and all(entry.cached for entry in kept):
            return self.known
        return {entry.key: (entry.stamp, entry.row or str(entry.refusal)) for entry in kept}

    def _find(self, source: Source) -> Iterator[Candidate | Skipped]:
        try:
            yield from source.find(self.project)
        except Exception as error:  # One source's trouble must not hide the others.
            failure = as_unreadable(str(getattr(error, "filename", None) or self.project.root), error)
            yield Skipped(failure.path, failure.cause, problem=True, advice=failure.advice)

    def _entry(self, source: Source, candidate: Candidate) -> Entry:
        key = make_key(source.name, candidate.path, candidate.part)
        try:
            status = os.stat(candidate.path)
        except OSError:
            return Entry(key, source, candidate, hash(key), 0.0, None)
        file = hash((status.st_dev, status.st_ino or candidate.path, candidate.part))
        own = hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))  # Of numbers, so the same in every run.
        changed = status.st_ctime_ns
        whole: Hashable = candidate.version or own
        if not candidate.version and (others := candidate.also + candidate.depends):
            stamps = tuple(map(stamp, others))
            whole = (own, others, stamps)
            changed = max([changed, *(other[2] for other in stamps if other)])
        if candidate.root is None:  # Whether it is this project's depends on where the worktrees are.
            whole = (whole, self._worktrees)
        settled = candidate.version or abs(time.time_ns() - changed) > _SETTLING_NS
        return Entry(key, source, candidate, file, status.st_mtime, whole if settled else None)


def likely_time(candidate: Candidate) -> str:
    """The time in its name or its folder's, else its file's. It sorts as text."""
    path = candidate.path
    if named := _TIME_IN_PATH.search(path, path.rfind(os.sep) - _DATE_LENGTH):
        return "".join(named.groups("00"))
    found = stamp(path)
    return time.strftime("%Y%m%d%H%M%S", time.localtime(found[1] / 1e9 if found else 0))
