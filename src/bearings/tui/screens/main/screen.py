"""The main screen: it keeps one `State`, changes it as messages arrive, and shows it in its widgets."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen

from bearings.catalog.row import Row
from bearings.catalog.search import item_at
from bearings.model.display import one_line
from bearings.tui import keys
from bearings.tui.epoch import Epoch
from bearings.tui.failures import explained
from bearings.tui.outline import pages
from bearings.tui.outline.nodes import TALL_SCREEN, Node
from bearings.tui.screens.main import browsing
from bearings.tui.screens.main.readings import Readings
from bearings.tui.screens.main.scanner import Scanner
from bearings.tui.screens.main.state import Reading, State
from bearings.tui.typeahead import COMMAND
from bearings.tui.widgets import bars
from bearings.tui.widgets.entries import FINISHED, EntryList
from bearings.tui.widgets.hints import Hints
from bearings.tui.widgets.sidebar import Sidebar
from bearings.tui.widgets.summary import Summary
from bearings.tui.workarounds import MendedScreen, draw_in_this_frame

if TYPE_CHECKING:
    from bearings.model.assessment import AssessedItem, Assessment

_SIDE_BY_SIDE, _WIDE = 64, 100
_NEIGHBOURS = 3

Answer = TypeVar("Answer")


class MainScreen(MendedScreen[None]):
    """It paints the last known rows, then the likely entry's summary, and only then scans."""

    AUTO_FOCUS = "EntryList"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREEN]

    @dataclass
    class Leaving(Message):
        """The person chose another project, and perhaps an entry of it."""

        directory: Path
        ref: str | None = None

    def __init__(self, state: State, ref: str | None = None, *, launching: bool) -> None:
        super().__init__()
        self.state, self.launching = state, launching
        self.sidebar, self.summary = Sidebar(state), Summary()
        self.entries = self.sidebar.entries
        self.scanner, self.readings = Scanner(state.catalog), Readings(state, self.summary.prepare)
        self._waiting, self._status, self._buttons = bars.Bar("waiting"), bars.Bar("status"), bars.Buttons()
        self._ref = ref
        self._started = False

    @property
    def row(self) -> Row | None:
        selected = self.entries.selected
        return selected if isinstance(selected, Row) else None

    @property
    def reading(self) -> Reading | None:
        return self.state.readings.get(self.row.key) if self.row else None

    @property
    def item(self) -> AssessedItem | None:
        """The one that has the focus."""
        return self.summary.node.item if self.focused is self.summary and self.summary.node else None

    async def assessed(self, row: Row) -> Assessment:
        """The entry, checked against the repository."""
        epoch, reading = self.state.epoch, self.state.readings.get(row.key)
        if reading and reading.assessment and self.state.is_fresh(row):
            return reading.assessment
        return await asyncio.to_thread(lambda: epoch.assessor().assess(row))

    def open(self, screen: Screen[Answer | None], then: Callable[[Answer], object] = bool) -> None:
        """`then` is not called if the person backs out."""

        def answered(answer: Answer | None) -> None:
            if answer:
                then(answer)

        if self.is_active:  # Else they have moved on, or clicked twice.
            self.app.push_screen(screen, answered)

    def compose(self) -> ComposeResult:
        self._fit()  # Textual's own breakpoints come after the first frame, which would then be drawn twice.
        yield self._waiting
        yield Container(self.sidebar, self.summary, self._buttons, id="body")
        yield from (self._status, Hints(), self.scanner, self.readings)

    def on_mount(self) -> None:
        self.show_list()
        self.set_interval(60, self.entries.refresh)
        self.call_after_first_frame(self._open_likely)

    def on_resize(self) -> None:
        self._fit()
        self.show_selected()

    def _fit(self) -> None:
        width, height = self.app.size
        self.update_classes({"-tiny": width < _SIDE_BY_SIDE, "-wide": width >= _WIDE, "-tall": height >= TALL_SCREEN})

    # Opening

    @work
    async def _open_likely(self) -> None:
        if self.state.listing.rows and not self._ref:
            with explained(self):
                choice = await asyncio.to_thread(self.scanner.choose, self.state.listing)
                if row := choice.row or self.row:
                    await self.readings.read(row, whole=False)
                    if self.state.undecided:
                        self.entries.select(row.key)
        self.call_after_refresh(self._start)

    def _start(self) -> None:
        self._started = True
        self.scanner.scan()

    def open_ref(self, ref: str) -> None:
        """Scan, then go to the entry that `ref` names, or filter by its words."""
        self._ref = ref
        self.scanner.scan()

    @on(Scanner.Progressed)
    def _progressed(self, scan: Scanner.Progressed) -> None:
        if self.state.choice is None or len(scan.listing.rows) >= len(self.state.listing.rows):
            self.state.listing = scan.listing
            self.show_list(from_top=self.state.undecided and not self.row)

    @on(Scanner.Scanned)
    def _scanned(self, scan: Scanner.Scanned) -> None:
        state, choice = self.state, scan.choice
        state.epoch, state.choice = Epoch(scan.catalog), choice
        state.listing, state.waiting = scan.listing, scan.waiting
        state.picked &= {row.key for row in scan.listing.rows if state.picked}
        still_offered = (key for key in state.passed_over if not choice.row or choice.row.key == key)
        state.passed_over = dict.fromkeys(still_offered, pages.passed_over(choice.notes))
        self._show_whether_empty()
        self.sidebar.search()
        self.show_list()
        if self._ref:
            self._go_to_ref(self._ref)
        elif state.undecided and choice.options:
            self.action_command("choose")
        elif state.undecided and (offered := choice.row or self.entries.selected):
            state.passed_over = {offered.key: pages.passed_over(choice.notes)}
            self.select(offered.key)
        self._ref, state.undecided = None, False

    @work(exclusive=True, group="ref")
    async def _go_to_ref(self, ref: str) -> None:
        row = None
        with explained(self):
            listing = self.state.listing
            row, with_row = await asyncio.to_thread(self.scanner.find, listing, ref)
            self.state.listing = with_row if self.state.listing is listing else self.state.listing
        if row:
            self._show_whether_empty()
            self.show_list()
            self.select(row.key)
        else:
            self.sidebar.words.value = one_line(ref)

    def _show_whether_empty(self) -> None:
        was_empty = self.has_class("-empty")
        self.set_class(self.state.is_empty, "-empty")
        if self.state.is_empty:
            self.summary.focus()
            self._describe_emptiness()
        elif was_empty:
            self.entries.focus()

    @work(exclusive=True, group="empty")
    async def _describe_emptiness(self) -> None:
        from bearings.tui.outline.empty import empty_page

        with explained(self):
            self.state.empty_page = await asyncio.to_thread(empty_page, self.state.catalog)
            self.show_selected()

    # Showing the state

    def show_list(self, *, from_top: bool = False) -> None:
        self.sidebar.show(from_top=from_top)
        self.show_selected()

    def show_selected(self) -> None:
        state, selected, reading, width = self.state, self.entries.selected, self.reading, self.app.size.width
        key, page = selected.key if selected else "", self._page()
        assessment = reading.assessment if reading else None
        remarks, found = state.passed_over.get(key, []), None
        if assessment and (match := state.snippets.get(key)):
            item = item_at(assessment.checkpoint, match, state.filters.words)
            found = next((each.key for each in assessment.items if item and each.original == item), None)
            remarks = remarks if found else [pages.match(match)]
        subject = key if reading or self.row is None else None
        self.summary.show(subject, [*page[:2], *remarks, *page[2:]], airy=self.row is None)  # After title and byline.
        self.summary.highlight(state.filters.words, found)
        self._waiting.show(bars.waiting(state.waiting, width))
        self._status.show(bars.status(assessment, state.project, width))
        self._buttons.set_class(self.row is None, "-unavailable")
        self._buttons.ignoring = self._ignoring(assessment)
        self._read_ahead()

    def _ignoring(self, assessment: Assessment | None) -> bars.Ignoring:
        if rows := self.state.picked_rows():
            return bars.Ignoring(f"{'Unignore' if all(row.ignored for row in rows) else 'Ignore'} {len(rows):,}", True)
        if self.row and self.row.ignored:
            return bars.Ignoring("Unignore")
        return bars.Ignoring("Ignore", is_advised=bool(assessment and assessment.all_done))

    def _page(self) -> list[Node]:
        state, selected = self.state, self.entries.selected
        if isinstance(selected, Row):
            return self.reading.nodes if self.reading else pages.message(selected.title, "Reading…")
        if selected and (rows := self.entries.folded.get(selected.key)):
            return pages.finished(rows) if selected.key == FINISHED else pages.history(rows)
        if selected:
            return pages.unreadable(state.listing.problems, state.project)
        if state.filters and not state.busy():
            return pages.message("Nothing matches", "Esc clears the filters.")
        return state.empty_page if state.is_empty else []

    @on(EntryList.Scrolled)
    def _read_ahead(self) -> None:
        """Once this frame is drawn, and never before the first summary: a thread at work would slow them down."""

        def want() -> None:
            others = [*self.entries.rows_in_view(), *self.state.awaited(), *self.state.ahead()]
            self.readings.want(self.entries.rows_near(_NEIGHBOURS), others)

        if self.state.choice and self.reading and not self.state.standings:
            want()  # The first verdict is all that the person is waiting for.
        elif self._started:
            self.call_after_refresh(want)

    @on(EntryList.Moved)
    def _moved(self) -> None:
        self.state.undecided = self.state.is_sorting = False
        self._changed()
        draw_in_this_frame(self.summary)

    @on(EntryList.Picked)
    @on(Sidebar.Changed)
    def _changed(self) -> None:
        self._started = True
        self.sidebar.describe()
        self.show_selected()

    def show_marked(self, row: Row, marked: Assessment) -> None:
        self.readings.replace(row, marked)
        self._read()

    @on(Readings.Changed)
    def _read(self) -> None:
        self.entries.show_new_standings()
        self.show_selected()
        if self.state.is_behind:
            self.sidebar.rearrange()

    @on(Scanner.Logged)
    def _logged(self) -> None:
        self.state.epoch = self.state.epoch.with_new_marks()
        self._read_ahead()

    def check_again(self) -> None:
        """Judge the entries afresh, without listing them again."""
        if self.state.choice:
            self.state.epoch = Epoch(self.state.catalog)
            self._read_ahead()

    def select(self, key: str) -> None:
        """Go to a row or a heading, clearing any filter that may hide it."""
        self.state.undecided = False
        self.sidebar.clear()
        self.entries.select(key)
        self.show_selected()

    # Actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "offered_review":
            return self._applies(str(parameters[0]))
        return parameters != ("type_filter",) or self.focused is not self.sidebar.words

    def _applies(self, mark: str) -> bool:
        """Whether a key of the summary's footer has anything to act on."""
        node, assessment = self.summary.node, self.reading and self.reading.assessment
        if not (node and assessment):
            return False
        match mark:
            case "take_back" | "let_go":
                return node.is_omitted
            case "add":
                return not node.is_omitted
            case "accept":
                return bool(assessment.probably_done)
            case "undo":
                return bool((node.item and node.item.mark) or self.state.last_step(self.row))
        return bool(node.item) and not node.is_omitted

    @work(group=COMMAND)
    async def action_review(self, name: str) -> None:
        """Run the function of this name in `review`."""
        from bearings.tui.screens.main import review

        with explained(self):
            await getattr(review, name)(self)

    action_offered_review = action_review
    """The same from the summary, whose footer offers it only where it applies."""

    @work(group=COMMAND)
    async def action_command(self, name: str, *arguments: object) -> None:
        """Run the function of this name in `commands`, which brings in the dialogs."""
        from bearings.tui.screens.main import commands

        with explained(self):
            await getattr(commands, name)(self, *arguments)

    def action_browse(self, name: str, *arguments: object) -> None:
        """Run the function of this name in `browsing`."""
        with explained(self):
            getattr(browsing, name)(self, *arguments)
