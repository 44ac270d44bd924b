"""What the main screen knows: the listing, the filters, and what has been read of each entry."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import Choice
from bearings.catalog.match import containing
from bearings.catalog.projects import open_project
from bearings.catalog.row import Listing, Row
from bearings.model.assessment import Assessment
from bearings.repo.project import Project
from bearings.state.pending import Waiting
from bearings.tui.outline.nodes import Node

if TYPE_CHECKING:
    from bearings.resume.assess import Assessor

_READINGS_KEPT = 24


class Epoch:
    """One state of the files and the repository. What was read in an earlier one shows until it is read again."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.judged: set[str] = set()
        self._lock = threading.Lock()
        self._assessor: Assessor | None = None

    def assessor(self) -> "Assessor":
        """Slow the first time: it brings in the readers and GitPython."""
        from bearings.resume.assess import Assessor

        with self._lock:
            self._assessor = self._assessor or Assessor(self.catalog)
            return self._assessor


class Reading(NamedTuple):
    """An entry's assessment and its summary, or why there is none."""

    epoch: Epoch
    digest: str
    assessment: Assessment | None
    nodes: list[Node]

    @property
    def is_whole(self) -> bool:
        return self.assessment is None or self.assessment.drift is not None


class Filters(NamedTuple):
    words: str = ""
    source: str | None = None
    verdict: str | None = None

    def __bool__(self) -> bool:
        return any(self)


@dataclass
class State:
    epoch: Epoch
    listing: Listing
    choice: Choice | None = None
    """None until the first scan has ended."""
    waiting: Sequence[Waiting] = ()
    filters: Filters = field(default_factory=Filters)
    found: set[str] | None = field(default_factory=set)
    """The entries that have the filter's words in their content. None while they are being looked for."""
    readings: dict[str, Reading] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)
    undecided: bool = True
    """Neither the person nor the rules have settled on an entry yet."""
    passed_over: dict[str, list[Node]] = field(default_factory=dict)
    """Shown with the entry that the app opened on, by its key."""
    empty_page: list[Node] = field(default_factory=list)

    @classmethod
    def last_known(cls, directory: str | PathLike[str]) -> "State":
        catalog = Catalog(open_project(directory))
        return cls(Epoch(catalog), catalog.last_known())

    @property
    def catalog(self) -> Catalog:
        return self.epoch.catalog

    @property
    def project(self) -> Project:
        return self.catalog.project

    @property
    def is_empty(self) -> bool:
        return bool(self.choice) and not (self.listing.rows or self.listing.problems)

    @property
    def sources(self) -> list[str]:
        return sorted({row.source for row in self.listing.rows})

    def shown_rows(self) -> list[Row]:
        rows, verdict = self._candidates(), self.filters.verdict
        return [row for row in rows if self.verdicts.get(row.key) == verdict] if verdict else rows

    def unjudged(self) -> list[Row]:
        """The rows that the verdict filter is still waiting for."""
        return [row for row in self._candidates() if row.key not in self.epoch.judged] if self.filters.verdict else []

    def _candidates(self) -> list[Row]:
        """The rows that pass every filter but the verdict. Titles outrank content."""
        rows = self.listing.rows
        if self.filters.source:
            rows = [row for row in rows if row.source == self.filters.source]
        if not self.filters.words:
            return rows
        named = containing(rows, self.filters.words)
        others = self.found.difference(row.key for row in named) if self.found else ()
        return named + [row for row in rows if row.key in others] if others else named

    def busy(self) -> str | None:
        """Names work under way whose result will change the list."""
        if self.choice is None:
            return "Looking…"
        if self.found is None:
            return "Searching the text…"
        return "Checking verdicts…" if self.unjudged() else None

    def has_read(self, row: Row) -> bool:
        return row.key in self.readings and self.readings[row.key].digest == row.digest

    def is_fresh(self, row: Row) -> bool:
        """Whether its reading has been checked against the repository as it is now."""
        reading = self.readings.get(row.key)
        return reading is not None and reading.epoch is self.epoch and reading.is_whole

    def keep(self, row: Row, reading: Reading) -> None:
        if not reading.is_whole and self.has_read(row):
            return
        self.readings.pop(row.key, None)
        self.readings[row.key] = reading
        if len(self.readings) > _READINGS_KEPT:
            del self.readings[next(iter(self.readings))]
        if reading.is_whole:
            self.verdicts[row.key] = reading.assessment.verdict if reading.assessment else "unknown"
            reading.epoch.judged.add(row.key)
