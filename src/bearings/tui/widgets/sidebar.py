"""The sidebar: the project's name, the filters, the list, and a tally that doubles as the scan's progress."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from bearings.catalog.row import Listing
from bearings.model.display import count, one_line
from bearings.tui.screens.main.state import State
from bearings.tui.signs import CAUTION, DOT, HEADING, VERDICTS, link, muted
from bearings.tui.widgets.bars import Bar
from bearings.tui.widgets.entries import EntryList

_LONGEST_FILTER = 200


class FilterBox(Input):
    """The arrows reach the list from here, so that one can type and pick without leaving it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", "Choose", key_display="↑↓"),
        Binding("up", "step(-1)", show=False),
        Binding("enter", "keep", "Keep the filter"),
        Binding("escape", "screen.back", "Clear it"),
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
    def __init__(self, entries: EntryList) -> None:
        super().__init__()
        self.entries = entries
        self.words = FilterBox(entries)
        self._name_bar, self._chips, self._tally = Bar("name"), Bar("chips"), Bar("tally")

    def compose(self) -> ComposeResult:
        yield from (self._name_bar, self.words, self._chips, self.entries, self._tally)

    def describe(self, state: State, shown: int) -> None:
        filters = state.filters
        self._name_bar.show([Content.assemble(("Bearings", HEADING), DOT, (one_line(state.project.name), "bold"))])
        source = Content.styled(filters.source, HEADING) if filters.source else muted("all sources")
        verdict = VERDICTS[filters.verdict](filters.verdict) if filters.verdict else muted("any verdict")
        self._chips.show([DOT.join([link(source, "next_source"), link(verdict, "next_verdict")])])
        self._tally.show([DOT.join(_tally(state.listing, shown if filters else None, state.busy()))])


def _tally(listing: Listing, shown: int | None, busy: str | None) -> list[Content]:
    total = len(listing.rows)
    if listing.unread:
        return [Content.styled(f"Reading {total:,} of {total + listing.unread:,}…", "$text-primary")]
    if busy:
        return [Content.styled(busy, "$text-primary")]
    parts = [muted(count(total, "entry", "entries") if shown is None else f"{shown:,} of {total:,}")]
    if listing.problems:
        parts.append(link(Content.styled(f"{len(listing.problems):,} unreadable", CAUTION), "unreadable"))
    return parts
