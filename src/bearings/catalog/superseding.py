"""How entries stand to one another and to the person's past choices: ignored, superseded, the same work."""

from collections.abc import Hashable
from contextlib import suppress

from bearings.catalog.row import Listing, Row, Unlisted
from bearings.repo.project import Project
from bearings.state import log
from bearings.state.folders import StateError

_USUAL_TRUNKS = frozenset({"main", "master"})


def settle(listing: Listing, project: Project) -> None:
    """Mark the rows that are ignored or superseded. They must be newest first."""
    try:
        ignored = _ignored(project)
    except StateError as error:
        ignored = set()
        listing.problems.append(Unlisted("", str(log.log_path(project.key)), str(error)))
    trunks = default_branches(project)
    newest: dict[Hashable, Row] = {}
    for row in listing.rows:
        for key in work_keys(row, trunks):
            later = newest.get(key)
            if later and later.saved > row.saved and (row.hint or not later.hint):
                row.superseded_by = row.superseded_by or later
            if not row.blocked and (not later or (later.hint and not row.hint)):
                newest[key] = row
        if ignored and (row.source, row.id, row.digest) in ignored:
            row.ignored, row.history = True, "ignored"
        elif row.superseded_by and not row.history:
            row.history = "superseded"


def work_keys(row: Row, trunks: frozenset[str]) -> tuple[Hashable, ...]:
    """Two entries are the same work when they have one of these in common."""
    return (*row.work, (row.source, row.branch)) if row.branch and row.branch not in trunks else row.work


def default_branches(project: Project) -> frozenset[str]:
    """The branches that everybody's work lands on, so that sharing one says nothing."""
    if project.common_dir:
        with suppress(OSError, ValueError):
            head = (project.common_dir / "refs/remotes/origin/HEAD").read_text("utf-8")
            return _USUAL_TRUNKS | {head.strip().removeprefix("ref: refs/remotes/origin/")}
    return _USUAL_TRUNKS


def _ignored(project: Project) -> set[tuple[str, ...]]:
    ignored: set[tuple[str, ...]] = set()
    for record in log.read(project.key).records:
        kind = record.get("resolution")
        if kind in ("ignored", "unignored"):
            entry = tuple(str(record.get(name)) for name in ("source", "checkpoint_id", "digest"))
            (ignored.add if kind == "ignored" else ignored.discard)(entry)
    return ignored
