"""Picking the entry to compare another with."""

from asyncio import to_thread
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count
from bearings.tui.failures import explained
from bearings.tui.screens.frame import Searchable
from bearings.tui.screens.passage import day
from bearings.tui.signs import muted, spread
from bearings.tui.text import highlighted, remark, unmarked
from bearings.tui.typeahead import COMMAND
from bearings.tui.widgets.finder import Finder
from bearings.tui.widgets.picker import Picker


class Choices(NamedTuple):
    """The entries that one could be compared with."""

    catalog: Catalog
    rows: Sequence[Row]
    thread: str


class EntryPicker(Searchable[Checkpoint]):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick", "Compare", priority=True),
        Binding("slash", "find", "Filter"),
    ]

    def __init__(self, entry: Checkpoint, choices: Choices) -> None:
        super().__init__(f"Compare with which entry? · {entry.title}")
        self._choices = choices
        self._rows = sorted(choices.rows, key=lambda row: row.thread != choices.thread)
        self._listed = Picker(self._row)
        self.finder = Finder(self._listed, "Words of its title or branch")

    def body(self) -> ComposeResult:
        yield self._listed
        yield self.finder

    @on(events.Mount)
    @on(Input.Changed)
    def _list(self) -> None:
        self._listed.cursor = 0
        self._listed.show([row for row in self._rows if self.finder.admits(row.labels)], lines_each=1)
        self.title_bar.aside = muted(count(len(self._listed.items), "entry", "entries"))

    def _row(self, row: Row, width: int) -> list[Content]:
        title = muted(f"{day(row.saved_at)}  ") + highlighted(unmarked(row.title or row.id), self.finder.words)
        return [
            spread(title, remark("same thread") if row.thread == self._choices.thread else muted(row.source), width)
        ]

    @on(Picker.Picked)
    @work(group=COMMAND)
    async def action_pick(self) -> None:
        if self._listed.items:
            with explained(self.complaint.say):
                self.leave(await to_thread(self._choices.catalog.load, self._listed.selected))
