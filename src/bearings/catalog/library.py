"""The working half of the catalog: it drives the sources, and keeps the cache and the index up to date."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from bearings.catalog import cache, reading
from bearings.catalog.index import Index, fold
from bearings.catalog.listing import assemble
from bearings.catalog.provenance import UNKNOWN, provenance
from bearings.catalog.reading import RowFields
from bearings.catalog.row import Listing, Row, make_key, split_key
from bearings.catalog.scan import Entry, Known, Scan
from bearings.catalog.superseding import default_branches, work_keys
from bearings.catalog.watched_paths import grown_since
from bearings.model.errors import BearingsError, Unreadable
from bearings.repo.project import Project
from bearings.sources import registry
from bearings.sources.base import Candidate, NotACheckpoint, Place, Source
from bearings.sources.walk import refuse

if TYPE_CHECKING:
    from bearings.model.legacy import Checkpoint, TimeOrigin

FIRST_SCREENFUL = 24
_INDEX_BATCH = 200
_PROGRESS_INTERVAL = 0.5
_NOTHING_MORE = Candidate("")[2:]


class Library:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folder = cache.project_cache(project)
        self._index = Index(self._folder / "index.sqlite")
        self._known: Known | None = None
        self._candidates: dict[str, Candidate | Path] = {}
        """By key. Most are fully told by their key and their worktree, and only that is kept."""
        self._scanning = threading.Lock()

    def scan(self, progress: Callable[[Listing], None] | None, cancelled: Callable[[], bool] | None) -> Listing:
        with self._scanning:
            scan = self._start()
            scan.discover(registry.sources().values())
            self._candidates = {key: _compact(entry.candidate) for key, entry in scan.entries.items()}
            try:
                self._read(scan, progress, cancelled or bool)
            finally:
                changed = self._keep(scan.worth_keeping())
            if cancelled and cancelled():
                return assemble(scan, UNKNOWN)
            listing = assemble(scan, provenance(self._project, scan.entries.values(), store_as="git"))
            if changed:
                self._index.keep({row.digest for row in listing.rows})
            return listing

    def glimpse(self, sources: Iterable[Source]) -> Listing:
        """A listing in bounded time: of what the cache lacks, only the likely newest is read."""
        scan = self._start()
        scan.discover(sources)
        for entry in scan.unread()[:FIRST_SCREENFUL]:
            scan.read(entry)
        undated = [entry for entry in scan.entries.values() if entry.undated]
        return assemble(scan, provenance(self._project, undated, store_as="git-glimpse"))

    def load(self, row: Row) -> Checkpoint:
        source = registry.source(row.source)
        kept = self._candidates.get(row.key)
        candidate = Candidate(row.path, kept) if isinstance(kept, Path) else kept or self._candidate(source, row.key)
        if not candidate:
            raise Unreadable(row.path, "it is no longer there. Choose another entry.")
        try:
            checkpoint = reading.read(source, candidate, self._project)
        except NotACheckpoint as refusal:
            raise Unreadable(row.path, f"it is no longer a checkpoint ({refusal}). Choose another.") from refusal
        if checkpoint.saved_at is None:
            checkpoint.saved_at, checkpoint.saved_at_origin = row.saved_at, cast("TimeOrigin", row.origin)
        checkpoint.author = row.author or checkpoint.author
        return checkpoint

    def open_path(self, path: Path) -> Row:
        written, path = Path(os.path.abspath(path)), Path(os.path.realpath(path.parent), path.name)
        if bad_link := refuse(written, self._project) or refuse(path, self._project):
            raise Unreadable(bad_link.path, bad_link.reason)
        refusal = "not a Markdown, YAML or JSON handoff"
        for source in registry.sources().values():
            if candidate := source.claim(path, self._project) or self._found_at(source, path):
                try:
                    return self._among_siblings(source, candidate)
                except NotACheckpoint as error:
                    refusal = str(error)
        raise Unreadable(path, f"{refusal.rstrip('.')}. `bearings list` shows what there is.")

    def open_id(self, ref: str) -> Row | None:
        for source in registry.sources().values():
            if candidate := source.by_id(ref, self._project):
                with suppress(NotACheckpoint):
                    return self._among_siblings(source, candidate)
        return None

    def reopen(self, key: str, newest_at: float | None) -> Row | None:
        source = registry.source(split_key(key)[0])
        if candidate := self._candidate(source, key):
            with suppress(NotACheckpoint, Unreadable):
                # Entries that share a file, as in a database, come without a new one.
                if newest_at and not candidate.part and not grown_since(source.places(self._project), newest_at):
                    scan = Scan(self._project, {})
                    return self._row(scan, scan.open(source, candidate))
                return self._among_siblings(source, candidate)
        return None

    def search(self, words: str, rows: Iterable[Row]) -> set[str]:
        rows = list(rows)
        wanted = fold(words).split()
        holds: dict[str, bool | None] = dict.fromkeys(row.digest for row in rows)
        holds.update((digest, all(word in text for word in wanted)) for digest, text in self._index.texts())
        missing = []
        for row in rows:
            if holds[row.digest] is None:
                with suppress(BearingsError):
                    checkpoint = self.load(row)
                    holds[row.digest] = all(word in fold(checkpoint.text) for word in wanted)
                    missing.append((checkpoint.digest, checkpoint.text))
            if len(missing) == _INDEX_BATCH:
                self._index.add(missing)
                missing.clear()
        self._index.add(missing)
        return {row.key for row in rows if holds[row.digest]}

    def places(self) -> list[tuple[str, Place]]:
        found = []
        for name, source in registry.sources().items():
            with suppress(BearingsError, OSError):  # The scan lists the same trouble as a problem.
                found += [(name, place) for place in source.places(self._project)]
        return list(dict.fromkeys(found))

    def _start(self) -> Scan:
        if self._known is None:
            self._known = cache.load_table(self._folder / "rows")
        return Scan(self._project, self._known)

    def _keep(self, known: Known) -> bool:
        if known is self._known:
            return False
        self._known = known
        cache.store_table(self._folder / "rows", known)
        return True

    def _read(self, scan: Scan, progress: Callable[[Listing], None] | None, cancelled: Callable[[], bool]) -> None:
        texts = []
        due = float("inf")
        for number, entry in enumerate(scan.unread(), 1):
            if cancelled():
                break
            if text := scan.read(entry):
                texts.append(text)
            if len(texts) == _INDEX_BATCH:
                self._index.add(texts)
                texts.clear()
            if progress and (number == FIRST_SCREENFUL or time.monotonic() > due):
                started = time.monotonic()
                progress(assemble(scan, UNKNOWN))
                # Reports grow dearer with the count. Spacing them by their cost keeps the whole scan linear.
                due = time.monotonic() + max(_PROGRESS_INTERVAL, 10 * (time.monotonic() - started))
        self._index.add(texts)

    def _among_siblings(self, source: Source, candidate: Candidate) -> Row:
        """The candidate's row. Whether it is superseded depends on its own source's other entries, and no others."""
        scan = self._start()
        entry = scan.open(source, candidate)
        scan.discover([source])
        unread = [other for other in scan.unread() if other.file != entry.file]
        for other in unread:
            scan.read(other)
        if unread:
            self._keep(scan.known | scan.worth_keeping())
        scan.entries = {entry.key: entry} | {other.key: other for other in self._same_work(scan, entry)}
        return self._row(scan, entry)

    def _row(self, scan: Scan, entry: Entry) -> Row:
        self._candidates[entry.key] = entry.candidate
        listing = assemble(scan, provenance(self._project, scan.entries.values(), store_as=f"git-{entry.source.name}"))
        return next(row for row in listing.rows if row.key == entry.key)

    def _same_work(self, scan: Scan, entry: Entry) -> Iterator[Entry]:
        trunks = default_branches(self._project)
        work = set(work_keys(Row(*cast(RowFields, entry.outcome)), trunks))
        for other in scan.entries.values():
            is_row = isinstance(other.outcome, tuple) and other.file != entry.file
            if is_row and not work.isdisjoint(work_keys(Row(*cast(RowFields, other.outcome)), trunks)):
                yield other

    def _candidate(self, source: Source, key: str) -> Candidate | None:
        _, path, part = split_key(key)
        if not os.path.exists(path):
            return None
        if not part and (claimed := source.claim(Path(path), self._project)):
            return claimed
        candidates = (found for found in source.find(self._project) if isinstance(found, Candidate))
        return next((found for found in candidates if make_key(source.name, found.path, found.part) == key), None)

    def _found_at(self, source: Source, path: Path) -> Candidate | None:
        with suppress(BearingsError, OSError):
            if any(place.holds(str(path)) for place in source.places(self._project)):
                for found in source.find(self._project):
                    if isinstance(found, Candidate) and str(path) in (found.path, *found.also):
                        return found
        return None


def _compact(candidate: Candidate) -> Candidate | Path:
    return candidate.root if candidate.root and candidate[2:] == _NOTHING_MORE else candidate
