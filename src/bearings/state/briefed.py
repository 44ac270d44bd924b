"""What each session was told when it began from a brief, so that it can be told again after a compaction."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bearings.state.folders import state_home
from bearings.state.records import fetch, stem_for, store

LAUNCH_VARIABLE = "BEARINGS_LAUNCH"
"""A launched agent's session has no id yet. This passes a ticket, through the agent, to its hook."""

_KEPT = 200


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


def remember(session_id: str, briefed: Briefed) -> None:
    store(_file(session_id), briefed)
    with suppress(FileNotFoundError):  # Another hook is tidying too.
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()


def recall(session_id: str) -> Briefed | None:
    return fetch(_file(session_id), Briefed)


def redeem(ticket: str, session_id: str) -> bool:
    """Give a session what was remembered under a launch's ticket. Only the first to ask gets it."""
    try:
        _file(ticket).replace(_file(session_id))
    except FileNotFoundError:
        return False
    return True


def whole_brief_path(ticket: str) -> Path:
    """Where a launch leaves a brief that is too long for a command line. It is tidied away with the rest."""
    return _file(ticket).with_suffix(".md")


def _file(session_id: str) -> Path:
    return _folder() / f"{stem_for(session_id)}.json"


def _folder() -> Path:
    # Not under a project: a session may have wandered out of its own by the time it is compacted.
    return state_home() / "briefed"
