"""A scan: every source's candidates, read again only where the cache no longer holds."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from bearings.catalog import reading
from bearings.catalog.cache import stamp
from bearings.catalog.reading import RowFields
from bearings.catalog.row import Row, Unlisted, make_key
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Skipped, Source

# A file can change again within one tick of the file system's clock and keep its stamp.
_SETTLING_NS = 50_000_000
_TIME_IN_PATH = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)\D?(\d\d)?\D?(\d\d)?\D?(\d\d)?")

Known = dict[str, tuple[Any, RowFields | str]]
"""By key, a candidate's stamp and what reading it gave: a row's fields, or why it is no checkpoint."""


@dataclass(slots=True)
class Entry:
    key: str
    source: Source
    candidate: Candidate
    file: int
    """The same for every path to one file."""
    modified: float
    stamp: Any
    """None while the file is too fresh for its stamp to be trusted."""
    outcome: RowFields | str | Unreadable | None = None
    fresh: bool = False
    """Its outcome comes from reading it, not from the cache."""

    @property
    def undated(self) -> bool:
        return isinstance(self.outcome, tuple) and Row(*self.outcome).saved is None


@dataclass
class Scan:
    project: Project
    known: Known
    entries: dict[str, Entry] = field(default_factory=dict)
    problems: list[Unlisted] = field(default_factory=list)
    skipped: list[Unlisted] = field(default_factory=list)

    def discover(self, sources: Iterable[Source]) -> None:
        for source in sources:
            for found in self._find(source):
                if isinstance(found, Skipped):
                    unlisted = Unlisted(source.name, found.path, found.reason)
                    (self.problems if found.problem else self.skipped).append(unlisted)
                else:
                    self.add(source, found)

    def add(self, source: Source, candidate: Candidate) -> Entry:
        entry = self._entry(make_key(source.name, candidate.path, candidate.part), source, candidate)
        if (cached := self.known.get(entry.key)) and entry.stamp and cached[0] == entry.stamp:
            entry.stamp, entry.outcome = cached
            if isinstance(entry.outcome, tuple):
                entry.key = entry.outcome[0]  # An equal string, and one copy fewer.
        return self.entries.setdefault(entry.key, entry)

    def open(self, source: Source, candidate: Candidate) -> Entry:
        """Add and read one that must be a checkpoint, or raise `Unreadable` or `NotACheckpoint`."""
        entry = self.add(source, candidate)
        if entry.outcome is None:
            self.read(entry)
        if isinstance(entry.outcome, Unreadable):
            raise entry.outcome
        if isinstance(entry.outcome, str):
            raise NotACheckpoint(entry.outcome)
        return entry

    def unread(self) -> list[Entry]:
        """Likely newest first, so that a long scan soon has the rows that matter."""
        waiting = [entry for entry in self.entries.values() if entry.outcome is None]
        return sorted(waiting, key=_likely_time, reverse=True)

    def read(self, entry: Entry) -> tuple[str, str] | None:
        """Settle the entry's outcome. Returns a checkpoint's digest and text, for the search index."""
        entry.fresh = True
        try:
            checkpoint = reading.read(entry.source, entry.candidate, self.project)
        except NotACheckpoint as refusal:
            entry.outcome = str(refusal) or "not a checkpoint"
        except Unreadable as error:
            entry.outcome = Unreadable(error.path, error.reason)  # Without its traceback, which holds the text.
        else:
            entry.outcome = reading.row_fields(entry.key, checkpoint, self.project)
            return checkpoint.digest, checkpoint.text
        return None

    def worth_keeping(self) -> Known:
        """`known` itself if nothing is new. Failures are left out: a lock or a permission can pass unseen."""
        kept = [entry for entry in self.entries.values() if entry.stamp and isinstance(entry.outcome, (tuple, str))]
        if len(kept) == len(self.known) and not any(entry.fresh for entry in kept):
            return self.known
        return {entry.key: (entry.stamp, cast(RowFields | str, entry.outcome)) for entry in kept}

    def _find(self, source: Source) -> Iterator[Candidate | Skipped]:
        try:
            yield from source.find(self.project)
        except Exception as error:  # One source's trouble must not hide the others.
            path = getattr(error, "path", None) or getattr(error, "filename", None) or self.project.root
            yield Skipped(str(path), reading.explain(error), problem=True)

    def _entry(self, key: str, source: Source, candidate: Candidate) -> Entry:
        try:
            status = os.stat(candidate.path)
        except OSError:
            return Entry(key, source, candidate, hash(key), 0.0, None)
        file = hash((status.st_dev, status.st_ino or candidate.path, candidate.part))
        own = hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))  # Of numbers, so the same in every run.
        changed = status.st_ctime_ns
        whole: Any = candidate.version or own
        if not candidate.version and (others := candidate.also + candidate.depends):
            stamps = tuple(map(stamp, others))
            whole = (own, others, stamps)
            changed = max([changed, *(other[2] for other in stamps if other)])
        if candidate.root is None:  # Whether it is this project's depends on where the worktrees are.
            whole = (whole, self._worktrees)
        settled = candidate.version or abs(time.time_ns() - changed) > _SETTLING_NS
        return Entry(key, source, candidate, file, status.st_mtime, whole if settled else None)

    def __post_init__(self) -> None:
        self._worktrees = tuple(sorted(map(str, self.project.roots)))


def _likely_time(entry: Entry) -> str:
    path = entry.candidate.path
    named = _TIME_IN_PATH.search(path, max(0, path.rfind(os.sep) - len("2026-06-09")))
    return "".join(named.groups("00")) if named else time.strftime("%Y%m%d%H%M%S", time.localtime(entry.modified))
