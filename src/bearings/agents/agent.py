"""What Bearings must know of a coding agent. Each agent's own module fills it in."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from bearings.agents.registration import Settings
from bearings.repo.project import Project
from bearings.resume.quoting import HOOK_LIMIT, units

PROMPT = "{brief}"
SESSION = "{session}"

_TOOL_COMMAND = re.compile(r"[/$](?P<tool>[a-z]+)(?:-core)?[:-](?P<rest>.+)", re.DOTALL)


class Cap(NamedTuple):
    """How much text reaches the model whole."""

    size: int
    unit: str = "characters"
    measure: Callable[[str], int] = units

    def __str__(self) -> str:
        return f"{self.size:,} {self.unit}"

    def fit(self, write: Callable[[int], str]) -> str:
        """`write` makes the text within a limit in UTF-16 units. The limit is lowered until the text fits."""
        limit = self.size
        while (size := self.measure(text := write(limit))) > self.size and limit > 0:
            limit = min(limit, units(text)) * self.size // size
        return text


COMMAND_LINE = Cap(24_000)
"""Windows allows 32,767 UTF-16 units for a command line, and Linux 128 KiB for one argument."""


class Event(NamedTuple):
    """A hook's input, named as in the agent's JSON. A field that is absent or is no string is empty."""

    hook_event_name: str
    session_id: str
    transcript_path: str
    cwd: str
    source: str


class Agent:
    """The defaults describe an agent that Bearings knows nothing about."""

    name: str
    label: str
    command: tuple[str, ...]
    """Starts a new session, with `PROMPT` where the first prompt goes."""
    resume: tuple[str, ...] = ()
    """Reopens one of its own sessions, with `SESSION` where the id goes."""
    spelling: str | None = None
    """How it spells another tool's command. None takes the checkpoint's word, which goes by what is installed."""

    cap = Cap(HOOK_LIMIT)
    events: Mapping[str, int] = {}
    """The events to register the hook for, each with its `timeout` as the agent counts it."""
    timeout_unit = "s"
    allows_comments = False
    """In its JSON settings."""
    plugin: str | None = None
    """For an agent without command hooks: the file in this package that calls the hook instead."""
    asks_for_trust = False
    hears_after_clear = True
    """Whether the model gets what the hook says at a `/clear`."""
    shares_a_server = False
    """Its hooks run in a background process, with the environment of whichever run started that."""
    starts_twice = False
    """News of a compaction can come just after a resume, and the model would get the answers to both."""

    def spell(self, command: str) -> str:
        """`/gsd:resume-work` is `$gsd-resume-work` to Codex."""
        match = _TOOL_COMMAND.fullmatch(command)
        if match and self.spelling:
            return self.spelling.format_map(match.groupdict())
        return f"/{command[1:]}" if match else command

    def inert(self, text: str) -> str:
        """`text` for a prompt, with whatever would include a file or call a skill escaped."""
        return text

    def fit(self, write: Callable[[int], str]) -> str:
        """What its hook carries of a text that `write` makes within a limit."""
        return self.cap.fit(write)

    def sent(self, fields: Mapping[str, Any]) -> bool:
        """Whether a hook's input is this agent's."""
        return False

    def is_about_to_compact(self, fields: Mapping[str, Any]) -> bool:
        """Whether, by a resume's input, the session's first turn will begin with a compaction."""
        return False

    def was_compacted(self, event: Event) -> bool:
        """For an agent with no event for that: whether it has happened since the hook last spoke."""
        return False

    def folder(self, project: Project, user: bool) -> Path:
        """Its own folder in the person's home, or in the project."""
        raise NotImplementedError

    def hook_file(self, project: Project, user: bool) -> Path:
        """Where `setup` connects it."""
        raise NotImplementedError

    def hook_files(self, project: Project) -> list[Path]:
        """Every file in which it may be connected."""
        return [self.hook_file(project, False), self.hook_file(project, True)]

    def obstacles(self, project: Project, files: list[Settings]) -> Iterator[str]:
        """The settings that keep a registered hook from running."""
        return iter(())

    def to_confirm(self, project: Project, files: list[Settings]) -> Iterator[str]:
        """The trust that the person has yet to give, in the agent itself."""
        return iter(())
