"""Content findings: what a checkpoint says of itself that should give pause."""

import shlex
from datetime import datetime, timedelta

from bearings.model.display import count, headline
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint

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
    if not checkpoint.is_blocked:
        return None
    blockers = [headline(blocker) for blocker in checkpoint.blockers]
    return Finding(
        code="blocked",
        severity="warning",
        message=f"Saved as blocked: {blockers[0]}" if blockers else "Saved as blocked, with no blocker recorded",
        evidence=blockers[1:],
        advice="Start with the blocker." if blockers else "Read it in full to find what blocks it.",
    )


def _all_done(checkpoint: Checkpoint) -> Finding | None:
    if not checkpoint.all_done:
        return None
    return Finding(
        code="all-done",
        severity="warning",
        message="Every Remaining Work item is ticked, so the work may be finished",
        fix=_command("ignore", checkpoint.id),
        advice="Ignore it, or continue with a new direction.",
    )


def _validation_failing(checkpoint: Checkpoint) -> Finding | None:
    failed = [check for check in checkpoint.validation if check.result == "fail"]
    if not failed:
        return None
    return Finding(
        code="validation-failing",
        severity="warning",
        message=f"{count(len(failed), 'check')} failed when it was saved",
        evidence=[headline(f"{check.check}: {check.detail}" if check.detail else check.check) for check in failed],
        advice="Run what failed again before building on it.",
    )


def _old(checkpoint: Checkpoint, now: datetime) -> Finding | None:
    if not checkpoint.saved_at:
        return None
    age = now - checkpoint.saved_at
    # With only a day to go by, it may have been saved at that day's end.
    if age <= OLD_AFTER + timedelta(days=0 if checkpoint.saved_at_precise else 1):
        return None
    return Finding(
        code="old",
        severity="warning",
        message=f"Saved on {checkpoint.saved_at.date()}, more than {OLD_AFTER.days} days ago",
        advice="Look at what has changed since before you rely on it.",
    )


def _superseded(later_id: str, title: str) -> Finding:
    return Finding(
        code="superseded",
        severity="warning",
        message=f"There is a later checkpoint of the same work: {title}",
        fix=_command("open", later_id),
    )


def _command(verb: str, ref: str) -> str:
    return shlex.join(["bearings", verb, *(["--"] if ref.startswith("-") else []), ref])
