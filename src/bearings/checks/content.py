"""Content findings: what a checkpoint says of itself that should give pause."""

import shlex
from datetime import datetime, timedelta

from bearings.checks.wording import labelled
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count, headline
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result, Section

OLD_AFTER = timedelta(days=7)


def content_findings(checkpoint: Checkpoint, now: datetime, *, superseded_by: tuple[str, str] | None) -> list[Finding]:
    """`superseded_by` is the id and title of a later checkpoint of the same work."""
    findings = (
        _blocked(checkpoint),
        _all_done(checkpoint),
        _validation_failing(checkpoint),
        _old(checkpoint, now),
        _superseded(*superseded_by) if superseded_by else None,
    )
    return [finding for finding in findings if finding]


def _blocked(checkpoint: Checkpoint) -> Finding | None:
    if not checkpoint.overview.is_blocked:
        return None
    blockers = tuple(map(labelled, checkpoint.items_in(Section.BLOCKERS)))
    return Finding(
        code="blocked",
        severity=Severity.WARNING,
        message=f"Saved as blocked: {blockers[0]}" if blockers else "Saved as blocked, with no blocker recorded",
        evidence=blockers[1:],
        advice="Start with the blocker." if blockers else "Read it in full to find what blocks it.",
    )


def _all_done(checkpoint: Checkpoint) -> Finding | None:
    if not checkpoint.rank.all_done:
        return None
    return Finding(
        code="all-done",
        severity=Severity.WARNING,
        message="Every Remaining Work item is ticked, so the work may be finished",
        fix=_command("ignore", checkpoint.id),
        advice="Ignore it, or continue with a new direction.",
    )


def _validation_failing(checkpoint: Checkpoint) -> Finding | None:
    failed = [item for item in checkpoint.items if item.check and item.check.result == Result.FAIL]
    if not failed:
        return None
    return Finding(
        code="validation-failing",
        severity=Severity.WARNING,
        message=f"{count(len(failed), 'check')} failed when it was saved",
        evidence=tuple(map(_with_detail, failed)),
        advice="Run what failed again before building on it.",
    )


def _with_detail(item: Item) -> str:
    detail = item.check and item.check.detail
    return headline(f"{labelled(item)}: {detail}") if detail else labelled(item)


def _old(checkpoint: Checkpoint, now: datetime) -> Finding | None:
    if not checkpoint.saved.at:
        return None
    age = now - checkpoint.saved.at
    # With only a day to go by, it may have been saved at that day's end.
    if age <= OLD_AFTER + timedelta(days=0 if checkpoint.saved.precise else 1):
        return None
    return Finding(
        code="old",
        severity=Severity.WARNING,
        message=f"Saved on {checkpoint.saved.at.date()}, more than {OLD_AFTER.days} days ago",
        advice="Look at what has changed since before you rely on it.",
    )


def _superseded(later_id: str, title: str) -> Finding:
    return Finding(
        code="superseded",
        severity=Severity.WARNING,
        message=f"There is a later checkpoint of the same work: {title}",
        fix=_command("open", later_id),
    )


def _command(verb: str, ref: str) -> str:
    return shlex.join(["bearings", verb, *(["--"] if ref.startswith("-") else []), ref])
