"""The agents that can be launched: those installed, the person's own command, and which was used last."""

import shutil
from pathlib import Path
from typing import NamedTuple

from bearings.agents.agent import PROMPT, Agent
from bearings.agents.known import KNOWN
from bearings.state import settings
from bearings.state.folders import state_home
from bearings.state.records import fetch, store

SETTING = "agent"

_LAST_USED = "last-agent.json"


class _LastUsed(NamedTuple):
    name: str


class Configured(Agent):
    """The command in the person's settings."""

    name = "configured"

    def __init__(self, words: list[str]) -> None:
        self.label = f"{words[0]} (configured)"
        self.command = tuple(words if any(PROMPT in word for word in words[1:]) else [*words, PROMPT])
        # A wrapper of the person's own may start any of them.
        self._may_be = [agent for agent in KNOWN if agent.name == Path(words[0]).stem] or KNOWN
        self.shares_a_server = any(agent.shares_a_server for agent in self._may_be)

    def inert(self, text: str) -> str:
        for agent in self._may_be:
            text = agent.inert(text)
        return text


def is_installed(agent: Agent) -> bool:
    return shutil.which(agent.command[0]) is not None


def installed_agents() -> list[Agent]:
    """The last one used comes first. A configured command is listed even if missing, so that launch can say so."""
    words = settings.strings(settings.user_file(), SETTING)
    agents = [*([Configured(words)] if words else []), *filter(is_installed, KNOWN)]
    last = last_used()
    return sorted(agents, key=lambda agent: agent.name != last)


def last_used() -> str | None:
    """The name of the agent that was launched last, if one ever was."""
    last = fetch(state_home() / _LAST_USED, _LastUsed)
    return last.name if last else None


def remember_use(agent: Agent) -> None:
    store(state_home() / _LAST_USED, _LastUsed(agent.name))
