"""Assessing the entries in and around view behind the screen, so that a key never waits for one."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from textual import work
from textual.message import Message
from textual.widget import Widget

from bearings.catalog.row import Row
from bearings.tui.failures import explain, explained
from bearings.tui.outline import pages
from bearings.tui.outline.nodes import Node
from bearings.tui.screens.main.state import Epoch, Reading, State


class Readings(Widget):
    """It draws nothing. One worker opens entries, so that a slow git never holds up a summary; another judges them."""

    class Changed(Message):
        """The state has a new reading or verdict."""

    def __init__(self, state: State, prepare: Callable[[list[Node]], None]) -> None:
        """`prepare` is given each new summary, in the thread that made it."""
        super().__init__()
        self.display = False
        self._state, self._prepare = state, prepare
        self._near: list[Row] = []
        self._others: Iterator[Row] = iter(())
        self._opening, self._judging = asyncio.Lock(), asyncio.Lock()

    def want(self, near: list[Row], others: Iterable[Row]) -> None:
        """Read `near` in full, the selected row first. The others need only a verdict."""
        state = self._state
        self._near, self._others = near, (row for row in others if row.key not in state.epoch.judged)
        if not self._opening.locked() and not all(map(state.has_read, near)):
            self._open_all()
        if not self._judging.locked() and all(map(state.has_read, near[:1])):
            self._judge_all()

    @work(group="open")
    async def _open_all(self) -> None:
        async with self._opening:
            while row := next((row for row in self._near if not self._state.has_read(row)), None):
                await self.read(row, whole=False)

    @work(group="judge")
    async def _judge_all(self) -> None:
        state = self._state
        async with self._judging:
            while row := next(chain((row for row in self._near if not state.is_fresh(row)), self._others), None):
                await (self.read(row, whole=True) if row in self._near else self._judge(row))

    async def read(self, row: Row, *, whole: bool) -> Reading:
        """Only a `whole` reading consults the repository."""
        reading = await asyncio.to_thread(self._read, row, self._state.epoch, whole)
        self._state.keep(row, reading)
        self.post_message(self.Changed())
        return reading

    def _read(self, row: Row, epoch: Epoch, whole: bool) -> Reading:
        from bearings.tui.outline.sections import outline

        known = self._state.readings.get(row.key)
        try:
            assessment = (known and known.epoch is epoch and known.assessment) or epoch.assessor().glance(row)
            assessment = epoch.assessor().with_drift(assessment) if whole else assessment
            nodes = outline(assessment)
            self._prepare(nodes)
        except Exception as error:
            return Reading(epoch, row.digest, None, pages.message("This entry could not be read", explain(error)))
        return Reading(epoch, row.digest, assessment, nodes)

    async def _judge(self, row: Row) -> None:
        epoch, verdict = self._state.epoch, "unknown"
        with explained(self):
            verdict = await asyncio.to_thread(lambda: epoch.assessor().verdict(row))
        self._state.verdicts[row.key] = verdict
        epoch.judged.add(row.key)
        self.post_message(self.Changed())
