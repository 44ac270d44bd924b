"""The documents of `ignore`, `log` and `save`."""

from typing import Any, NotRequired

from bearings.cli.documents.common import Document, Problem
from bearings.model.checkpoint import Restored
from bearings.model.finding import Verdict
from bearings.model.resolution import Kind


class Record(Document):
    """`ignore --json`, and a line of the restore log"""

    at: str
    resolution: Kind
    checkpoint_id: str
    source: str
    path: str
    title: str
    digest: str
    """The SHA-256 of the entry's text. It stays ignored while its source, id and digest are the same."""
    branch: str | None
    """The one that was checked out."""
    checkpoint_branch: str | None
    """The one that the entry records."""
    direction: str | None
    findings: list[str]
    """The codes at the time. Empty for `cancelled` and for ignoring several, which open no entry."""
    verdict: Verdict
    """`unknown` where no entry was opened, and `stale` for `ignore --stale`."""
    memories: Restored | None
    session_id: str | None
    """The session that a delivery went to, if known."""
    step: NotRequired[str]
    """Shared by the records of entries that were ignored together."""


class Records(Document):
    """`ignore --json` for several entries"""

    records: list[Record]


class Log(Document):
    """`log --json`. A record that another release wrote is listed as it is."""

    path: str
    records: list[dict[str, Any]]
    """Oldest first."""
    problems: list[Problem]
    """The lines that are no records."""


class Saved(Document):
    """`save --json`"""

    id: str
    path: str
