"""Markdown, drawn a line at a time. Textual's own widget mounts every block, and takes seconds over a long file."""

import re
from bisect import bisect_right
from itertools import islice, takewhile

from textual.content import Content

from bearings.tui.screens.reader import table
from bearings.tui.screens.reader.document import Document, Highlight, Line, indented, keyed
from bearings.tui.signs import CODE, DONE, HEADING, TASKS, muted
from bearings.tui.text import prose

_FENCE = re.compile(r"^[ \t]{0,12}(`{3,}|~{3,})([^`\n]{0,80})$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\s*\n\w[\w-]*:.{0,20000}?\n---[ \t\r]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*)")
_RULE = re.compile(r" {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,}) *")
_TAG = re.compile(r" *<(/?)([a-z][a-z_-]{2,40})> *")
_ITEM = re.compile(r"( *)(?:[-*+]|(\d{1,9}[.)])) +(?:\[([ xX])\] +)?(.*)")
_QUOTE = re.compile(r" {0,3}> ?(.*)")
_HEADING_STYLES = {1: f"underline {HEADING}", 2: HEADING}
_TABLE_REACH = 60


class Markdown(Document):
    hidden = "*`~"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        front_matter = _FRONT_MATTER.match(self.text)
        self._body = front_matter.end() if front_matter else 0
        self._fences: list[int] = []
        self._unfenced = _FENCE.finditer(self.text, self._body)
        self._opener = ""
        self._tables: dict[tuple[int, int], list[int]] = {}

    def rows(self, piece: int, width: int, highlight: Highlight) -> list[Content]:
        if self._in_table(piece) and (columns := self._columns(piece, width)):
            below = self.after(piece)
            is_head = below is not None and table.is_rule(self.source(below))
            return table.rows(self.source(piece), columns, highlight, is_head=is_head)
        return super().rows(piece, width, highlight)

    def line(self, piece: int, width: int) -> Line:
        source = self.source(piece)
        if piece < self._body:
            return Line(muted("─" * width)) if _RULE.fullmatch(source) else indented(source, keyed)
        passed = self._fences_up_to(piece)
        if passed and self._fences[passed - 1] == piece:
            return Line(muted(source.strip(" `~")), muted("╭╴" if passed % 2 else "╰╴"))
        if passed % 2:
            return Line(Content.styled(source, CODE), muted("│ "), muted("│ "))
        return _block(source, width) if self.starts_line(piece) else Line(prose(source))

    def _fences_up_to(self, piece: int) -> int:
        """How many lines have opened or closed a code block, this one included. The text is read only so far."""
        while (not self._fences or self._fences[-1] < piece) and (fence := next(self._unfenced, None)):
            closes = self._opener and fence[1].startswith(self._opener) and not fence[2].strip()
            if closes or not self._opener:
                self._opener = "" if closes else fence[1]
                self._fences.append(fence.start())
        return bisect_right(self._fences, piece)

    def _in_table(self, piece: int) -> bool:
        return self.starts_line(piece) and table.is_row(self.source(piece)) and not self._fences_up_to(piece) % 2

    def _columns(self, piece: int, width: int) -> list[int]:
        """The widths of the columns around `piece`. An endless table is measured a stretch at a time."""
        if (piece, width) not in self._tables:
            near = {
                row
                for step in (self.before, self.after)
                for row in islice(takewhile(self._in_table, self.pieces(piece, step)), _TABLE_REACH)
            }
            columns = table.measure(map(self.source, near), width)
            self._tables = {(row, width): columns for row in near} | self._tables
        return self._tables[piece, width]


def _block(source: str, width: int) -> Line:
    if heading := _HEADING.fullmatch(source):
        return Line(prose(heading[2]).stylize_before(_HEADING_STYLES.get(len(heading[1]), "bold")))
    if _RULE.fullmatch(source):
        return Line(muted("─" * width))
    if tag := _TAG.fullmatch(source):
        return Line(Content.styled("" if tag[1] else re.sub("[_-]", " ", tag[2]).capitalize(), HEADING))
    if item := _ITEM.fullmatch(source):
        indent, number, box, text = item.groups()
        sign = {None: muted("" if number else "• "), " ": TASKS["open"]()}.get(box, DONE())
        return Line(prose(text), Content.assemble(indent, muted(f"{number} " if number else ""), sign))
    if quote := _QUOTE.fullmatch(source):
        return Line(prose(quote[1]).stylize_before("italic"), muted("▎ "), muted("▎ "))
    return indented(source, prose)
