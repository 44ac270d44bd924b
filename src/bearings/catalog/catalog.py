"""The catalog: every checkpoint of a project, whichever source it comes from."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from bearings.catalog import reading
from bearings.catalog.authors import UNKNOWN, authors_of
from bearings.catalog.cache import Table
from bearings.catalog.listing import assemble
from bearings.catalog.projects import remember_project
from bearings.catalog.row import Listing, Row, make_key, split_key
from bearings.catalog.scan import Entry, Known, Scan
from bearings.catalog.superseding import default_branches, work_keys
from bearings.catalog.watched_paths import grown_since
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import BearingsError, Unreadable
from bearings.repo.project import Project
from bearings.sources import registry
from bearings.sources.base import Candidate, NotACheckpoint, Place, Source
from bearings.sources.walk import refuse

T = TypeVar("T")

FIRST_SCREENFUL = 24
_REMEMBERED = 200
_BATCH = 250
_PROGRESS_INTERVAL = 0.5


def source_names() -> tuple[str, ...]:
    return registry.NAMES


class Catalog:
    """Safe to share between threads. It keeps its `Project`: after a `git switch`, make a new one."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._rows = Table[Known](project.key, "rows")
        self._recent = Table[Listing](project.key, "recent")
        self._texts = Table[str](project.key, "texts")
        self._known: Known | None = None
        self._candidates: dict[str, Candidate | Path] = {}
        """By key. Most are fully told by their key and their worktree, and only that is kept."""
        self._scanning = threading.Lock()

    def last_known(self) -> Listing:
        """The newest rows of the last scan, to show while the next one runs. They may be out of date."""
        return self._recent.get(str(self.project.root)) or Listing()

    def scan(
        self, progress: Callable[[Listing], object] | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> Listing:
        """Everything there is. While files are being read, `progress` is given what has been found so far."""
        with self._scanning:
            scan = self._start()
            scan.discover(registry.sources().values())
            self._candidates = {key: _compact(entry.candidate) for key, entry in scan.entries.items()}
            try:
                for texts in _batches(self._read_texts(scan, progress, cancelled)):
                    self._texts.update(texts)
            finally:
                changed = self._keep(scan.worth_keeping())
            if cancelled():
                return assemble(scan, UNKNOWN)
            listing = assemble(scan, authors_of(self.project, scan.entries.values(), cached_as="scan"))
            if changed:
                self._texts.keep_only({row.digest for row in listing.rows})
            self._remember(listing)
            return listing

    def glimpse(self, sources: Iterable[Source]) -> Listing:
        """A listing in bounded time: of what the cache lacks, only the likely newest is read."""
        scan = self._start()
        scan.discover(sources)
        for entry in scan.unread()[:FIRST_SCREENFUL]:
            scan.read(entry)
        undated = [entry for entry in scan.entries.values() if entry.row and entry.row.undated]
        return assemble(scan, authors_of(self.project, undated, cached_as="glimpse"))

    def load(self, row: Row) -> Checkpoint:
        """The checkpoint, read afresh. Raises `Unreadable` if it has gone or been damaged since it was listed."""
        source = registry.source(row.source)
        kept = self._candidates.get(row.key)
        candidate = Candidate(row.path, kept) if isinstance(kept, Path) else kept or self._candidate(source, row.key)
        if not candidate:
            raise Unreadable(row.path, "it is no longer there", "Choose another entry.")
        try:
            return reading.read(source, candidate, self.project, row)
        except NotACheckpoint as refusal:
            raise Unreadable(row.path, f"it is no longer a checkpoint ({refusal})", "Choose another.") from refusal

    def open_path(self, path: str | os.PathLike[str]) -> Row:
        """The checkpoint that a file is, or is part of, wherever it lies."""
        written, real = Path(os.path.abspath(path)), Path(os.path.realpath(Path(path).parent), Path(path).name)
        if bad_link := refuse(written, self.project) or refuse(real, self.project):
            raise Unreadable(bad_link.path, bad_link.cause, bad_link.advice)
        refusal = "not a Markdown, YAML or JSON handoff"
        for source in registry.sources().values():
            if candidate := source.claim(real, self.project) or self._found_at(source, real):
                try:
                    return self._among_siblings(source, candidate)
                except NotACheckpoint as error:
                    refusal = str(error)
        raise Unreadable(real, refusal.rstrip("."), "`bearings list` shows what there is.")

    def open_id(self, ref: str) -> Row | None:
        """The checkpoint with this id, if a source can tell without any other being scanned."""
        for source in registry.sources().values():
            if candidate := source.by_id(ref, self.project):
                with suppress(NotACheckpoint):
                    return self._among_siblings(source, candidate)
        return None

    def reopen(self, key: str, newest_at: float | None = None) -> Row | None:
        """The row as it is now, or None if it has gone.

        `newest_at` is a time at which nothing superseded it. Unless a file has come since, no sibling is looked at.
        """
        source = registry.source(split_key(key)[0])
        if candidate := self._candidate(source, key):
            with suppress(NotACheckpoint, Unreadable):
                # Checkpoints that share a file, as in a database, come without a new one.
                if newest_at and not candidate.part and not grown_since(source.places(self.project), newest_at):
                    scan = Scan(self.project, {})
                    return self._row(scan, scan.open(source, candidate))
                return self._among_siblings(source, candidate)
        return None

    def search(self, words: str, rows: Iterable[Row]) -> set[str]:
        """The keys of those `rows` whose text holds every word."""
        rows, wanted = list(rows), words.casefold().split()
        folded = ((digest, text.casefold()) for digest, text in self._texts_of(rows))
        holding = {digest for digest, text in folded if all(word in text for word in wanted)}
        return {row.key for row in rows if row.digest in holding}

    def places(self) -> list[tuple[str, Place]]:
        """Everywhere that is searched, each with its source's name."""
        found = []
        for name, source in registry.sources().items():
            with suppress(BearingsError, OSError):  # The scan lists the same trouble as a problem.
                found += [(name, place) for place in source.places(self.project)]
        return list(dict.fromkeys(found))

    def _start(self) -> Scan:
        if self._known is None:
            self._known = {key: known for _, batch in self._rows.items() for key, known in batch.items()}
        return Scan(self.project, self._known)

    def _keep(self, known: Known) -> bool:
        """Cache the rows, and say whether any is new. One record for each would load several times slower."""
        if known is self._known:
            return False
        self._known = known
        batches = enumerate(_batches(known.items()))
        self._rows.update(((str(number), dict(batch)) for number, batch in batches), replacing_all=True)
        return True

    def _remember(self, listing: Listing) -> None:
        live = islice((row for row in listing.rows if not row.history), _REMEMBERED)
        past = islice((row for row in listing.rows if row.history), _REMEMBERED)
        rows = sorted([*live, *past], key=lambda row: (row.saved, row.id), reverse=True)
        if self.last_known() != Listing(rows, listing.problems[:_REMEMBERED]):
            unlinked = [replace(row, superseded_by=None) for row in rows]
            self._recent.put(str(self.project.root), Listing(unlinked, listing.problems[:_REMEMBERED]))
        if rows:
            remember_project(self.project)

    def _read_texts(
        self, scan: Scan, progress: Callable[[Listing], object] | None, cancelled: Callable[[], bool]
    ) -> Iterator[tuple[str, str]]:
        """Read what the cache lacks, giving each digest and text for the search."""
        due = float("inf")
        for number, entry in enumerate(scan.unread(), 1):
            if cancelled():
                break
            if (content := scan.read(entry)) and entry.row:
                yield entry.row.digest, content.original.text
            if progress and (number == FIRST_SCREENFUL or time.monotonic() > due):
                started = time.monotonic()
                progress(assemble(scan, UNKNOWN))
                # Reports grow dearer with the count. Spacing them by their cost keeps the whole scan linear.
                due = time.monotonic() + max(_PROGRESS_INTERVAL, 10 * (time.monotonic() - started))

    def _texts_of(self, rows: list[Row]) -> Iterator[tuple[str, str]]:
        """Each row's digest and text: from the cache, or else from its file."""
        missing = {row.digest: row for row in rows}
        yield from ((digest, text) for digest, text in self._texts.items() if missing.pop(digest, None))
        for batch in _batches(missing.values()):
            loaded = {}
            for row in batch:
                with suppress(BearingsError):
                    checkpoint = self.load(row)
                    loaded[checkpoint.digest] = checkpoint.original.text
                    yield row.digest, checkpoint.original.text
            self._texts.update(loaded.items())

    def _among_siblings(self, source: Source, candidate: Candidate) -> Row:
        """The candidate's row. Whether it is superseded depends on its own source's other rows, and no others."""
        scan = self._start()
        entry = scan.open(source, candidate)
        scan.discover([source])
        if unread := [other for other in scan.unread() if other.file != entry.file]:
            for other in unread:
                scan.read(other)
            self._keep(scan.known | scan.worth_keeping())
        trunks = default_branches(self.project)
        work = set(work_keys(entry.row, trunks) if entry.row else ())
        scan.entries = {entry.key: entry} | {
            key: other
            for key, other in scan.entries.items()
            if other.row and other.file != entry.file and not work.isdisjoint(work_keys(other.row, trunks))
        }
        return self._row(scan, entry)

    def _row(self, scan: Scan, entry: Entry) -> Row:
        self._candidates[entry.key] = entry.candidate
        listing = assemble(scan, authors_of(self.project, scan.entries.values(), cached_as=entry.source.name))
        return next(row for row in listing.rows if row.key == entry.key)

    def _candidate(self, source: Source, key: str) -> Candidate | None:
        _, path, part = split_key(key)
        if not os.path.exists(path):
            return None
        if not part and (claimed := source.claim(Path(path), self.project)):
            return claimed
        candidates = (found for found in source.find(self.project) if isinstance(found, Candidate))
        return next((found for found in candidates if make_key(source.name, found.path, found.part) == key), None)

    def _found_at(self, source: Source, path: Path) -> Candidate | None:
        with suppress(BearingsError, OSError):
            if any(place.holds(str(path)) for place in source.places(self.project)):
                for found in source.find(self.project):
                    if isinstance(found, Candidate) and str(path) in (found.path, *found.also):
                        return found
        return None


def _compact(candidate: Candidate) -> Candidate | Path:
    has_more = candidate.also or candidate.depends or candidate.part or candidate.version
    return candidate.root if candidate.root and not has_more else candidate


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(values)
    return iter(lambda: list(islice(rest, _BATCH)), [])
