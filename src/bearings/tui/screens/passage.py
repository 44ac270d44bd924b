"""A page that lists parts of several notes. Enter reads one where its note has it."""

from asyncio import to_thread
from collections.abc import Callable
from datetime import datetime

from textual import work

from bearings.model.checkpoint import Checkpoint
from bearings.model.item import Item
from bearings.tui.failures import explained
from bearings.tui.places import Place, place_of
from bearings.tui.screens.frame import Page, Result
from bearings.tui.screens.full import FullText
from bearings.tui.typeahead import COMMAND
from bearings.tui.widgets.outline import Outline


class Passages(Page[Result]):
    AUTO_FOCUS = "Outline"

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.outline = Outline()
        self._passages: list[tuple[Checkpoint | Callable[[], Checkpoint], Item | None]] = []

    def passage(self, note: Checkpoint | Callable[[], Checkpoint], item: Item | None = None) -> str:
        """The action that opens a note, at `item`."""
        self._passages.append((note, item))
        return f"read({len(self._passages) - 1})"

    @work(group=COMMAND)
    async def action_read(self, number: int) -> None:
        given, item = self._passages[number]
        with explained(self.complaint.say):
            note = await to_thread(given) if callable(given) else given
            place = await to_thread(place_of, item, note) if item else Place(note.path, note.original.text, None)
            self.open(FullText(note.title, place.text, path=place.path, line=place.line))


def day(at: datetime | None) -> str:
    return at.date().isoformat() if at else "no date".ljust(10)
