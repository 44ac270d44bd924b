"""The catalog: every checkpoint of a project, whichever source it comes from."""

from __future__ import annotations

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from heapq import nlargest
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from bearings.catalog.cache import Table, batches
from bearings.catalog.listing import assemble
from bearings.catalog.projects import remember_project
from bearings.catalog.row import Listing, Row, Unlisted, make_key, split_key
from bearings.catalog.scan import Entry, Known, Scan, likely_time
from bearings.catalog.search import Match, Texts, match_in
from bearings.catalog.watched_paths import grown_since
from bearings.model.errors import BearingsError, Unreadable
from bearings.repo.project import Project
from bearings.sources import registry
from bearings.sources.base import Candidate, NotACheckpoint, Place, Source
from bearings.sources.walk import refuse

if TYPE_CHECKING:
    from bearings.model.checkpoint import Checkpoint

FIRST_SCREENFUL = 24
_REMEMBERED = 200
_VERY_MANY = 1000
_SAVES = "checkpoint"
"""The source that `bearings save` writes for."""
_PROGRESS_INTERVAL = 1.0


def source_names() -> tuple[str, ...]:
    return registry.NAMES


class Catalog:
    """Safe to share between threads. It keeps its `Project`: after a `git switch`, make a new one."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._rows = Table[Known](project.key, "rows")
        self._recent = Table[tuple[float, Listing]](project.key, "recent")
        """By worktree, when it was last scanned and the newest rows of then."""
        self._texts = Texts(project.key, "texts")
        self._known: Known | None = None
        self._candidates: dict[str, Candidate | Path] = {}
        """By key. Most are fully told by their key and their worktree, and only that is kept."""
        self._threads: dict[str, list[Row]] = {}
        """By the key of each note that is not alone."""
        self._scanning = threading.Lock()

    def last_known(self) -> Listing:
        """The newest rows of the last scan, to show while the next one runs. They may be out of date."""
        _, recent = self._recent.get(str(self.project.root)) or (0.0, Listing())
        return recent

    def scan(
        self, progress: Callable[[Listing], object] | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> Listing:
        """Everything there is. While files are being read, `progress` is given what has been found so far."""
        with self._scanning:
            scan, started = self._start(), time.time()
            self._discover(scan, progress)
            self._candidates = {key: _compact(entry.candidate) for key, entry in scan.entries.items()}
            try:
                for texts in batches(self._read_texts(scan, progress, cancelled)):
                    self._texts.update(texts)
            finally:
                changed = self._keep(scan.worth_keeping())
            if cancelled():
                return assemble(scan, None)
            listing = self._assemble(scan, "scan")
            if changed:
                self._texts.keep_only({row.digest for row in listing.rows})
            self._remember(listing, started)
            return listing

    def glimpse(self, sources: Iterable[Source]) -> Listing:
        """A listing in bounded time: of what the cache lacks, only the likely newest is read."""
        scan = self._start()
        scan.discover(sources)
        for entry in scan.unread()[:FIRST_SCREENFUL]:
            scan.read(entry)
        return assemble(scan, "glimpse")

    def load(self, row: Row) -> Checkpoint:
        """The checkpoint as it is now. Raises `Unreadable` if it has gone or been damaged since it was listed."""
        from bearings.catalog import reading

        source = registry.source(row.source)
        kept = self._candidates.get(row.key)
        candidate = Candidate(row.path, kept) if isinstance(kept, Path) else kept or self._candidate(source, row.key)
        if not candidate:
            raise Unreadable(row.path, "it is no longer there", "Choose another entry.")
        try:
            # A version is as old as the scan that found it.
            if stamp := not candidate.version and Scan(self.project, {}).add(source, candidate).stamp:
                return reading.read_once(source, candidate, self.project, row, stamp)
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
                if newest_at and not candidate.part and (row := self._still_alone(source, candidate, newest_at)):
                    return row
                return self._among_siblings(source, candidate)
        return None

    def thread(self, row: Row) -> list[Row]:
        """The notes of its thread, itself included, newest first."""
        if row.thread_size > 1 and row.key not in self._threads:
            self.reopen(row.key)
        return self._threads.get(row.key, [row])

    def search(self, words: str, rows: Iterable[Row]) -> dict[str, Match]:
        """By key, the match in each of those `rows` that hold every word, in any order."""
        return self._texts.search(words, rows, self.load)

    def match(self, row: Row, words: str) -> Match | None:
        """None if the words are only in its labels."""
        with suppress(BearingsError):
            return match_in(self._texts.get(row.digest) or self.load(row).original.text, words)
        return None

    def places(self) -> list[tuple[str, Place]]:
        """Everywhere that is searched, each with its source's name."""
        found = []
        for name, source in registry.sources().items():
            with suppress(BearingsError, OSError):  # The scan lists the same trouble as a problem.
                found += [(name, place) for place in source.places(self.project)]
        return list(dict.fromkeys(found))

    def diagnose(self, name: str) -> list[Unlisted]:
        """What one source finds wrong when it looks more closely than a scan does."""
        with suppress(BearingsError, OSError):  # As in `places`.
            return [Unlisted(name, it.path, it.cause, it.advice) for it in registry.source(name).diagnose(self.project)]
        return []

    def _start(self) -> Scan:
        if self._known is None:
            self._known = {key: known for _, batch in self._rows.items() for key, known in batch.items()}
        return Scan(self.project, self._known)

    def _discover(self, scan: Scan, progress: Callable[[Listing], object] | None) -> None:
        """If very many are new, the likely newest are shown before each of the others is so much as looked at."""
        if not progress or len(scan.known) > _VERY_MANY:
            scan.discover(registry.sources().values())
            return
        found = list(scan.find(registry.sources().values()))
        if len(found) > len(scan.known) + _VERY_MANY:
            draft = Scan(self.project, {})
            for source, candidate in nlargest(FIRST_SCREENFUL, found, key=lambda each: likely_time(each[1])):
                draft.read(draft.add(source, candidate))
            progress(replace(assemble(draft, None), unread=len(found) - FIRST_SCREENFUL))
        for source, candidate in found:
            scan.add(source, candidate)

    def _keep(self, known: Known) -> bool:
        """Cache the rows, and say whether any is new. One record for each would load several times slower."""
        if known is self._known:
            return False
        self._known = known
        numbered = enumerate(batches(known.items()))
        self._rows.update(((str(number), dict(batch)) for number, batch in numbered), replacing_all=True)
        return True

    def _remember(self, listing: Listing, started: float) -> None:
        live = islice((row for row in listing.rows if not row.history), _REMEMBERED)
        past = islice((row for row in listing.rows if row.history), _REMEMBERED)
        rows = sorted([*live, *past], key=lambda row: (row.saved, row.id), reverse=True)
        unlinked = [row._replace(superseded_by=None) if row.superseded_by else row for row in rows]
        self._recent.put(str(self.project.root), (started, Listing(unlinked, listing.problems[:_REMEMBERED])))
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
                progress(assemble(scan, None))
                # Reports grow dearer with the count. Spacing them by their cost keeps the whole scan linear.
                due = time.monotonic() + max(_PROGRESS_INTERVAL, 20 * (time.monotonic() - started))

    def _assemble(self, scan: Scan, cached_as: str) -> Listing:
        listing = assemble(scan, cached_as)
        threads: dict[str, list[Row]] = defaultdict(list)
        for row in listing.rows:
            if row.thread_size > 1:
                threads[row.thread].append(row)
        found = {row.key: thread for thread in threads.values() for row in thread}
        self._threads = found | {key: thread for key, thread in self._threads.items() if key not in scan.entries}
        return listing

    def _among_siblings(self, source: Source, candidate: Candidate) -> Row:
        """The candidate's row. Its thread has notes of its own source, and of others only by way of `save --from`."""
        scan = self._start()
        entry = scan.open(source, candidate)
        del scan.entries[entry.key]  # It takes its usual place among the others, so that what git said still holds.
        is_carried = entry.row and entry.row.carried_from
        names = registry.NAMES if is_carried else dict.fromkeys([source.name, _SAVES])
        scan.discover(map(registry.source, names))
        unread = [other for other in scan.unread() if other.file != entry.file]
        others = (other for other in unread if other.source is not source)
        for other in [*(other for other in unread if other.source is source), *islice(others, FIRST_SCREENFUL)]:
            scan.read(other)
        if unread:
            self._keep(scan.known | scan.worth_keeping())
        scan.entries = {key: other for key, other in scan.entries.items() if not _is_copy(other, entry)}
        scan.entries[entry.key] = entry
        return self._row(scan, entry, source.name)

    def _still_alone(self, source: Source, candidate: Candidate, newest_at: float) -> Row | None:
        """Its row, if the last scan found it alone in its thread and no file can have come since."""
        scanned_at, recent = self._recent.get(str(self.project.root)) or (0.0, Listing())
        places = [*source.places(self.project), *registry.source(_SAVES).places(self.project)]
        if grown_since(places, min(newest_at, scanned_at)):
            return None
        scan = Scan(self.project, {})
        row = self._row(scan, scan.open(source, candidate), "one")
        alone = ((known.key, known.digest) for known in recent.rows if known.thread_size == 1)
        return row if (row.key, row.digest) in alone else None

    def _row(self, scan: Scan, entry: Entry, cached_as: str) -> Row:
        self._candidates[entry.key] = entry.candidate
        return next(row for row in self._assemble(scan, cached_as).rows if row.key == entry.key)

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


def _is_copy(other: Entry, entry: Entry) -> bool:
    """Another path to its file, or the same in another worktree: the listing would keep only one of the two."""
    rows = other.row, entry.row
    is_equal = rows[0] and rows[1] and (rows[0].digest, rows[0].id) == (rows[1].digest, rows[1].id)
    return other.key != entry.key and bool(is_equal or other.file == entry.file)


def _compact(candidate: Candidate) -> Candidate | Path:
    has_more = candidate.also or candidate.depends or candidate.part or candidate.version
    return candidate.root if candidate.root and not has_more else candidate
