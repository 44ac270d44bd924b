"""What the rollouts of a Codex thread say happened."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from functools import partial

from bearings.formats.records import Record, parse_record, record_at, records_at, text_at, texts_at
from bearings.repo.project import Project
from bearings.sources.base import NotACheckpoint
from bearings.sources.session.client import is_ours
from bearings.sources.session.codex import scripts
from bearings.sources.session.codex.client import Codex, checkout_once_at, last_folder
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import PARAGRAPH, Call, Recovery, clip
from bearings.sources.session.stream import Records, first_record

# These repeat the conversation for the client's screen, count tokens, or are encrypted.
_BOOKKEEPING = re.compile(
    r'\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:token_usage|world_state'
    r'|response_item","payload":\{"type":"(?:reasoning|additional_tools)"'
    r'|event_msg","payload":\{"type":"(?:token_count|user_message|agent_|thread_settings|turn_diff'
    r'|item_completed",(?:"\w+":"[^"]*",)*"item":\{"type":"(?:UserMessage|AgentMessage|Reasoning)))'
)
_NOT_TYPED = re.compile(r"\s*(?:<(?:\w+_\w+|skill|/?image)\b|# AGENTS\.md instructions)")
_TYPED_IN_EDITOR = "## My request for Codex:"
_BEFORE_SUMMARY = re.compile(r"\AAnother language model started[^\n]*")
_PLAN = re.compile(r"<proposed_plan>(.*?)(?:</proposed_plan>|\Z)", re.DOTALL)
_EXIT_STATUS = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,5})$", re.MULTILINE)
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_PATCHED = re.compile(r"^[AMD] (.+)$", re.MULTILINE)
_SCRIPT = "exec script"
"""Such a call's subject is its whole script. Its command is picked out only if no event tells how that ended."""


def read(client: Codex, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
    segments = _segments(paths)
    start = segments[0][1]
    cwd, git = text_at(start, "cwd"), record_at(start, "git")
    if "subagent" in record_at(start, "source"):
        raise NotACheckpoint("a subagent of another session")
    if project and start and not _may_be_ours(cwd, text_at(git, "commit_hash"), segments[-1][0], project):
        raise NotACheckpoint("a session of another project" if cwd else "a rollout in an unknown format")
    reader = _Reader(cwd, scripted=start.get("source") == "exec")
    bases = [record_at(start, "history_base").get("end_ordinal_exclusive") for _, start in segments]
    for later, (path, _) in enumerate(segments, 1):
        reader.read(path, min((end for end in bases[later:] if isinstance(end, int)), default=sys.maxsize))
    known = Session(
        "codex",
        title=client.names().get(session_id) or reader.name,
        cwd=reader.cwd,
        repository=clip(text_at(git, "commit_hash"), PARAGRAPH),
        branch=text_at(git, "branch") if reader.cwd == cwd else "",
        scripted=reader.scripted,
    )
    for call_id, call in reader.recovery.calls.items():
        if call.tool == _SCRIPT:
            reader.recovery.calls[call_id] = Call("exec", scripts.command_in(call.subject))
    return reader.recovery.finish(known)


def _segments(paths: Sequence[str]) -> list[tuple[str, Record]]:
    """A thread's files in order, each with what its first record says. While one is being packed, it is there twice."""
    once = [path for path in paths if not (path.endswith(".zst") and path.removesuffix(".zst") in paths)]
    starts = {path: first_record(path) for path in once}
    # A file's name has the local time, which can go backwards.
    ordered = sorted(once, key=lambda path: (text_at(starts[path], "timestamp"), path))
    return [(path, record_at(starts[path], "payload") or starts[path]) for path in ordered]


def _may_be_ours(cwd: str, commit: str, last_file: str, project: Project) -> bool:
    """Every project's rollouts lie together, so this is decided without reading them."""
    is_here = is_ours(cwd, project) or is_ours(last_folder(last_file), project)
    return bool(is_here or checkout_once_at(commit, cwd, project))


class _Reader:
    def __init__(self, cwd: str, *, scripted: bool) -> None:
        self.recovery = Recovery()
        self.cwd, self.scripted, self.name = cwd, scripted, ""
        self._is_planning = self._has_proposed = False
        self._running: tuple[str, str] = ("", "")
        """The id and the command of the last process that outlived its call, and is asked for the rest later."""

    def read(self, path: str, end: int) -> None:
        """Records from the ordinal `end` on were taken back when the next file began."""
        for record in (records := Records(path, _BOOKKEEPING)):
            kind, payload, ordinal = record.get("type"), record_at(record, "payload"), record.get("ordinal")
            if isinstance(ordinal, int) and ordinal >= end:
                break
            if kind == "response_item":
                self._item(payload)
            elif kind == "event_msg":
                self._event(payload)
                continue
            elif kind == "compacted":
                self.recovery.summarised(_BEFORE_SUMMARY.sub("", text_at(payload, "message")))
            elif kind in ("turn_context", "session_meta"):
                self.cwd = text_at(payload, "cwd") or self.cwd
            elif kind not in ("world_state", "token_usage_record"):
                self.recovery.unknown_records += 1
            self.recovery.happened_at(record.get("timestamp"))
        self.recovery.damaged_lines += records.damaged

    def _event(self, event: Record) -> None:
        """When tools are called from a script, only events tell what they did."""
        item = record_at(event, "item") or event
        match item.get("type"):
            case "CommandExecution" | "exec_command_end" if item.get("status") != "declined":
                status = item.get("exit_code")
                output = text_at(item, "aggregated_output") or text_at(item, "stdout") + text_at(item, "stderr")
                has_ended = isinstance(status, int) and status >= 0  # One that the client killed has -1.
                self.recovery.ran(_command(item.get("command")), status if has_ended else None, output)
            case "FileChange" | "patch_apply_end" if item.get("status") == "completed" or item.get("success"):
                for path, change in record_at(item, "changes").items():
                    self.recovery.edited(os.path.join(self.cwd, text_at(change, "move_path") or path))
            case "task_started":
                self._is_planning = item.get("collaboration_mode_kind") == "plan"
                self.scripted &= text_at(item.get("turn_attribution"), "turn_trigger") in ("", "exec")
            case "task_complete" if item.get("error"):
                self.recovery.stopped(text_at(item["error"], "message"))
            case "error":
                self.recovery.stopped(text_at(item, "message"))
            case "thread_rolled_back" if isinstance(turns := item.get("num_turns"), int):
                while turns > 0 and self.recovery.turn.parent:
                    self.recovery.rewound_to(self.recovery.turn.parent)
                    turns, self._has_proposed = turns - 1, False
            case "thread_name_updated":
                self.name = text_at(item, "thread_name")

    def _item(self, item: Record) -> None:
        match item.get("type"):
            case "custom_tool_call" | "function_call" | "local_shell_call":
                self.recovery.acted()
                self.recovery.called(text_at(item, "call_id"), self._call(text_at(item, "name") or "shell", item))
            case "custom_tool_call_output" | "function_call_output":
                if call := self.recovery.calls.pop(text_at(item, "call_id"), None):
                    self._result(call, "\n".join(texts_at(item, "output")))
            case "message" if item.get("role") == "assistant":
                self._reply("\n".join(texts_at(item, "content")))
            case "message" if item.get("role") == "user":
                if typed := [text for text in texts_at(item, "content") if not _NOT_TYPED.match(text)]:
                    self._prompt("\n".join(typed).rpartition(_TYPED_IN_EDITOR)[2])
            case kind if kind not in ("message", "reasoning", "additional_tools"):
                self.recovery.unknown_records += 1

    def _prompt(self, text: str) -> None:
        self.recovery.prompted(text)
        if self._has_proposed and self._is_planning:  # Accepting a plan ends plan mode.
            self.recovery.rejected_plan(text)
        elif self._has_proposed:
            self.recovery.accepted_plan()
        self._has_proposed = False

    def _reply(self, text: str) -> None:
        if plan := _PLAN.search(text):
            self.recovery.proposed_plan(plan[1])
            self._has_proposed, text = True, text.replace(plan[0], "")
        self.recovery.acted(text)

    def _call(self, tool: str, item: Record) -> Call:
        if tool == "exec" and (script := text_at(item, "input")):
            return Call(_SCRIPT, script)
        given = parse_record(text_at(item, "arguments")) or record_at(item, "action")
        if tool == "update_plan":
            return Call(tool, on_success=partial(self._plan_answered, given))
        if tool == "write_stdin" and str(given.get("session_id")) == self._running[0]:
            return Call(tool, self._running[1])
        return Call(tool, _command(given.get("cmd") or given.get("command")))

    def _result(self, call: Call, output: str) -> None:
        if call.tool == _SCRIPT:
            self._script_ended(call.subject, output)
        elif call.on_success:
            call.on_success(output)
        else:
            self._command_ended(call, output)

    def _command_ended(self, call: Call, output: str) -> None:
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
                self.recovery.edited(os.path.join(self.cwd, path))

    def _script_ended(self, script: str, output: str) -> None:
        if plan := scripts.plan_set_by(script, output):
            self._update_plan(plan)
        if scripts.left_running(output):
            self.recovery.ran(scripts.command_in(script), None, "")

    def _plan_answered(self, given: Record, output: str) -> None:
        if output.startswith("Plan updated"):
            self._update_plan(given)

    def _update_plan(self, given: Record) -> None:
        self.recovery.listed_tasks(records_at(given, "plan"), "step")
        if explanation := clip(text_at(given, "explanation"), PARAGRAPH):
            self.recovery.turn.latest["explanation"] = explanation


def _command(given: object) -> str:
    if not isinstance(given, list):
        return given if isinstance(given, str) else ""
    is_script = len(given) > 2 and given[-2] in ("-c", "-lc", "-Command")
    return str(given[-1]) if is_script else shlex.join(map(str, given))
