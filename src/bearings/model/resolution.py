"""A resolution: what was done about a checkpoint. One is one line of the restore log."""

from datetime import datetime
from typing import Literal

from bearings.model.base import Model
from bearings.model.checkpoint import Restored
from bearings.model.drift import Verdict

Kind = Literal["continued", "viewed", "ignored", "unignored", "cancelled", "delivered"]


class Resolution(Model):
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
    findings: list[str] = []
    verdict: Verdict = "unknown"
    memories: Restored | None = None
    session_id: str | None = None
    """The agent session that a delivery went to."""
