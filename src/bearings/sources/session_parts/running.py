"""The Claude Code sessions that are running now."""

from typing import NamedTuple

from bearings.sources.claude_home import config_dir
from bearings.sources.session_parts.records import files_in, record_in, text_at
from bearings.state.processes import may_be_running


class Running(NamedTuple):
    session_id: str
    pid: int
    cwd: str


def running_sessions() -> list[Running]:
    """The client removes its file when it exits, but not when it is killed."""
    return [
        Running(text_at(record, "sessionId"), pid, text_at(record, "cwd"))
        for record in map(record_in, sorted(files_in(config_dir() / "sessions", "*.json")))
        if type(pid := record.get("pid")) is int and may_be_running(pid)
    ]
