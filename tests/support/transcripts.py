"""Builders of agents' transcripts, in the shapes and the key order that the real clients write."""

import json
import os
import uuid
from datetime import timedelta
from pathlib import Path

from bearings.sources.claude_home import config_dir, folder_name
from tests.support.clock import NOW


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
    def default_path(self, config=None):
        return (config or config_dir()) / "projects" / folder_name(self.cwd) / f"{self.session_id}.jsonl"

    def record(self, **fields):
        place = {"cwd": self.cwd, "sessionId": self.session_id, "version": "2.1.358", "gitBranch": self.branch}
        identity = {"uuid": f"u{len(self.lines)}", "timestamp": self._tick()}
        return self.add({"parentUuid": None, "isSidechain": False, **fields, **identity, **place})

    def prompt(self, content, **fields):
        return self.record(type="user", message={"role": "user", "content": content}, **fields)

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
        self.record(type="system", subtype="compact_boundary", compactMetadata={"trigger": "manual"})
        after = "If you need specific details from before compaction, see the transcript."
        return self.prompt(f"An earlier part was summarised.\n\nSummary:\n{summary}\n\n{after}", isCompactSummary=True)

    def _assistant(self, block):
        return self.record(message={"role": "assistant", "content": [block]}, type="assistant")


class Codex(Transcript):
    def __init__(self, cwd, session_id=None, **options):
        super().__init__(cwd, session_id, **options)
        self._started = self.at
        self.record("session_meta", id=self.session_id, cwd=self.cwd, git={"branch": self.branch})
        self.message("developer", "Follow the sandbox's rules.")
        self.message("user", f"<environment_context><cwd>{self.cwd}</cwd></environment_context>")

    def default_path(self):
        name = f"{self._started:%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S}-{self.session_id}.jsonl"
        return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "sessions", name)

    def record(self, kind, **payload):
        return self.add({"timestamp": self._tick(), "type": kind, "payload": payload})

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


def ordinary_session(cwd, title, session_id=None, *, rounds=5, **options):
    """A Claude Code session of about 9 KB a round, each with a prompt, a file read, an edit and a test run."""
    session = Claude(cwd, session_id, **options).prompt(title).todos({title: "in_progress", "Add tests": "pending"})
    for number in range(rounds):
        source = f"def step_{number}(order):\n    return order.total\n" * 40
        session.call("Read", file_path=f"{cwd}/src/step_{number}.py").result(source)
        session.edit(f"src/step_{number}.py", source[:800]).bash("pytest -q", f"{number + 3} passed in 0.2s")
        session.reply(f"Step {number} works.").prompt(f"Now do step {number + 1}")
    return session.reply("That is all for now.").title(title)
