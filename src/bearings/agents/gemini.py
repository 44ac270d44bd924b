"""Gemini CLI."""

from bearings.agents.agent import PROMPT, Agent

AGENT = Agent("gemini", "Gemini CLI", ("gemini", "-i", PROMPT), spelling="/{tool}:{rest}")
