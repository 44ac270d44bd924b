"""What the app leaves for the command line to do once the terminal is its own again."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bearings.agents.launch import Launch


class Outcome(NamedTuple):
    brief: str
    launch: Launch | None = None
    """The agent to start with the brief. Without one, the brief is printed."""
