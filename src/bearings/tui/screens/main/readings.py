"""Assessing the entries in and around view behind the screen, so that a key never waits for one."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from textual import work
from textual.message import Message
from textual.widget import Widget

from bearings.catalog.row import Row
from bearings.model.errors import Unreadable
from bearings.tui.epoch import Epoch
from bearings.tui.failures import explain, explained
from bearings.tui.outline import pages
from bearings.tui.outline.nodes import Node
from bearings.tui.screens.main.state import Reading, State
from bearings.tui.standing import Standing

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment


class Readings(Widget):
    """It draws nothing. One worker opens entries, so that a slow git never holds up a summary; another judges them."""

    class Changed(Message):
        """The state has a new reading or standing."""

    def __init__(self, state: State, prepare: Callable[[list[Node]], None]) -> None:
        """`prepare` is given each new summary, in the thread that made it."""
        super().__init__()
        self.display = False
        self._state, self._prepare = state, prepare
        self._near: list[Row] = []
        self._others: Iterator[Row] = iter(())
        self._opening, self._judging = asyncio.Lock(), asyncio.Lock()
        self._marks = 0

    def want(self, near: list[Row], others: Iterable[Row]) -> None:
        """Read `near` in full, the selected row first. The others need only what their rows say."""
        state = self._state
        near = near if state.standings else near[:1]  # Reading its neighbours would delay the first verdict.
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

    async def read(self, row: Row, *, whole: bool) -> None:
        """Only a `whole` reading consults the repository."""
        marks = self._marks
        reading = await asyncio.to_thread(self._read, row, self._state.epoch, whole)
        if marks == self._marks:  # Else it may lack a mark that is showing already, and is read again.
            self._state.keep(row, reading)
            self.post_message(self.Changed())

    def replace(self, row: Row, marked: Assessment) -> None:
        """Keep an entry as a mark has left it, with its items where they were."""
        self._marks += 1
        if (known := self._state.readings.pop(row.key, None)) and known.assessment:
            order = known.order or tuple(each.key for each in known.assessment.items)
            self._state.keep(row, self._outlined(row, known.epoch, marked, order)._replace(digest=known.digest))

    def _read(self, row: Row, epoch: Epoch, whole: bool) -> Reading:
        known = self._state.readings.get(row.key)
        try:
            assessment = (known and known.epoch is epoch and known.assessment) or epoch.assessor().glance(row)
            assessment = epoch.assessor().with_drift(assessment) if whole else assessment
            is_under_review = known and known.digest == row.digest and row in self._near[:1]
            return self._outlined(row, epoch, assessment, known.order if known and is_under_review else ())
        except Exception as error:
            return Reading(epoch, row.digest, None, pages.message("This entry could not be read", explain(error)))

    def _outlined(self, row: Row, epoch: Epoch, assessment: Assessment, order: tuple[str, ...]) -> Reading:
        from bearings.tui.outline.sections import outline

        thread = (each for each in self._state.listing.rows if each.thread == row.thread) if row.thread_size > 1 else ()
        nodes = outline(assessment, order, place=1 + sum(each.saved < row.saved for each in thread))
        self._prepare(nodes)
        return Reading(epoch, row.digest, assessment, nodes, order)

    async def _judge(self, row: Row) -> None:
        epoch, assessment = self._state.epoch, None
        with explained(self), suppress(Unreadable):  # Selecting the entry says why it cannot be read.
            assessment = await asyncio.to_thread(lambda: epoch.assessor().check(row))
        self._state.standings[row.key] = Standing.of(row, assessment)
        epoch.judged.add(row.key)
        self.post_message(self.Changed())
