"""What keeps the screen up to date: a scan at the start, and another whenever something changes."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from textual.widget import Widget

from bearings.catalog.catalog import Catalog, open_project
from bearings.catalog.row import Listing, Row
from bearings.tui.background import Backlog, in_background
from bearings.tui.garbage import keep_what_is_loaded

if TYPE_CHECKING:
    from bearings.catalog.choose import Choice
    from bearings.state.pending import Waiting


class Update(NamedTuple):
    catalog: Catalog
    listing: Listing
    choice: "Choice | None" = None
    """None while the scan is still under way."""
    waiting: "tuple[Waiting, ...]" = ()


class Feed:
    def __init__(self, owner: Widget, catalog: Catalog, deliver: Callable[[Update], None]) -> None:
        self.catalog = catalog
        self.stranger: Row | None = None
        """An entry that was opened by its path, and that no scan would find."""
        self._owner, self._deliver = owner, deliver
        self._scans: Backlog[int] = Backlog(owner, self._scan)
        self._stop = threading.Event()
        self._watching = self._reported = False

    def refresh(self) -> None:
        """Scan again. However many ask during a scan, one more follows it."""
        self._scans.want([time.time_ns()])

    def stop(self) -> None:
        self._stop.set()

    def choose(self, listing: Listing) -> "Choice":
        from bearings.catalog.choose import choose

        return choose(listing, self.catalog.project, datetime.now(UTC))

    def _scan(self, asked_at: int) -> None:
        from bearings.state import pending

        project = open_project(self.catalog.project.cwd)
        if project != self.catalog.project:
            self.catalog = Catalog(project)
        listing = self.catalog.scan(lambda part: self._post(Update(self.catalog, part)), self._stop.is_set)
        if self._stop.is_set():
            return
        choice = self.choose(listing)
        self._add_stranger(listing)
        self._post(Update(self.catalog, listing, choice, tuple(pending.waiting(project.key, time.time()))))
        self._owner.call_later(self._start_watching, asked_at)

    def _add_stranger(self, listing: Listing) -> None:
        stranger = self.stranger
        if stranger and all(row.key != stranger.key for row in listing.rows):
            listing.rows[:0] = filter(None, [self.catalog.reopen(stranger.key)])

    def _post(self, update: Update) -> None:
        self._owner.call_later(self._deliver, update)
        if not self._watching and (update.choice or not self._reported):
            keep_what_is_loaded()
        self._reported = True

    def _start_watching(self, since: int) -> None:
        if not self._watching:
            self._watching = True
            in_background(self._owner, lambda: self._watch(since), lambda _: None, group="watch")

    def _watch(self, since: int) -> None:
        from bearings.catalog.watch import changes

        for _ in changes(self.catalog, self._stop, since):
            self._owner.call_later(self.refresh)
