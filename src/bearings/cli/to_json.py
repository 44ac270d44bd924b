"""From the model to the documents. Keys are named one by one, so that no internal field becomes a promise."""

from collections.abc import Iterable, Sequence

from bearings.catalog.row import Row, Unlisted
from bearings.cli import documents
from bearings.cli.documents import SCHEMA
from bearings.model.assessment import Assessment, Problem
from bearings.model.checkpoint import Checkpoint, Extra, Memory, Progress, Restored
from bearings.model.drift import Drift
from bearings.model.finding import Finding
from bearings.model.item import Check, Item, Section

_RELEASED_ORDER = ("remaining", "validation", "completed", "decisions", "blockers", "risks")


def listing(numbered: Iterable[tuple[int, Row]], total: int, problems: Iterable[Unlisted]) -> documents.Listing:
    entries = [_entry(number, row) for number, row in numbered]
    return {"schema": SCHEMA, "total": total, "problems": _problems(problems), "checkpoints": entries}


def assessment(
    found: Assessment, passed_over: Sequence[str] = (), survey: Sequence[Extra] = ()
) -> documents.Assessment:
    context = found.checkpoint.context
    document: documents.Assessment = {
        "schema": SCHEMA,
        "verdict": found.verdict,
        "rules": list(found.rules),
        "problems": _problems(found.problems),
        "findings": list(map(_finding, found.findings)),
        "passed_over": list(passed_over),
        "drift": _drift(found.drift) if found.drift else None,
        "memories": _restored(context.restored) if context.restored else None,
        "restored_memories": _memories(context.memories),
        "related_memories": _memories(found.related),
        "checkpoint": _checkpoint(found.checkpoint),
    }
    if survey:
        document["survey"] = _extras(survey)
    return document


def continued(found: Assessment, direction: str, brief: str) -> documents.Continued:
    return {
        "schema": SCHEMA,
        "resolution": "continued",
        "checkpoint_id": found.checkpoint.id,
        "direction": direction,
        "directory": found.directory,
        "verdict": found.verdict,
        "findings": list(map(_finding, found.findings)),
        "brief": brief,
    }


def _entry(number: int, row: Row) -> documents.Entry:
    return {
        "number": number,
        "id": row.id,
        "source": row.source,
        "path": row.path,
        "title": row.title,
        "saved_at": row.saved_at.isoformat(timespec="seconds"),
        "status": row.status,
        "branch": row.branch,
        "author": row.author,
        "history": row.history,
    }


def _checkpoint(checkpoint: Checkpoint) -> documents.Checkpoint:
    saved, location, overview = checkpoint.saved, checkpoint.location, checkpoint.overview
    named = checkpoint.references
    written = {section: [item.written for item in checkpoint.items_in(section)] for section in Section}
    unrecorded = [name for name in _RELEASED_ORDER if not checkpoint.records(Section(name))]
    return {
        "id": checkpoint.id,
        "source": checkpoint.source,
        "path": checkpoint.path,
        "paths": list(checkpoint.paths),
        "title": checkpoint.title,
        "saved_at": saved.at.isoformat(timespec="seconds") if saved.at else None,
        "saved_at_origin": saved.origin,
        "author": saved.author,
        "project": location.project,
        "branch": location.branch,
        "worktree": location.worktree,
        "working_dir": location.working_dir,
        "commit": location.commit,
        "status": overview.status,
        "objective": overview.objective,
        "summary": overview.summary,
        "next_action": overview.next_action,
        "next_command": overview.next_command,
        "next_command_reason": overview.next_command_reason,
        "next_command_preconditions": overview.next_command_preconditions,
        "progress": _progress(overview.progress) if overview.progress else None,
        "unrecorded": unrecorded if named.files or named.recorded else [*unrecorded, "files"],
        "remaining": [{"text": item.written, "state": item.state} for item in checkpoint.items_in(Section.REMAINING)],
        "validation": list(map(_check, checkpoint.items_in(Section.VALIDATION))),
        "completed": written[Section.COMPLETED],
        "decisions": written[Section.DECISIONS],
        "blockers": written[Section.BLOCKERS],
        "risks": written[Section.RISKS],
        "files": list(named.files),
        "uncommitted": list(named.uncommitted),
        "reading": list(named.reading),
        "facts": dict(checkpoint.facts),
        "sections": _extras(checkpoint.extras),
    }


def _drift(drift: Drift) -> documents.Drift:
    return {
        "reason": drift.reason,
        "judged_on": drift.judged_on,
        "commit_count": drift.commit_count,
        "checks_outdated": drift.checks_outdated,
        "baseline": {"sha": drift.baseline.sha, "origin": drift.baseline.origin} if drift.baseline else None,
        "commits": [{"sha": commit.sha, "subject": commit.subject} for commit in drift.commits],
    }


def _finding(finding: Finding) -> documents.Finding:
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "fix": finding.fix,
        "advice": finding.advice,
        "evidence": list(finding.evidence),
    }


def _check(item: Item) -> documents.Check:
    check = item.check or Check()
    return {"check": item.written, "detail": check.detail, "result": check.result, "command": check.command}


def _progress(progress: Progress) -> documents.Progress:
    return {"done": progress.done, "total": progress.total, "label": progress.label}


def _restored(tally: Restored) -> documents.Restored:
    return {"restored": tally.restored, "total": tally.total, "missing": list(tally.missing)}


def _problems(problems: Iterable[Problem | Unlisted]) -> list[documents.Problem]:
    return [{"path": problem.path, "message": problem.message} for problem in problems]


def _extras(extras: Iterable[Extra]) -> list[documents.Extra]:
    return [{"title": extra.title, "text": extra.text} for extra in extras]


def _memories(memories: Iterable[Memory]) -> list[documents.Memory]:
    return [{"name": memory.name, "path": memory.path, "text": memory.text} for memory in memories]
