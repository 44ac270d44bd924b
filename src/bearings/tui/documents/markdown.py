"""A Markdown file, parsed a stretch at a time as it comes into view.

Textual's own widget mounts every block: 12 KB took it 3.6 s, and 62 KB 26 s.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, zip_longest

from textual.content import Content, Span

from bearings.tui.documents.document import PIECE, Document, Highlight, indented, keyed
from bearings.tui.markdown import Drawn, Table, draw, prose
from bearings.tui.signs import MUTED, muted
from bearings.tui.text import Line
from bearings.tui.workarounds import Separator

_SHORTEST_STRETCH, _LONGEST_STRETCH = 2000, 8000
_NEW_BLOCK = re.compile(r"\n\r?\n(?=\S)")
_FENCE = re.compile(r"^[ \t]{0,12}(`{3,}|~{3,})([^`\n]{0,80})$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\s*\n\w[\w-]*:.{0,20000}?\n---[ \t\r]*(\n|\Z)", re.DOTALL)
_GAP = Separator(" │ ", [Span(0, 3, MUTED)])
_NARROWEST_COLUMN = 6


class Markdown(Document):
    hidden = "*`~"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        front_matter = _FRONT_MATTER.match(self.text)
        self._body = front_matter.end() if front_matter else 0
        self._stretches = list(_stretches(self.text, self._body))
        self._drawn: dict[int, Drawn] = {}

    def rows(self, piece: int, width: int, highlight: Highlight) -> list[Content]:
        drawn = self._at(piece)
        if drawn and drawn.table and (columns := _columns(drawn.table, width)):
            return _table_row(list(map(highlight, drawn.cells)), columns)
        return super().rows(piece, width, highlight)

    def line(self, piece: int, width: int) -> Line:
        source, rule = self.source(piece), Line(muted("─" * width))
        if piece < self._body:
            return rule if source.strip() == "---" else indented(source, keyed)
        drawn = self._at(piece)
        if drawn is None or drawn.table:
            return Line(prose(source))
        return rule if drawn.is_frame and not drawn.line.lead else drawn.line

    def _at(self, piece: int) -> Drawn | None:
        if piece < self._body or not self.starts_line(piece):
            return None
        if piece not in self._drawn:
            start, end, opening = self._stretches[bisect_right(self._stretches, piece, key=lambda it: it[0]) - 1]
            lines = self.text[start:end].split("\n")
            starts = accumulate((len(line) + 1 for line in lines), initial=start)
            text = "\n".join([*opening, *(line[:PIECE].removesuffix("\r") for line in lines)])
            self._drawn.update(zip(starts, draw(text)[len(opening) :], strict=False))
        return self._drawn[piece]


def _stretches(text: str, start: int) -> Iterator[tuple[int, int, list[str]]]:
    """Where each starts and ends, and the lines that reopen the code block or table that it starts in."""
    fences, opener = _FENCE.finditer(text, start), ""
    fence = next(fences, None)
    while start <= len(text):
        while fence and fence.start() < start:
            closes = opener and fence[1].startswith(opener) and not fence[2].strip()
            opener, fence = "" if closes else opener or fence[1], next(fences, None)
        opening = [opener] if opener else []
        if not opener and text.startswith("|", start) and text.endswith("|\n", 0, start):
            columns = text.count("|", start, text.find("\n", start)) - 1
            opening = ["|" + " |" * columns, "|" + "-|" * columns]
        block = _NEW_BLOCK.search(text, start + _SHORTEST_STRETCH, start + _LONGEST_STRETCH)
        end = block.end() - 1 if block else text.find("\n", start + _LONGEST_STRETCH)
        end = len(text) if end < 0 else end
        yield start, end, opening
        start = end + 1


@lru_cache(maxsize=16)
def _columns(table: Table, width: int) -> list[int]:
    """The width of each column, the widest giving way first. Empty if they cannot fit."""
    wanted = [max(2, *(cell.cell_length for cell in column)) for column in zip(*table.rows, strict=False)]
    room = width - len(_GAP) * (len(wanted) - 1)
    for limit in range(room, _NARROWEST_COLUMN - 1, -1):
        if sum(columns := [min(column, limit) for column in wanted]) <= room:
            return columns
    return []


def _table_row(cells: list[Content], columns: list[int]) -> list[Content]:
    if not cells:
        return [muted("─┼─".join("─" * column for column in columns))]
    wrapped = [cell.wrap(column) for cell, column in zip(cells, columns, strict=True)]
    return [
        _GAP.join(part.truncate(column, pad=True) for part, column in zip(parts, columns, strict=True))
        for parts in zip_longest(*wrapped, fillvalue=Content())
    ]
