"""JSON Lines read from the end, so that a log of any size costs only the records that are wanted."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from bearings.formats.records import parse_record
from bearings.formats.text import decode
from bearings.model.errors import Unreadable

_BLOCK = 1 << 16
_LONGEST_LINE = 2 << 20
_MOST_DAMAGED = 1000
_WIDE_NEWLINES = {codecs.BOM_UTF16_LE: b"\n\0", codecs.BOM_UTF16_BE: b"\0\n"}


class Tail(NamedTuple):
    records: list[dict[str, Any]]
    """Oldest first."""
    damaged: int
    """Lines among them that are no JSON object, such as a torn last one, or are over 2 MB."""
    whole: bool
    """The file holds nothing before these."""


def tail_records(path: str | os.PathLike[str], limit: int) -> Tail:
    """The last `limit` records. Raises `Unreadable`."""
    records: list[dict[str, Any]] = []
    damaged = 0
    with _opened(path) as (file, mark):
        for line in _lines_backwards(file, _WIDE_NEWLINES.get(mark, b"\n")):
            text = None if line is None else decode(mark + line).text.strip()
            if text == "":
                continue
            if len(records) == limit or damaged == _MOST_DAMAGED:
                return Tail(records[::-1], damaged, whole=False)
            if text is None or (record := parse_record(text)) is None:
                damaged += 1
            else:
                records.append(record)
    return Tail(records[::-1], damaged, whole=True)


def count_lines(path: str | os.PathLike[str]) -> int:
    """How many finished lines there are, in constant memory. Raises `Unreadable`."""
    with _opened(path) as (file, mark):
        file.seek(0)
        return sum(block.count(_WIDE_NEWLINES.get(mark, b"\n")) for block in iter(lambda: file.read(_BLOCK), b""))


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[BinaryIO, bytes]]:
    """The file, and its byte order mark if it is UTF-16."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise Unreadable(path, "not a regular file", "Replace it with one, or remove it.")
    try:
        with open(path, "rb") as file:
            yield file, mark if (mark := file.read(2)) in _WIDE_NEWLINES else b""
    except OSError as error:
        raise Unreadable(path, str(error.strerror), "Check the file and its permissions.") from error


def _lines_backwards(file: BinaryIO, newline: bytes) -> Iterator[bytes | None]:
    """None stands for a line that is too long to keep."""
    position = file.seek(0, os.SEEK_END)
    unfinished: bytes | None = b""
    while position:
        # Blocks start at multiples of their size, which keeps a two-byte newline in one piece.
        start = (position - 1) // _BLOCK * _BLOCK
        file.seek(start)
        *earlier, last = file.read(position - start).split(newline)
        position = start
        unfinished = None if unfinished is None or len(unfinished) > _LONGEST_LINE else last + unfinished
        if earlier:
            yield unfinished
            yield from reversed(earlier[1:])
            unfinished = earlier[0]
    yield unfinished
