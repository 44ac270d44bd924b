"""Reading a Claude Code transcript, with the plan, the tasks and the subagents that belong to it."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import indent

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.sources.claude_home import config_dir
from bearings.sources.session.records import Record, Records, record_at, record_in, records_at, text_at, texts_at
from bearings.sources.session.recovered import LINE, MOST_TASKS, PAGE, PARAGRAPH, Call, Recovery, Todo, clip
from bearings.sources.session.snapshot import Session
from bearings.sources.session.transcripts import files_in

_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle", "summary": "summary"}
"""By record type, the key with a title. The best comes first."""
_EDITORS = {"Edit": "file_path", "MultiEdit": "file_path", "Write": "file_path", "NotebookEdit": "notebook_path"}
_SHELLS = ("Bash", "PowerShell")
# Most of a transcript's bytes are bookkeeping, which shows in a line's first words.
_BOOKKEEPING = re.compile(
    r'\{"type":"(?:api-|call-|file-history|progress|queue-)'
    r'|\{"parentUuid":[^,]*,"isSidechain":\w+,"attachment":\{"type":"(?!plan_|queued_command)'
)
_NOT_TYPED = re.compile(
    r"\s*(?:<(?:command-|local-command-|bash-|ide_|task-notification|user-prompt-submit-hook)|\[Request interrupted)"
)
_REMINDER = re.compile(r"<system-reminder>.*?(?:</system-reminder>|\Z)", re.DOTALL)
_SLASH_COMMAND = re.compile(r"<command-(?:name|args)>([^<]*)<")
_AFTER_SUMMARY = re.compile(
    r"\n+(?:If you need specific details from before compaction|Please continue the conversation from"
    r"|Continue the conversation from where|The messages after this summary are|Recent messages are preserved)"
)
_EXIT_STATUS = re.compile(r"(?:Error: )?Exit code (\d{1,3})\b")


def read_claude(path: str, check_place: Callable[[str], None]) -> Session:
    """`check_place` is given the launch folder as soon as it is known, and raises to stop the reading."""
    records, reader = Records(path, _BOOKKEEPING), _Reader(check_place)
    for record in records:
        if not record.get("isSidechain"):
            reader.take(record)
    _add_subagents_edits(reader.recovery, Path(path).with_suffix("") / "subagents")
    _add_task_files(reader.recovery, config_dir() / "tasks" / Path(path).stem)
    session = reader.finish(records.damaged)
    _add_plan_file(session)
    return session


class _Reader:
    def __init__(self, check_place: Callable[[str], None]) -> None:
        self.recovery = Recovery("claude")
        self._session = self.recovery.session
        self._check_place = check_place
        self._titles: dict[str, str] = {}
        self._slash_command = ""
        self._branch = ""

    def take(self, record: Record) -> None:
        # Of a line too long to keep, only the start is left, where the role is but the type may not be.
        message = record_at(record, "message")
        kind = text_at(record, "type") or text_at(message, "role")
        if not self._session.cwd and (cwd := text_at(record, "cwd")):
            self._check_place(cwd)
            self._session.cwd = cwd[:PARAGRAPH]
        if kind in ("user", "assistant"):
            self.recovery.happened_at(text_at(record, "timestamp"))
            self._branch = text_at(record, "gitBranch") or self._branch
            (self._user if kind == "user" else self._assistant)(record, message)
        elif kind == "attachment":
            self._attachment(record_at(record, "attachment"))
        elif kind in _TITLES:
            self._titles[kind] = text_at(record, _TITLES[kind])

    def finish(self, damaged_lines: int) -> Session:
        self._session.title = clip(next(filter(None, map(self._titles.get, _TITLES)), ""), LINE)
        self._session.branch = "" if self._branch == "HEAD" else clip(self._branch, LINE)
        return self.recovery.finish(damaged_lines)

    def _user(self, record: Record, message: Record) -> None:
        results = [block for block in records_at(message, "content") if "tool_use_id" in block]
        for result in results:
            self._result(result, record_at(record, "toolUseResult"))
        if results or record.get("isMeta"):
            return
        texts = texts_at(message, "content")
        if record.get("isCompactSummary"):
            before, marker, summary = _REMINDER.sub("", "\n".join(texts)).partition("Summary:")
            self._session.summary = clip(_AFTER_SUMMARY.split(summary if marker else before)[0], PAGE)
        else:
            self._prompt(texts)

    def _prompt(self, texts: list[str]) -> None:
        texts = [_REMINDER.sub("", text) for text in texts]
        self._slash_command = " ".join(_SLASH_COMMAND.findall("".join(texts)))
        self.recovery.prompted("\n".join(text for text in texts if not _NOT_TYPED.match(text)))

    def _attachment(self, attachment: Record) -> None:
        if path := text_at(attachment, "planFilePath"):
            self._session.plan_path = path[:PARAGRAPH]
        elif attachment.get("type") == "queued_command":  # Typed while the agent was at work.
            self._prompt(texts_at(attachment, "prompt"))

    def _assistant(self, record: Record, message: Record) -> None:
        if record.get("isApiErrorMessage") or message.get("model") == "<synthetic>":
            return
        self.recovery.turns += 1
        if self._slash_command:  # The client's own commands get no answer. One that does is a prompt.
            self.recovery.prompted(self._slash_command)
            self._slash_command = ""
        if texts := texts_at(message, "content"):
            self._session.reply = clip("\n".join(texts), PARAGRAPH)
        for block in records_at(message, "content"):
            if block.get("type") == "tool_use":
                self.recovery.called(
                    text_at(block, "id"), self._call(text_at(block, "name"), record_at(block, "input"))
                )

    def _call(self, tool: str, given: Record) -> Call:
        if tool in _SHELLS:
            return Call(tool, text_at(given, "command"))
        if tool in _EDITORS:
            return Call(tool, text_at(given, _EDITORS[tool]))
        if tool == "ExitPlanMode":
            self._session.plan = clip(text_at(given, "plan"), PAGE) or self._session.plan
        effects = {"TodoWrite": self._write_todos, "TaskCreate": self._create_task, "TaskUpdate": self._update_task}
        return Call(tool, on_success=partial(effects[tool], given) if tool in effects else None)

    def _result(self, result: Record, details: Record) -> None:
        call = self.recovery.calls.pop(text_at(result, "tool_use_id"), None)
        if call and call.tool in _SHELLS:
            self._shell_result(call.subject, result, details)
        elif call and not result.get("is_error"):
            if call.on_success:
                call.on_success(details)
            elif call.tool in _EDITORS and call.subject != self._session.plan_path:
                self.recovery.edited(call.subject)

    def _shell_result(self, command: str, result: Record, details: Record) -> None:
        output = "\n".join(texts_at(result, "content"))
        if details.get("interrupted") or details.get("backgroundTaskId"):
            self.recovery.ran(command, None, output)
        elif not result.get("is_error"):
            self.recovery.ran(command, 0, output)
        elif status := _EXIT_STATUS.match(output):  # Any other error is a refusal: the command never ran.
            self.recovery.ran(command, int(status[1]), output[status.end() :])

    def _write_todos(self, given: Record, _details: Record) -> None:
        todos = records_at(given, "todos")
        self.recovery.replanned([Todo(text_at(todo, "content"), text_at(todo, "status")) for todo in todos])

    def _create_task(self, given: Record, details: Record) -> None:
        task_id = record_at(details, "task").get("id") or len(self.recovery.todos) + 1
        self.recovery.planned(str(task_id), _task(given))

    def _update_task(self, given: Record, _details: Record) -> None:
        task_id = str(given.get("taskId"))
        if task := self.recovery.todos.get(task_id):
            change = _task(given, "addBlockedBy")
            waits_for = (*task.waits_for, *change.waits_for)[-MOST_TASKS:]
            self.recovery.planned(task_id, Todo(change.text or task.text, change.status or task.status, waits_for))


def _task(task: Record, blockers_key: str = "blockedBy") -> Todo:
    subject, description = text_at(task, "subject").strip(), text_at(task, "description").strip()
    text = f"{subject}\n{indent(description, '  ')}" if subject and description not in ("", subject) else subject
    blockers = task.get(blockers_key)
    return Todo(text, text_at(task, "status"), tuple(map(str, blockers)) if isinstance(blockers, list) else ())


def _add_task_files(recovery: Recovery, folder: Path) -> None:
    """They also hold what a subagent or a teammate has changed."""
    for path in sorted(files_in(folder, "*.json"), key=lambda path: (len(path.name), path.name)):
        recovery.planned(path.stem, _task(record_in(path)))


def _add_subagents_edits(recovery: Recovery, folder: Path) -> None:
    for path in sorted(files_in(folder, "*.jsonl")):
        subagent = _Reader(lambda _: None)
        with suppress(Unreadable):
            for record in Records(str(path), _BOOKKEEPING):
                subagent.take(record)
        for edited in subagent.finish(0).files:
            recovery.edited(edited, in_order=False)


def _add_plan_file(session: Session) -> None:
    """A transcript can name any path, so only one inside the client's own folder of plans is opened."""
    with suppress(Unreadable, ValueError):
        if session.plan_path and Path(os.path.realpath(session.plan_path)).parent == (config_dir() / "plans").resolve():
            session.plan = clip(read_text(session.plan_path).text, PAGE)
