"""OpenCode. It has no command hooks, so a plugin turns its events into theirs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bearings.agents.agent import COMMAND_LINE, PROMPT, Agent
from bearings.repo.project import Project
from bearings.state.folders import config_home


class OpenCode(Agent):
    """It acts on mentions only in a command's arguments, and ignores a prompt when it reopens a session."""

    name = "opencode"
    label = "OpenCode"
    command = ("opencode", "--prompt", PROMPT)
    spelling = "/{tool}-{rest}"
    cap = COMMAND_LINE
    plugin = "opencode.js"

    def sent(self, fields: Mapping[str, Any]) -> bool:
        return fields.get("client") == self.name

    def folder(self, project: Project, user: bool) -> Path:
        return config_home().with_name("opencode") if user else project.root / ".opencode"

    def hook_file(self, project: Project, user: bool) -> Path:
        return self.folder(project, user) / "plugins" / "bearings.js"


AGENT = OpenCode()
