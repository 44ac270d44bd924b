"""Claude Code."""

from bearings.agents.agent import PROMPT, SESSION, Agent

AGENT = Agent("claude", "Claude Code", ("claude", PROMPT), ("claude", "--resume", SESSION, PROMPT))
