"""Agent sessions: Claude Code's transcripts, Codex's rollouts and the hook's snapshots, one entry for each session."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Place, Skipped, Source
from bearings.sources.claude_home import config_dir
from bearings.sources.session_parts.entry import entry
from bearings.sources.session_parts.recovered import Session
from bearings.sources.session_parts.running import running_sessions
from bearings.sources.session_parts.snapshot import Snapshot, load_snapshot
from bearings.sources.session_parts.transcripts import (
    claude_folders,
    codex_folder,
    read_transcript,
    session_id_of,
    subfolder_prefixes,
    transcripts,
    worktree_of,
)
from bearings.sources.walk import walk
from bearings.state import snapshots

_RUNNING = "running"


class Sessions(Source):
    name = "session"
    hints_only = True

    def places(self, project: Project) -> Iterator[Place]:
        yield from (Place(folder, "CLAUDE_CONFIG_DIR", ("*.jsonl",)) for folder in claude_folders(project))
        subfolders = tuple(f"{prefix}*" for prefix in subfolder_prefixes(project))
        yield Place(config_dir() / "projects", "CLAUDE_CONFIG_DIR", subfolders)
        yield Place(codex_folder(), "CODEX_HOME")
        yield Place(snapshots.folder(project.key), "XDG_STATE_HOME")

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        files: dict[str, list[str]] = {}
        taken = walk(snapshots.folder(project.key), project, lambda name: name.endswith(".json"))
        for found in (*transcripts(project), *taken):
            if isinstance(found, Skipped):
                yield found
            else:
                files.setdefault(session_id_of(found).removesuffix(".json"), []).append(found)
        running = {session.session_id for session in running_sessions()} if files else set()
        for session_id, paths in files.items():
            yield _candidate(paths, running=session_id in running)

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        if not _is_transcript(candidate.path):
            return snapshot_entry(load_snapshot(Path(candidate.path)), project)
        snapshot, problems = None, []
        try:
            snapshot = next((load_snapshot(Path(path)) for path in candidate.also if not _is_transcript(path)), None)
        except Unreadable as error:
            problems.append(str(error))
        try:  # A snapshot is proof enough that the session is this project's.
            session = _worth_listing(candidate.path, None if snapshot else project)
        except (Unreadable, NotACheckpoint):
            if snapshot:
                return snapshot_entry(snapshot, project)
            raise
        running = (candidate.version or "").startswith(_RUNNING)
        if running:
            session.unfinished = []
        git = snapshot.git if snapshot and snapshot.session.turns == session.turns else None
        checkpoint = entry(session_id_of(candidate.path), session, git, project, resumable=True)
        checkpoint.problems += problems
        if running:
            checkpoint.status = "active"
            checkpoint.findings.append(_still_running())
        return checkpoint

    def active_sessions(self, project: Project, directory: Path) -> Iterator[str]:
        if worktree := worktree_of(str(directory), project):
            for session in running_sessions():
                if worktree_of(session.cwd, project) == worktree:
                    yield f"Claude Code session {session.session_id} (process {session.pid})"


def snapshot_entry(snapshot: Snapshot, project: Project) -> Checkpoint:
    resumable = os.path.isfile(snapshot.transcript)
    return entry(snapshot.session_id, snapshot.session, snapshot.git, project, resumable=resumable)


def _is_transcript(path: str) -> bool:
    return path.endswith(".jsonl")


def _candidate(paths: list[str], *, running: bool) -> Candidate:
    """A session resumed from another folder can have two transcripts. The last one written leads."""
    if len(paths) > 1:
        paths = sorted(paths, key=lambda path: (_is_transcript(path), _stamp(path)), reverse=True)
    # Whether it is running changes what an unanswered tool call means, and no file of its own tells.
    version = f"{_RUNNING} {list(map(_stamp, paths))}" if running else None
    return Candidate(paths[0], also=tuple(paths[1:]), version=version)


def _stamp(path: str) -> tuple[int, int]:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_size
    return 0, 0


def _worth_listing(path: str, project: Project | None) -> Session:
    session = read_transcript(path, project)
    if not session.cwd and session.damaged_lines:
        raise Unreadable(path, "not a transcript that Bearings can read: it is damaged, or in a new format. Remove it.")
    if session.is_empty or not session.cwd:
        raise NotACheckpoint("an empty session")
    return session


def _still_running() -> Finding:
    return Finding(
        code="session-active",
        severity="warning",
        message="This session is still running.",
        advice="Go back to its terminal, or end it before you continue.",
    )


SOURCE = Sessions()
