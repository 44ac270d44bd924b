"""Gemini CLI."""

import mmap
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from bearings.agents.agent import COMMAND_LINE, PROMPT, Agent, Event
from bearings.agents.registration import Settings
from bearings.formats.records import lookup
from bearings.repo.project import Project

# It takes any `@` for a file, even inside a word, unless a backslash comes first.
_MENTION = re.compile(r"(?<!\\)@")
# In a transcript: the reply that the client itself gives to a summary, and the start of what the hook said.
_COMPRESSED = b'"Got it. Thanks for the additional context!"'
_BRIEFED = b'"<hook_context>## Session Continuity Context'


class Gemini(Agent):
    """It is never reopened with a prompt, which it may send before it has loaded the session."""

    name = "gemini"
    label = "Gemini CLI"
    command = ("gemini", "-i", PROMPT)
    spelling = "/{tool}:{rest}"
    cap = COMMAND_LINE
    # BeforeAgent, which comes with each prompt, is the only way to reach the model after a `/clear` or a compression.
    # PreCompress is no use: it fires before every request, whether or not anything is compressed.
    events: Mapping[str, int] = {"SessionStart": 30_000, "BeforeAgent": 30_000, "SessionEnd": 30_000}
    timeout_unit = "ms"
    allows_comments = True
    asks_for_trust = True
    hears_after_clear = False
    starts_twice = True

    def inert(self, text: str) -> str:
        return _MENTION.sub(r"\\@", text)

    def fit(self, write: Callable[[int], str]) -> str:
        """Run headless, it puts the hook's text in front of the prompt, and looks for mentions in both."""
        return self.cap.fit(lambda limit: self.inert(write(limit)))

    def sent(self, fields: Mapping[str, Any]) -> bool:
        # The variable alone may be inherited, by another agent that Gemini CLI started.
        is_its_session = os.environ.get("GEMINI_SESSION_ID") == fields.get("session_id", "")
        return is_its_session or ".gemini" in Path(str(fields.get("transcript_path"))).parts

    def was_compacted(self, event: Event) -> bool:
        if not os.path.isfile(event.transcript_path) or not os.path.getsize(event.transcript_path):
            return False
        with open(event.transcript_path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
            return (at := text.rfind(_COMPRESSED)) >= 0 and text.find(_BRIEFED, at) < 0

    def folder(self, project: Project, user: bool) -> Path:
        return (Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()) if user else project.root) / ".gemini"

    def hook_file(self, project: Project, user: bool) -> Path:
        return self.folder(project, user) / "settings.json"

    def obstacles(self, project: Project, files: list[Settings]) -> Iterator[str]:
        nearest = next((file for file in files if lookup(file.data, "hooksConfig", "enabled") is not None), None)
        if nearest and not lookup(nearest.data, "hooksConfig", "enabled"):
            yield f"{nearest.path}: `hooksConfig.enabled` is off, so no hook runs."
        names = [hook.fields.get("name", hook.command) for file in files for hook in file.ours()]
        for file in files:
            disabled = lookup(file.data, "hooksConfig", "disabled")
            if isinstance(disabled, list) and any(name in disabled for name in names):
                yield f"{file.path}: `hooksConfig.disabled` lists Bearings' hook, so it does not run."

    def to_confirm(self, project: Project, files: list[Settings]) -> Iterator[str]:
        user = [file for file in files if file.path == self.hook_file(project, True)]
        if any(lookup(file.data, "security", "folderTrust", "enabled") is False for file in user):
            return
        if os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") != "true" and not self._trusts(project):
            yield "Start Gemini CLI here, and trust this folder when it asks. Until then it runs no hook in it."

    def _trusts(self, project: Project) -> bool:
        """The longest rule that covers the folder decides."""
        path = os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or self.folder(project, True) / "trustedFolders.json"
        rules = Settings.read(Path(path), (), skip_comments=True).data
        covering = [
            rule
            for rule, level in rules.items()
            if project.root.is_relative_to(os.path.realpath(Path(rule).parent if level == "TRUST_PARENT" else rule))
        ]
        return bool(covering) and rules[max(covering, key=len)] in ("TRUST_FOLDER", "TRUST_PARENT")


AGENT = Gemini()
