"""Where an item stands in its file, for View full and the editor."""

import os
from typing import NamedTuple

from bearings.formats.text import read_text
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import squash
from bearings.model.item import Item

_HEAD = 24


class Place(NamedTuple):
    path: str
    text: str
    line: int | None


def place_of(item: Item, checkpoint: Checkpoint) -> Place:
    """Reads the item's own file if the checkpoint was put together from several."""
    path, text = item.path or checkpoint.path, checkpoint.original.text
    if item.line and path != checkpoint.path and os.path.isfile(path):
        return Place(path, read_text(path).text, item.line)
    return Place(checkpoint.path, text, _line_in(text, item))


def _line_in(text: str, item: Item) -> int | None:
    """Its own line, unless the text shown is not the file as it stands, as a transcript's is not."""
    head, lines = squash(item.text)[:_HEAD], text.split("\n")
    if item.line and head in squash("".join(lines[item.line - 1 : item.line + 1])):
        return item.line
    found = [number for number, line in enumerate(lines, 1) if head and head in squash(line)]
    return min(found, key=lambda number: abs(number - (item.line or 0)), default=item.line)
