"""What a Gemini CLI chat says happened.

A message is written again each time that it changes, and compression copies the recent ones.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bearings.formats.records import Record, record_at, records_at, text_at, texts_at
from bearings.model.errors import Unreadable
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project
from bearings.sources.session.gemini.client import Gemini
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import Call, Recovery, Turn
from bearings.sources.session.stream import Records
from bearings.sources.walk import files_in, stamp

_BOOKKEEPING = re.compile(r'\{"\$set":\{"lastUpdated":"[^"]*"\}\}')
_ADDED_BY_CLIENT = re.compile(
    r"<(hook_context|session_context)>.*?(?:</\1>|\Z)|--- Content from referenced files ---.*", re.DOTALL
)
_NOT_A_PROMPT = re.compile(r"/[\w:-]+(?:\s|$)|\?|(?:System: )?Please continue\.$")
_THANKS_FOR_SUMMARY = "Got it. Thanks for the additional context!"
_NOT_SUMMARY = re.compile(
    r"<scratchpad>.*?</scratchpad>|<!--.*?-->|</\w+>|<state_snapshot>|^[ \t]+", re.DOTALL | re.MULTILINE
)
_SUMMARY_PART = re.compile(r"^<(\w+)>", re.MULTILINE)
_API_ERROR = re.compile(r"API Error|quota|usage limit|rate limit", re.IGNORECASE)
# The client's own lines come after the output, so that a command cannot print them.
_SHELL_FOOTER = re.compile(
    r"(?>(?:(?:^|\n)(?:Exit Code: (?P<status>-?\d{1,5})|Signal: (?P<signal>[^(\n].*)"
    r"|(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*|</untrusted_context>))*)\s*\Z"
)
_FOOTER_LENGTH = 400
_DID_NOT_END = re.compile(r"Command (?:moved to background|is running in background|was (?:automatically )?cancelled)")
_FEEDBACK = re.compile(r"User feedback: (.*?)(?:\n+The plan is stored at|\Z)", re.DOTALL)
_ENDED = ("success", "error", "cancelled")


def read(client: Gemini, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
    store = Path(max(paths, key=stamp)).parent.parent
    reader = _Reader(store)
    for path in sorted(paths, key=stamp):
        reader.read(path)
    spoilt = reader.recovery.spoilt()
    subagents = files_in(store / "chats" / os.path.basename(session_id), "*.jsonl")
    for file in (file for file in subagents if file.stem not in spoilt):
        subagent = _Reader(store)
        with suppress(Unreadable):
            subagent.read(str(file))
        reader.recovery.delegated(subagent.recovery.finish(Session("gemini")))
    cwd = first_line(store / ".project_root") or client.stores().get(store, "")
    known = Session("gemini", reader.title, cwd, unanswered=reader.awaits_answer)
    return reader.recovery.finish(known, [store])


class _Reader:
    def __init__(self, store: Path) -> None:
        self.recovery = Recovery()
        self.title, self.awaits_answer = "", False
        self._store = store
        self._turn_of: dict[str, Turn] = {}
        """By message id."""
        self._turn_saying: dict[int, Turn] = {}
        """By the hash of its prompt."""
        self._ended_calls: set[str] = set()
        self._is_copying = False

    def read(self, path: str) -> None:
        for record in (records := Records(path, _BOOKKEEPING)):
            settings = record_at(record, "$set") or (record if "sessionId" in record else {})
            if "$rewindTo" in record:
                turn = self._turn_of.get(text_at(record, "$rewindTo"))
                self.recovery.rewound_to(turn and turn.parent)
                self.awaits_answer = False
            elif "$patch" in record:  # What compression removes from the model's view still happened.
                self._is_copying = False
            elif settings:
                self.title = text_at(settings, "summary") or self.title
                for message in records_at(settings, "messages"):
                    self._message(message)
            else:
                self._message(record)
        self.recovery.damaged_lines += records.damaged

    def _message(self, message: Record) -> None:
        kind, name = message.get("type"), text_at(message, "id")
        text = "\n".join(texts_at(message, "displayContent") or texts_at(message, "content"))
        is_new = name not in self._turn_of
        # Only the model's own answer has its name, or plain text for content.
        self._is_copying &= not (kind == "gemini" and ("model" in message or "toolCalls" in message))
        if self._is_copying:
            self._turn_of[name] = self._turn_saying.get(hash(_typed(text)), self.recovery.turn)
            return
        if kind == "user" and is_new:
            self._user(message, _typed(text))
        elif kind == "gemini" and text == _THANKS_FOR_SUMMARY:
            self._compressed()
        elif kind == "gemini" and (is_new or self._turn_of[name] is self.recovery.turn):
            self.recovery.acted(text)
            self.awaits_answer = False
            for number, call in enumerate(records_at(message, "toolCalls")):
                self._call(text_at(call, "id") or f"{name} {number}", call)
        elif kind in ("error", "info", "warning"):
            self.awaits_answer = False
            if kind == "error" and _API_ERROR.search(text):
                self.recovery.stopped(text)
        elif kind not in ("user", "gemini"):
            self.recovery.unknown_records += 1
        self.recovery.happened_at(message.get("timestamp"))
        if name:
            self._turn_of.setdefault(name, self.recovery.turn)

    def _user(self, message: Record, text: str) -> None:
        if any("functionResponse" in part for part in records_at(message, "content")):
            self.awaits_answer = True
        elif text and ("displayContent" in message or not _NOT_A_PROMPT.match(text)):
            self.recovery.prompted(text)
            self._turn_saying[hash(text)], self.awaits_answer = self.recovery.turn, False

    def _compressed(self) -> None:
        """What came as the last prompt was the summary."""
        summary = "".join(self.recovery.turn.prompts)
        self.recovery.rewound_to(self.recovery.turn.parent)
        summary = _NOT_SUMMARY.sub("", summary)
        titled = _SUMMARY_PART.sub(lambda tag: f"**{tag[1].replace('_', ' ').capitalize()}:** ", summary)
        self.recovery.summarised(re.sub(r"\n{3,}", "\n\n", titled))
        self._is_copying = True

    def _call(self, call_id: str, call: Record) -> None:
        tool, given, status = text_at(call, "name"), record_at(call, "args"), call.get("status")
        path = text_at(call.get("resultDisplay"), "filePath") or text_at(given, "file_path")
        if call_id in self._ended_calls:
            return
        if status not in _ENDED:
            self.recovery.called(call_id, Call(tool, text_at(given, "command") or path))
            return
        self._ended_calls.add(call_id)
        if subagent := text_at(call, "agentId"):
            self.recovery.touched(subagent)
        self.recovery.calls.pop(call_id, None)
        responses = (record_at(record_at(part, "functionResponse"), "response") for part in records_at(call, "result"))
        output = "\n".join(text_at(response, "output") or text_at(response, "error") for response in responses)
        if tool == "run_shell_command":
            self._ran(text_at(given, "command"), output, has_run=status == "success")
        elif tool == "exit_plan_mode" and status != "error":
            self._plan_answered(output)
        elif status == "success" and tool in ("replace", "write_file"):
            self._wrote(path, text_at(given, "content"))
        elif status == "success" and tool == "write_todos":
            self.recovery.listed_tasks(records_at(given, "todos"), "description")

    def _ran(self, command: str, output: str, *, has_run: bool) -> None:
        """A command that fails is a `success` too, and an exit status of 0 is not written."""
        output = output.removeprefix("<untrusted_context>\n")
        footer = _SHELL_FOOTER.search(output, max(len(output) - _FOOTER_LENGTH, 0))
        if _DID_NOT_END.match(output) or (footer and footer["signal"]):
            self.recovery.ran(command, None, "")
        elif footer and (footer["status"] or (has_run and output)):
            printed = output[: footer.start()].removeprefix("Output: ").removeprefix("(empty)")
            self.recovery.ran(command, int(footer["status"] or 0), printed)

    def _wrote(self, path: str, content: str) -> None:
        if not Path(path).is_relative_to(self._store):
            self.recovery.edited(path)
        elif "plans" in Path(path).relative_to(self._store).parts:
            self.recovery.turn.latest["plan_path"] = path
            self.recovery.proposed_plan(content)
            self.recovery.touched(path)

    def _plan_answered(self, output: str) -> None:
        if "Plan approved" in output[:300] or "exited Plan Mode" in output[:300]:
            self.recovery.accepted_plan()
        else:
            reason = found[1] if (found := _FEEDBACK.search(output)) else ""
            self.recovery.remarked(reason)
            self.recovery.rejected_plan(reason)


def _typed(text: str) -> str:
    return _ADDED_BY_CLIENT.sub("", text).strip()
