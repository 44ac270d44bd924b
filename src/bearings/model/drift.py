"""Drift: what has happened in the repository since a checkpoint was saved."""

from datetime import datetime
from typing import Literal

from bearings.model.base import Model
from bearings.model.finding import Finding

Verdict = Literal["current", "drifted", "stale", "unknown"]


class Commit(Model):
    sha: str
    subject: str
    author: str
    at: datetime


class Baseline(Model):
    """The commit that a checkpoint was saved at, and how that is known."""

    sha: str
    origin: Literal["committed", "recorded", "inferred"]


class FileChange(Model):
    path: str
    status: Literal["added", "modified", "deleted", "renamed"]
    old_path: str | None = None
    added: int | None = None
    removed: int | None = None
    """Counts of lines; None for a binary file."""
    named: bool = False
    """The checkpoint names this file."""


class Drift(Model):
    verdict: Verdict = "unknown"
    reason: str = ""
    """One sentence on why the verdict is what it is."""
    findings: list[Finding] = []
    baseline: Baseline | None = None
    judged_on: str | None = None
    """The branch or commit that the baseline was compared with."""
    commit_count: int = 0
    commits: list[Commit] = []
    """Newest first; may be fewer than `commit_count`."""
    task_commits: dict[int, list[Commit]] = {}
    """By index in `remaining`, later commits that touch the item's files: it may be done already."""
    task_files: dict[int, list[str]] = {}
    """The files that those commits touch."""
    checks_outdated: bool = False
    """Code has changed since, so a passed check proves nothing now."""
