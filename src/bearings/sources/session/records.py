"""A transcript's records, streamed: memory use depends neither on the file's size nor on a line's."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from pydantic_core import from_json

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable

Record = dict[str, Any]

_PIECE = 1 << 19
_STRING_END = 4000
"""How much of each end of a string is kept, in a line too long to hold."""
_LONGEST_ABRIDGED = 1 << 17
_BROKEN_ESCAPE = re.compile(r"\\(?:u\w{0,3})?\Z")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]\w\w")


class Records:
    """The JSON objects of a file, less the lines that `unwanted` matches, which are not even parsed."""

    def __init__(self, path: str, unwanted: re.Pattern[str]) -> None:
        self._path = path
        self._unwanted = unwanted
        self.damaged = 0
        """Lines so far that were no record. A last line that is still being written does not count."""

    def __iter__(self) -> Iterator[Record]:
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            raise Unreadable(self._path, "not a regular file", "Replace it with one, or remove it.")
        try:
            with open(self._path, "rb") as raw:
                wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
                with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", "replace", newline="\n") as file:
                    yield from self._read(file)
        except OSError as error:
            raise Unreadable(self._path, str(error.strerror), "Check the file and its permissions.") from error

    def _read(self, file: TextIO) -> Iterator[Record]:
        while line := file.readline(_PIECE):
            whole = line[-1] == "\n" or len(line) < _PIECE
            if self._unwanted.match(line) or line.isspace():
                record = None
            else:
                record = parse_record(line) if whole else _parse_enormous(line, file)
                self.damaged += record is None and line[-1] == "\n"
                whole = True
            if not whole:
                _drain(_rest_of_line(file))
            if record:
                yield record


def parse_record(line: str, *, partial: bool = False) -> Record | None:
    try:
        value = from_json(line, allow_partial=partial)
    except ValueError:
        try:  # Slower, but it takes the half of a surrogate pair that JavaScript leaves when it cuts a string.
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            return None
    return value if isinstance(value, dict) else None


def _parse_enormous(start: str, file: TextIO) -> Record | None:
    """Such a line is mostly one file's content or one command's output, and the record around that still matters."""
    rest = _rest_of_line(file)
    kept, length = [], 0
    for part in _abridged(chain([start], rest)):
        kept.append(part)
        length += len(part)
        if length > _LONGEST_ABRIDGED:
            _drain(rest)
            return parse_record(_SURROGATE_ESCAPE.sub("", "".join(kept))[:_LONGEST_ABRIDGED], partial=True)
    return parse_record("".join(kept))


def _abridged(pieces: Iterator[str]) -> Iterator[str]:
    """JSON text with the middle taken out of every long string."""
    string: str | None = None
    held = ""
    for piece in pieces:
        # With these two escapes respelled, every quote that is left opens or closes a string.
        piece = (held + piece).replace("\\\\", "\\u005c").replace('\\"', "\\u0022")
        piece, held = (piece[:-1], "\\") if piece.endswith("\\") else (piece, "")
        for number, part in enumerate(piece.split('"')):
            if number and string is None:
                string = ""
            elif number:
                yield f'"{string}"'
                string = None
            if string is None:
                yield part
            elif len(string := string + part) > 3 * _STRING_END:
                string = f"{_BROKEN_ESCAPE.sub('', string[:_STRING_END])}…{string[-_STRING_END:]}"


def _rest_of_line(file: TextIO) -> Iterator[str]:
    while piece := file.readline(_PIECE):
        yield piece
        if piece[-1] == "\n":
            return


def _drain(pieces: Iterator[str]) -> None:
    for _ in pieces:
        pass


def record_in(path: Path) -> Record:
    """The object in one of the client's small JSON files. It may be gone or half written: the client is running."""
    try:
        return parse_record(read_text(path).text) or {}
    except Unreadable:
        return {}


def text_at(record: object, key: str) -> str:
    """Transcripts are no public format, so nothing is assumed of a value's type."""
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, str) else ""


def record_at(record: Record, key: str) -> Record:
    value = record.get(key)
    return value if isinstance(value, dict) else {}


def records_at(record: Record, key: str) -> list[Record]:
    value = record.get(key)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts_at(record: Record, key: str) -> list[str]:
    """Content is one string, or a list of blocks."""
    return list(filter(None, [text_at(record, key), *(text_at(block, "text") for block in records_at(record, key))]))
