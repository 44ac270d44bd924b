"""The main screen's layout, and how the listing, the filters and the selection reach it."""

from functools import partial

from textual import messages
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Listing, Row
from bearings.repo.project import Project
from bearings.tui.background import in_a_moment, in_background
from bearings.tui.hints import Hints
from bearings.tui.main import bars, pages
from bearings.tui.main.buttons import Buttons
from bearings.tui.main.entries import HISTORY, UNREADABLE, EntryList
from bearings.tui.main.feed import Feed, Update
from bearings.tui.main.filters import Narrowing, after, search
from bearings.tui.main.outline import TALL_SCREEN, Node
from bearings.tui.main.readings import Reading, Readings
from bearings.tui.main.sidebar import Sidebar
from bearings.tui.main.summary import Summary
from bearings.tui.signs import VERDICTS

_SIDE_BY_SIDE, _WIDE = 64, 100
_UNREAD = "\0unread"
"""The subject of the line that stands in for a summary. The summary then opens as a new one would."""
_NEIGHBOURS = 3
_PAUSE_IN_TYPING = 0.12
_BETWEEN_REFILTERS = 0.2


class Browser(Screen[None]):
    AUTO_FOCUS = "EntryList"

    def __init__(self, catalog: Catalog, last_known: Listing) -> None:
        super().__init__()
        self.latest = Update(catalog, last_known)
        self.narrowing = Narrowing()
        self.passed_over: dict[str, list[Node]] = {}
        """Shown with the entry that the app opened on, by its key."""
        self.undecided = True
        """Neither the person nor the rules have settled on an entry yet."""
        self.started = False
        """Until the first summary is up, nothing else may compete with it."""
        self.feed = Feed(self, catalog, self.receive)
        self.summary = Summary()
        self.readings = Readings(self, catalog, self.summary.prepare, self._readings_changed)
        self.entries = EntryList(self.readings.verdict, self._moved, self.read_ahead)
        self.sidebar = Sidebar(self.entries)
        self._waiting, self._status, self._buttons = bars.Bar("waiting"), bars.Bar("status"), Buttons()
        self._searching = False
        self._refiltering = False
        self._empty_page: list[Node] = []

    @property
    def project(self) -> Project:
        return self.latest.catalog.project

    @property
    def row(self) -> Row | None:
        selected = self.entries.selected
        return selected if isinstance(selected, Row) else None

    @property
    def reading(self) -> Reading | None:
        return self.readings.get(self.row) if self.row else None

    def compose(self) -> ComposeResult:
        self._fit()  # Textual's own breakpoints come after the first frame, which would then be drawn twice.
        yield self._waiting
        yield Widget(self.sidebar, self.summary, self._buttons, id="body")
        yield self._status
        yield Hints()

    def on_mount(self) -> None:
        self.show_list()
        self._show_waiting()
        self.watch(self.sidebar.words, "value", self._typed, init=False)
        self.set_interval(60, self.entries.refresh)

    def on_unmount(self) -> None:
        self.feed.stop()

    def _fit(self) -> None:
        width, height = self.app.size
        self.update_classes({"-tiny": width < _SIDE_BY_SIDE, "-wide": width >= _WIDE, "-tall": height >= TALL_SCREEN})

    def on_resize(self) -> None:
        self._fit()
        self._show_waiting()
        self.show_selected()

    def receive(self, update: Update) -> None:
        """A scan has got further, or has ended."""
        if update.choice is None:
            if self.latest.choice and len(update.listing.rows) < len(self.latest.listing.rows):
                return
            update = update._replace(waiting=self.latest.waiting)
        else:
            self.readings.renew(update.catalog)
            self._search()
        self.latest = update
        is_empty = not (update.listing.rows or update.listing.problems or update.listing.unread)
        self.set_class(is_empty, "-empty")
        if is_empty:
            self.summary.focus()
            in_background(self, partial(pages.empty, update.catalog), self._show_empty, group="empty")
        elif self._empty_page:
            self._empty_page = []
            self.entries.focus()
        self.show_list(from_top=self.undecided and update.choice is None and not self.row)
        self._show_waiting()

    def check_again(self) -> None:
        """Judge the entries afresh, without listing them again."""
        if self.latest.choice:
            self.readings.renew(self.latest.catalog)
            self.read_ahead()

    def _show_empty(self, page: list[Node]) -> None:
        self._empty_page = page if self.has_class("-empty") else []
        self.show_selected()

    def show_list(self, *, from_top: bool = False) -> None:
        self._show_sidebar(from_top=from_top)
        self.show_selected()

    def _show_sidebar(self, *, from_top: bool) -> None:
        listing, narrowing = self.latest.listing, self.narrowing
        rows = narrowing.apply(listing.rows, self.readings.verdict)
        unreadable = 0 if narrowing else len(listing.problems)
        self.entries.show(rows, unreadable, str(self.project.root), filtering=bool(narrowing), from_top=from_top)
        self.sidebar.describe(self.project, listing, narrowing, len(rows), self._busy())

    def _busy(self) -> str | None:
        if self.latest.choice is None:
            return "Looking…"
        if self._searching:
            return "Searching the text…"
        return "Checking verdicts…" if self.narrowing.verdict and self._unjudged() else None

    def _unjudged(self) -> list[Row]:
        judged = self.readings.epoch.judged
        return [row for row in self.narrowing.candidates(self.latest.listing.rows) if row.key not in judged]

    def show_selected(self) -> None:
        selected, reading = self.entries.selected, self.reading
        key, page = selected.key if selected else "", self._page()
        title_and_byline, rest = page[:2], page[2:]
        subject = key if reading or self.row is None else _UNREAD
        self.summary.show(subject, [*title_and_byline, *self.passed_over.get(key, ()), *rest], airy=self.row is None)
        self._status.show(bars.status(reading.assessment if reading else None, self.project, self.app.size.width))
        self._buttons.suit(self.row)
        self.read_ahead()

    def _page(self) -> list[Node]:
        selected, reading = self.entries.selected, self.reading
        if reading:
            return reading.nodes or pages.message("This entry could not be read", reading.failure)
        if isinstance(selected, Row):
            return pages.message(selected.title, "Reading…")
        if selected:
            key = selected.key
            return (
                pages.history(self.entries.history)
                if key == HISTORY
                else pages.unreadable(self.latest.listing.problems, self.project)
            )
        if self.narrowing and not self._busy():
            return pages.message("Nothing matches", "Esc clears the filters.")
        return self._empty_page

    def _show_waiting(self) -> None:
        self._waiting.show(bars.waiting(self.latest.waiting, self.app.size.width))

    def read_ahead(self) -> None:
        """Once this frame is drawn: a thread at work would slow it down."""
        if self.started:
            self.call_after_refresh(self._read_ahead)

    def _read_ahead(self) -> None:
        others = self._unjudged() if self.narrowing.verdict else []
        self.readings.want(self.entries.rows_near(_NEIGHBOURS), self.entries.rows_in_view(), others)

    def _readings_changed(self) -> None:
        self.entries.show_new_verdicts()
        self.show_selected()
        if self.narrowing.verdict and not self._refiltering:
            self._refiltering = True
            in_a_moment(self, _BETWEEN_REFILTERS, self._refilter, group="refilter")

    def _refilter(self) -> None:
        self._refiltering = False
        self.show_list()

    def _moved(self) -> None:
        self.undecided, self.started = False, True
        self.show_selected()

    def _typed(self, words: str) -> None:
        if words.strip() != self.narrowing.words:
            self.narrowing.words, self.narrowing.found = words.strip(), set()
            self._search()
            self._narrowed()

    def _search(self) -> None:
        self._searching = bool(self.narrowing.words)
        in_a_moment(self, _PAUSE_IN_TYPING * self._searching, self._search_now, group="search")

    def _search_now(self) -> None:
        if words := self.narrowing.words:
            job = partial(search, self.latest.catalog, self.latest.listing.rows, words)
            in_background(self, job, self._found, group="search")

    def _found(self, keys: set[str]) -> None:
        self.narrowing.found, self._searching = keys, False
        self.show_list()

    def _narrowed(self) -> None:
        self.undecided, self.started = False, True
        self._show_sidebar(from_top=bool(self.narrowing))
        # The eye is on the list. Left to itself it would ask to be drawn just too late for the frame with the letter.
        self.post_message(messages.Update(self.entries))
        self.call_after_refresh(self.show_selected)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "filter" or self.focused is not self.sidebar.words

    def action_filter(self) -> None:
        if self._has_list():
            self.sidebar.words.focus()

    def action_only_source(self, source: str | None) -> None:
        self.narrowing.source = source
        self._narrowed()

    def action_only_verdict(self, verdict: str | None) -> None:
        self.narrowing.verdict = verdict
        self._narrowed()

    def action_next_source(self) -> None:
        if self._has_list():
            self.action_only_source(after(self.narrowing.source, self.sources))

    def action_next_verdict(self) -> None:
        if self._has_list():
            self.action_only_verdict(after(self.narrowing.verdict, list(VERDICTS)))

    @property
    def sources(self) -> list[str]:
        return sorted({row.source for row in self.latest.listing.rows})

    def _has_list(self) -> bool:
        if self.has_class("-empty"):
            self.refuse("There are no entries to filter.")
        return not self.has_class("-empty")

    def action_history(self) -> None:
        if self.entries.history:
            self.entries.toggle_history()
            self.entries.focus()
        else:
            self.refuse("History is empty: nothing here is finished, superseded, archived or ignored.")

    def action_unreadable(self) -> None:
        if self.latest.listing.problems:
            self.select(UNREADABLE)
        else:
            self.refuse("Every file could be read.")

    def select(self, key: str) -> None:
        """Go to an item, clearing any filter that may hide it."""
        self.undecided = False
        self._clear_filters()
        self.entries.select(key)
        self.show_selected()

    def _clear_filters(self) -> None:
        if self.narrowing:
            self.narrowing, self._searching = Narrowing(), False
            self.sidebar.words.value = ""
            self.show_list()

    def action_back(self) -> None:
        if self.focused in (self.entries, self.sidebar.words):
            self._clear_filters()
        if not self.has_class("-empty"):
            self.entries.focus()

    def refuse(self, reason: str) -> None:
        """Say why an action cannot be taken."""
        self.notify(reason, severity="warning", markup=False)
