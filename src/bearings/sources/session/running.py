"""The Claude Code sessions that are running now."""

import json
from pathlib import Path
from typing import NamedTuple

from bearings.repo.gitdir import small_file
from bearings.sources.claude_home import config_dir
from bearings.sources.session.transcripts import files_in
from bearings.state.processes import may_be_running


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
