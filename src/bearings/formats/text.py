"""A file's bytes as text, however its editor saved them."""

import os
import re
import stat
from typing import NamedTuple

from bearings.model.errors import Unreadable

MAX_BYTES = 2 * 1024 * 1024

_ATTEMPTS = 3
_SAMPLE = 4096
_ENCODINGS = {"utf_8": None, "utf_16": None, "utf_32": None, "cp1252": "Windows-1252", "latin_1": "Latin-1"}
"""In the order tried, with the name of each that is only a guess."""
_CONTROL = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f]")


class Text(NamedTuple):
    text: str
    """Every line ends in a bare line feed."""
    notes: tuple[str, ...]
    """What was guessed or lost, for `Content.problems`."""


def read_text(path: str | os.PathLike[str]) -> Text:
    """The text of a regular file of at most `MAX_BYTES`, or raise `Unreadable`."""
    try:
        content = _read_settled(path)
    except FileNotFoundError as error:
        raise Unreadable(path, "no such file", "Check the path; it may have just been removed.") from error
    except OSError as error:
        raise Unreadable(path, f"cannot be opened: {error.strerror}", "Check the path and its permissions.") from error
    decoded = decode(content)
    if _is_binary(decoded.text[:_SAMPLE]):
        raise Unreadable(path, "a binary file, not text", "Save it as UTF-8 text, or remove it.")
    return decoded


def text_in(path: str | os.PathLike[str]) -> str:
    """For a pointer or a setting, which counts as empty if it is missing or cannot be read."""
    try:
        return read_text(path).text
    except Unreadable:
        return ""


def decode(content: bytes) -> Text:
    from charset_normalizer import from_bytes  # Listing files, as the idle hook does, must not pay for this.

    # With no sample to weigh, the first encoding that fits wins. Weighing takes some valid UTF-8 for Windows-1252.
    found = from_bytes(content, cp_isolation=list(_ENCODINGS), steps=1, chunk_size=0, preemptive_behaviour=False)[0]
    text, guess = str(found), _ENCODINGS[found.encoding]
    notes = [f"It is not UTF-8; its encoding was guessed to be {guess}."] if guess else []
    if text.endswith("\0") and (kept := text.rstrip("\0")):
        text, notes = kept, [*notes, "It ends in NUL bytes, as after a crash; its end may be lost."]
    return Text(text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n"), tuple(notes))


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
    raise Unreadable(path, "it keeps changing while it is read", "Try again when its writer is done.")


def _without_blocking(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _require_small_file(path: str | os.PathLike[str], status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable(path, "not a regular file", "Name a file, or replace this with one.")
    if status.st_size > MAX_BYTES:
        raise Unreadable(path, f"too large: {status.st_size:,} bytes, over the limit of 2 MB", "Shorten or split it.")


def _is_binary(sample: str) -> bool:
    controls = len(_CONTROL.findall(sample))
    return controls * 20 > len(sample) or ("\0" in sample and controls * 100 > len(sample))
