"""A file's bytes as text, however its editor saved them."""

import codecs
import os
import re
import stat
from typing import NamedTuple

from bearings.model.errors import Unreadable

MAX_BYTES = 2 * 1024 * 1024

_ATTEMPTS = 3
_SAMPLE = 4096
# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32LE"),
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_CONTROL = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f]")


class Text(NamedTuple):
    text: str
    """Every line ends in a bare line feed."""
    notes: list[str]
    """What was guessed or lost, for `Checkpoint.problems`."""


def read_text(path: str | os.PathLike[str]) -> Text:
    """The text of a regular file of at most `MAX_BYTES`, or raise `Unreadable`."""
    try:
        content = _read_settled(path)
    except FileNotFoundError as error:
        raise Unreadable(path, "no such file. Check the path; it may have just been removed.") from error
    except OSError as error:
        raise Unreadable(path, f"cannot be opened: {error.strerror}. Check the path and its permissions.") from error
    decoded = decode(content)
    if _is_binary(decoded.text[:_SAMPLE]):
        raise Unreadable(path, "a binary file, not text. Save it as UTF-8 text, or remove it.")
    return decoded


def decode(content: bytes) -> Text:
    text, notes = _decode(content)
    if text.endswith("\0") and (kept := text.rstrip("\0")):
        text, notes = kept, [*notes, "It ends in NUL bytes, as after a crash; its end may be lost."]
    return Text(text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n"), notes)


def _read_settled(path: str | os.PathLike[str]) -> bytes:
    # Looked at before it is opened, because merely opening a device can have an effect.
    _require_small_file(path, os.stat(path))
    for _ in range(_ATTEMPTS):
        with open(path, "rb", opener=_without_blocking) as file:
            before = os.fstat(file.fileno())
            _require_small_file(path, before)
            content = file.read(before.st_size + 1)
            after = os.fstat(file.fileno())
        if (before.st_size, before.st_mtime_ns) == (after.st_size, after.st_mtime_ns):
            return content
    raise Unreadable(path, "it keeps changing while it is read. Try again when its writer is done.")


def _without_blocking(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _require_small_file(path: str | os.PathLike[str], status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable(path, "not a regular file. Name a file, or replace this with one.")
    if status.st_size > MAX_BYTES:
        raise Unreadable(path, f"too large: {status.st_size:,} bytes, over the limit of 2 MB. Shorten or split it.")


def _decode(content: bytes) -> Text:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return _decode_as(content[len(mark) :], encoding)
    if guess := _unmarked_utf16(content[:_SAMPLE]):
        text, notes = _decode_as(content, guess)
        return Text(text, [f"It has no byte order mark; its encoding was guessed to be {guess}.", *notes])
    utf8 = _decode_as(content, "UTF-8")
    if not utf8.notes or _is_damaged_utf8(utf8.text):
        return utf8
    return Text(content.decode("cp1252", "replace"), ["It is not UTF-8; its encoding was guessed to be Windows-1252."])


def _decode_as(content: bytes, encoding: str) -> Text:
    try:
        return Text(content.decode(encoding), [])
    except UnicodeDecodeError as error:
        note = f"Some bytes are not valid {encoding}, the first at offset {error.start:,}; they show as \ufffd."
        return Text(content.decode(encoding, "replace"), [note])


def _unmarked_utf16(sample: bytes) -> str | None:
    """Markup is ASCII in any language, and UTF-16 gives each ASCII character a NUL, always on the same side."""
    sample = sample.rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(len(sample) // 16, 8 * min(even, odd), 2):
        return None
    return "UTF-16LE" if odd > even else "UTF-16BE"


def _is_damaged_utf8(text: str) -> bool:
    """Other encodings seldom form valid UTF-8 by chance, so a majority of valid characters settles it."""
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.count("\ufffd") * 2 <= beyond_ascii


def _is_binary(sample: str) -> bool:
    controls = len(_CONTROL.findall(sample))
    return controls * 20 > len(sample) or ("\0" in sample and controls * 100 > len(sample))
