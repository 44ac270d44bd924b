"""What Bearings must know of a coding agent. Each agent's own module fills it in."""

import re
from dataclasses import dataclass

PROMPT = "{brief}"
SESSION = "{session}"

_TOOL_COMMAND = re.compile(r"[/$](?P<tool>[a-z]+)(?:-core)?[:-](?P<rest>.+)", re.DOTALL)


@dataclass(frozen=True)
class Agent:
    name: str
    label: str
    command: tuple[str, ...]
    """Starts a new session, with `PROMPT` where the first prompt goes."""
    resume: tuple[str, ...] = ()
    """Reopens one of its own sessions, with `SESSION` where the id goes."""
    spelling: str | None = None
    """How it spells another tool's command. None takes the checkpoint's word, which goes by what is installed."""

    def spell(self, command: str) -> str:
        """`/gsd:resume-work` is `$gsd-resume-work` to Codex."""
        match = _TOOL_COMMAND.fullmatch(command)
        if match and self.spelling:
            return self.spelling.format_map(match.groupdict())
        return f"/{command[1:]}" if match else command
