"""Text from a file as Content: safe to draw, never taken as markup, and cut to the room that there is."""

import os
import re
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from bearings.model.display import one_line, visible
from bearings.tui.signs import MATCH, MUTED

LONGEST_LINE = 4000
_TAB = 4
_PAIRED_MARKS = re.compile(r"(`+|(?<![*/])\*\*(?![*/\s]))(.{1,200}?)\1")


def literal(text: str) -> str:
    """`text` as it can be drawn: controls as signs and tabs as spaces."""
    return visible(text.replace("\r\n", "\n")).expandtabs(_TAB)


def plain(text: str, style: str = "") -> Content:
    """A title, a path or a name: one line, exactly as it is written."""
    line = one_line(text[:LONGEST_LINE])
    return Content.styled(line, style) if style else Content(line)


def unmarked(text: str, style: str = "") -> Content:
    """A title that may hold `code` or **bold**, without the marks. The first frame cannot wait for a parser."""
    return plain(_PAIRED_MARKS.sub(r"\2", text[:LONGEST_LINE]), style)


def highlighted(line: Content, words: str) -> Content:
    pattern = "|".join(map(re.escape, sorted(words.split(), key=len, reverse=True)))
    return line.highlight_regex(f"(?i){pattern}", style=MATCH) if pattern else line


def remark(text: str) -> Content:
    """Bearings' own word, set apart from what the file says."""
    return plain(text, f"italic {MUTED}")


def shorten(text: str) -> str:
    """`text` with the home folder written as `~` wherever a path starts with it."""
    home = os.path.expanduser("~").rstrip(os.sep)
    return re.sub(rf"(?<![^\s(]){re.escape(home)}(?=[/\\])", "~", text) if home else text


def tail(path: str, room: int) -> str:
    """A path or a branch that is too long loses its start: they differ at their ends."""
    if cell_len(path) <= room:
        return path
    path = path[-max(room, 2) :]
    while len(path) > 1 and cell_len(path) >= room:
        path = path[1:]
    return f"…{path}"


class Line(NamedTuple):
    body: Content
    lead: Content = Content()
    """A bullet or a number before the first row."""
    hang: Content | None = None
    """What stands before the other rows; by default, space."""

    def wrapped(self, width: int) -> list[Content]:
        if self.lead.cell_length > width // 2:
            return (self.lead + self.body).wrap(width)
        first, *rest = self.body.wrap(width - self.lead.cell_length)
        hang = Content.blank(self.lead.cell_length) if self.hang is None else self.hang
        return [self.lead + first, *(hang + row for row in rest)]


def hanging(lead: Content, text: Content, width: int, most: int) -> list[Content]:
    """`text` wrapped beside `lead`, and cut short after `most` lines."""
    lines = Line(text[: width * (most + 1)], lead).wrapped(max(width, 4))
    if len(lines) > most:
        lines[most - 1] = (lines[most - 1].rstrip() + "…").truncate(width, ellipsis=True)
    return lines[:most]
