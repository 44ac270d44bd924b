"""Resolving: acting on the person's choice, and writing it to the restore log."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from bearings.catalog.moves import note_identity
from bearings.catalog.row import Row, key_of
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.finding import Verdict
from bearings.model.resolution import Kind, Resolution
from bearings.repo.project import Project
from bearings.state import log, pending
from bearings.state.folders import StateError


def record(
    project: Project, assessment: Assessment, kind: Kind, direction: str | None = None, session_id: str | None = None
) -> log.Record:
    return write(project, [describe(project, assessment, kind) | {"direction": direction, "session_id": session_id}])[0]


def describe(project: Project, assessment: Assessment, kind: Kind) -> log.Record:
    """The record, not yet written."""
    saved = assessment.checkpoint
    return _record(
        project,
        kind,
        saved,
        checkpoint_branch=saved.location.branch,
        findings=tuple(dict.fromkeys(finding.code for finding in assessment.findings)),
        verdict=assessment.verdict,
        memories=saved.context.restored,
    )


def view(project: Project, assessment: Assessment) -> None:
    record(project, assessment, Kind.VIEWED)


def ignore(project: Project, assessment: Assessment) -> log.Record:
    written = record(project, assessment, Kind.IGNORED)
    pending.cancel(project.key, assessment.checkpoint.path, assessment.checkpoint.id)
    return written


def unignore(project: Project, assessment: Assessment) -> log.Record:
    return record(project, assessment, Kind.UNIGNORED)


def ignore_many(project: Project, rows: Iterable[Row], *, stale: bool = False) -> list[log.Record]:
    """Ignore entries in one step and without opening them, so their records have no findings."""
    rows = list(rows)
    written = _write_step(project, Kind.IGNORED, rows, Verdict.STALE if stale else Verdict.UNKNOWN)
    keys = {row.key for row in rows}
    for choice in pending.waiting(project.key, _now().timestamp()):
        if choice.key in keys:
            pending.cancel(project.key, choice.path, choice.checkpoint_id)
    return written


def unignore_many(project: Project, rows: Iterable[Row]) -> list[log.Record]:
    return _write_step(project, Kind.UNIGNORED, rows, Verdict.UNKNOWN)


def ignored_last(project: Project, rows: Iterable[Row], *, stale: bool = False) -> list[Row]:
    """Of those still ignored, the ones that the latest step took; with `stale`, the latest to take all stale ones."""
    ignored = {(row.source, row.id, row.digest): row for row in rows if row.ignored}
    steps: dict[str, tuple[Row, object]] = {}
    for record in log.of_kinds(project.key, Kind.IGNORED):
        if row := ignored.get((str(record.get("source")), str(record.get("checkpoint_id")), str(record.get("digest")))):
            steps.pop(row.key, None)
            if not stale or (record.get("step") and record.get("verdict") == Verdict.STALE):
                steps[row.key] = row, record.get("step") or row.key
    taken = list(steps.values())
    return [row for row, step in taken if step == taken[-1][1]]


def proceed(project: Project, assessment: Assessment, direction: str, *, wait: bool = True) -> None:
    """Log a Continue. With `wait`, the next session in the assessment's directory is given its brief."""
    saved = assessment.checkpoint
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
                write(project, [_cancellation(project, choice)])
            raise


def staying(project: Project, assessment: Assessment) -> Assessment:
    """The assessment for someone who goes on where they are, not in the entry's own worktree."""
    return replace(assessment, directory=str(project.cwd))


def cancel(project: Project) -> list[pending.Waiting]:
    """Withdraw the choices that wait for a session."""
    waiting = pending.waiting(project.key, _now().timestamp())
    write(project, [_cancellation(project, choice) for choice in waiting])
    pending.cancel(project.key)
    return waiting


def _cancellation(project: Project, choice: pending.Waiting) -> log.Record:
    return _record(project, Kind.CANCELLED, choice, direction=choice.direction)


def _record(project: Project, kind: Kind, entry: Checkpoint | Row | pending.Waiting, **more: Any) -> log.Record:
    resolution = Resolution(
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
    return {**asdict(resolution), "at": resolution.at.isoformat()}


def _write_step(project: Project, kind: Kind, rows: Iterable[Row], verdict: Verdict) -> list[log.Record]:
    step = os.urandom(4).hex()
    records = (_record(project, kind, row, checkpoint_branch=row.branch, verdict=verdict) for row in rows)
    return write(project, [{**record, "step": step} for record in records])


def write(project: Project, records: list[log.Record]) -> list[log.Record]:
    written = log.append(project.key, *records) if records else []
    note_identity(project)
    return written


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
