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
_END = 8 << 20
"""How many of a log's last bytes are read."""
_MOST_DAMAGED = 1000
_WIDE_NEWLINES = {codecs.BOM_UTF16_LE: b"\n\0", codecs.BOM_UTF16_BE: b"\0\n"}


class Tail(NamedTuple):
    records: list[dict[str, Any]]
    """Oldest first."""
    damaged: int
    """Lines among them that are no JSON object, such as a torn last one."""
    whole: bool
    """The file holds nothing before these."""


def tail_records(path: str | os.PathLike[str], limit: int) -> Tail:
    """The last `limit` records. Raises `Unreadable`."""
    with _opened(path) as (file, mark):
        start = file.seek(max(0, file.seek(0, os.SEEK_END) - _END))
        lines = file.read(_END).rsplit(_WIDE_NEWLINES.get(mark, b"\n"), limit + _MOST_DAMAGED)
    is_whole = not start and len(lines) <= limit + _MOST_DAMAGED
    records: list[dict[str, Any]] = []
    damaged = 0
    for text in filter(None, (decode(mark + line).text.strip() for line in reversed(lines[not is_whole :]))):
        if len(records) == limit:
            return Tail(records[::-1], damaged, whole=False)
        if (record := parse_record(text)) is None:
            damaged += 1
        else:
            records.append(record)
    return Tail(records[::-1], damaged, is_whole)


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
