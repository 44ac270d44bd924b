"""A Markdown table's rows, in columns that fit the window."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from textual.content import Content

from bearings.tui.screens.reader.document import Highlight
from bearings.tui.signs import muted
from bearings.tui.text import prose

_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[ |:-]+")
_GAP = " │ "
_NARROWEST = 6
_MOST_COLUMNS = 20


def is_row(source: str) -> bool:
    return source.lstrip().startswith("|") and 2 < source.count("|") <= _MOST_COLUMNS


def is_rule(source: str) -> bool:
    return is_row(source) and "--" in source and bool(_RULE.fullmatch(source))


def measure(sources: Iterable[str], width: int) -> list[int]:
    """The width of each column, the widest giving way first. Empty if they cannot fit."""
    cells = [[0 if is_rule(source) else cell.cell_length for cell in _cells(source)] for source in sources]
    wanted = [max(2, *column) for column in zip_longest(*cells, fillvalue=0)]
    room = width - len(_GAP) * (len(wanted) - 1)
    for limit in range(room, _NARROWEST - 1, -1):
        if sum(columns := [min(column, limit) for column in wanted]) <= room:
            return columns
    return []


def rows(source: str, columns: list[int], highlight: Highlight, *, is_head: bool) -> list[Content]:
    if is_rule(source):
        return [muted("─┼─".join("─" * column for column in columns))]
    cells = [highlight(cell.stylize_before("bold") if is_head else cell) for cell in _cells(source)]
    cells += [Content()] * (len(columns) - len(cells))
    wrapped = [cell.wrap(column) for cell, column in zip(cells, columns, strict=True)]
    return [
        muted(_GAP).join(part.truncate(column, pad=True) for part, column in zip(parts, columns, strict=True))
        for parts in zip_longest(*wrapped, fillvalue=Content())
    ]


def _cells(source: str) -> list[Content]:
    cells = _BAR.split(source.strip())[1:]
    return [prose(cell.strip().replace("\\|", "|")) for cell in (cells if cells[-1] else cells[:-1])]
