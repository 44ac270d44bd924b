"""The real clients, each pointed at the scripted model, with telemetry and updates off, in the test's scratch home."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.agent.model import SUMMARY, Full, Use
from tests.support.repo import write

DONE, OPEN = "Switch quoting on", "Cover the credit notes"
FAILING_CHECK = "make lint"


class Client:
    name: str
    headless: tuple[str, ...]

    def __init__(self, model, directory):
        self.model, self.directory, self.home = model, directory, Path.home()
        self.program = str(self.home / "bin" / self.name)
        os.symlink(Path(os.environ["BEARINGS_TEST_CLIENTS"], self.name), self.program)
        self.configure()

    def trust(self):
        """Record what the person's confirmation in the client would."""

    def say(self, prompt, *options, turns=()):
        """Run one prompt to its end. Returns the conversation that the model was sent, for each of its turns."""
        self.model.turns, self.model.conversations = list(turns), []
        command = [self.program, *self.headless, *options, *self.last(prompt)]
        done = subprocess.run(
            command, cwd=self.directory, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=150
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert self.model.turns == []
        return self.model.conversations

    def last(self, prompt):
        return [prompt]


class Claude(Client):
    name = "claude"
    headless = ("--allowedTools", "Bash,Read,Edit,Write,Skill,TaskCreate,TaskUpdate", "--print")

    def configure(self):
        os.environ.update(
            ANTHROPIC_BASE_URL=self.model.url,
            ANTHROPIC_API_KEY="not-a-key",
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
            CLAUDE_CODE_ENABLE_TODO_TOOLS="1",
            DISABLE_AUTOUPDATER="1",
        )
        welcomed = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": ["not-a-key"]},
            "projects": {str(self.directory): {"hasTrustDialogAccepted": True}},
        }
        write(self.home / ".claude/.claude.json", json.dumps(welcomed))

    def run(self, command):
        return Use("Bash", {"command": command})

    def work(self):
        return [
            *(Use("TaskCreate", {"subject": task, "description": task}) for task in (DONE, OPEN)),
            Use("Write", {"file_path": str(self.directory / "quoting.py"), "content": "QUOTE = True\n"}),
            Use("TaskUpdate", {"taskId": "1", "status": "completed"}),
            self.run(FAILING_CHECK),
        ]

    def compact(self, turns):
        """Run `turns` in a new session, compact it, and return the next request."""
        ending = [Full(self.run("true"), 990_000), f"<summary>{SUMMARY}</summary>", "Paused."]
        return self.say("Get going", turns=[*turns, *ending])[-1]


class Codex(Client):
    name = "codex"
    headless = ("exec",)

    def configure(self):
        os.environ["SCRIPTED_KEY"] = "not-a-key"
        online = ("apps", "plugins", "remote_plugin", "api_key_model_discovery", "daemon_updates", "in_app_updates")
        settings = {
            "check_for_update_on_startup": False,
            "analytics.enabled": False,
            "feedback.enabled": False,
            "sandbox_mode": "workspace-write",
            "sandbox_workspace_write.exclude_slash_tmp": True,  # Or it leaves folders such as `.git` in /tmp.
            "tools.update_plan.enabled": True,
            "model_provider": "scripted",
            "model_providers.scripted.name": "scripted",
            "model_providers.scripted.base_url": f"{self.model.url}/v1",
            "model_providers.scripted.env_key": "SCRIPTED_KEY",
            **{f"features.{name}": False for name in (*online, "daemon_auto_start")},
            f"projects.{json.dumps(str(self.directory))}.trust_level": "trusted",
        }
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
        self.config = write(self.home / ".codex/config.toml", "".join(lines))
        write(self.home / ".codex/app-server-daemon/settings.json", '{"updater": {"autoUpdateEnabled": false}}')

    def hooks(self):
        """The hooks that Codex itself sees here."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([self.program, "app-server"], cwd=self.directory, text=True, **pipes) as server:

            def ask(method, **params):
                print(json.dumps({"id": method, "method": method, "params": params}), file=server.stdin, flush=True)
                return next(reply["result"] for reply in map(json.loads, server.stdout) if reply.get("id") == method)

            ask("initialize", clientInfo={"name": "tests", "version": "0"})
            return ask("hooks/list", cwds=[str(self.directory)])["data"][0]["hooks"]

    def trust(self):
        lines = [f'hooks.state."{hook["key"]}".trusted_hash = "{hook["currentHash"]}"\n' for hook in self.hooks()]
        self.config.write_text(self.config.read_text() + "".join(lines))

    @contextmanager
    def background_server(self):
        self.config.write_text(self.config.read_text().replace("features.daemon_auto_start = false\n", ""))
        try:
            yield
        finally:
            subprocess.run([self.program, "app-server", "daemon", "stop"], capture_output=True, timeout=90)

    def run(self, command):
        return self._script("exec_command", {"cmd": command})

    def work(self):
        plan = [{"step": DONE, "status": "completed"}, {"step": OPEN, "status": "pending"}]
        return [
            self._script("apply_patch", "*** Begin Patch\n*** Add File: quoting.py\n+QUOTE = True\n*** End Patch"),
            self._script("update_plan", {"plan": plan}),
            self.run(FAILING_CHECK),
        ]

    def compact(self, turns):
        """It compacts as the session is resumed, so both starts fire."""
        self.say("Get going", turns=[*turns, Full("Paused.", 900_000)])
        return self.say("Where were we?", "resume", "--last", turns=[SUMMARY])[-1]

    def _script(self, tool, argument):
        """The default model reaches its tools only through JavaScript."""
        return Use("exec", f"text(await tools.{tool}({json.dumps(argument)}))")


class Gemini(Client):
    name = "gemini"
    headless = ("--approval-mode", "yolo")

    def configure(self):
        os.environ.update(GEMINI_API_KEY="not-a-key", GOOGLE_GEMINI_BASE_URL=self.model.url)
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-pro"},  # Later models are offered no todo list.
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "tools": {"useRipgrep": False},
        }
        write(self.home / ".gemini/settings.json", json.dumps(settings))

    def trust(self):
        write(self.home / ".gemini/trustedFolders.json", json.dumps({str(self.directory): "TRUST_FOLDER"}))

    def last(self, prompt):
        return ["--prompt", prompt]

    def run(self, command):
        return Use("run_shell_command", {"command": command})

    def work(self):
        todos = [{"description": DONE, "status": "completed"}, {"description": OPEN, "status": "pending"}]
        return [
            Use("write_file", {"file_path": "quoting.py", "content": "QUOTE = True\n"}),
            Use("write_todos", {"todos": todos}),
            self.run(FAILING_CHECK),
        ]


class OpenCode(Client):
    name = "opencode"
    headless = ("run",)

    def configure(self):
        for part in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"):
            os.environ[f"OPENCODE_DISABLE_{part}"] = "1"
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "not-a-key"},
            "models": {"model": {"limit": {"context": 100_000, "output": 4000}}},
        }
        settings = {"model": "scripted/model", "provider": {"scripted": provider}, "enabled_providers": ["scripted"]}
        settings |= {"autoupdate": False, "share": "disabled", "lsp": False, "formatter": False}
        write(self.home / ".config/opencode/opencode.json", json.dumps(settings))
        # It would download its plugin package into each of its folders, unless that seems to be there.
        locked = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
        for folder in (self.home / ".config/opencode", self.directory / ".opencode"):
            write(folder / "package-lock.json", json.dumps(locked))
            (folder / "node_modules").mkdir()

    def run(self, command):
        return Use("bash", {"command": command})

    def work(self):
        states = {DONE: "completed", OPEN: "pending"}
        todos = [{"content": task, "status": state, "priority": "high"} for task, state in states.items()]
        return [
            Use("write", {"filePath": str(self.directory / "quoting.py"), "content": "QUOTE = True\n"}),
            Use("todowrite", {"todos": todos}),
            self.run(FAILING_CHECK),
        ]

    def compact(self, turns):
        """It compacts in mid-turn, and goes on with no new prompt."""
        return self.say("Get going", turns=[*turns, Full(self.run("true"), 99_000), "Paused."])[-1]


CLIENTS = (Claude, Codex, Gemini, OpenCode)
