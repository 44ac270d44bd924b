"""Where the agents keep their transcripts, and which of them are this project's."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bearings.repo.gitdir import small_file
from bearings.repo.project import Project
from bearings.sources.base import Skipped
from bearings.sources.claude_home import config_dir, project_folders
from bearings.sources.walk import walk
from bearings.state.processes import may_be_running

RUNNING = "running"
"""Starts the version of a candidate whose session is running."""

_ROLLOUT = re.compile(r"rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+)\.jsonl")
_PLAIN_ID = re.compile(r"[\w-]{1,100}")
_NAME_KEPT = 200


def codex_folder() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex") / "sessions"


def claude_folders(project: Project) -> list[Path]:
    """One for the top of each worktree, present or not, and those whose names say that they may lie below one."""
    projects = config_dir() / "projects"
    tops = [folder for root in project.roots for folder in project_folders(root)]
    if chosen := os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME"):
        tops.append(projects / chosen)
    try:
        names = sorted(os.listdir(projects))
    except OSError:
        names = []
    starts = subfolder_prefixes(project)
    return list(dict.fromkeys([*tops, *(projects / name for name in names if name.startswith(starts))]))


def subfolder_prefixes(project: Project) -> tuple[str, ...]:
    return tuple(f"{folder.name[:_NAME_KEPT]}-" for root in project.roots for folder in project_folders(root))


def transcripts(project: Project) -> Iterator[str | Skipped]:
    """Every transcript that may be the project's. Only its content can tell."""
    for folder in claude_folders(project):
        yield from walk(folder, project, lambda name: name.endswith(".jsonl") and not name.startswith("agent-"))
    yield from walk(codex_folder(), project, _ROLLOUT.fullmatch, depth=3)


def transcript_of(session_id: str, said: str | None) -> str | None:
    """A hook is told no path by Codex at times, and a wrong one by Claude Code after a resume from another folder."""
    if said and os.path.isfile(said):
        return os.path.abspath(said)
    if not _PLAIN_ID.fullmatch(session_id):
        return None
    found = files_in(config_dir() / "projects", f"*/{session_id}.jsonl")
    return next(map(str, found or files_in(codex_folder(), f"*/*/*/rollout-*-{session_id}.jsonl")), None)


def session_id_of(path: str) -> str:
    name = os.path.basename(path)
    return rollout[1] if (rollout := _ROLLOUT.fullmatch(name)) else name.removesuffix(".jsonl")


def is_transcript(path: str) -> bool:
    """A session's other file is its snapshot."""
    return path.endswith(".jsonl")


def is_rollout(path: str) -> bool:
    return bool(_ROLLOUT.fullmatch(os.path.basename(path)))


def files_in(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def worktree_of(cwd: str, project: Project) -> Path | None:
    """The worktree that a session ran in. A repository nested in it is a project of its own."""
    try:
        real = Path(os.path.realpath(cwd))
    except ValueError:
        return None
    root = project.root_of(real) if os.path.isabs(cwd) else None
    between = [folder for folder in (real, *real.parents) if root in folder.parents]
    return None if any(os.path.lexists(folder / ".git") for folder in between) else root


class Running(NamedTuple):
    session_id: str
    pid: int
    cwd: str


def running_sessions() -> list[Running]:
    """The client removes its file when it exits, but not when it is killed."""
    listed = map(_listed_in, sorted(files_in(config_dir() / "sessions", "*.json")))
    return [session for session in listed if session and may_be_running(session.pid)]


def _listed_in(path: Path) -> Running | None:
    try:
        record = json.loads(small_file(path))
    except (ValueError, RecursionError):  # It may be half written.
        return None
    if not isinstance(record, dict) or type(record.get("pid")) is not int:
        return None
    return Running(str(record.get("sessionId", "")), record["pid"], str(record.get("cwd", "")))
