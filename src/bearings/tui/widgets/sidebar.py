"""The sidebar: the project's name, the filters, the list, and a tally that doubles as the scan's progress."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from bearings.catalog.match import by_title
from bearings.model.display import count, one_line
from bearings.tui.failures import explained
from bearings.tui.keys import browse
from bearings.tui.screens.main.state import Filters, State
from bearings.tui.signs import CAUTION, DOT, HEADING, PICKED, VERDICTS, link, muted
from bearings.tui.widgets.bars import Bar
from bearings.tui.widgets.entries import EntryList
from bearings.tui.workarounds import draw_in_this_frame

_LONGEST_FILTER = 200
_PAUSE_IN_TYPING, _BETWEEN_REARRANGEMENTS = 0.12, 0.2


class FilterBox(Input):
    """The arrows reach the list from here, so that one can type and pick without leaving it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", "Choose", key_display="↑↓"),
        Binding("up", "step(-1)", show=False),
        Binding("enter", "keep", "Keep the filter"),
        Binding("escape", f"screen.{browse('back')}", "Clear it"),
    ]

    def __init__(self, entries: EntryList) -> None:
        super().__init__(placeholder="/ filter", compact=True, max_length=_LONGEST_FILTER, select_on_focus=False)
        self.cursor_blink = False
        self._entries = entries

    @property
    def content_width(self) -> int:
        """Never less than the box's: a width that follows the text lays out the whole screen at every key."""
        return max(super().content_width, self.size.width)

    def action_step(self, step: int) -> None:
        self._entries.action_move(step)

    def action_keep(self) -> None:
        self._entries.focus()


class Sidebar(Widget):
    class Changed(Message):
        """The list has been filtered or ordered anew, so another row may be selected."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.entries = EntryList(state)
        self.words = FilterBox(self.entries)
        self._name_bar, self._chips, self._tally = Bar("name"), Bar("chips"), Bar("tally")
        self._shown = 0
        self._is_due = False

    def compose(self) -> ComposeResult:
        yield from (self._name_bar, self.words, self._chips, self.entries, self._tally)

    def on_mount(self) -> None:
        self.watch(self.words, "value", self._typed, init=False)  # A message would miss the letter's frame.

    def on_resize(self) -> None:
        self.describe()

    def show(self, *, from_top: bool = False) -> None:
        rows = self._state.shown_rows()
        self._shown = len(rows)
        self.entries.show(rows, from_top=from_top)
        self.describe()

    def describe(self) -> None:
        state, filters = self._state, self._state.filters
        self._name_bar.show([Content.assemble(("Bearings", HEADING), DOT, (one_line(state.project.name), "bold"))])
        source = Content.styled(filters.source, HEADING) if filters.source else muted("all sources")
        verdict = VERDICTS[filters.verdict](filters.verdict) if filters.verdict else muted("any verdict")
        self._chips.show([DOT.join([link(source, browse("next_source")), link(verdict, browse("next_verdict"))])])
        tally = _tally(state, self._shown)
        fits = DOT.join(tally).cell_length <= self._tally.size.width
        self._tally.show([DOT.join(tally if fits else tally[:2])])

    def narrow(self, filters: Filters) -> None:
        self._state.filters, self._state.undecided = filters, False
        self.show(from_top=bool(filters))
        draw_in_this_frame(self.entries)
        self.call_after_refresh(self.post_message, self.Changed())  # The eye is on the list, so that is drawn first.

    def clear(self) -> None:
        if self._state.filters:
            self._state.filters, self.words.value = Filters(), ""
            self._state.searched({}, set())
            self.show()

    def _typed(self) -> None:
        if (words := self.words.value.strip()) != self._state.filters.words:
            self._state.searched({}, None if words else set())
            self.narrow(self._state.filters._replace(words=words))
            self.search()

    @work(exclusive=True, group="search")
    async def search(self) -> None:
        """Look for the words in the entries' content, and in their titles with typos forgiven."""
        state, words = self._state, self._state.filters.words
        if not words:
            return
        await asyncio.sleep(_PAUSE_IN_TYPING)
        rows, matches, near = state.listing.rows, {}, []
        with explained(self):
            matches = await asyncio.to_thread(state.catalog.search, words, rows)
            near = await asyncio.to_thread(by_title, rows, words)
        if words == state.filters.words:
            state.searched(matches, {row.key for row in near})
            self.show()
            self.post_message(self.Changed())

    @work
    async def rearrange(self) -> None:
        """After a moment, so that verdicts that come in quick succession move the rows once."""
        if self._is_due:
            return
        self._is_due = True
        await asyncio.sleep(_BETWEEN_REARRANGEMENTS)
        self._is_due, state = False, self._state
        from_top = state.is_sorting and self.entries.has_focus
        was_picking = state.is_picking_stale
        state.catch_up()
        if was_picking and not (state.is_picking_stale or state.picked):
            self.notify("No entry on offer is stale.", severity="warning")
        self.show(from_top=from_top)
        self.post_message(self.Changed())


def _tally(state: State, shown: int) -> list[Content]:
    listing, total = state.listing, len(state.listing.rows)
    if listing.unread:
        return [Content.styled(f"Reading {total:,} of {total + listing.unread:,}…", "$text-primary")]
    if busy := state.busy():
        return [Content.styled(busy, "$text-primary")]
    if state.picked:
        return [PICKED(f"{len(state.picked):,} selected"), muted("Esc clears")]
    parts = [muted(f"{shown:,} of {total:,}" if state.filters else count(total, "entry", "entries"))]
    if listing.problems:
        parts.append(link(Content.styled(f"{len(listing.problems):,} unreadable", CAUTION), browse("unreadable")))
    order = Content.styled("by attention", HEADING) if state.by_attention else muted("by age")
    return [*parts, link(order, browse("sort"))] if total > 1 else parts
