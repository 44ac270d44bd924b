"""Assessments of the entries in and around view, made behind the screen and kept ready."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from textual.widget import Widget

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row
from bearings.tui.background import Backlog, explain
from bearings.tui.main.outline import Node

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment
    from bearings.resume.assess import Assessor

_KEPT = 24


class Epoch:
    """One state of the files and the repository. What was read in an earlier one shows until it is read again."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.judged: set[str] = set()
        self._lock = threading.Lock()
        self._assessor: Assessor | None = None

    def assessor(self) -> "Assessor":
        """Slow the first time: it brings in pydantic and GitPython."""
        from bearings.resume.assess import Assessor

        with self._lock:
            self._assessor = self._assessor or Assessor(self.catalog)
            return self._assessor


@dataclass(frozen=True)
class Reading:
    epoch: Epoch
    digest: str
    assessment: "Assessment | None"
    nodes: list[Node]
    failure: str = ""

    @property
    def is_whole(self) -> bool:
        return self.assessment is None or self.assessment.drift is not None


class Readings:
    """Two threads fill this: one opens entries, so that a slow git never holds up a summary; one judges them."""

    def __init__(
        self, owner: Widget, catalog: Catalog, prepare: Callable[[list[Node]], None], changed: Callable[[], None]
    ) -> None:
        self.epoch = Epoch(catalog)
        self._owner, self._prepare, self._changed = owner, prepare, changed
        self._readings: dict[str, Reading] = {}
        self._verdicts: dict[str, str] = {}
        self._lock = threading.Lock()
        self._announced = False
        self._opening = Backlog(owner, self.open)
        self._judging: Backlog[Callable[[], None]] = Backlog(owner, lambda job: job())

    def renew(self, catalog: Catalog) -> None:
        self.epoch = Epoch(catalog)

    def get(self, row: Row) -> Reading | None:
        return self._readings.get(row.key)

    def verdict(self, row: Row) -> str | None:
        return self._verdicts.get(row.key)

    def want(self, near: list[Row], in_view: list[Row], others: Iterable[Row] = ()) -> None:
        """Read `near` in full, the selected row first. The rest need only a verdict."""
        self._opening.want(row for row in near if not self._has(row))
        if near and not self._has(near[0]):
            self._judging.want(())
            return
        unjudged = (row for row in chain(in_view, others) if row.key not in self.epoch.judged)
        wholes = [partial(self._complete, row) for row in near if not self.is_fresh(row)]
        self._judging.want(chain(wholes, (partial(self._judge, row) for row in unjudged)))

    def _has(self, row: Row) -> bool:
        reading = self.get(row)
        return reading is not None and reading.digest == row.digest

    def is_fresh(self, row: Row) -> bool:
        """Whether its reading has been checked against the repository as it is now."""
        reading = self.get(row)
        return reading is not None and reading.epoch is self.epoch and reading.is_whole

    def open(self, row: Row) -> None:
        """Read an entry without consulting the repository. Slow."""
        if not self._has(row):
            self._read(row, lambda assessor: assessor.glance(row))

    def _complete(self, row: Row) -> None:
        if self.is_fresh(row):
            return
        known = self.get(row)
        glance = known.assessment if known and known.epoch is self.epoch else None
        self._read(row, lambda assessor: assessor.with_drift(glance or assessor.glance(row)))

    def _read(self, row: Row, assess: Callable[["Assessor"], "Assessment"]) -> None:
        from bearings.tui.main.sections import outline

        epoch = self.epoch
        try:
            assessment = assess(epoch.assessor())
            reading = Reading(epoch, row.digest, assessment, outline(assessment))
            self._prepare(reading.nodes)
        except Exception as error:
            reading = Reading(epoch, row.digest, None, [], explain(error))
        with self._lock:
            if not reading.is_whole and self._has(row):
                return
            self._readings.pop(row.key, None)
            self._readings[row.key] = reading
            if len(self._readings) > _KEPT:
                del self._readings[next(iter(self._readings))]
        if reading.is_whole:
            self._note(epoch, row, reading.assessment.verdict if reading.assessment else "unknown")
        self._announce()

    def _judge(self, row: Row) -> None:
        epoch = self.epoch
        if row.key in epoch.judged:
            return
        try:
            self._note(epoch, row, epoch.assessor().verdict(row))
        except Exception:  # Selecting the entry says why.
            self._note(epoch, row, "unknown")
        self._announce()

    def _note(self, epoch: Epoch, row: Row, verdict: str) -> None:
        self._verdicts[row.key] = verdict
        epoch.judged.add(row.key)

    def _announce(self) -> None:
        """Tell the screen, once for however many results come before it looks."""
        if not self._announced:
            self._announced = True
            self._owner.call_later(self._tell)

    def _tell(self) -> None:
        self._announced = False
        self._changed()
