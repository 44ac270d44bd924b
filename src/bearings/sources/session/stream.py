"""A transcript's records, streamed: memory use depends neither on the file's size nor on a line's."""

import codecs
import io
import os
import re
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain
from typing import TextIO

import zstandard
from pydantic_core import from_json

from bearings.formats.records import Record, parse_record
from bearings.model.errors import Unreadable

_PIECE = 1 << 19
_STRING_END = 4000
"""How much of each end of a string is kept, in a line too long to hold."""
_LONGEST_ABRIDGED = 1 << 17
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]\w\w")
_NOTHING = re.compile("(?!)")
_BROKEN_ESCAPE = re.compile(r"\\(?:u\w{0,3})?\Z")


class Records:
    """The JSON objects of a file, less the lines that `unwanted` matches, which are not even parsed."""

    def __init__(self, path: str, unwanted: re.Pattern[str] = _NOTHING) -> None:
        self._path = path
        self._unwanted = unwanted
        self.damaged = 0
        """Lines so far that were no record. A last line that is still being written does not count."""

    def __iter__(self) -> Generator[Record, None, None]:
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            raise Unreadable(self._path, "not a regular file", "Replace it with one, or remove it.")
        try:
            with open(self._path, "rb") as stored:
                raw = _unpacked(stored) if self._path.endswith(".zst") else stored
                wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
                with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", "replace", newline="\n") as file:
                    yield from self._read(file)
        except OSError as error:
            raise Unreadable(self._path, str(error.strerror), "Check the file and its permissions.") from error
        except zstandard.ZstdError as error:
            raise Unreadable(self._path, "it is packed, and cannot be unpacked", "Restore it or remove it.") from error

    def _read(self, file: TextIO) -> Iterator[Record]:
        while line := file.readline(_PIECE):
            whole = len(line) < _PIECE or line[-1] == "\n"
            if self._unwanted.match(line):
                if not whole:
                    _drain(_rest_of_line(file))
            elif record := _parse(line) if whole else _parse_enormous(line, file):
                yield record
            elif record is None and line[-1] == "\n" and not line.isspace():
                self.damaged += 1


def _unpacked(stored: io.BufferedReader) -> io.BufferedReader:
    return io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(stored, read_across_frames=True))


def _parse(line: str) -> Record | None:
    """Twice as fast as `parse_record`, which also takes a raw control character or half a surrogate pair."""
    try:
        record = from_json(line)
    except ValueError:
        return parse_record(line)
    return record if isinstance(record, dict) else None


def _parse_enormous(start: str, file: TextIO) -> Record | None:
    """Such a line is mostly one file's content or one command's output, and the record around that still matters."""
    rest = _rest_of_line(file)
    kept, length = [], 0
    for part in _abridged(chain([start], rest)):
        kept.append(part)
        length += len(part)
        if length > _LONGEST_ABRIDGED:
            _drain(rest)
            return _start_of("".join(kept)[:_LONGEST_ABRIDGED])
    return parse_record("".join(kept))


def _start_of(text: str) -> Record | None:
    """The values that are whole in the start of a record."""
    with suppress(ValueError):
        value = from_json(_SURROGATE_ESCAPE.sub("", text), allow_partial=True)
        return value if isinstance(value, dict) else None
    return None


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


def first_record(path: str) -> Record:
    with closing(iter(Records(path))) as records:
        return next(records, {})
