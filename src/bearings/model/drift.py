"""Drift: what has happened in the repository since a checkpoint was saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from bearings.model.finding import Finding, Verdict
from bearings.model.item import Item


class BaselineOrigin(StrEnum):
    COMMITTED = "committed"
    RECORDED = "recorded"
    INFERRED = "inferred"


class Change(StrEnum):
    ADDED = "added"
    MODIFIED = "modified"
    DELETED = "deleted"
    RENAMED = "renamed"


class Since(StrEnum):
    """What the repository shows of an item since it was written."""

    LIKELY_DONE = "likely_done"
    TOUCHED = "touched"
    NO_SIGN = "no_sign"


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    """In a few words: `adds quote_field() to src/writer.py`."""
    commit: str | None = None


@dataclass(frozen=True, slots=True)
class Trace:
    """What became of one item, with the strongest evidence first."""

    since: Since
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    subject: str
    author: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Baseline:
    """The commit that a checkpoint was saved at, and how that is known."""

    sha: str
    origin: BaselineOrigin


@dataclass(frozen=True, slots=True)
class FileChange:
    path: str
    status: Change
    old_path: str | None = None
    added: int | None = None
    removed: int | None = None
    """Counts of lines; None for a binary file."""
    named: bool = False
    """The checkpoint names this file."""


@dataclass(frozen=True, slots=True)
class Drift:
    verdict: Verdict = Verdict.UNKNOWN
    reason: str = ""
    """One sentence on why the verdict is what it is."""
    findings: tuple[Finding, ...] = ()
    baseline: Baseline | None = None
    judged_on: str | None = None
    """The branch or commit that the baseline was compared with."""
    commit_count: int = 0
    commits: tuple[Commit, ...] = ()
    """Newest first; may be fewer than `commit_count`."""
    traces: Mapping[Item, Trace] = field(default_factory=dict)
    """For each of the checkpoint's items. Empty without a history to look in."""
    next_trace: Trace | None = None
    """The same for its next action."""
    checks_outdated: bool = False
    """Code has changed since, so a passed check proves nothing now."""
