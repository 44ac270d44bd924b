"""Resolving: acting on the person's choice, and writing it to the restore log."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from bearings.catalog.row import Row, key_of
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.resolution import Kind, Resolution
from bearings.repo.project import Project
from bearings.resume.brief import brief
from bearings.state import log, pending
from bearings.state.folders import StateError


def record(
    project: Project, assessment: Assessment, kind: Kind, direction: str | None = None, session_id: str | None = None
) -> log.Record:
    saved = assessment.checkpoint
    resolution = _resolution(
        project,
        kind,
        saved,
        checkpoint_branch=saved.location.branch,
        direction=direction,
        findings=tuple(dict.fromkeys(finding.code for finding in assessment.findings)),
        verdict=assessment.verdict,
        memories=saved.context.restored,
        session_id=session_id,
    )
    return _write(project, [resolution])[0]


def view(project: Project, assessment: Assessment) -> None:
    record(project, assessment, Kind.VIEWED)


def ignore(project: Project, assessment: Assessment) -> log.Record:
    written = record(project, assessment, Kind.IGNORED)
    pending.cancel(project.key, assessment.checkpoint.path, assessment.checkpoint.id)
    return written


def unignore(project: Project, assessment: Assessment) -> log.Record:
    return record(project, assessment, Kind.UNIGNORED)


def ignore_many(project: Project, rows: Iterable[Row]) -> None:
    """Ignore entries without opening them, so their records have no findings."""
    rows = list(rows)
    _write(project, [_resolution(project, Kind.IGNORED, row, checkpoint_branch=row.branch) for row in rows])
    keys = {row.key for row in rows}
    for choice in pending.waiting(project.key, _now().timestamp()):
        if choice.key in keys:
            pending.cancel(project.key, choice.path, choice.checkpoint_id)


def proceed(project: Project, assessment: Assessment, direction: str, *, here: bool = False, wait: bool = True) -> str:
    """Log a Continue and return its brief. With `wait`, the chosen worktree's next session is given it too."""
    if here:
        assessment = staying(project, assessment)
    saved = assessment.checkpoint
    text = brief(assessment, direction)
    record(project, assessment, Kind.CONTINUED, direction)
    if wait:
        worktree = str(project.root_of(assessment.directory or project.cwd) or project.root)
        entry = (saved.id, saved.source, saved.path, key_of(saved), saved.title, saved.digest)
        superseded = any(finding.code == "superseded" for finding in assessment.findings)
        choice = pending.Waiting(*entry, direction, worktree, _now().timestamp(), superseded)
        try:
            pending.cancel(project.key, saved.path, saved.id)  # An earlier choice may wait in another worktree.
            pending.put(project.key, choice)
        except StateError:
            with suppress(StateError):  # The log must not promise a delivery that cannot come.
                _write(project, [_cancellation(project, choice)])
            raise
    return text


def staying(project: Project, assessment: Assessment) -> Assessment:
    """The assessment for someone who goes on where they are, not in the entry's own worktree."""
    return replace(assessment, directory=str(project.cwd))


def cancel(project: Project) -> list[pending.Waiting]:
    """Withdraw the choices that wait for a session."""
    waiting = pending.waiting(project.key, _now().timestamp())
    _write(project, [_cancellation(project, choice) for choice in waiting])
    pending.cancel(project.key)
    return waiting


def _cancellation(project: Project, choice: pending.Waiting) -> Resolution:
    return _resolution(project, Kind.CANCELLED, choice, direction=choice.direction)


def _resolution(project: Project, kind: Kind, entry: Checkpoint | Row | pending.Waiting, **more: Any) -> Resolution:
    return Resolution(
        at=_now(),
        resolution=kind,
        checkpoint_id=entry.checkpoint_id if isinstance(entry, pending.Waiting) else entry.id,
        source=entry.source,
        path=entry.path,
        title=entry.title,
        digest=entry.digest,
        branch=project.branch,
        **more,
    )


def _write(project: Project, resolutions: list[Resolution]) -> list[log.Record]:
    records = [{**asdict(resolution), "at": resolution.at.isoformat()} for resolution in resolutions]
    return log.append(project.key, *records) if records else []


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
