"""OpenCode."""

from bearings.agents.agent import PROMPT, Agent

AGENT = Agent("opencode", "OpenCode", ("opencode", "--prompt", PROMPT), spelling="/{tool}-{rest}")
