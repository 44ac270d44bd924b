"""The agents that Bearings knows."""

from collections.abc import Mapping

from bearings.agents import claude, codex, gemini, opencode
from bearings.agents.agent import Agent

KNOWN: tuple[Agent, ...] = (claude.AGENT, codex.AGENT, gemini.AGENT, opencode.AGENT)


def sender_of(fields: Mapping[str, object]) -> Agent:
    """The agent that a hook's input comes from. The protocol is Claude Code's, so that is the default."""
    return next((agent for agent in reversed(KNOWN) if agent.sent(fields)), claude.AGENT)
