"""Reading one session from its transcript, its snapshot, or both."""

import os
from pathlib import Path

from bearings.model.checkpoint import Content
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session.claude import read_claude
from bearings.sources.session.codex import read_codex
from bearings.sources.session.mapping import entry
from bearings.sources.session.snapshot import Session, Snapshot, load_snapshot
from bearings.sources.session.transcripts import RUNNING, is_rollout, is_transcript, session_id_of, worktree_of


def read(candidate: Candidate, project: Project) -> Content:
    running = (candidate.version or "").startswith(RUNNING)
    if not is_transcript(candidate.path):
        return _snapshot_entry(load_snapshot(Path(candidate.path)), project)
    snapshot, problems = None, []
    try:
        snapshot = next((load_snapshot(Path(path)) for path in candidate.also if not is_transcript(path)), None)
    except Unreadable as error:
        problems.append(str(error))
    try:  # A snapshot is proof enough that the session is this project's.
        session = _worth_listing(candidate.path, None if snapshot else project)
    except (Unreadable, NotACheckpoint):
        if snapshot:
            return _snapshot_entry(snapshot, project)
        raise
    git = snapshot.git if snapshot and snapshot.session.turns == session.turns else None
    session_id = session_id_of(candidate.path)
    return entry(session_id, session, git, project, resumable=True, running=running, problems=problems)


def read_transcript(path: str, project: Project | None) -> Session:
    """Raises `NotACheckpoint` as soon as the session shows that it ran outside `project`, if one is given."""

    def check_place(cwd: str) -> None:
        if project and not worktree_of(cwd, project):
            raise NotACheckpoint("a session of another project")

    read = read_codex if is_rollout(path) else read_claude
    return read(path, check_place)


def _snapshot_entry(snapshot: Snapshot, project: Project) -> Content:
    resumable = os.path.isfile(snapshot.transcript)
    return entry(snapshot.session_id, snapshot.session, snapshot.git, project, resumable=resumable)


def _worth_listing(path: str, project: Project | None) -> Session:
    session = read_transcript(path, project)
    if not session.cwd and session.damaged_lines:
        raise Unreadable(
            path, "not a transcript that Bearings can read: it is damaged, or in a new format", "Remove it."
        )
    if session.is_empty or not session.cwd:
        raise NotACheckpoint("an empty session")
    return session
