"""Where OpenCode keeps its sessions, and which of them are this project's."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from bearings.formats.sqlite import Query, Row, rows
from bearings.model.errors import Unreadable
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.session import processes
from bearings.sources.session.client import Client, Transcript, is_ours
from bearings.sources.session.recovered import Session
from bearings.sources.walk import stamp

_TIMES = ("time_created", "time_updated", "time_archived")
_OF_A_SESSION = ("id", "project_id", "parent_id", "directory", "title", "permission", "revert", *_TIMES)
SESSIONS = Query("session", _OF_A_SESSION, needs=("id", "directory"), order_by="time_updated")
_WATCHED_CLOSELY = 3


class OpenCode(Client):
    @property
    def folder(self) -> Path:
        return self.agent.home() / (os.environ.get("OPENCODE_DB") or self.agent.sessions)

    def places(self, project: Project) -> list[Place]:
        names = (self.folder.name, f"{self.folder.name}-wal")
        return [Place(self.folder.parent, f"{self.agent.variable}, OPENCODE_DB", names)]

    def find(self, project: Project) -> Iterator[Transcript | Skipped]:
        @cache
        def belongs(folder: str, repository: str) -> bool:
            return bool(is_ours(folder, project) or _renamed_to(folder, repository, project))

        try:
            ours = [row for row in self._sessions() if belongs(row["directory"], row["project_id"])]
        except Unreadable as error:
            yield Skipped.of(error)
            return
        open_in = processes.processes_of(self.agent) if ours else {}
        latest = {row["directory"]: row["id"] for row in ours}
        for age, row in enumerate(reversed(ours)):
            is_latest = latest[row["directory"]] == row["id"]
            is_open = is_latest and processes.is_open(open_in, row["directory"], seconds(row["time_updated"]))
            # A session's own row does not change with each of its messages.
            files = [stamp(self.folder), stamp(f"{self.folder}-wal")] if is_open or age < _WATCHED_CLOSELY else []
            yield Transcript(row["id"], str(self.folder), is_open, row_version=repr([*row.values(), *files]))

    def files_of(self, session_id: str) -> list[str]:
        is_there = session_id.startswith("ses") and any(row["id"] == session_id for row in self._sessions())
        return [str(self.folder)] if is_there else []

    def renamed_to(self, session: Session, path: str, project: Project) -> Path | None:
        return _renamed_to(session.cwd, session.repository, project)

    def running(self) -> list[Running]:
        return processes.running(self.agent)

    def folders(self) -> Iterator[tuple[float, str]]:
        with suppress(Unreadable):
            yield from ((seconds(row["time_updated"]), row["directory"]) for row in self._sessions())

    def _sessions(self) -> list[Row]:
        """Oldest first, without those of subagents."""
        found = rows(self.folder, self.agent.label, SESSIONS) if os.path.lexists(self.folder) else ()
        return [row for row in found if not row["parent_id"]]


def _renamed_to(folder: str, repository: str, project: Project) -> Path | None:
    """The client leaves its id for a repository in the git directory, which moves with it."""
    if not (repository and project.common_dir) or os.path.exists(folder):
        return None
    return project.root if first_line(project.common_dir / "opencode") == repository else None


def seconds(milliseconds: object) -> float:
    text = str(milliseconds)
    return int(text) / 1000 if text.isascii() and text.isdecimal() and len(text) < 15 else 0


CLIENT = OpenCode
