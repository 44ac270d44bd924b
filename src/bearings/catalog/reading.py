"""Reading one candidate: its source's checkpoint, with the gaps filled, and the row that stands for it."""

from __future__ import annotations

import hashlib
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bearings.model.errors import Unreadable, own_fault
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Source

if TYPE_CHECKING:
    from bearings.model.legacy import Checkpoint

_LONGEST_TITLE = 200

RowFields = tuple[Any, ...]
"""A `Row`'s arguments, before git and its siblings have had their say. `saved` is None for an undated file."""


def read(source: Source, candidate: Candidate, project: Project) -> Checkpoint:
    """Raises only `Unreadable` or `NotACheckpoint`, so that one bad file never hides the others."""
    try:
        from bearings.model.legacy import old

        checkpoint = old(source.read(candidate, project))
    except (Unreadable, NotACheckpoint):
        raise
    except Exception as error:
        raise Unreadable(candidate.path, explain(error)) from error

    path = Path(candidate.path)
    checkpoint.source, checkpoint.path, checkpoint.part = source.name, candidate.path, candidate.part
    checkpoint.paths = list(dict.fromkeys([candidate.path, *checkpoint.paths, *candidate.also]))
    checkpoint.root = str(candidate.root) if candidate.root else None
    checkpoint.hint |= source.hints_only
    if not checkpoint.id:
        inside = candidate.root and path.is_relative_to(candidate.root)
        checkpoint.id = (path.relative_to(candidate.root or "") if inside else path).as_posix()
    checkpoint.title = " ".join((checkpoint.title or path.stem).split())[:_LONGEST_TITLE]
    if not checkpoint.digest:
        checkpoint.digest = hashlib.sha256(checkpoint.text.encode("utf-8", "surrogatepass")).hexdigest()
    if checkpoint.saved_at and not 1970 < checkpoint.saved_at.year < 9000:
        checkpoint.problems.append(f"its saved time, {checkpoint.saved_at.date()}, cannot be right and is not used")
        checkpoint.saved_at = None
    if checkpoint.saved_at and not checkpoint.saved_at.tzinfo:
        checkpoint.saved_at = checkpoint.saved_at.astimezone()
    return checkpoint


def explain(error: Exception) -> str:
    """The reason to list for a failure that no source foresaw."""
    if isinstance(error, Unreadable):
        return error.reason
    if isinstance(error, OSError):
        return f"{error.strerror}. Check that it is there and readable." if error.strerror else str(error)
    return own_fault(error)


def row_fields(key: str, checkpoint: Checkpoint, project: Project) -> RowFields:
    saved_at = checkpoint.saved_at
    offset = saved_at.utcoffset() if saved_at else None
    labels = (checkpoint.title, checkpoint.id, checkpoint.branch, checkpoint.project, *checkpoint.facts.values())
    work = (*checkpoint.work, f"title:{checkpoint.title.casefold()}")
    return (
        key,
        checkpoint.id,
        checkpoint.source,
        checkpoint.title,
        saved_at.timestamp() if saved_at else None,
        int(offset.total_seconds()) if offset else 0,
        _shared(checkpoint.saved_at_origin),
        _shared(checkpoint.status),
        _shared(checkpoint.branch),
        _shared(checkpoint.root or recorded_root(checkpoint, project)),
        _shared(checkpoint.author),
        checkpoint.digest,
        " ".join(filter(None, labels)).casefold(),
        checkpoint.is_blocked,
        checkpoint.hint,
        checkpoint.latest,
        tuple(_number(f"{checkpoint.source}:{shared}") for shared in work),
        checkpoint.shelved or ("finished" if checkpoint.all_done else None),
    )


def _shared(text: str | None) -> str | None:
    """One copy of what many rows repeat, in memory and in the cache."""
    return text and sys.intern(str(text))


def _number(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:7])


def recorded_root(checkpoint: Checkpoint, project: Project) -> str | None:
    """The worktree that the checkpoint says it was saved in, if that is one of the project's."""
    for recorded in (checkpoint.worktree, checkpoint.working_dir):
        usable = recorded and os.path.isabs(recorded) and "\0" not in recorded
        if usable and (root := project.root_of(os.path.realpath(recorded or ""))):
            return str(root)
    return None
