"""What foxctl's stores hold for one project: its snapshots, and the sessions that they were taken in."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from bearings.formats.sqlite import Query, rows
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.foxctl.stores import SESSIONS, SNAPSHOTS, Store
from bearings.sources.foxctl.workspace import Ownership
from bearings.sources.ownership import worktree_of

Record = dict[str, str]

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


@dataclass
class Entry:
    """A snapshot with its session, or a session that left a summary and no snapshot."""

    database: Path
    part: str
    snapshot: Record | None
    session: Record | None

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
        from bearings.formats.dates import parse_time

        row = self.snapshot
        moment = row and (parse_time(_peek(row["result"], "timestamp")) or parse_time(row["created_at"]))
        return moment.at.timestamp() if moment else 0


@dataclass
class Contents:
    sessions: dict[str, Record] = field(default_factory=dict)
    """By id. Each has its file under `database`."""
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def load_sessions(project: Project) -> Contents:
    """The sessions alone, with no entries."""
    contents = Contents()
    _add_sessions(contents, Ownership(project))
    return contents


def load(project: Project) -> Contents:
    contents, ownership = Contents(), Ownership(project)
    _add_sessions(contents, ownership)
    covered = set()
    for database, snapshot in _snapshots(contents, ownership):
        covered.add(snapshot["session_id"])
        session = contents.sessions.get(snapshot["session_id"])
        contents.entries.append(Entry(database, snapshot["name"], snapshot, session))
    for name, session in contents.sessions.items():
        says_something = any(session[column].strip() not in _EMPTY for column in ("summary", *SESSION_LISTS))
        if says_something and name not in covered:
            contents.entries.append(Entry(Path(session["database"]), name, None, session))
    return contents


def look_up(candidate: Candidate, project: Project) -> Entry:
    held = load(project)
    for entry in held.entries:
        if (str(entry.database), entry.part) == (candidate.path, candidate.part):
            return entry
    reasons = (skipped.reason for skipped in held.skipped if skipped.problem and skipped.path == candidate.path)
    raise Unreadable(candidate.path, next(reasons, f"{candidate.part} is no longer in it. Choose another entry."))


def of_this_worktree(snapshots: list[Entry], project: Project) -> list[Entry]:
    """Those taken here, and after them those from a folder that is gone, as when the project was moved."""
    worktree = cache(lambda workspace: worktree_of(workspace, project))
    here = [entry for entry in snapshots if worktree(entry.workspace) == project.root]
    return here + [entry for entry in snapshots if worktree(entry.workspace) is None]


def _add_sessions(contents: Contents, ownership: Ownership) -> None:
    for database, session in _records(contents, SESSIONS, _SESSION_ROWS):
        if session["id"] and ownership.owns(session["workspace_id"], session["workspace_path"]):
            contents.sessions.setdefault(session["id"], session | {"database": str(database)})


def _snapshots(contents: Contents, ownership: Ownership) -> Iterator[tuple[Path, Record]]:
    clones: dict[str, Path] = {}
    for database, row in _records(contents, SNAPSHOTS, _SNAPSHOT_ROWS):
        workspace = _peek(row["result"], "workspace")
        if ownership.owns(row["workspace"], workspace):
            # The JSON has only the session that the caller passed; the column has the one that foxctl resolved.
            yield database, row | {"session_id": row["session_id"] or _peek(row["result"], "session_id")}
        elif workspace not in clones and ownership.is_other_clone(row["workspace"], workspace):
            clones[workspace] = database
    for clone, database in clones.items():
        contents.skipped.append(Skipped(str(database), f"snapshots of another clone of this remote, {clone}"))


def _records(contents: Contents, store: Store, query: Query) -> Iterator[tuple[Path, Record]]:
    """The rows of every file of `store`. What cannot be read goes to `contents.skipped`."""
    if store.driver == "postgres":
        reason = f"foxctl is set to keep {store.name} in PostgreSQL, which Bearings does not read. Use its own restore."
        contents.skipped.append(Skipped(os.fspath(store.paths()[0]), reason, problem=True))
    for database in store.files():
        try:
            for row in rows(database, "foxctl", query):
                yield database, row
        except Unreadable as error:
            contents.skipped.append(Skipped(error.path, error.reason, problem=True))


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
