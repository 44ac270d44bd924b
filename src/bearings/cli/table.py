"""Entries as a numbered table."""

import os
import time
from collections.abc import Sequence

from rich.cells import cell_len
from rich.table import Column, Table
from rich.text import Text

from bearings.catalog.row import Row
from bearings.cli.page import Page
from bearings.model.display import age, one_line
from bearings.repo.project import Project


def print_table(numbered: Sequence[tuple[int, Row]], project: Project, *, stderr: bool = False) -> None:
    """In a pipe nothing is cut. A terminal shortens the title, and does without the ids unless all fits."""
    page, now = Page(stderr=stderr), time.time()
    lines = [_cells(number, row, project, now) for number, row in numbered]
    columns = [
        Column("#", style="dim", no_wrap=True),
        Column("Title", style="bold"),
        Column("Source", no_wrap=True),
        Column("Branch", style="cyan", no_wrap=True, max_width=page.width and page.width // 4),
        Column("Age", no_wrap=True),
        Column("Id", style="dim", no_wrap=True),
    ]
    if page.width and sum(max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True)) > page.width:
        columns.pop()
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for line, (_, row) in zip(lines, numbered, strict=True):
        cells = (Text(cell, no_wrap=True, overflow="ellipsis") for cell in line[: len(columns)])
        table.add_row(*cells, style="dim not bold" if row.history else None)
    page.add_table(table)
    page.print()


def _cells(number: int, row: Row, project: Project, now: float) -> tuple[str, ...]:
    elsewhere = f"in {os.path.basename(row.root)}" if row.root and row.root != str(project.root) else None
    asides = ", ".join(filter(None, [row.history, elsewhere, row.author and f"by {row.author}"]))
    title = f"{row.title} ({asides})" if asides else row.title
    return tuple(map(one_line, (str(number), title, row.source, row.branch or "–", age(now - row.saved), row.id)))
