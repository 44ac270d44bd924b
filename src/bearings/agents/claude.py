"""Claude Code."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bearings.agents.agent import PROMPT, SESSION, Agent
from bearings.agents.registration import Settings
from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir

# It takes `@path` for a file after a space or CJK punctuation. An address such as `dev@example.com` is safe.
_MENTION = re.compile(r"(?<![A-Za-z0-9\\`])@(?=\S)")
# It compacts some 33,000 tokens short of its model's window. The hook is not told which window that is.
_NEARLY_FULL = (range(165_000, 200_001), range(965_000, 1_000_001))


class Claude(Agent):
    name = "claude"
    label = "Claude Code"
    command = ("claude", PROMPT)
    resume = ("claude", "--resume", SESSION, PROMPT)
    # Without a timeout, SessionEnd gets 1.5 seconds.
    events: Mapping[str, int] = {"SessionStart": 30, "PreCompact": 30, "SessionEnd": 30}

    def inert(self, text: str) -> str:
        return _MENTION.sub(r"\\@", text)

    def is_about_to_compact(self, fields: Mapping[str, Any]) -> bool:
        tokens = fields.get("context_tokens")
        return isinstance(tokens, int) and any(tokens in span for span in _NEARLY_FULL)

    def folder(self, project: Project, user: bool) -> Path:
        return config_dir() if user else project.root / ".claude"

    def hook_file(self, project: Project, user: bool) -> Path:
        return self.folder(project, user) / ("settings.json" if user else "settings.local.json")

    def hook_files(self, project: Project) -> list[Path]:
        local, user = super().hook_files(project)
        return [local, local.with_name("settings.json"), user]

    def obstacles(self, project: Project, files: list[Settings]) -> Iterator[str]:
        nearest = next((file for file in files if "disableAllHooks" in file.data), None)
        if nearest and nearest.data["disableAllHooks"]:
            yield f"{nearest.path}: `disableAllHooks` is on, so no hook runs."


AGENT = Claude()
