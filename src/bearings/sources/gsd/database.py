"""GSD 2's `gsd.db`: its milestones, slices and tasks, and which of them is active."""

from dataclasses import dataclass
from pathlib import Path

from bearings.formats.data import load_json
from bearings.formats.sqlite import Query, Row, rows
from bearings.formats.tree import Tree, as_int, as_text, dig
from bearings.model.errors import Unreadable
from bearings.sources.gsd.layout import Unit, unit_in
from bearings.sources.gsd.skim import AFTER_ALL

TOOL = "GSD"
NEWEST_SCHEMA = 51

_DONE = ("complete", "completed", "done", "closed")
_SET_ASIDE = ("skipped", "cancelled", "deferred", "parked")
_SHARED = ("id", "title", "status", "sequence", "created_at", "completed_at")
_OF_A_TASK = ("files", "key_decisions", "known_issues", "blocker_discovered", "escalation_pending")
_MILESTONES = Query("milestones", (*_SHARED, "vision", "key_risks"), needs=("id", "status"))
_SLICES = Query("slices", (*_SHARED, "milestone_id", "goal"), needs=("id", "status", "milestone_id"))
_TASKS = Query("tasks", (*_SHARED, "milestone_id", "slice_id", *_OF_A_TASK), needs=("id", "status", "slice_id"))
_PAUSED = Query("runtime_kv", ("key", "value_json", "updated_at"))
_VERSIONS = Query("schema_version", ("version",))


@dataclass(frozen=True)
class Run:
    """Where the work stands. A row is empty if there is no such unit."""

    schema: int
    paused: Tree
    """What auto mode stored when it was paused; None once it has resumed."""
    milestone: Row
    slices: list[Row]
    """Those of the active milestone."""
    slice: Row
    tasks: list[Row]
    """Those of the active slice."""
    task: Row
    finished: frozenset[Unit]

    @property
    def unit(self) -> Unit:
        unit = unit_in(self.milestone.get("id"), self.slice.get("id"), self.task.get("id"))
        return (AFTER_ALL,) if self.finished and not self.milestone else unit

    def has_finished(self, unit: Unit) -> bool:
        return any(unit[:depth] in self.finished for depth in (1, 2, 3))


def load_run(path: str) -> Run:
    """Raises `Unreadable`."""
    file = Path(path)
    milestones, slices, tasks = (
        sorted(rows(file, TOOL, query), key=_place) for query in (_MILESTONES, _SLICES, _TASKS)
    )
    stored = (row for row in rows(file, TOOL, _PAUSED) if row["key"] == "paused_session")
    paused = next((json_in(row["value_json"]) or {"pausedAt": row["updated_at"]} for row in stored), None)
    paused_in = (as_text(dig(paused, "unitId", "milestoneId")) or "").split("/")
    finished = frozenset(_unit_of(row) for row in (*milestones, *slices, *tasks) if is_done(row))
    milestone = _active(milestones, paused_in)
    slices = [row for row in slices if row["milestone_id"] == milestone.get("id")]
    paused_in = paused_in if milestone.get("id") in paused_in else []
    piece = _active(slices, paused_in)
    tasks = [row for row in tasks if (row["milestone_id"], row["slice_id"]) == (milestone.get("id"), piece.get("id"))]
    task = _active(tasks, paused_in if piece.get("id") in paused_in else [])
    schema = max((as_int(row["version"]) or 0 for row in rows(file, TOOL, _VERSIONS)), default=0)
    return Run(schema, paused, milestone, slices, piece, tasks, task, finished - {()})


def is_done(row: Row) -> bool:
    return row["status"] in _DONE


def is_open(row: Row) -> bool:
    return row["status"] not in _DONE + _SET_ASIDE


def json_in(cell: str) -> Tree:
    """None for a cell that holds no JSON: it costs only itself."""
    try:
        return load_json(cell, "").tree
    except Unreadable:
        return None


def _place(row: Row) -> tuple[int, str]:
    return as_int(row["sequence"]) or 0, row["id"]


def _unit_of(row: Row) -> Unit:
    ids = [row[key] for key in ("milestone_id", "slice_id", "id") if key in row]
    unit = unit_in(*ids)
    return unit if len(unit) == len(ids) else ()


def _active(units: list[Row], paused_in: list[str]) -> Row:
    """The open one that was paused, else the first that is open."""
    return min(filter(is_open, units), key=lambda row: row["id"] not in paused_in, default={})
