"""Agent sessions: Claude Code's transcripts, Codex's rollouts and the hook's snapshots, one entry for each session."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.claude_home import config_dir
from bearings.sources.session.transcripts import (
    RUNNING,
    claude_folders,
    codex_folder,
    is_transcript,
    running_sessions,
    session_id_of,
    subfolder_prefixes,
    transcripts,
    worktree_of,
)
from bearings.sources.walk import walk
from bearings.state import snapshots


class Sessions(Source):
    name = "session"
    variables = ("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PROJECT_DIR_NAME", "CODEX_HOME")
    reader = "bearings.sources.session.reading"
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

    def active_sessions(self, project: Project, directory: Path) -> Iterator[str]:
        if worktree := worktree_of(str(directory), project):
            for session in running_sessions():
                if worktree_of(session.cwd, project) == worktree:
                    yield f"Claude Code session {session.session_id} (process {session.pid})"


def _candidate(paths: list[str], *, running: bool) -> Candidate:
    """A session resumed from another folder can have two transcripts. The last one written leads."""
    if len(paths) > 1:
        paths = sorted(paths, key=lambda path: (is_transcript(path), _stamp(path)), reverse=True)
    # Whether it is running changes what an unanswered tool call means, and no file of its own tells.
    version = f"{RUNNING} {list(map(_stamp, paths))}" if running else None
    return Candidate(paths[0], also=tuple(paths[1:]), version=version)


def _stamp(path: str) -> tuple[int, int]:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_size
    return 0, 0


SOURCE = Sessions()
