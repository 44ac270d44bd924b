"""The JSON that the commands print. Every key here is a promise: add freely, rename and remove nothing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bearings.catalog.row import Row, Unlisted

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment
    from bearings.model.legacy import Checkpoint, Memory, Section

Document = dict[str, Any]

# Keys are listed, never taken from the models wholesale, so that no internal field becomes a promise.
_CHECKPOINT = (
    "id source path paths title saved_at_origin author project status branch worktree working_dir commit objective "
    "summary next_action next_command next_command_reason next_command_preconditions unrecorded completed decisions "
    "blockers risks files uncommitted reading facts"
)
_FINDING = "code severity message fix advice evidence"


def listing(numbered: Iterable[tuple[int, Row]], total: int, problems: Iterable[Unlisted]) -> Document:
    return {
        "total": total,
        "problems": [_pick(problem, "path message") for problem in problems],
        "checkpoints": [_row(number, row) for number, row in numbered],
    }


def assessment(found: Assessment, passed_over: list[str]) -> Document:
    drift = found.drift
    restored = found.checkpoint.restored
    return {
        "verdict": found.verdict,
        "rules": found.rules,
        "problems": [_pick(problem, "path message") for problem in found.problems],
        "findings": findings(found),
        "passed_over": passed_over,
        "drift": drift
        and {
            **_pick(drift, "reason judged_on commit_count checks_outdated"),
            "baseline": drift.baseline and _pick(drift.baseline, "sha origin"),
            "commits": [_pick(commit, "sha subject") for commit in drift.commits],
        },
        "memories": restored and _pick(restored, "restored total missing"),
        "restored_memories": _memories(found.checkpoint.memories),
        "related_memories": _memories(found.related),
        "checkpoint": _checkpoint(found.checkpoint),
    }


def findings(found: Assessment) -> list[Document]:
    return [_pick(finding, _FINDING) for finding in found.findings]


def sections(listed: Iterable[Section]) -> list[Document]:
    return [_pick(section, "title text") for section in listed]


def _row(number: int, row: Row) -> Document:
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


def _checkpoint(saved: Checkpoint) -> Document:
    return {
        **_pick(saved, _CHECKPOINT),
        "saved_at": saved.saved_at and saved.saved_at.isoformat(timespec="seconds"),
        "progress": saved.progress and _pick(saved.progress, "done total label"),
        "remaining": [_pick(task, "text state") for task in saved.remaining],
        "validation": [_pick(check, "check detail result command") for check in saved.validation],
        "sections": sections(saved.sections),
    }


def _memories(memories: Iterable[Memory]) -> list[Document]:
    return [_pick(memory, "name path text") for memory in memories]


def _pick(value: object, keys: str) -> Document:
    return {key: getattr(value, key) for key in keys.split()}
