"""The part of a document that is in view, with the matches of a search. Only what it passes over is wrapped."""

import re
from bisect import bisect_left
from itertools import count, islice, pairwise
from typing import NamedTuple

from textual.content import Content, Span

from bearings.tui.documents.document import Document, Highlight
from bearings.tui.signs import MATCH

_REMEMBERED = 500
_MARKED = "$highlight-style on $block-cursor-background"
CURRENT = "bold reverse $text-warning"


class Search:
    """Case is ignored. The current match starts as the first one from the offset `start` on."""

    def __init__(self, document: Document, words: str, start: int = 0) -> None:
        self._pattern = _pattern(words, document.hidden)
        self.matches = [match.start() for match in self._pattern.finditer(document.text)] if words else []
        self.current = bisect_left(self.matches, start)
        self.step(0)

    def step(self, by: int) -> None:
        self.current = (self.current + by) % (len(self.matches) or 1)

    def highlighter(self, piece: int) -> Highlight:
        """Marks the matches in a piece, whose parts must be given to it in order."""
        numbers = count(bisect_left(self.matches, piece))

        def highlight(content: Content) -> Content:
            found = self._pattern.finditer(content.plain) if self.matches else ()
            spans = [Span(*match.span(), CURRENT if next(numbers) == self.current else MATCH) for match in found]
            return content.add_spans(spans)

        return highlight


def _pattern(words: str, hidden: str) -> re.Pattern[str]:
    """Matches `words` as they are drawn: "is done" is found in "is **done**"."""
    joint = f"[{re.escape(hidden)}]{{0,3}}" if hidden else ""
    parts = (re.escape(left) + ("" if right in hidden else joint) for left, right in pairwise(words))
    return re.compile("".join(parts) + re.escape(words[-1:]), re.IGNORECASE)


class Spot(NamedTuple):
    piece: int = 0
    row: int = 0


class Window:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.search = Search(document, "")
        self.top = Spot()
        self.marked: int | None = None
        """The piece that it was opened at."""
        self._width, self._height = 80, 1
        self._wrapped: dict[int, list[Content]] = {}

    def resize(self, width: int, height: int) -> None:
        self._width, self._height = max(width, 4), max(height, 1)
        self._wrapped.clear()
        self.scroll(0)

    def visible(self) -> list[Content]:
        pieces = self.document.pieces(self.top.piece, self.document.after)
        rows = (row for piece in pieces for row in self._rows(piece))
        return list(islice(rows, self.top.row, self.top.row + self._height))

    def scroll(self, rows: int) -> None:
        self.go_to(self._moved(self.top, rows))

    def go_to(self, spot: Spot) -> None:
        self.top = spot
        if len(self.visible()) < self._height:
            self.top = self.last_top

    def go_to_fraction(self, fraction: float) -> None:
        offset = int(max(0, fraction) * self._offset(self.last_top))
        self.go_to(self.last_top if fraction >= 1 else Spot(self.document.piece_at(offset)))

    def mark_line(self, number: int) -> None:
        """Highlight a line, counted from 1, and bring it a third of the way down."""
        self.marked = self.document.piece_at(
            sum(len(line) + 1 for line in self.document.text.split("\n")[: number - 1])
        )
        self._wrapped.clear()
        self.go_to(self._moved(Spot(self.marked), -(self._height // 3)))

    def show_match(self) -> None:
        """Bring the search's current match into view, if it is not there."""
        self._wrapped.clear()
        if self.search.matches and not any(map(_holds_current, self.visible())):
            piece = self.document.piece_at(self.search.matches[self.search.current])
            row = next((number for number, row in enumerate(self._rows(piece)) if _holds_current(row)), 0)
            self.go_to(self._moved(Spot(piece, row), -(self._height // 3)))

    @property
    def last_top(self) -> Spot:
        last = self.document.piece_at(len(self.document.text))
        return self._moved(Spot(last, len(self._rows(last)) - 1), 1 - self._height)

    @property
    def extent(self) -> tuple[float, float]:
        """How far down it is, and how much of the whole it shows, each from 0 to 1."""
        last = self._offset(self.last_top)
        return (self._offset(self.top) / last, 1 - last / (len(self.document.text) + 1)) if last else (0, 1)

    def _offset(self, spot: Spot) -> float:
        end = self.document.after(spot.piece) or len(self.document.text)
        return spot.piece + (end - spot.piece) * spot.row / len(self._rows(spot.piece))

    def _moved(self, spot: Spot, rows: int) -> Spot:
        piece, row = spot.piece, spot.row + rows
        while row < 0 and (previous := self.document.before(piece)) is not None:
            piece, row = previous, row + len(self._rows(previous))
        while row >= len(self._rows(piece)) and (following := self.document.after(piece)) is not None:
            piece, row = following, row - len(self._rows(piece))
        return Spot(piece, max(0, min(row, len(self._rows(piece)) - 1)))

    def _rows(self, piece: int) -> list[Content]:
        if piece not in self._wrapped:
            if len(self._wrapped) > _REMEMBERED:
                self._wrapped.clear()
            rows = self.document.rows(piece, self._width, self.search.highlighter(piece))
            if piece == self.marked:
                rows = [row.truncate(self._width, pad=True).stylize_before(_MARKED) for row in rows]
            self._wrapped[piece] = rows
        return self._wrapped[piece]


def _holds_current(row: Content) -> bool:
    return any(span.style == CURRENT for span in row.spans)
