"""Builders of agents' transcripts, in the shapes and the key order that the real clients write."""

import json
import os
import sqlite3
import uuid
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from bearings.sources.claude_home import config_dir, folder_name
from tests.support.clock import NOW
from tests.support.repo import write


class Transcript:
    """Records gather in `lines`, a second apart from `start` on. Each method returns the builder."""

    def __init__(self, cwd, session_id=None, *, branch="main", start=NOW - timedelta(hours=1)):
        self.cwd, self.branch, self.at = str(cwd), branch, start
        self.session_id = session_id or str(uuid.uuid4())
        self.lines = []
        self._calls = 0

    def add(self, record):
        self.lines.append(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")
        return self

    def write(self, path=None, *, repeat_to=0):
        """Write it where its agent would. With `repeat_to`, the records are repeated up to that many bytes."""
        path = path or self.default_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        data = "".join(self.lines).encode()
        with path.open("wb") as file:
            for _ in range(-(-repeat_to // len(data)) if repeat_to else 1):
                file.write(data)
        os.utime(path, (self.at.timestamp(), self.at.timestamp()))
        return path

    def _tick(self):
        self.at += timedelta(seconds=1)
        return self.at.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def _call_id(self):
        self._calls += 1
        return f"call_{self._calls}"


class Claude(Transcript):
    def __init__(self, cwd, session_id=None, *, scripted=False, **options):
        super().__init__(cwd, session_id, **options)
        self.launched_in, self._entrypoint = self.cwd, "sdk-cli" if scripted else "cli"
        self._leaf, self._before_prompts = None, []

    def default_path(self, config=None):
        return (config or config_dir()) / "projects" / folder_name(self.launched_in) / f"{self.session_id}.jsonl"

    def record(self, **fields):
        place = {"cwd": self.cwd, "sessionId": self.session_id, "version": "2.1.358", "gitBranch": self.branch}
        parent, self._leaf = self._leaf, f"{self.session_id[:8]}-{len(self.lines)}"
        identity = {"uuid": self._leaf, "timestamp": self._tick(), "entrypoint": self._entrypoint}
        return self.add({"parentUuid": parent, "isSidechain": False, **fields, **identity, **place})

    def prompt(self, content, **fields):
        if not fields:
            self._before_prompts.append(self._leaf)
        return self.record(type="user", message={"role": "user", "content": content}, **fields)

    def rewind(self):
        self._leaf = self._before_prompts.pop()
        return self

    def fail(self, error):
        message = {"role": "assistant", "model": "<synthetic>", "content": [{"type": "text", "text": error}]}
        return self.record(message=message, type="assistant", isApiErrorMessage=True)

    def propose(self, plan, objection=None):
        self.call("ExitPlanMode", plan=plan)
        if objection is None:
            return self.result("Approved")
        return self.result(f"The tool use was rejected. To go on, the user said:\n{objection}", error=True)

    def reply(self, text):
        return self._assistant({"type": "text", "text": text})

    def title(self, title):
        return self.add({"type": "custom-title", "customTitle": title, "sessionId": self.session_id})

    def attachment(self, kind, **fields):
        return self.record(attachment={"type": kind, **fields}, type="attachment")

    def call(self, tool, **given):
        """A tool call with no result yet."""
        call_id = self._call_id()
        self.add({"type": "call-started", "toolUseId": call_id, "name": tool, "input": given})
        return self._assistant({"type": "tool_use", "id": call_id, "name": tool, "input": given})

    def result(self, content="", details=None, *, error=False):
        """The result of the last call."""
        block = {"tool_use_id": f"call_{self._calls}", "type": "tool_result", "content": content, "is_error": error}
        return self.prompt([block], toolUseResult=f"Error: {content}" if error else details or {})

    def bash(self, command, output="", status=0):
        self.call("Bash", command=command)
        if status:
            return self.result(f"Exit code {status}\n{output}", error=True)
        return self.result(output, {"stdout": output, "stderr": "", "interrupted": False})

    def edit(self, path, content="new"):
        path = str(Path(self.cwd, path))
        return self.call("Write", file_path=path, content=content).result("Done", {"filePath": path})

    def task(self, task_id, subject, description=""):
        self.call("TaskCreate", subject=subject, description=description)
        return self.result("Created", {"task": {"id": task_id, "subject": subject}})

    def update(self, task_id, **changes):
        return self.call("TaskUpdate", taskId=task_id, **changes).result("Updated", {"success": True})

    def todos(self, statuses):
        todos = [{"content": text, "status": status} for text, status in statuses.items()]
        return self.call("TodoWrite", todos=todos).result("Updated")

    def compact(self, summary):
        parent, self._leaf = self._leaf, None
        self.record(
            type="system", subtype="compact_boundary", logicalParentUuid=parent, compactMetadata={"trigger": "manual"}
        )
        after = "If you need specific details from before compaction, see the transcript."
        return self.prompt(f"An earlier part was summarised.\n\nSummary:\n{summary}\n\n{after}", isCompactSummary=True)

    def _assistant(self, block):
        return self.record(message={"role": "assistant", "content": [block]}, type="assistant")


class Codex(Transcript):
    def __init__(self, cwd, session_id=None, *, scripted=False, commit=None, base=None, **options):
        """`base` is the ordinal at which this file goes on from an earlier one."""
        super().__init__(cwd, session_id, **options)
        self._started, self._first_ordinal = self.at, base or 0
        self._segment = f"_{uuid.uuid4()}" if base else ""
        start = {"source": "exec" if scripted else "cli", "history_base": base and {"end_ordinal_exclusive": base}}
        self.record(
            "session_meta",
            id=self.session_id,
            cwd=self.cwd,
            git={"branch": self.branch, "commit_hash": commit},
            **start,
        )
        self.message("developer", "Follow the sandbox's rules.")
        self.message("user", f"<environment_context><cwd>{self.cwd}</cwd></environment_context>")

    def default_path(self):
        name = f"{self._started:%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S}-{self.session_id}{self._segment}.jsonl"
        return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "sessions", name)

    def record(self, kind, **payload):
        return self.add({"timestamp": self._tick(), "ordinal": self.next_ordinal, "type": kind, "payload": payload})

    @property
    def next_ordinal(self):
        return self._first_ordinal + len(self.lines)

    def rewind(self):
        return self.record("event_msg", type="thread_rolled_back", num_turns=1)

    def fail(self, error):
        return self.record("event_msg", type="task_complete", error={"message": error})

    def compact(self, summary):
        return self.record("compacted", message=f"Another language model started on this.\n{summary}")

    def propose(self, plan, objection=None):
        self.reply(f"<proposed_plan>\n{plan}\n</proposed_plan>")
        self.record("event_msg", type="task_started", collaboration_mode_kind="plan" if objection else "default")
        return self.prompt(objection or "Go ahead.")

    def message(self, role, text):
        return self.record("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])

    def prompt(self, text):
        return self.message("user", text).record("event_msg", type="user_message", message=text)

    def reply(self, text):
        return self.message("assistant", text)

    def call(self, tool, **given):
        call = {"name": tool, "arguments": json.dumps(given), "call_id": self._call_id()}
        return self.record("response_item", type="function_call", **call)

    def result(self, output):
        return self.record("response_item", type="function_call_output", call_id=f"call_{self._calls}", output=output)

    def bash(self, command, output="", status=0):
        return self.call("exec_command", cmd=command).result(f"Process exited with code {status}\nOutput:\n{output}")

    def edit(self, path):
        patch = f"*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch"
        self.record("response_item", type="custom_tool_call", name="apply_patch", input=patch, call_id=self._call_id())
        return self.result(f"Exit code: 0\nOutput:\nSuccess. Updated the following files:\nA {path}\n")

    def todos(self, statuses, explanation="", answer="Plan updated"):
        plan = [{"step": text, "status": status} for text, status in statuses.items()]
        return self.call("update_plan", explanation=explanation, plan=plan).result(answer)


class CodexWithScripts(Codex):
    """Its default model, which calls every tool from JavaScript."""

    def script(self, source, event=None, printed="{}", ending="completed"):
        self.record("response_item", type="custom_tool_call", call_id=self._call_id(), name="exec", input=source)
        if event:
            self.record("event_msg", type="item_completed", thread_id=self.session_id, item=event)
        output = [{"type": "input_text", "text": text} for text in (f"Script {ending}\nOutput:\n", printed)]
        return self.record(
            "response_item", type="custom_tool_call_output", call_id=f"call_{self._calls}", output=output
        )

    def bash(self, command, output="", status=0):
        event = {"type": "CommandExecution", "command": ["/bin/sh", "-lc", command], "aggregated_output": output}
        return self.script(f"await tools.exec_command({{cmd: {json.dumps(command)}}})", event | {"exit_code": status})

    def edit(self, path):
        changes = {str(Path(self.cwd, path)): {"type": "update", "move_path": None}}
        return self.script(
            "await tools.apply_patch(patch)", {"type": "FileChange", "changes": changes, "status": "completed"}
        )

    def todos(self, statuses):
        steps = ", ".join(f"{{step: {text!r}, status: {status!r}}}" for text, status in statuses.items())
        return self.script(f"await tools.update_plan({{plan: [{steps}]}})")


class Gemini(Transcript):
    def __init__(self, cwd, session_id=None, **options):
        super().__init__(cwd, session_id, **options)
        self._started, self._prompts = self.at, []
        home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
        self.store = home / ".gemini/tmp" / uuid.uuid5(uuid.NAMESPACE_URL, self.cwd).hex[:8]
        self.add({"sessionId": self.session_id, "projectHash": "5e1f", "kind": "main"})
        self.message("user", [{"text": "<session_context>Today is Tuesday.</session_context>"}])

    def default_path(self):
        write(self.store / ".project_root", self.cwd)
        return self.store / f"chats/session-{self._started:%Y-%m-%dT%H-%M}-{self.session_id[:8]}.jsonl"

    def message(self, kind, content, **fields):
        self.last = {"id": f"m{len(self.lines)}", "timestamp": self._tick(), "type": kind, "content": content, **fields}
        return self.add(self.last).add({"$set": {"lastUpdated": self.last["timestamp"]}})

    def prompt(self, text):
        self._prompts.append(f"m{len(self.lines)}")
        return self.message("user", [{"text": text}])

    def reply(self, text):
        return self.message("gemini", text, model="scripted")

    def rewind(self):
        return self.add({"$rewindTo": self._prompts.pop()})

    def fail(self, error):
        return self.message("error", f"[API Error: {error}]")

    def compact(self, summary, kept=()):
        self.message("user", [{"text": summary}])
        self.message("gemini", [{"text": "Got it. Thanks for the additional context!"}])
        for text in kept:
            self.prompt(text)
        return self.add({"$patch": {"removeIds": [f"m{number}" for number in range(9)]}})

    def call(self, tool, **given):
        self.reply("").last["toolCalls"] = [{"id": self._call_id(), "name": tool, "args": given, "status": "scheduled"}]
        return self.add(self.last)

    def result(self, output="", status="success"):
        self.last["toolCalls"][0] |= {
            "status": status,
            "result": [{"functionResponse": {"response": {"output": output}}}],
        }
        return self.add(self.last)

    def bash(self, command, output="", status=0):
        footer = f"\nExit Code: {status}" * bool(status) + "\nProcess Group PGID: 7"
        self.call("run_shell_command", command=command)
        return self.result(f"<untrusted_context>\nOutput: {output or '(empty)'}{footer}\n</untrusted_context>")

    def edit(self, path, content="new"):
        return self.call("write_file", file_path=str(path), content=content).result()

    def todos(self, statuses):
        return self.call(
            "write_todos", todos=[{"description": text, "status": it} for text, it in statuses.items()]
        ).result()

    def propose(self, plan, objection=None):
        self.edit(write(self.store / "plans/plan.md", plan), plan).call("exit_plan_mode")
        return self.result(f"Plan rejected. User feedback: {objection}" if objection else "Plan approved.")


class OpenCode(Transcript):
    TABLES = """
        CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, project_id, parent_id, directory, title, permission, revert,
            time_created, time_updated, time_archived);
        CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, data);
        CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, data);
        CREATE INDEX IF NOT EXISTS by_message ON part (message_id);
        CREATE TABLE IF NOT EXISTS todo (session_id, content, status, position, time_updated);
    """

    def __init__(self, cwd, session_id=None, *, scripted=False, **options):
        super().__init__(cwd, session_id or f"ses_{uuid.uuid4().hex}", **options)
        self.row = {"id": self.session_id, "directory": self.cwd, "title": "New session - today"}
        self.row["time_created"] = int(self.at.timestamp() * 1000)
        self.row["permission"] = json.dumps([{"permission": "question", "action": "deny"}]) if scripted else None
        self.messages, self._prompts = [], []

    def default_path(self):
        return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "opencode/opencode.db")

    def connect(self):
        self.default_path().parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.default_path(), isolation_level=None)
        database.executescript(f"PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL; {self.TABLES}")
        return database

    def write(self):
        row, session = {"time_updated": int(self.at.timestamp() * 1000)} | self.row, self.session_id
        with closing(self.connect()) as database:
            database.execute("BEGIN")
            marks = ", ".join("?" * len(row))
            database.execute(f"REPLACE INTO session ({', '.join(row)}) VALUES ({marks})", list(row.values()))
            for number, (at, data, parts) in enumerate(self.messages):
                name = f"{session}-{number}"
                database.execute("REPLACE INTO message VALUES (?, ?, ?, ?)", (name, session, at, json.dumps(data)))
                stored = [(f"{name}-{place}", name, session, json.dumps(part)) for place, part in enumerate(parts)]
                database.executemany("REPLACE INTO part VALUES (?, ?, ?, ?)", stored)
            database.execute("COMMIT")
        return self.default_path()

    def message(self, role, *parts, **fields):
        self._tick()
        self.messages.append((int(self.at.timestamp() * 1000), {"role": role, **fields}, parts))
        return self

    def prompt(self, text):
        if undone := self.row.pop("revert", None):
            del self.messages[int(json.loads(undone)["messageID"].rpartition("-")[2]) :]
        self._prompts.append(f"{self.session_id}-{len(self.messages)}")
        return self.message("user", {"type": "text", "text": text}, {"type": "text", "text": "Hush", "synthetic": True})

    def reply(self, text, **fields):
        return self.message("assistant", {"type": "text", "text": text}, **fields)

    def rewind(self):
        self.row["revert"] = json.dumps({"messageID": self._prompts.pop()})
        return self

    def fail(self, error, name="APIError"):
        return self.message("assistant", error={"name": name, "data": {"message": error}})

    def compact(self, summary):
        return self.message("user", {"type": "compaction"}).reply(summary, summary=True)

    def call(self, tool, *, agent="build", **given):
        self._state = {"status": "running", "input": given}
        part = {"type": "tool", "tool": tool, "callID": self._call_id(), "state": self._state}
        return self.message("assistant", part, agent=agent)

    def result(self, **state):
        self._state |= {"status": "completed", **state}
        return self

    def bash(self, command, output="", status=0):
        return self.call("bash", command=command).result(output=output, metadata={"exit": status})

    def edit(self, path):
        return self.call("edit", filePath=str(Path(self.cwd, path))).result()

    def todos(self, statuses):
        return self.call("todowrite", todos=[{"content": text, "status": it} for text, it in statuses.items()]).result()

    def propose(self, plan, objection=None):
        self.call("write", agent="plan", filePath=f"{self.cwd}/.opencode/plans/plan.md", content=plan).result()
        refusal = {"status": "error", "error": f"Rejected with the following feedback: {objection}"}
        return self.call("plan_exit").result(**refusal if objection else {})


def ordinary_session(cwd, title, session_id=None, *, rounds=5, **options):
    """A Claude Code session of about 9 KB a round, each with a prompt, a file read, an edit and a test run."""
    session = Claude(cwd, session_id, **options).prompt(title).todos({title: "in_progress", "Add tests": "pending"})
    for number in range(rounds):
        source = f"def step_{number}(order):\n    return order.total\n" * 40
        session.call("Read", file_path=f"{cwd}/src/step_{number}.py").result(source)
        session.edit(f"src/step_{number}.py", source[:800]).bash("pytest -q", f"{number + 3} passed in 0.2s")
        session.reply(f"Step {number} works.").prompt(f"Now do step {number + 1}")
    return session.reply("That is all for now.").title(title)
