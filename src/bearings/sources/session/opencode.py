"""OpenCode's sessions. Its database also holds credentials, so only the tables named here are ever queried."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from bearings.formats.sqlite import Database, Query, Row, opened, rows
from bearings.model.errors import Unreadable
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.session import processes
from bearings.sources.session.client import Client, Transcript, is_ours, stamp
from bearings.sources.session.records import Record, parse_record, record_at, records_at, text_at
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import Call, Recovery

_SESSIONS = Query(
    "session",
    (
        "id",
        "project_id",
        "parent_id",
        "directory",
        "title",
        "permission",
        "revert",
        "time_created",
        "time_updated",
        "time_archived",
    ),
    needs=("id", "directory"),
    order_by="time_updated",
)
_MESSAGES = Query("message", ("id", "time_created", "data"), needs=("id", "data"), order_by="time_created")
_PARTS = Query("part", ("data",), needs=("data",), order_by="id")
_TODOS = Query("todo", ("content", "status", "time_updated"), order_by="position")
_NEWER_MESSAGES = Query("session_message", ("id",))
_UNTITLED = "New session - "
_FEEDBACK = "with the following feedback:"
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
            yield Skipped(error.path, error.cause, True, error.advice)
            return
        open_in = processes.processes_of(self.agent) if ours else {}
        latest = {row["directory"]: row["id"] for row in ours}
        for age, row in enumerate(reversed(ours)):
            is_latest = latest[row["directory"]] == row["id"]
            is_open = is_latest and processes.is_open(open_in, row["directory"], _seconds(row["time_updated"]))
            # A session's own row does not change with each of its messages.
            files = [stamp(self.folder), stamp(f"{self.folder}-wal")] if is_open or age < _WATCHED_CLOSELY else []
            yield Transcript(row["id"], str(self.folder), is_open, row_version=repr([*row.values(), *files]))

    def files_of(self, session_id: str) -> list[str]:
        is_there = session_id.startswith("ses") and any(row["id"] == session_id for row in self._sessions())
        return [str(self.folder)] if is_there else []

    def read(self, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
        with opened(Path(paths[0]), self.agent.label) as database:
            if not (row := next(database.select(_of(_SESSIONS, "id", session_id)), None)):
                raise Unreadable(paths[0], f"{session_id} is no longer in it", "Choose another entry.")
            reader = _Reader(database, row)
            reader.read()
        known = Session(
            "opencode",
            title="" if row["title"].startswith(_UNTITLED) else row["title"],
            cwd=row["directory"],
            repository=row["project_id"],
            scripted=reader.is_scripted,
            archived=row["time_archived"] not in ("", "0"),
            damaged_lines=reader.damaged,
        )
        return reader.recovery.finish(known, [self.agent.home() / "plans"])

    def renamed_to(self, session: Session, path: str, project: Project) -> Path | None:
        return _renamed_to(session.cwd, session.repository, project)

    def running(self) -> list[Running]:
        return processes.running(self.agent)

    def folders(self) -> Iterator[tuple[float, str]]:
        with suppress(Unreadable):
            yield from ((_seconds(row["time_updated"]), row["directory"]) for row in self._sessions())

    def _sessions(self) -> list[Row]:
        """Oldest first, without those of subagents."""
        found = rows(self.folder, self.agent.label, _SESSIONS) if os.path.lexists(self.folder) else ()
        return [row for row in found if not row["parent_id"]]


def _renamed_to(folder: str, repository: str, project: Project) -> Path | None:
    """The client leaves its id for a repository in the git directory, which moves with it."""
    is_gone = repository and project.common_dir and not os.path.exists(folder)
    return (
        project.root
        if is_gone and project.common_dir and first_line(project.common_dir / "opencode") == repository
        else None
    )


def _of(query: Query, column: str, value: str) -> Query:
    return query._replace(where=((column, value),))


def _seconds(milliseconds: object) -> float:
    text = str(milliseconds)
    return int(text) / 1000 if text.isascii() and text.isdecimal() and len(text) < 15 else 0


class _Reader:
    def __init__(self, database: Database, row: Row) -> None:
        self.recovery = Recovery()
        self.damaged = 0
        self._database, self._row = database, row
        # `opencode run` forbids its agent to ask questions.
        rules = records_at(parse_record(f'{{"rules": {row["permission"]}}}') or {}, "rules")
        self.is_scripted = any((rule.get("permission"), rule.get("action")) == ("question", "deny") for rule in rules)
        self._has_listed_tasks = False
        self._last_prompt_at = 0.0

    def read(self) -> None:
        """After `/undo`, the messages stay until the next prompt, and `revert` names the first that is withdrawn."""
        session_id, undone = self._row["id"], text_at(parse_record(self._row["revert"]), "messageID")
        for row in self._database.select(_of(_MESSAGES, "session_id", session_id)):
            if row["id"] == undone:
                return
            message = self._parsed(row)
            times = record_at(message, "time")
            at = _seconds(times.get("completed") or times.get("created") or row["time_created"])
            self.recovery.happened_at(datetime.fromtimestamp(at, UTC).isoformat())
            if message.get("role") == "user":
                self._user(self._parts("message_id", row["id"]), at)
            elif message.get("role") == "assistant":
                self._assistant(message, self._parts("message_id", row["id"]))
            elif message:
                self.recovery.unknown_records += 1
        if not self.recovery.actions:
            newer = self._database.select(_of(_NEWER_MESSAGES, "session_id", session_id))
            self.recovery.unknown_records += sum(1 for _ in newer)
        if not self._has_listed_tasks:
            todos = self._database.select(_of(_TODOS, "session_id", session_id))
            self.recovery.listed_tasks((todo["content"], todo["status"]) for todo in todos if not self._is_undone(todo))

    def _is_undone(self, todo: Row) -> bool:
        """It was written before a prompt, by a message that is no longer there."""
        return _seconds(self._row["time_created"]) < _seconds(todo["time_updated"]) < self._last_prompt_at

    def _parsed(self, row: Row) -> Record:
        record = parse_record(row["data"])
        self.damaged += record is None
        return record or {}

    def _parts(self, column: str, value: str) -> Iterator[Record]:
        return map(self._parsed, self._database.select(_of(_PARTS, column, value)))

    def _user(self, parts: Iterator[Record], at: float) -> None:
        if text := "\n".join(filter(None, map(_text, parts))):
            is_quoted = self.is_scripted and len(text) > 2 and text[0] == text[-1] == '"'
            self.recovery.prompted(text[1:-1].replace('\\"', '"') if is_quoted else text)
            self._last_prompt_at = at

    def _assistant(self, message: Record, parts: Iterator[Record]) -> None:
        texts, error = [], record_at(message, "error")
        for part in parts:
            texts.append(_text(part))
            if part.get("type") == "tool":
                self._tool(part, is_planning=message.get("agent") == "plan")
            elif part.get("type") == "patch" and isinstance(files := part.get("files"), list):
                for path in files:  # All that changed during the step, by a shell command too.
                    self._edited(path, in_order=False)
        text = "\n".join(filter(None, texts))
        if message.get("summary") is True:
            self.recovery.summarised(text)
        else:
            self.recovery.acted(text)
        if error and error.get("name") != "MessageAbortedError":
            self.recovery.stopped(text_at(error.get("data"), "message") or text_at(error, "name"))

    def _tool(self, part: Record, *, is_planning: bool) -> None:
        tool, state = text_at(part, "tool"), record_at(part, "state")
        given, details = record_at(state, "input"), record_at(state, "metadata")
        command, path = text_at(given, "command"), text_at(given, "filePath")
        if tool == "task" and (subagent := text_at(details, "sessionId")):
            for its_part in self._parts("session_id", subagent):
                for edited in _files_edited_by(its_part):
                    self._edited(edited)
        if state.get("status") == "error":
            self._failed(tool, command, text_at(state, "error"))
        elif state.get("status") != "completed":
            self.recovery.called(text_at(part, "callID") or tool, Call(tool, command or path))
        elif tool == "bash":
            status = details.get("exit")
            self.recovery.ran(command, status if isinstance(status, int) else None, text_at(state, "output"))
        elif tool == "todowrite":
            todos, self._has_listed_tasks = records_at(given, "todos"), True
            self.recovery.listed_tasks((text_at(todo, "content"), text_at(todo, "status")) for todo in todos)
        elif tool == "plan_exit":
            self.recovery.accepted_plan()
        elif is_planning and tool in ("write", "edit") and _is_plan(path):
            self.recovery.turn.latest["plan_path"] = path
            self.recovery.proposed_plan(text_at(given, "content"))
        else:
            for edited in _files_edited_by(part):
                self._edited(edited)

    def _failed(self, tool: str, command: str, error: str) -> None:
        self.recovery.remarked(reason := error.partition(_FEEDBACK)[2])
        if tool == "plan_exit":
            self.recovery.rejected_plan(reason)
        elif tool == "bash" and "aborted" in error:
            self.recovery.ran(command, None, "")

    def _edited(self, path: object, *, in_order: bool = True) -> None:
        if isinstance(path, str) and not _is_plan(path):
            self.recovery.edited(path, in_order=in_order)


def _text(part: Record) -> str:
    is_said = part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))
    return text_at(part, "text").strip() if is_said else ""


def _is_plan(path: str) -> bool:
    return Path(path).parent.parts[-2:] in ((".opencode", "plans"), ("opencode", "plans"))


def _files_edited_by(part: Record) -> list[str]:
    state = record_at(part, "state")
    if state.get("status") != "completed":
        return []
    if part.get("tool") in ("edit", "write", "multiedit"):
        return [text_at(state.get("input"), "filePath")]
    files = records_at(record_at(state, "metadata"), "files") if part.get("tool") == "apply_patch" else []
    return [text_at(file, "movePath") or text_at(file, "filePath") for file in files]


CLIENT = OpenCode
