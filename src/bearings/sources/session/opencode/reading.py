"""What an OpenCode session says happened. Its database also holds credentials, so only these tables are queried."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import filterfalse
from pathlib import Path

from bearings.formats.records import Record, parse_record, record_at, records_at, text_at
from bearings.formats.sqlite import Database, Query, Row, opened
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.session.opencode.client import SESSIONS, OpenCode, seconds
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import Call, Recovery

_MESSAGES = Query("message", ("id", "time_created", "data"), needs=("id", "data"), order_by="time_created")
_PARTS = Query("part", ("data",), needs=("data",), order_by="id")
_TODOS = Query("todo", ("content", "status", "time_updated"), order_by="position")
_NEWER_MESSAGES = Query("session_message", ("id",))
_UNTITLED = "New session - "
_FEEDBACK = "with the following feedback:"


def read(client: OpenCode, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
    with opened(Path(paths[0]), client.agent.label) as database:
        if not (row := next(database.select(_of(SESSIONS, "id", session_id)), None)):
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
    )
    return reader.recovery.finish(known, [client.agent.home() / "plans"])


def _of(query: Query, column: str, value: str) -> Query:
    return query._replace(where=((column, value),))


class _Reader:
    def __init__(self, database: Database, row: Row) -> None:
        self.recovery = Recovery()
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
            at = seconds(times.get("completed") or times.get("created") or row["time_created"])
            self.recovery.happened_at(datetime.fromtimestamp(at, UTC).isoformat())
            parts = self._parts("message_id", row["id"])
            if message.get("role") == "user":
                self._user(parts, at)
            elif message.get("role") == "assistant":
                self._assistant(message, parts)
            elif message:
                self.recovery.unknown_records += 1
        if not self.recovery.actions:
            newer = self._database.select(_of(_NEWER_MESSAGES, "session_id", session_id))
            self.recovery.unknown_records += sum(1 for _ in newer)
        if not self._has_listed_tasks:
            todos = self._database.select(_of(_TODOS, "session_id", session_id))
            self.recovery.listed_tasks(filterfalse(self._is_undone, todos), "content")

    def _is_undone(self, todo: Row) -> bool:
        """It was written before a prompt, by a message that is no longer there."""
        return seconds(self._row["time_created"]) < seconds(todo["time_updated"]) < self._last_prompt_at

    def _parsed(self, row: Row) -> Record:
        record = parse_record(row["data"])
        self.recovery.damaged_lines += record is None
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
                self._edited(files, in_order=False)  # All that changed during the step, by a shell command too.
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
                self._edited(_files_edited_by(its_part))
        if state.get("status") == "error":
            self._failed(tool, command, text_at(state, "error"))
        elif state.get("status") != "completed":
            self.recovery.called(text_at(part, "callID") or tool, Call(tool, command or path))
        elif tool == "bash":
            status = details.get("exit")
            self.recovery.ran(command, status if isinstance(status, int) else None, text_at(state, "output"))
        elif tool == "todowrite":
            self._has_listed_tasks = True
            self.recovery.listed_tasks(records_at(given, "todos"), "content")
        elif tool == "plan_exit":
            self.recovery.accepted_plan()
        elif is_planning and tool in ("write", "edit") and _is_plan(path):
            self.recovery.turn.latest["plan_path"] = path
            self.recovery.proposed_plan(text_at(given, "content"))
        else:
            self._edited(_files_edited_by(part))

    def _failed(self, tool: str, command: str, error: str) -> None:
        self.recovery.remarked(reason := error.partition(_FEEDBACK)[2])
        if tool == "plan_exit":
            self.recovery.rejected_plan(reason)
        elif tool == "bash" and "aborted" in error:
            self.recovery.ran(command, None, "")

    def _edited(self, paths: Iterable[object], *, in_order: bool = True) -> None:
        for path in paths:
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
