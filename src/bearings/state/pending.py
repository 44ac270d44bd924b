"""The choice that waits for the next session: one for each worktree, taken once.

A choice is the file `<worktree>.json`. A session takes it by renaming it to `<worktree>.<pid>.<time>.json`,
which only one of them can do, and deletes that once the brief is out. A claim whose process died counts
as waiting again, so nothing but a delivery, a cancellation or a day's wait ends a choice.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bearings.state.folders import StateError, project_state
from bearings.state.processes import may_be_running
from bearings.state.records import fetch, stem_for, store

LAPSES_AFTER = 24 * 3600
_LONGEST_CLAIM = 60
"""Seconds. The agent has stopped the hook well before."""


class Waiting(NamedTuple):
    checkpoint_id: str
    source: str
    path: str
    key: str
    """The entry's key in the catalog."""
    title: str
    digest: str
    direction: str
    worktree: str
    """The top of the worktree whose next session gets it."""
    at: float
    superseded: bool = False
    """A later entry of the same work existed when it was chosen."""


def folder(key: str) -> Path:
    return project_state(key) / "waiting"


def put(key: str, choice: Waiting) -> None:
    """Leave `choice` in place of any earlier one for its worktree."""
    slot = folder(key) / f"{stem_for(choice.worktree)}.json"
    for claim in slot.parent.glob(f"{slot.stem}.*.json"):
        _remove(claim)
    store(slot, choice)


def waiting(key: str, now: float) -> list[Waiting]:
    """Newest first."""
    return sorted((choice for _, choice in _untaken(key, now)), key=lambda choice: -choice.at)


def cancel(key: str, path: str | None = None, checkpoint_id: str | None = None) -> list[Waiting]:
    """Withdraw every choice, or those of the entry at `path`. The id tells apart entries that share a file."""
    cancelled = []
    for file, choice in _stored(key):
        if path in (None, choice.path) and checkpoint_id in (None, choice.checkpoint_id):
            _remove(file)
            cancelled.append(choice)
    return cancelled


@contextmanager
def take(key: str, worktree: str | os.PathLike[str], now: float) -> Iterator[Waiting | None]:
    """The worktree's choice, for this process alone. If the block raises, it goes back to waiting."""
    claim = _claim(key, os.fspath(worktree), now)
    if claim is None:
        yield None
        return
    try:
        yield fetch(claim, Waiting)
    except BaseException:
        with suppress(OSError):  # If this fails too, the claim lapses with the process.
            claim.rename(claim.with_name(f"{stem_for(os.fspath(worktree))}.{os.getpid()}.0.json"))
        raise
    _remove(claim)


def _claim(key: str, worktree: str, now: float) -> Path | None:
    claim = folder(key) / f"{stem_for(worktree)}.{os.getpid()}.{now:.0f}.json"
    for file, choice in _untaken(key, now):
        if choice.worktree == worktree:
            with suppress(FileNotFoundError):  # Another session was quicker.
                return file.rename(claim)
    return None


def _untaken(key: str, now: float) -> list[tuple[Path, Waiting]]:
    return [(file, choice) for file, choice in _stored(key) if now - choice.at < LAPSES_AFTER and not _held(file, now)]


def _stored(key: str) -> list[tuple[Path, Waiting]]:
    return [(file, choice) for file in folder(key).glob("*.json") if (choice := fetch(file, Waiting))]


def _held(file: Path, now: float) -> bool:
    match file.stem.split("."):
        case [_, pid, since] if pid.isdecimal() and since.isdecimal():
            return now - int(since) < _LONGEST_CLAIM and may_be_running(int(pid))
    return False


def _remove(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise StateError(f"{file} could not be removed: {error.strerror}. Check its folder's permissions.") from error
