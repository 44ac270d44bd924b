"""What each session was told when it began from a brief, so that it can be told again after a compaction."""

import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bearings.state import atomic
from bearings.state.folders import StateError, state_home
from bearings.state.records import fetch, stem_for, store

LAUNCH_VARIABLE = "BEARINGS_LAUNCH"
"""A launched agent's session has no id yet. This passes a ticket, through the agent, to its hook."""

_KEPT = 200
_TICKET_LASTS = 600
"""Seconds. The agent may first ask the person to sign in, or to trust the folder."""


class Briefed(NamedTuple):
    checkpoint_id: str
    source: str
    path: str
    title: str
    digest: str
    direction: str | None
    blockers: list[str]
    risks: list[str]
    rules: list[str]


class Flag(StrEnum):
    """What one run of the hook leaves for the same session's next."""

    CLEARED = "cleared"
    """It began with a `/clear`, at which its model could be told nothing."""
    RESUMED = "resumed"
    """It was told something when it was resumed, and has not been compacted since."""


class _Flagged(NamedTuple):
    at: float


class _Ticket(NamedTuple):
    ticket: str
    at: float


def remember(session_id: str, briefed: Briefed) -> None:
    _keep(_file(session_id), briefed)


def recall(session_id: str) -> Briefed | None:
    return fetch(_file(session_id), Briefed)


def redeem(ticket: str, session_id: str) -> bool:
    """Give a session what was remembered under a launch's ticket. Only the first to ask gets it."""
    try:
        _file(ticket).replace(_file(session_id))
    except FileNotFoundError:
        return False
    return True


def leave_ticket(worktree: str, ticket: str, now: float) -> None:
    """For a hook that does not get the launch's environment."""
    _keep(_file(f"launch in {worktree}"), _Ticket(ticket, now))


def ticket_at(worktree: str, now: float) -> str | None:
    left = fetch(_file(f"launch in {worktree}"), _Ticket)
    return left.ticket if left and now - left.at < _TICKET_LASTS else None


def set_flag(session_id: str, flag: Flag, now: float) -> None:
    _keep(_file(f"{flag} {session_id}"), _Flagged(now))


def take_flag(session_id: str, flag: Flag) -> float | None:
    """When it was set, if it was. It is cleared."""
    path = _file(f"{flag} {session_id}")
    if flagged := fetch(path, _Flagged):
        path.unlink(missing_ok=True)
    return flagged.at if flagged else None


def keep_whole_brief(ticket: str, text: str) -> Path:
    """Leave a brief that is too long for a command line in a file. It is tidied away with the rest."""
    path = _file(ticket).with_suffix(".md")
    try:
        atomic.replace(path, text.encode(), mode=atomic.PRIVATE)
    except OSError as error:
        raise StateError(f"{path} could not be written: {error.strerror}. Free some space.") from error
    return path


def _keep(path: Path, record: NamedTuple) -> None:
    store(path, record)
    with suppress(FileNotFoundError):  # Another hook is tidying too.
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()


def _file(session_id: str) -> Path:
    return _folder() / f"{stem_for(session_id)}.json"


def _folder() -> Path:
    # Not under a project: a session may have wandered out of its own by the time it is compacted.
    return state_home() / "briefed"
