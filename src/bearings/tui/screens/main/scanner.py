"""Keeping the listing up to date: a scan at the start, and another whenever something changes."""

import asyncio
import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from textual import work
from textual.message import Message
from textual.widget import Widget

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import Choice
from bearings.catalog.ignored import Ignored, ignored_checkpoints
from bearings.catalog.projects import open_project
from bearings.catalog.refs import exact
from bearings.catalog.row import Listing, Row
from bearings.resume.offer import Offer
from bearings.state import pending
from bearings.state.folders import StateError
from bearings.state.log import log_path
from bearings.tui.failures import explained


class Scanner(Widget):
    """It draws nothing. As a widget, its workers end with the screen."""

    @dataclass
    class Progressed(Message):
        listing: Listing

    @dataclass
    class Scanned(Message):
        catalog: Catalog
        listing: Listing
        choice: Choice
        waiting: list[pending.Waiting]

    class Logged(Message):
        """The restore log has new records, such as marks."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self.display = False
        self._catalog = catalog
        self._stranger: Row | None = None
        """An entry that was opened by its path, and that no scan would find."""
        self._ignored: Ignored | None = None
        """As the last scan found it."""
        self._turn = asyncio.Lock()
        self._ended = threading.Event()
        self._is_due = self._is_watching = False

    def on_unmount(self) -> None:
        self._ended.set()

    @work(group="scan")
    async def scan(self) -> None:
        """However many ask during a scan, one more follows it."""
        if self._is_due:
            return
        self._is_due = True
        async with self._turn:
            self._is_due, began = False, time.time_ns()
            with explained(self):
                await asyncio.to_thread(self._scan)
        if not self._is_watching:
            self._is_watching = True
            self._watch_files(began)

    def _scan(self) -> None:
        project = open_project(self._catalog.project.cwd)
        if project != self._catalog.project:
            self._catalog = Catalog(project)
        listing = self._catalog.scan(lambda part: self.post_message(self.Progressed(part)), self._ended.is_set)
        self._ignored = listing.ignored
        if not self._ended.is_set():
            choice, waiting = self.choose(listing), pending.waiting(project.key, time.time())
            self.post_message(self.Scanned(self._catalog, self._with_stranger(listing), choice, waiting))

    def _with_stranger(self, listing: Listing) -> Listing:
        key = self._stranger.key if self._stranger else None
        if key and all(row.key != key for row in listing.rows) and (row := self._catalog.reopen(key)):
            return replace(listing, rows=[row, *listing.rows])
        return listing

    def choose(self, listing: Listing) -> Choice:
        return Offer(self._catalog).choose(listing, datetime.now(UTC))

    def find(self, listing: Listing, ref: str) -> tuple[Row | None, Listing]:
        """The entry that `ref` names, and a listing that has it. Slow."""
        row = exact(self._catalog, listing, ref)
        if row and all(row.key != listed.key for listed in listing.rows):
            self._stranger = row
        return row, self._with_stranger(listing)

    @work(thread=True, group="watch")
    def _watch_files(self, since: int) -> None:
        from bearings.catalog.watch import changes

        with explained(self):
            for paths in changes(self._catalog, self._ended, since):
                if self._leaves_the_listing_alone(paths):
                    self.post_message(self.Logged())
                else:
                    self.call_later(self.scan)

    def _leaves_the_listing_alone(self, paths: set[str]) -> bool:
        """Of all that the restore log records, only an Ignore changes the list."""
        is_log = paths == {os.path.realpath(log_path(self._catalog.project.key))}
        with suppress(StateError):  # The scan reports it.
            return is_log and ignored_checkpoints(self._catalog.project) == self._ignored
        return False
