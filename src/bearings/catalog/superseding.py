"""Which rows belong in History because a later one has taken over, or because the person ignored them."""

from collections.abc import Hashable
from dataclasses import replace

from bearings.catalog.row import History, Row
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project
from bearings.state import log

_USUAL_TRUNKS = frozenset({"main", "master"})

Ignored = set[tuple[str, ...]]
"""The source, id and digest of each."""


def with_history(rows: list[Row], ignored: Ignored, trunks: frozenset[str]) -> list[Row]:
    """The rows, newest first as they were given, with those that are ignored or superseded marked."""
    marked = []
    newest: dict[Hashable, Row] = {}
    for row in rows:
        keys = work_keys(row, trunks)
        later = next((newest[key] for key in keys if key in newest and _supersedes(newest[key], row)), None)
        if ignored and (row.source, row.id, row.digest) in ignored:
            row = replace(row, history=History.IGNORED, superseded_by=later)
        elif later:
            row = replace(row, history=row.history or History.SUPERSEDED, superseded_by=later)
        for key in () if row.blocked else keys:
            if key not in newest or (newest[key].hint and not row.hint):
                newest[key] = row
        marked.append(row)
    return marked


def _supersedes(later: Row, row: Row) -> bool:
    return later.saved > row.saved and (row.hint or not later.hint)


def work_keys(row: Row, trunks: frozenset[str]) -> tuple[Hashable, ...]:
    """Two rows are the same work when they have one of these in common."""
    return (*row.work, (row.source, row.branch)) if row.branch and row.branch not in trunks else row.work


def default_branches(project: Project) -> frozenset[str]:
    """The branches that everybody's work lands on, so that sharing one says nothing."""
    head = first_line(project.common_dir / "refs/remotes/origin/HEAD") if project.common_dir else ""
    return _USUAL_TRUNKS | {head.removeprefix("ref: refs/remotes/origin/")}


def ignored_checkpoints(project: Project) -> Ignored:
    ignored: Ignored = set()
    for record in log.read(project.key).records:
        kind = record.get("resolution")
        if kind in ("ignored", "unignored"):
            entry = tuple(str(record.get(name)) for name in ("source", "checkpoint_id", "digest"))
            (ignored.add if kind == "ignored" else ignored.discard)(entry)
    return ignored
