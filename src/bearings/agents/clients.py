"""The agents that Bearings can start: which are installed, and how each takes a prompt."""

import re
import shutil
from typing import NamedTuple

from bearings.state import settings
from bearings.state.folders import state_home
from bearings.state.records import fetch, store

PROMPT = "{brief}"
SESSION = "{session}"
SETTING = "agent"

_LAST_USED = "last-agent.json"
_TOOL_COMMAND = re.compile(r"[/$](?P<tool>[a-z]+)(?:-core)?[:-](?P<rest>.+)", re.DOTALL)


class Agent(NamedTuple):
    name: str
    label: str
    command: tuple[str, ...]
    resume: tuple[str, ...] = ()
    """Reopens one of its own sessions."""
    spelling: str | None = None
    """How it spells another tool's command. None takes the checkpoint's word, which goes by what is installed."""

    def spell(self, command: str) -> str:
        """`/gsd:resume-work` is `$gsd-resume-work` to Codex."""
        match = _TOOL_COMMAND.fullmatch(command)
        if match and self.spelling:
            return self.spelling.format_map(match.groupdict())
        return f"/{command[1:]}" if match else command


class _LastUsed(NamedTuple):
    name: str


KNOWN = (
    Agent("claude", "Claude Code", ("claude", PROMPT), ("claude", "--resume", SESSION, PROMPT)),
    Agent("codex", "Codex", ("codex", PROMPT), ("codex", "resume", SESSION, PROMPT), "${tool}-{rest}"),
    Agent("gemini", "Gemini CLI", ("gemini", "-i", PROMPT), spelling="/{tool}:{rest}"),
    Agent("opencode", "OpenCode", ("opencode", "--prompt", PROMPT), spelling="/{tool}-{rest}"),
)


def installed_agents() -> list[Agent]:
    """The last one used comes first. A configured command is listed even if missing, so that launch can say so."""
    agents = [*_configured(), *(agent for agent in KNOWN if shutil.which(agent.command[0]))]
    last = last_used()
    return sorted(agents, key=lambda agent: agent.name != last)


def last_used() -> str | None:
    """The name of the agent that was launched last, if one ever was."""
    last = fetch(state_home() / _LAST_USED, _LastUsed)
    return last.name if last else None


def remember_use(agent: Agent) -> None:
    store(state_home() / _LAST_USED, _LastUsed(agent.name))


def _configured() -> list[Agent]:
    words = settings.strings(settings.user_file(), SETTING)
    if not words:
        return []
    command = words if any(PROMPT in word for word in words[1:]) else [*words, PROMPT]
    return [Agent("configured", f"{words[0]} (configured)", tuple(command))]
