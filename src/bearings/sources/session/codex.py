"""Codex's rollouts. A thread may go on in a second file, and an old file may be packed."""

import mmap
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from bearings.model.errors import Unreadable
from bearings.repo.gitdir import small_file
from bearings.repo.project import Project
from bearings.sources.base import NotACheckpoint, Place, Running, Skipped
from bearings.sources.session import scripts
from bearings.sources.session.client import Client, Transcript, files_in, is_ours, stamp
from bearings.sources.session.records import (
    Record,
    Records,
    first_record,
    first_text,
    parse_record,
    record_at,
    records_at,
    text_at,
    texts_at,
)
from bearings.sources.session.recovered import Session
from bearings.sources.session.recovery import PARAGRAPH, Call, Recovery, clip
from bearings.sources.walk import walk

if sys.platform != "win32":
    import fcntl

_ROLLOUT = re.compile(r"rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+?)(?:_[\da-f-]{36})?\.jsonl(?:\.zst)?")
_NAMES = "session_index.jsonl"
_MOST_ASKED_FOR_FOLDERS = 500
_LONGEST_REFLOG = 1 << 24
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


class Codex(Client):
    def places(self, project: Project) -> Iterator[Place]:
        yield Place(self.folder, self.agent.variable)
        yield Place(self.agent.home(), self.agent.variable, (_NAMES,))

    def find(self, project: Project) -> Iterator[Transcript | Skipped]:
        running, names = self._open_threads(), self._names()
        for found in walk(self.folder, project, _ROLLOUT.fullmatch, depth=3):
            if isinstance(found, Skipped):
                yield found
            else:
                thread = self.id_of(found)
                yield Transcript(thread, found, thread in running, name=names.get(thread, ""))

    def files_of(self, session_id: str) -> list[str]:
        paths = map(str, files_in(self.folder, f"*/*/*/rollout-*-{session_id}*"))
        return [path for path in paths if self.id_of(path) == session_id]

    def id_of(self, path: str) -> str:
        return found[1] if (found := _ROLLOUT.fullmatch(os.path.basename(path))) else Path(path).stem

    def read(self, session_id: str, paths: Sequence[str], project: Project | None) -> Session:
        segments = _segments(paths)
        start = segments[0][1]
        cwd, git = text_at(start, "cwd"), record_at(start, "git")
        if "subagent" in record_at(start, "source"):
            raise NotACheckpoint("a subagent of another session")
        if project and start and not _may_be_ours(cwd, text_at(git, "commit_hash"), segments[-1][0], project):
            raise NotACheckpoint("a session of another project" if cwd else "a rollout in an unknown format")
        reader = _Reader(cwd, scripted=start.get("source") == "exec")
        for number, (path, _) in enumerate(segments):
            ends = (
                record_at(later, "history_base").get("end_ordinal_exclusive") for _, later in segments[number + 1 :]
            )
            reader.read(path, min((end for end in ends if isinstance(end, int)), default=sys.maxsize))
        known = Session(
            "codex",
            title=self._names().get(session_id) or reader.name,
            cwd=reader.cwd,
            repository=clip(text_at(git, "commit_hash"), PARAGRAPH),
            branch=text_at(git, "branch") if reader.cwd == cwd else "",
            scripted=reader.scripted,
            damaged_lines=reader.damaged,
        )
        return reader.recovery.finish(known)

    def renamed_to(self, session: Session, path: str, project: Project) -> Path | None:
        return _checkout_once_at(session.repository, session.cwd, project)

    def running(self) -> Iterator[Running]:
        """The lock's holder is often a shared server, so the folder comes from the rollout."""
        for thread in self._open_threads():
            for path in self.files_of(thread)[-1:]:
                with suppress(Unreadable):
                    start = record_at(first_record(path), "payload")
                    if "subagent" not in record_at(start, "source"):
                        yield Running(
                            self.agent.label, _last_folder(path) or text_at(start, "cwd"), f"session {thread}"
                        )

    def folders(self) -> Iterator[tuple[float, str]]:
        for path in files_in(self.folder, "*/*/*/rollout-*.jsonl")[-_MOST_ASKED_FOR_FOLDERS:]:
            yield stamp(path)[0], first_text(path, "cwd", within=4096)

    def _names(self) -> dict[str, str]:
        return _names_in(path := str(self.agent.home() / _NAMES), stamp(path))

    def _open_threads(self) -> list[str]:
        return [
            lock.stem for lock in files_in(self.agent.home() / "thread-writer-locks", "[!.]*.lock") if _is_held(lock)
        ]


@lru_cache(maxsize=1)
def _names_in(index: str, _stamp: object) -> dict[str, str]:
    """A new name is appended, so the last one counts."""
    try:
        return {text_at(record, "id"): text_at(record, "thread_name") for record in Records(index)}
    except Unreadable:
        return {}


def _is_held(lock: Path) -> bool:
    """A client that was killed leaves its file behind, but not its lock."""
    if sys.platform == "win32" or not lock.is_file():
        return lock.is_file()
    try:
        with lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _segments(paths: Sequence[str]) -> list[tuple[str, Record]]:
    """A thread's files in order, each with what its first record says. While one is being packed, it is there twice."""
    once = [path for path in paths if not (path.endswith(".zst") and path.removesuffix(".zst") in paths)]
    starts = {path: first_record(path) for path in once}
    # A file's name has the local time, which can go backwards.
    ordered = sorted(once, key=lambda path: (text_at(starts[path], "timestamp"), path))
    return [(path, record_at(starts[path], "payload") or starts[path]) for path in ordered]


def _may_be_ours(cwd: str, commit: str, last_file: str, project: Project) -> bool:
    """Every project's rollouts lie together, so this is decided without reading them."""
    is_here = is_ours(cwd, project) or is_ours(_last_folder(last_file), project)
    return bool(is_here or _checkout_once_at(commit, cwd, project))


def _last_folder(path: str) -> str:
    """Where the last turn ran. A thread can be resumed in another folder than it began in."""
    with (
        suppress(OSError, ValueError),
        open(path, "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text,
    ):
        if (at := text.rfind(b'"type":"turn_context"')) >= 0:
            line = text[text.rfind(b"\n", 0, at) + 1 : text.find(b"\n", at)]
            return text_at(record_at(parse_record(line.decode(errors="replace")) or {}, "payload"), "cwd")
    return ""


def _checkout_once_at(commit: str, cwd: str, project: Project) -> Path | None:
    """If the folder is gone, the worktree whose own reflog has the commit that the session began on."""
    if len(commit) < 40 or os.path.exists(cwd):
        return None
    logs = ((tree.path, tree.git_dir / "logs" / "HEAD") for tree in project.worktrees)
    return next((root for root, log in logs if commit in small_file(log, _LONGEST_REFLOG)), None)


class _Reader:
    def __init__(self, cwd: str, *, scripted: bool) -> None:
        self.recovery = Recovery()
        self.cwd, self.scripted, self.name, self.damaged = cwd, scripted, "", 0
        self._is_planning = self._has_proposed = False
        self._running: tuple[str, str] = ("", "")
        """The id and the command of the last process that outlived its call, and is asked for the rest later."""

    def read(self, path: str, end: int) -> None:
        """Records from the ordinal `end` on were taken back when the next file began."""
        for record in (records := Records(path, _BOOKKEEPING)):
            kind, payload, ordinal = record.get("type"), record_at(record, "payload"), record.get("ordinal")
            if isinstance(ordinal, int) and ordinal >= end:
                break
            if kind == "event_msg":
                self._event(payload)
                continue
            if kind == "response_item":
                self._item(payload)
            elif kind == "compacted":
                self.recovery.summarised(_BEFORE_SUMMARY.sub("", text_at(payload, "message")))
            elif kind in ("turn_context", "session_meta"):
                self.cwd = text_at(payload, "cwd") or self.cwd
            elif kind not in ("world_state", "token_usage_record"):
                self.recovery.unknown_records += 1
            self.recovery.happened_at(record.get("timestamp"))
        self.damaged += records.damaged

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
        match item.get("type"), item.get("role"):
            case "message", "user":
                if typed := [text for text in texts_at(item, "content") if not _NOT_TYPED.match(text)]:
                    self._prompt("\n".join(typed).rpartition(_TYPED_IN_EDITOR)[2])
            case "message", "assistant":
                self._reply("\n".join(texts_at(item, "content")))
            case "function_call" | "custom_tool_call" | "local_shell_call", _:
                self.recovery.acted()
                self.recovery.called(text_at(item, "call_id"), self._call(text_at(item, "name") or "shell", item))
            case "function_call_output" | "custom_tool_call_output", _:
                if call := self.recovery.calls.pop(text_at(item, "call_id"), None):
                    self._result(call, "\n".join(texts_at(item, "output")))
            case kind, _ if kind not in ("message", "reasoning", "additional_tools"):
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
            return Call(tool, scripts.command_in(script), partial(self._script_ended, script))
        given = parse_record(text_at(item, "arguments")) or record_at(item, "action")
        if tool == "update_plan":
            return Call(tool, on_success=partial(self._plan_answered, given))
        if tool == "write_stdin" and str(given.get("session_id")) == self._running[0]:
            return Call(tool, self._running[1])
        return Call(tool, _command(given.get("cmd") or given.get("command")))

    def _result(self, call: Call, output: str) -> None:
        if call.on_success:
            call.on_success(output)
            if scripts.left_running(output):
                self.recovery.ran(call.subject, None, "")
            return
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

    def _plan_answered(self, given: Record, output: str) -> None:
        if output.startswith("Plan updated"):
            self._update_plan(given)

    def _update_plan(self, given: Record) -> None:
        self.recovery.listed_tasks(
            (text_at(step, "step"), text_at(step, "status")) for step in records_at(given, "plan")
        )
        if explanation := clip(text_at(given, "explanation"), PARAGRAPH):
            self.recovery.turn.latest["explanation"] = explanation


def _command(given: object) -> str:
    if not isinstance(given, list):
        return given if isinstance(given, str) else ""
    words = list(map(str, given))
    return words[-1] if len(words) > 2 and words[-2] in ("-c", "-lc", "-Command") else shlex.join(words)


CLIENT = Codex
