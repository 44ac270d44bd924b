"""Which entry the main screen opens on: the one named, the default, or the person's pick."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Listing, Row
from bearings.model.display import one_line
from bearings.tui.background import in_background
from bearings.tui.main import pages
from bearings.tui.main.browser import Browser
from bearings.tui.main.feed import Update

if TYPE_CHECKING:
    from bearings.catalog.choose import Choice
    from bearings.resume.assess import Assessor


class OpeningScreen(Browser):
    """Paints the last known rows, then the likely entry's summary, and only then scans."""

    def __init__(self, catalog: Catalog, last_known: Listing, ref: str | None = None) -> None:
        super().__init__(catalog, last_known)
        self._ref = ref

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    def _begin(self) -> None:
        if self._ref or not self.latest.listing.rows:
            self._start_scanning()
        else:
            in_background(self, self._open_likely, self._show_likely, failed=lambda _: self._start_scanning())

    def _open_likely(self) -> Row | None:
        row = self.feed.choose(self.latest.listing).row or self.row
        if row:
            self.readings.open(row)
        return row

    def _show_likely(self, row: Row | None) -> None:
        if row and self.undecided:
            self.entries.select(row.key)
            self.show_selected()
        self.call_after_refresh(self._start_scanning)

    def _start_scanning(self) -> None:
        self.started = True
        self.feed.refresh()

    def receive(self, update: Update) -> None:
        is_first = self.latest.choice is None
        if self.passed_over and (choice := update.choice):
            still_offered = (key for key in self.passed_over if not choice.row or choice.row.key == key)
            self.passed_over = dict.fromkeys(still_offered, pages.passed_over(choice.notes))
        super().receive(update)
        if update.choice is None:
            return
        if ref := self._ref:
            self._ref = None
            in_background(self, partial(self._resolve, ref), partial(self._go, ref), failed=partial(self._miss, ref))
        elif is_first and self.undecided:
            self._follow(update.choice)

    def open_ref(self, ref: str) -> None:
        """Scan, then go to the entry that `ref` names, or filter by its words."""
        self._ref = ref
        self.feed.refresh()

    def _follow(self, choice: "Choice") -> None:
        self.undecided = False
        if not choice.options and (offered := choice.row or self.entries.selected):
            self.passed_over = {offered.key: pages.passed_over(choice.notes)}
            self.select(offered.key)
        elif choice.options:
            in_background(self, self.readings.epoch.assessor, partial(self._ask, choice))

    def _ask(self, choice: "Choice", assessor: "Assessor") -> None:
        from bearings.tui.screens.chooser import Chooser

        def chosen(row: Row | None) -> None:
            if row:
                self.select(row.key)

        if self.is_active:  # Else the person has moved on.
            self.app.push_screen(Chooser(assessor, choice), chosen)

    def _resolve(self, ref: str) -> Row | None:
        from bearings.catalog.refs import exact

        return exact(self.latest.catalog, self.latest.listing, ref)

    def _go(self, ref: str, row: Row | None) -> None:
        listing = self.latest.listing
        if row is None:
            self.sidebar.words.value = one_line(ref)
            return
        if all(row.key != listed.key for listed in listing.rows):
            self.feed.stranger = row
            self.receive(self.latest._replace(listing=replace(listing, rows=[row, *listing.rows])))
        self.select(row.key)

    def _miss(self, ref: str, reason: str) -> None:
        self.notify(reason, severity="error", markup=False, timeout=12)
        self._go(ref, None)
