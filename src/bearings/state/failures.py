"""The failure log: faults that nothing foresaw, and whatever went wrong in the hook, which must stay quiet."""

import json
import os
import time
import traceback
from contextlib import suppress
from pathlib import Path

from bearings.model.errors import Unreadable
from bearings.state import atomic
from bearings.state.folders import make_private, state_home

_LARGEST = 1 << 17
_LONGEST_MESSAGE = 600
_LONGEST_TRACE = 8000


def failures_path() -> Path:
    return state_home() / "failures.jsonl"


def unforeseen(error: BaseException) -> str:
    """Log a bug in Bearings with its traceback, and give the words to show for it."""
    fault = f"Bearings failed: {type(error).__name__}: {error}"
    try:
        note(fault, "".join(traceback.format_exception(error)))
    except OSError:
        return f"{fault}. This is a bug; please report it."
    return f"{fault}. This is a bug; please report it, with the log that `bearings doctor` names."


def as_unreadable(path: str, error: Exception) -> Unreadable:
    """Any failure to read `path`, worded for the person."""
    if isinstance(error, Unreadable):
        return error
    if isinstance(error, OSError) and error.strerror:
        return Unreadable(path, error.strerror, "Check that it is there and readable.")
    return Unreadable(path, str(error) if isinstance(error, OSError) else unforeseen(error))


def note(message: str, trace: str = "") -> None:
    """Add one failure, or raise OSError. The older half is dropped whenever the file grows large."""
    path = failures_path()
    make_private(path.parent)
    record = {"schema": 1, "at": time.strftime("%Y-%m-%dT%H:%M:%S%z"), "message": message[:_LONGEST_MESSAGE]}
    if trace:
        record["traceback"] = trace[-_LONGEST_TRACE:]
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, atomic.PRIVATE)) as file:
        file.write(f"{json.dumps(record)}\n".encode())
        size = file.tell()
    if size > _LARGEST:
        atomic.replace(path, path.read_bytes()[-_LARGEST // 2 :].partition(b"\n")[2])


def recent(limit: int = 10) -> list[str]:
    """The last failures, oldest first, each with its time."""
    try:
        lines = failures_path().read_bytes().splitlines()
    except OSError:
        return []
    found = []
    for line in lines:
        with suppress(ValueError, KeyError, TypeError):  # A torn line costs only itself.
            record = json.loads(line)
            found.append(f"{record['at']}  {record['message']}")
    return found[-limit:]
