"""The agents that Bearings knows, which of them are installed, and which was used last."""

import shutil
from typing import NamedTuple

from bearings.agents import claude, codex, gemini, opencode
from bearings.agents.agent import PROMPT, Agent
from bearings.state import settings
from bearings.state.folders import state_home
from bearings.state.records import fetch, store

KNOWN = (claude.AGENT, codex.AGENT, gemini.AGENT, opencode.AGENT)
SETTING = "agent"

_LAST_USED = "last-agent.json"


class _LastUsed(NamedTuple):
    name: str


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
