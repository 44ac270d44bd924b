"""The restore log: append-only JSON Lines, one file for all of a project's worktrees."""

import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from bearings.state.atomic import PRIVATE
from bearings.state.folders import StateError, make_private, project_state

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

SCHEMA = 1

Record = dict[str, Any]

_CHECKPOINT_ID = re.compile(rb'"checkpoint_id": *("(?>(?:[^"\\]++|\\.)*)")')


class Log(NamedTuple):
    records: list[Record]
    """Oldest first, as they were written, whatever their schema."""
    damaged: list[int]
    """The numbers of the lines that are not records. They stay in the file."""


def log_path(key: str) -> Path:
    return project_state(key) / "restore.jsonl"


def append(key: str, *records: Record) -> list[Record]:
    """The records as written. Returns only once they are on disk."""
    path = log_path(key)
    written = [{"schema": SCHEMA, **record} for record in records]
    lines = "".join(json.dumps(record) + "\n" for record in written).encode()
    try:
        make_private(path.parent)
        with open(path, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, PRIVATE)) as file:
            _lock(file)
            _append_whole(file, lines)
    except OSError as error:
        raise StateError(
            f"Nothing was recorded: cannot write the restore log {path}: {error.strerror or error}. "
            "Free some space or mend its permissions, or point XDG_STATE_HOME at a writable folder."
        ) from error
    return written


def read(key: str) -> Log:
    log = Log([], [])
    for number, line in enumerate(_lines(log_path(key)), 1):
        if (record := _parse(line)) is not None:
            log.records.append(record)
        elif line.strip():
            log.damaged.append(number)
    return log


def of_kinds(key: str, *kinds: str) -> list[Record]:
    """The records with one of these resolutions, oldest first. No other line is parsed."""
    named = re.compile(f'"resolution": *"(?:{"|".join(kinds)})"'.encode()).search
    return [record for line in _lines(log_path(key)) if named(line) and (record := _parse(line))]


def marks(key: str, checkpoint_ids: Iterable[str]) -> list[Record]:
    """The `marked` records of each of these checkpoints in turn, oldest first."""
    path = log_path(key)
    by_id = _marked_lines(path, os.path.getsize(path)) if os.path.isfile(path) else {}
    lines = (line for name in checkpoint_ids for line in by_id.get(json.dumps(name).encode(), ()))
    return [record for record in map(_parse, lines) if record and record.get("resolution") == "marked"]


def gist(record: Record) -> str:
    """What was chosen or marked, if anything. The record may be of any shape."""
    if not isinstance(item := record.get("item"), dict):
        return str(record.get("direction") or "")
    change = "".join(f" → {record[key]}" for key in ("text", "section") if record.get(key))
    return f"{record.get('mark') or 'undone'}: {item.get('text')}{change}"


@lru_cache(maxsize=1)
def _marked_lines(path: Path, size: int) -> dict[bytes, list[bytes]]:
    """The app asks with every selection. The log only grows, so its size tells when to look again."""
    by_id = defaultdict(list)
    for line in _lines(path):
        if b'"marked"' in line and (found := _CHECKPOINT_ID.search(line)):
            by_id[found[1]].append(line)
    return by_id


def _lines(path: Path) -> Iterator[bytes]:
    if not os.path.isfile(path):
        return
    try:
        with path.open("rb") as file:
            yield from file
    except OSError as error:
        raise StateError(f"Cannot read the restore log {path}: {error.strerror}. Check its permissions.") from error


def _parse(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _append_whole(file: BinaryIO, lines: bytes) -> None:
    end = file.seek(0, os.SEEK_END)
    if end:
        file.seek(end - 1)
        if file.read(1) != b"\n":  # A writer died in mid-line. Its stump must not swallow this record.
            lines = b"\n" + lines
    try:
        while lines:
            lines = lines[file.write(lines) :]
        os.fsync(file.fileno())
    except OSError:
        file.truncate(end)
        raise


def _lock(file: BinaryIO) -> None:
    """One writer at a time. Closing the file lets go, and so does dying."""
    if sys.platform == "win32":
        file.seek(1 << 30)  # Locks bar readers here, so lock a byte far past the end.
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX)
