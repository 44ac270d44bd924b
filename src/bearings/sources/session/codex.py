"""Reading a Codex rollout."""

import os
import re
import shlex
from collections.abc import Callable
from functools import partial

from bearings.sources.session.records import Record, Records, parse_record, record_at, records_at, text_at, texts_at
from bearings.sources.session.recovered import LINE, PAGE, PARAGRAPH, Call, Recovery, Todo, clip
from bearings.sources.session.snapshot import Session

# Events repeat the response items for the client's screen, and reasoning is encrypted.
_BOOKKEEPING = re.compile(
    r'\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:event_msg|response_item","payload":\{"type":"reasoning)"'
)
_NOT_TYPED = re.compile(r"\s*(?:<(?:\w+_\w+|skill|/?image)\b|# AGENTS\.md instructions)")
_TYPED_IN_EDITOR = "## My request for Codex:"
_EXIT_STATUS = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,5})$", re.MULTILINE)
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_PATCHED = re.compile(r"^[AMD] (.+)$", re.MULTILINE)


def read_codex(path: str, check_place: Callable[[str], None]) -> Session:
    """`check_place` is given the launch folder, from the first line, and raises to stop the reading."""
    records, reader = Records(path, _BOOKKEEPING), _Reader()
    session = reader.recovery.session
    for record in records:
        payload = record_at(record, "payload")
        if not session.cwd:
            check_place(cwd := text_at(payload, "cwd"))
            session.cwd, session.branch = cwd[:PARAGRAPH], clip(text_at(payload.get("git"), "branch"), LINE)
            if "subagent" in record_at(payload, "source"):  # A part of another session, and no entry of its own.
                break
        if record.get("type") == "response_item":
            reader.take(payload)
        elif record.get("type") == "compacted":
            session.summary = clip(text_at(payload, "message"), PAGE) or session.summary
        if record.get("type") != "event_msg":
            reader.recovery.happened_at(text_at(record, "timestamp"))
    session.summary = session.summary or reader.explanation
    return reader.recovery.finish(records.damaged)


class _Reader:
    def __init__(self) -> None:
        self.recovery = Recovery("codex")
        self.explanation = ""
        self._running: tuple[str, str] = ("", "")
        """The id and the command of the last process that outlived its call, and is asked for the rest later."""

    def take(self, item: Record) -> None:
        match item.get("type"), item.get("role"):
            case "message", "user":
                typed = [text for text in texts_at(item, "content") if not _NOT_TYPED.match(text)]
                self.recovery.prompted("\n".join(typed).rpartition(_TYPED_IN_EDITOR)[2])
            case "message", "assistant":
                self.recovery.turns += 1
                self.recovery.session.reply = clip("\n".join(texts_at(item, "content")), PARAGRAPH)
            case "function_call" | "custom_tool_call" | "local_shell_call", _:
                self.recovery.turns += 1
                given = parse_record(text_at(item, "arguments")) or record_at(item, "action")
                self.recovery.called(text_at(item, "call_id"), self._call(text_at(item, "name") or "shell", given))
            case "function_call_output" | "custom_tool_call_output", _:
                if call := self.recovery.calls.pop(text_at(item, "call_id"), None):
                    self._result(call, "\n".join(texts_at(item, "output")))

    def _call(self, tool: str, given: Record) -> Call:
        if tool == "update_plan":
            return Call(tool, on_success=partial(self._update_plan, given))
        if tool == "write_stdin" and str(given.get("session_id")) == self._running[0]:
            return Call(tool, self._running[1])
        command = given.get("cmd") or given.get("command")
        if isinstance(command, list):
            words = list(map(str, command))
            command = words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)
        return Call(tool, command if isinstance(command, str) else "")

    def _result(self, call: Call, output: str) -> None:
        if call.on_success and output.startswith("Plan updated"):
            call.on_success()
        if wrapped := parse_record(output):  # As older releases write it.
            status = record_at(wrapped, "metadata").get("exit_code")
            output = f"Exit code: {status}\nOutput:\n{text_at(wrapped, 'output')}"
        header, _, printed = output.partition("Output:\n")
        if running := _STILL_RUNNING.search(header):
            self._running = running[1], call.subject
            self.recovery.ran(call.subject, None, printed)
        elif ended := _EXIT_STATUS.search(header):
            self.recovery.ran(call.subject, int(ended[1]), printed)
        if "apply_patch" in call.tool + call.subject:
            for path in _PATCHED.findall(output.partition("Success. Updated the following files:")[2]):
                self.recovery.edited(os.path.join(self.recovery.session.cwd, path))

    def _update_plan(self, given: Record) -> None:
        steps = records_at(given, "plan")
        self.recovery.replanned([Todo(text_at(step, "step"), text_at(step, "status")) for step in steps])
        self.explanation = clip(text_at(given, "explanation"), PARAGRAPH) or self.explanation
