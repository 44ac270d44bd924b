"""The restore log: append-only JSON Lines, one file for all of a project's worktrees."""

import json
import os
import sys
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
    path = log_path(key)
    log = Log([], [])
    if not os.path.isfile(path):
        return log
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if (record := _parse(line)) is not None:
                    log.records.append(record)
                elif line.strip():
                    log.damaged.append(number)
    except OSError as error:
        raise StateError(f"Cannot read the restore log {path}: {error.strerror}. Check its permissions.") from error
    return log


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
