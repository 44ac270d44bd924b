"""What a Claude Code transcript says happened, with the plan, the tasks and the subagents that belong to it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import indent

from bearings.formats.records import Record, record_at, records_at, text_at, texts_at
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.session.claude.client import Claude, title_file
from bearings.sources.session.client import record_in
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import Call, Recovery, Todo, Turn
from bearings.sources.session.stream import Records
from bearings.sources.walk import files_in, stamp

_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle"}
_EDITORS = {"Edit": "file_path", "MultiEdit": "file_path", "Write": "file_path", "NotebookEdit": "notebook_path"}
_PLANNERS = ("ExitPlanMode", "TodoWrite", "TaskCreate", "TaskUpdate")
_SHELLS = ("Bash", "PowerShell")
# Much of a transcript is bookkeeping, which shows in a line's first words.
_BOOKKEEPING = re.compile(r'\{"type":"(?:api-|call-|cost-|file-history|progress|queue-|tools-)')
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
_REASON = re.compile(r"(?:the user said|reason for the rejection):\s*(.*?)(?:\n\nNote: |\Z)", re.DOTALL)


def read(client: Claude, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
    """A session that was resumed from another folder can have two files."""
    reader, paths = _Reader(session_id), sorted(paths, key=stamp)
    for path in paths:
        reader.read(path)
    recovery, spoilt = reader.recovery, reader.recovery.spoilt()
    subagents = (file for path in paths for file in files_in(Path(path).with_suffix(""), "subagents/**/*.jsonl"))
    for file in (file for file in subagents if file.stem not in spoilt):
        subagent = _Reader("", is_subagent=True)
        with suppress(Unreadable):
            subagent.read(str(file))
        recovery.delegated(subagent.recovery.finish(subagent.known("")))
    # The task files also hold what a subagent or a teammate has changed.
    tasks = files_in(client.agent.home() / "tasks" / session_id, "*.json")
    for file in sorted(tasks, key=lambda file: len(file.name)):
        if f"task {file.stem}" not in spoilt:
            recovery.changed_task(_task(file.stem, record_in(file)))
    name = text_at(record_in(Path(title_file(paths[-1]))), "customTitle")
    return recovery.finish(reader.known(name), [client.agent.home() / "plans"])


class _Reader:
    """Records form a tree by `uuid` and `parentUuid`. After a rewind, the next prompt hangs from an earlier turn."""

    def __init__(self, session_id: str, *, is_subagent: bool = False) -> None:
        self.recovery = Recovery()
        self._session_id, self._is_subagent = session_id, is_subagent
        self._turn_of: dict[int, Turn] = {}
        """By the hash of a record's uuid, which is a third of its size."""
        self._is_linked = False
        self._titles: dict[str, str] = {}
        self._summaries: list[Record] = []
        self._entrypoints: set[str] = set()
        self._cwd = self._last_cwd = self._branch = self._slash_command = self._plan_path = ""
        self._tasks_made = 0

    def read(self, path: str) -> None:
        recovery, turn_of, is_first = self.recovery, self._turn_of, True
        for record in (records := Records(path, _BOOKKEEPING)):
            if record.get("isSidechain") and not self._is_subagent:
                continue
            uuid, parent = record.get("uuid"), record.get("parentUuid")
            if is_first and uuid:
                is_first = False
                if not parent and not record.get("logicalParentUuid"):  # This file starts the session afresh.
                    recovery.rewound_to(None)
                    self._cwd = self._last_cwd = ""
            self._is_linked = self._is_linked or bool(parent)
            before, after = recovery.turn, turn_of.get(hash(parent)) if isinstance(parent, str) else None
            self._take(record, after or (recovery.start if self._is_linked and not parent else None))
            if isinstance(uuid, str):
                turn_of[hash(uuid)] = after if after and recovery.turn is before else recovery.turn
        recovery.damaged_lines += records.damaged

    def known(self, name: str) -> Session:
        # A summary record may be about another session, whose record it then names.
        own = (it for it in self._summaries if "leafUuid" not in it or hash(text_at(it, "leafUuid")) in self._turn_of)
        titles = [name, *map(self._titles.get, _TITLES), *reversed([text_at(record, "summary") for record in own])]
        return Session(
            "claude",
            title=next(filter(None, titles), ""),
            cwd=self._cwd,
            last_cwd=self._last_cwd,
            branch="" if self._branch == "HEAD" else self._branch,
            scripted={entrypoint.startswith("sdk") for entrypoint in self._entrypoints if entrypoint} == {True},
        )

    def _take(self, record: Record, after: Turn | None) -> None:
        """This runs for every line of a huge file within the hook's time limit, so the usual case is spelled out."""
        message, cwd, branch = record.get("message"), record.get("cwd"), record.get("gitBranch")
        if cwd != self._last_cwd and isinstance(cwd, str) and cwd:
            self._cwd, self._last_cwd = self._cwd or cwd, cwd
        if isinstance(message, dict) and "content" in message:
            # Of a line too long to keep, only the start is left, where the role is but the type may not be.
            kind = record.get("type") or message.get("role")
            self._branch = branch if branch and isinstance(branch, str) else self._branch
            self.recovery.happened_at(record.get("timestamp"))
            if kind == "assistant":
                return self._assistant(record, message)
            if kind == "user":
                return self._user(record, message, after)
        return self._other(record)

    def _other(self, record: Record) -> None:
        kind = text_at(record, "type")
        if kind == "attachment":
            self._attachment(record_at(record, "attachment"))
        elif kind == "relocated":  # It is repeated whenever the session closes.
            if (moved_to := text_at(record, "relocatedCwd")) and moved_to != self._cwd:
                self._branch = self._branch if moved_to == self._last_cwd else ""
                self._cwd = self._last_cwd = moved_to
        elif kind in _TITLES and record.get("sessionId") in (None, self._session_id):
            self._titles[kind] = text_at(record, _TITLES[kind])
        elif kind == "summary":
            self._summaries.append(record)
        elif kind not in ("system", "progress") and self._may_be_conversation(record):
            self.recovery.unknown_records += 1

    def _may_be_conversation(self, record: Record) -> bool:
        """Bookkeeping has a type and no folder, and before the conversation starts it is flat."""
        is_nested = not self._cwd and any(isinstance(value, dict | list) for value in record.values())
        return is_nested or "cwd" in record or "message" in record or "type" not in record

    def _user(self, record: Record, message: Record, after: Turn | None) -> None:
        is_typed = not record.get("isMeta")
        for block in records_at(message, "content"):
            if "tool_use_id" in block:
                self._result(block, record_at(record, "toolUseResult"))
                is_typed = False
        if not is_typed:
            return
        texts = [_REMINDER.sub("", text) for text in texts_at(message, "content")]
        if record.get("isCompactSummary"):
            before, marker, summary = "\n".join(texts).partition("Summary:")
            self.recovery.summarised(_AFTER_SUMMARY.split(summary if marker else before)[0])
            return
        self._entrypoints.add(text_at(record, "entrypoint"))
        self._slash_command = " ".join(_SLASH_COMMAND.findall("".join(texts)))
        if (typed := _typed(texts)) or self._slash_command:
            calls = dict(self.recovery.calls)
            self.recovery.prompted(typed, after)
            if not typed:  # A command such as /exit does not finish a call that was cut off.
                self.recovery.calls = calls

    def _attachment(self, attachment: Record) -> None:
        if path := text_at(attachment, "planFilePath"):
            self._plan_path = self.recovery.turn.latest["plan_path"] = path
        elif attachment.get("type") == "queued_command":  # Typed while the agent was at work.
            self.recovery.remarked(_typed([_REMINDER.sub("", text) for text in texts_at(attachment, "prompt")]))

    def _assistant(self, record: Record, message: Record) -> None:
        if record.get("isApiErrorMessage"):
            self.recovery.stopped("\n".join(texts_at(message, "content")) or text_at(record, "error"))
        elif message.get("model") != "<synthetic>":
            if self._slash_command:  # The client's own commands get no answer. One that does is a prompt.
                self.recovery.remarked(self._slash_command)
                self.recovery.calls.clear()
                self._slash_command = ""
            text = text_at(message, "content")
            for block in records_at(message, "content"):
                if block.get("type") == "tool_use":
                    call = self._call(text_at(block, "name"), record_at(block, "input"))
                    self.recovery.called(text_at(block, "id"), call)
                elif said := text_at(block, "text"):
                    text += f"\n{said}"
            self.recovery.acted(text)

    def _call(self, tool: str, given: Record) -> Call:
        if tool in _SHELLS:
            return Call(tool, text_at(given, "command"))
        if tool in _EDITORS:
            return Call(tool, text_at(given, _EDITORS[tool]))
        if tool == "ExitPlanMode":
            self.recovery.proposed_plan(text_at(given, "plan"))
        return Call(tool, "", partial(self._succeeded, tool, given) if tool in _PLANNERS else None)

    def _result(self, result: Record, details: Record) -> None:
        if not (call := self.recovery.calls.pop(text_at(result, "tool_use_id"), None)):
            return
        if agent_id := details.get("agentId"):
            self.recovery.touched(f"agent-{agent_id}")
        if result.get("is_error"):
            self._failed(call, "\n".join(texts_at(result, "content")))
        elif call.tool in _SHELLS:
            has_ended = not (details.get("interrupted") or details.get("backgroundTaskId"))
            self.recovery.ran(call.subject, 0 if has_ended else None, "\n".join(texts_at(result, "content")))
        elif call.on_success:
            call.on_success(details)
        elif call.subject and call.subject == self._plan_path:
            self.recovery.touched(call.subject)
        elif call.subject:
            self.recovery.edited(call.subject)

    def _failed(self, call: Call, output: str) -> None:
        if call.tool in _SHELLS and (status := _EXIT_STATUS.match(output)):  # After any other error it never ran.
            self.recovery.ran(call.subject, int(status[1]), output[status.end() :])
        elif "rejected" in output[:300] or "the user said" in output[:300]:
            reason = found[1] if (found := _REASON.search(_REMINDER.sub("", output))) else ""
            self.recovery.remarked(reason)
            if call.tool == "ExitPlanMode":
                self.recovery.rejected_plan(reason)

    def _succeeded(self, tool: str, given: Record, details: Record) -> None:
        if tool == "ExitPlanMode":
            self.recovery.accepted_plan()
        elif tool == "TodoWrite":
            self.recovery.listed_tasks(records_at(given, "todos"), "content")
        else:
            self._tasks_made += tool == "TaskCreate"
            task_id = str(given.get("taskId") or record_at(details, "task").get("id") or self._tasks_made)
            self.recovery.changed_task(_task(task_id, given))
            self.recovery.touched(f"task {task_id}")


def _typed(texts: list[str]) -> str:
    return "\n".join(text for text in texts if not _NOT_TYPED.match(text)).strip()


def _task(task_id: str, task: Record) -> Todo:
    subject, description = text_at(task, "subject").strip(), text_at(task, "description").strip()
    text = f"{subject}\n{indent(description, '  ')}" if subject and description not in ("", subject) else subject
    blockers = task.get("blockedBy") or task.get("addBlockedBy")
    return Todo(task_id, text, text_at(task, "status"), tuple(map(str, blockers)) if isinstance(blockers, list) else ())
