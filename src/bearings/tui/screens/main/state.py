"""What the main screen knows: the listing, the filters, and what has been read of each entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import Choice
from bearings.catalog.match import containing
from bearings.catalog.projects import open_project
from bearings.catalog.row import Listing, Row
from bearings.catalog.search import Match
from bearings.repo.project import Project
from bearings.state.pending import Waiting
from bearings.tui.epoch import Epoch
from bearings.tui.outline.nodes import Node
from bearings.tui.standing import Standing

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment

_READINGS_KEPT = 12
_JUDGED_AHEAD = 100
"""How many of the newest rows are judged before they come into view, so that the finished ones are folded by then."""


class Reading(NamedTuple):
    """An entry's assessment and its summary, or why there is none."""

    epoch: Epoch
    digest: str
    assessment: Assessment | None
    nodes: list[Node]
    order: tuple[str, ...] = ()
    """Its items' keys as they stood at the first mark. While it is selected, no mark moves an item."""

    @property
    def is_whole(self) -> bool:
        return self.assessment is None or self.assessment.drift is not None


class Step(NamedTuple):
    """What one undo takes back: the marks on some items of a row, or with no keys an Ignore of these rows."""

    rows: tuple[Row, ...]
    keys: tuple[str, ...] = ()
    cursor: str | None = None
    """The item that the cursor was left on."""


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
    near_misses: set[str] | None = field(default_factory=set)
    """The entries whose titles have something like the filter's words. None while the search is under way."""
    matches: dict[str, Match] = field(default_factory=dict)
    snippets: dict[str, Match] = field(default_factory=dict)
    """The matches of the entries that do not show the words in their titles already."""
    by_attention: bool = False
    is_sorting: bool = False
    """The order has just been changed, and the cursor keeps to the top while verdicts come in."""
    picked: set[str] = field(default_factory=set)
    is_picking_stale: bool = False
    readings: dict[str, Reading] = field(default_factory=dict)
    standings: dict[str, Standing] = field(default_factory=dict)
    finished: set[str] = field(default_factory=set)
    """The entries that the list folds away. It follows `standings` at each `catch_up`."""
    steps: list[Step] = field(default_factory=list)
    undecided: bool = True
    """Neither the person nor the rules have settled on an entry yet."""
    passed_over: dict[str, list[Node]] = field(default_factory=dict)
    """Shown with the entry that the app opened on, by its key."""
    empty_page: list[Node] = field(default_factory=list)

    @classmethod
    def last_known(cls, directory: str | PathLike[str]) -> State:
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

    def searched(self, matches: dict[str, Match], near_misses: set[str] | None) -> None:
        named = {row.key for row in containing(self.listing.rows, self.filters.words)} if matches else set()
        self.matches, self.near_misses = matches, near_misses
        self.snippets = {key: match for key, match in matches.items() if key not in named}

    def shown_rows(self) -> list[Row]:
        rows, verdict, unjudged = self._candidates(), self.filters.verdict, Standing("", "")
        if verdict:
            rows = [row for row in rows if self.standings.get(row.key, unjudged).verdict == verdict]
        if self.by_attention:  # History and a thread's earlier notes stay in order of age.
            live = (row for row in rows if not row.history)
            by_need = sorted(live, key=lambda row: self.standings.get(row.key, unjudged).attention)
            return by_need + [row for row in rows if row.history]
        return rows

    def _candidates(self) -> list[Row]:
        """The rows that pass every filter but the verdict. Titles outrank content."""
        rows = self.listing.rows
        if self.filters.source:
            rows = [row for row in rows if row.source == self.filters.source]
        if not self.filters.words:
            return rows
        named = containing(rows, self.filters.words)
        others = {*self.matches, *(self.near_misses or ())}
        others.difference_update(row.key for row in named if others)
        return named + [row for row in rows if row.key in others] if others else named

    def awaited(self) -> list[Row]:
        """The rows whose verdicts a filter, the order or the selection is still waiting for."""
        if self.filters.verdict:
            return [row for row in self._candidates() if row.key not in self.epoch.judged]
        return self._never_judged(self._candidates()) if self.by_attention or self.is_picking_stale else []

    def ahead(self) -> list[Row]:
        return self._never_judged(self.listing.rows[:_JUDGED_AHEAD]) if self.choice else []

    def _never_judged(self, rows: list[Row]) -> list[Row]:
        live = (row for row in rows if not row.history)
        return [row for row in live if row.key not in self.standings or self.standings[row.key].digest != row.digest]

    @property
    def is_behind(self) -> bool:
        """Whether new standings may change what the list holds, or its order."""
        is_waiting = bool(self.filters.verdict) or self.by_attention or self.is_picking_stale
        return is_waiting or self.finished != self._finished()

    def _finished(self) -> set[str]:
        return {key for key, standing in self.standings.items() if standing.is_finished}

    def catch_up(self) -> None:
        self.finished = self._finished()
        if self.is_picking_stale:
            stale = {key for key, standing in self.standings.items() if standing.verdict == "stale"}
            self.picked |= {row.key for row in self._candidates() if row.key in stale and not row.history}
        if not self.awaited():
            self.is_picking_stale = self.is_sorting = False

    def busy(self) -> str | None:
        """Names work under way whose result will change the list."""
        if self.choice is None:
            return "Looking…"
        if self.near_misses is None:
            return "Searching the text…"
        return "Checking verdicts…" if self.awaited() else None

    def picked_rows(self) -> list[Row]:
        return [row for row in self.listing.rows if row.key in self.picked] if self.picked else []

    def last_step(self, row: Row | None) -> Step | None:
        """Marks are undone only where they can be seen."""
        undoable = (step for step in reversed(self.steps) if not step.keys or (row and step.rows[0].key == row.key))
        return next(undoable, None)

    def forget(self, row: Row, keys: Sequence[str]) -> None:
        """The last marks on these items have been undone."""
        undone = set(keys)
        for place, step in reversed(list(enumerate(self.steps))):
            if step.rows[0].key == row.key and (within := undone.intersection(step.keys)):
                undone -= within
                rest = tuple(key for key in step.keys if key not in within)
                self.steps[place : place + 1] = [step._replace(keys=rest)] if rest else []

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
            self.standings[row.key] = Standing.of(row, reading.assessment)
            reading.epoch.judged.add(row.key)
