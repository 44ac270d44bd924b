"""Entries as a numbered table."""

import os
import time
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from bearings.catalog.row import Row
from bearings.cli.page import Page
from bearings.model.display import age, one_line
from bearings.repo.project import Project

_HEADER = ("#", "Title", "Source", "Branch", "Age", "Id")
_STYLES = ("dim", "bold", "", "cyan", "", "dim")
_TITLE, _BRANCH, _ID = 1, 3, 5
_GAP = 2
_WIDEST_PADDING = 72


def print_table(numbered: Sequence[tuple[int, Row]], project: Project, *, stderr: bool = False) -> None:
    page, now = Page(stderr=stderr), time.time()
    cells = [_HEADER, *(_cells(number, row, project, now) for number, row in numbered)]
    widths = [min(_WIDEST_PADDING, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    if page.width:
        widths = _fitted(widths, page.width)
    for line, row in zip(cells, [None, *(row for _, row in numbered)], strict=True):
        parts = []
        for cell, width, style in zip(line, widths, _STYLES, strict=False):
            part = Text(cell, style if row and not row.history else "dim")
            part.truncate(width, overflow="ellipsis" if page.width else "ignore")
            part.pad_right(max(0, width - part.cell_len))
            parts.append(part)
        page.add_styled(Text(" " * _GAP).join(parts))
    page.print()


def _cells(number: int, row: Row, project: Project, now: float) -> tuple[str, ...]:
    elsewhere = f"in {os.path.basename(row.root)}" if row.root and row.root != str(project.root) else None
    asides = ", ".join(filter(None, [row.history, elsewhere, row.author and f"by {row.author}"]))
    title = f"{row.title} ({asides})" if asides else row.title
    return tuple(map(one_line, (str(number), title, row.source, row.branch or "–", age(now - row.saved), row.id)))


def _fitted(widths: list[int], room: int) -> list[int]:
    """A cut id is of no use, and the number serves as well, so the id goes first. Then branch and title shrink."""

    def excess() -> int:
        return sum(widths) + _GAP * (len(widths) - 1) - room

    if excess() > 0:
        widths = widths[:_ID]
    for column, least in ((_BRANCH, 20), (_TITLE, 12)):
        widths[column] = max(min(least, widths[column]), widths[column] - max(0, excess()))
    return widths
