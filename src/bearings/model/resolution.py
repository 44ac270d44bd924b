"""A resolution: what was done about a checkpoint. One is one line of the restore log."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bearings.model.checkpoint import Restored
from bearings.model.finding import Verdict


class Kind(StrEnum):
    CONTINUED = "continued"
    VIEWED = "viewed"
    IGNORED = "ignored"
    UNIGNORED = "unignored"
    CANCELLED = "cancelled"
    DELIVERED = "delivered"
    MARKED = "marked"


@dataclass(frozen=True, slots=True)
class Resolution:
    at: datetime
    resolution: Kind
    checkpoint_id: str
    source: str
    path: str
    title: str
    digest: str
    branch: str | None = None
    checkpoint_branch: str | None = None
    direction: str | None = None
    findings: tuple[str, ...] = ()
    verdict: Verdict = Verdict.UNKNOWN
    memories: Restored | None = None
    session_id: str | None = None
    """The agent session that a delivery went to."""
