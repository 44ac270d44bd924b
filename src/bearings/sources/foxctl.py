"""foxctl: snapshots and session summaries in its shared SQLite stores, and handoff files in the workspace."""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.foxctl_parts import contents, sessions, stores
from bearings.sources.foxctl_parts.contents import Entry, Record
from bearings.sources.foxctl_parts.handoffs import read_handoff
from bearings.sources.foxctl_parts.mapping import read_entry
from bearings.sources.ownership import worktree_of
from bearings.sources.walk import walk

_HANDOFFS = ("runtime", "handoffs")


class Foxctl(Source):
    name = "foxctl"

    def __init__(self) -> None:
        # What the last `find` saw, so that reading a thousand rows does not open the stores a thousand times.
        self._seen: dict[Candidate, Entry] = {}

    def places(self, project: Project) -> Iterator[Place]:
        for store in (stores.SNAPSHOTS, stores.SESSIONS):
            moved_by = ", ".join([*(f"FOXCTL_{name}" for name in store.variables), f"{store.setting} in config.yaml"])
            if store.chosen_file:
                yield Place(store.chosen_file, moved_by)
            else:  # The glob covers each driver's file and its WAL.
                yield from (Place(folder, moved_by, (f"{store.name}.*",)) for folder in store.folders())
        yield from (Place(folder, "FOXCTL_HOME", ("*.json",)) for folder in stores.identity_folders())
        yield from (Place(folder, names=("*.json",)) for folder in _handoff_folders(project))

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for folder in _handoff_folders(project):
            for found in walk(folder, project, lambda name: name.lower().endswith(".json")):
                yield found if isinstance(found, Skipped) else Candidate(found, project.root_of(found))
        held = contents.load(project)
        self._seen = seen = {candidate_for(entry): entry for entry in held.entries}
        yield from held.skipped
        yield from seen

    def claim(self, path: Path, project: Project) -> Candidate | None:
        is_handoff = path.suffix.lower() == ".json" and path.parent.parts[-2:] == _HANDOFFS
        in_home = is_handoff and path.parents[2].name.removeprefix(".") in stores.NAMES
        return Candidate(str(path), project.root_of(path)) if in_home else None

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        if not candidate.part:
            return read_handoff(Path(candidate.path), _workspace_of(Path(candidate.path).parent))
        entry = self._seen.get(candidate) or _look_up(candidate, project)
        return read_entry(entry)

    def complete(self, checkpoint: Checkpoint, project: Project, now: datetime) -> None:
        known = contents.load_sessions(project).sessions
        worktree = worktree_of(checkpoint.working_dir, project) or project.root
        workspaces = _spellings(worktree, checkpoint, project)
        if current := sessions.current_session(workspaces, now):
            status = known.get(current.session_id, {}).get("status") or "not in the sessions store"
            checkpoint.facts["Current session"] = f"{current.session_id} ({status}), from {current.named_by}"
        if name := checkpoint.session_id:
            session = known.get(name, {})
            if session.get("status"):
                checkpoint.facts["Session"] = checkpoint.recap["Session"] = f"{name} ({_standing(session)})"
            parent = session.get("parent_session_id") or sessions.recorded_parent(name, workspaces, now)
            checkpoint.sections += filter(None, [sessions.lineage(name, parent, known)])
        if running := sessions.running(known, project, worktree):
            checkpoint.findings.append(_session_active(running, checkpoint.session_id))

    def active_sessions(self, project: Project, directory: Path) -> list[str]:
        worktree = project.root_of(directory) or project.root
        running = sessions.running(contents.load_sessions(project).sessions, project, worktree)
        return list(map(sessions.describe, running))


def candidate_for(entry: Entry) -> Candidate:
    return Candidate(str(entry.database), part=entry.part, version=entry.version)


def _look_up(candidate: Candidate, project: Project) -> Entry:
    held = contents.load(project)
    for entry in held.entries:
        if (str(entry.database), entry.part) == (candidate.path, candidate.part):
            return entry
    reasons = (skipped.reason for skipped in held.skipped if skipped.problem and skipped.path == candidate.path)
    raise Unreadable(candidate.path, next(reasons, f"{candidate.part} is no longer in it. Choose another entry."))


def _handoff_folders(project: Project) -> list[Path]:
    """A folder between here and the worktree's top is a workspace of its own if it has foxctl's folder."""

    def inside(workspaces: Iterable[Path]) -> list[Path]:
        return [Path(workspace, f".{tool}", *_HANDOFFS) for workspace in workspaces for tool in stores.NAMES]

    between = [folder for folder in (project.cwd, *project.cwd.parents) if project.root in folder.parents]
    return [*inside(project.roots), *filter(os.path.isdir, inside(between))]


def _workspace_of(handoff_folder: Path) -> Path:
    return handoff_folder.parents[len(_HANDOFFS)]


def _spellings(worktree: Path, checkpoint: Checkpoint, project: Project) -> list[str]:
    """An identity file is named by the workspace's path as it was given, which may be a link or a subfolder."""
    given = (stores.variable("WORKSPACE"), os.environ.get("CLAUDE_PROJECT_DIR"), checkpoint.working_dir)
    ours = [path for path in given if path and worktree_of(path, project) == worktree]
    return list(dict.fromkeys([*ours, str(worktree)]))


def _standing(session: Record) -> str:
    return "still active" if session["status"] == "running" else f"ended: {session['status']}"


def _session_active(running: list[Record], own: str | None) -> Finding:
    names = [session["id"] for session in running]
    whose = f"Its session, {own}, is" if own in names else f"Another foxctl session, {names[0]}, is"
    return Finding(
        code="session-active",
        severity="warning",
        message=f"{whose} still active in this workspace",
        evidence=list(map(sessions.describe, running)),
        advice="Go on in that session, or end it first. If it has crashed, launch with --force.",
    )


SOURCE = Foxctl()
