"""What foxctl's stores hold for one project: its snapshots, and the sessions that they were taken in."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from bearings.formats.dates import parse_time
from bearings.formats.sqlite import Query, Row, rows
from bearings.model.display import clock
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.foxctl.stores import SESSIONS, SNAPSHOTS, Store
from bearings.sources.foxctl.workspace import Ownership
from bearings.sources.ownership import worktree_of

SESSION_LISTS = ("accomplished", "decisions", "gotchas", "user_insights", "key_files", "key_questions", "tags")

_SNAPSHOT_ROWS = Query(
    "named_memory",
    columns=("name", "workspace", "session_id", "result", "created_at"),
    needs=("name", "workspace", "result"),
    where=(("type", "session_snapshot"),),
)
_SESSION_ROWS = Query(
    "sessions",
    columns=(
        *("id", "workspace_id", "workspace_path", "git_branch", "parent_session_id", "agent_id", "status"),
        *("started_at", "ended_at", "updated_at", "summary", "error_message", *SESSION_LISTS),
    ),
    needs=("id", "workspace_path"),
)
_STRING = r'"([^"\\]*+(?>(?:\\.[^"\\]*+)*))"'
_PEEKED = {key: re.compile(rf'"{key}"\s*:\s*{_STRING}') for key in ("workspace", "timestamp", "session_id")}
_EMPTY = ("", "null", "[]")


@dataclass(frozen=True)
class Entry:
    """A snapshot with its session, or a session that left a summary and no snapshot."""

    database: Path
    part: str
    snapshot: Row | None
    session: Row | None

    @property
    def candidate(self) -> Candidate:
        values = [*(self.snapshot or {}).values(), *(self.session or {}).values()]
        version = hashlib.sha256("\0".join(values).encode("utf-8", "surrogatepass")).hexdigest()
        return Candidate(str(self.database), part=self.part, version=version)

    @cached_property
    def workspace(self) -> str:
        """Where the snapshot was taken."""
        return (_peek(self.snapshot["result"], "workspace") or self.snapshot["workspace"]) if self.snapshot else ""

    @property
    def taken(self) -> float:
        """When the snapshot was taken. Times are parsed, since as text `00Z` sorts after `00.5Z`."""
        row = self.snapshot
        moment = row and (parse_time(_peek(row["result"], "timestamp")) or parse_time(row["created_at"]))
        return moment.at.timestamp() if moment else 0


_last_listed: dict[Candidate, Entry] = {}
"""So that reading a thousand listed rows does not open the stores a thousand times."""


class Contents:
    """The sessions are read at once, the snapshots when `entries` is asked for. Trouble is added to `skipped`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._ownership = Ownership(project)
        self.skipped: list[Skipped] = []
        self.sessions: dict[str, Row] = {}
        """By id. Each has its file under `database`."""
        for database, row in self._rows(SESSIONS, _SESSION_ROWS):
            if row["id"] and self._ownership.owns(row["workspace_id"], row["workspace_path"]):
                self.sessions.setdefault(row["id"], row | {"database": str(database)})

    @cached_property
    def entries(self) -> list[Entry]:
        entries = [
            Entry(path, row["name"], row, self.sessions.get(row["session_id"])) for path, row in self._snapshots()
        ]
        covered = {entry.session["id"] for entry in entries if entry.session}
        for name, session in self.sessions.items():
            says_something = any(session[column].strip() not in _EMPTY for column in ("summary", *SESSION_LISTS))
            if says_something and name not in covered:
                entries.append(Entry(Path(session["database"]), name, None, session))
        _last_listed.clear()
        _last_listed.update((entry.candidate, entry) for entry in entries)
        return entries

    def running_in(self, worktree: Path) -> dict[str, str]:
        """A description of each running session, by id. Status alone decides: an identity file outlives its session."""
        return {
            name: _describe(session)
            for name, session in self.sessions.items()
            if session["status"] == "running" and worktree_of(session["workspace_path"], self._project) == worktree
        }

    def _snapshots(self) -> Iterator[tuple[Path, Row]]:
        clones: dict[str, Path] = {}
        for database, row in self._rows(SNAPSHOTS, _SNAPSHOT_ROWS):
            workspace = _peek(row["result"], "workspace")
            if self._ownership.owns(row["workspace"], workspace):
                # The JSON has only the session that the caller passed; the column has the one that foxctl resolved.
                yield database, row | {"session_id": row["session_id"] or _peek(row["result"], "session_id")}
            elif workspace not in clones and self._ownership.is_other_clone(row["workspace"], workspace):
                clones[workspace] = database
        for clone, database in clones.items():
            self.skipped.append(Skipped(str(database), f"snapshots of another clone of this remote, {clone}"))

    def _rows(self, store: Store, query: Query) -> Iterator[tuple[Path, Row]]:
        if store.driver == "postgres":
            cause = f"foxctl is set to keep {store.name} in PostgreSQL, which Bearings does not read"
            self.skipped.append(Skipped(str(store.paths()[0]), cause, problem=True, advice="Use its own restore."))
        for database in store.files():
            try:
                yield from ((database, row) for row in rows(database, "foxctl", query))
            except Unreadable as error:
                self.skipped.append(Skipped.of(error))


def look_up(candidate: Candidate, project: Project) -> Entry:
    if entry := _last_listed.get(candidate):
        return entry
    held = Contents(project)
    for entry in held.entries:
        if (str(entry.database), entry.part) == (candidate.path, candidate.part):
            return entry
    if reasons := [skipped.reason for skipped in held.skipped if skipped.problem and skipped.path == candidate.path]:
        raise Unreadable(candidate.path, reasons[0])
    raise Unreadable(candidate.path, f"{candidate.part} is no longer in it", "Choose another entry.")


def of_this_worktree(snapshots: list[Entry], project: Project) -> list[Entry]:
    """Those taken here, and after them those from a folder that is gone, as when the project was moved."""
    worktree = cache(lambda workspace: worktree_of(workspace, project))
    here = [entry for entry in snapshots if worktree(entry.workspace) == project.root]
    return here + [entry for entry in snapshots if worktree(entry.workspace) is None]


def started(session: Row) -> str | None:
    moment = parse_time(session["started_at"])
    return moment and clock(moment.at)


def _describe(session: Row) -> str:
    agent = f" of agent {session['agent_id']}" if session["agent_id"] else ""
    since = f", started {when}" if (when := started(session)) else ""
    return f"foxctl session {session['id']}{agent}{since}"


def _peek(snapshot: str, key: str) -> str:
    """One string of a snapshot's JSON, even a torn one. Every project's rows pass here, so nothing else is parsed."""
    if not (found := _PEEKED[key].search(snapshot)):
        return ""
    if "\\" not in found[1]:
        return found[1]
    try:
        return str(json.loads(f'"{found[1]}"')).encode("utf-8", "replace").decode()
    except ValueError:
        return ""
