"""Codex."""

from bearings.agents.agent import PROMPT, SESSION, Agent

AGENT = Agent("codex", "Codex", ("codex", PROMPT), ("codex", "resume", SESSION, PROMPT), "${tool}-{rest}")
