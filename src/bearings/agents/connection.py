"""Whether an agent is installed, connected to the hook, and trusted to run it. Only files are read."""

import json
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bearings.agents.agent import Agent
from bearings.agents.clients import is_installed
from bearings.agents.known import KNOWN
from bearings.agents.registration import Settings
from bearings.model.errors import BearingsError
from bearings.repo.gitdir import small_file
from bearings.repo.project import Project

_PLUGIN_PROGRAM = re.compile(r'= \[("(?:[^"\\]|\\.)*"), "-P", "-m", "bearings"\]')


@dataclass(frozen=True)
class Connection:
    agent: Agent
    is_installed: bool
    places: tuple[str, ...]
    """A sentence for each file that connects it."""
    obstacles: tuple[str, ...]
    """What keeps the hook from doing all of its work, with the way out."""
    to_confirm: tuple[str, ...]
    """The trust that only the person can give."""

    @property
    def is_connected(self) -> bool:
        return bool(self.places)

    @property
    def is_ready(self) -> bool:
        return self.is_connected and not self.obstacles and not self.to_confirm

    @property
    def summary(self) -> str:
        words = ["installed" if self.is_installed else "not installed"]
        words.append("connected" if self.is_connected else "not connected")
        if self.is_connected and self.agent.asks_for_trust:
            words.append("not trusted" if self.to_confirm else "trusted")
        elif self.is_connected:
            words.append("needs no trust")
        return ", ".join(words)


def connections(project: Project) -> list[Connection]:
    return [connection(project, agent) for agent in KNOWN]


def missing_hooks(project: Project) -> list[Agent]:
    """The agents to offer `setup` for: those installed, unless one of them would be given a waiting choice."""
    installed = [found for found in connections(project) if found.is_installed]
    return [] if any(found.is_connected for found in installed) else [found.agent for found in installed]


def connection(project: Project, agent: Agent) -> Connection:
    paths = list(dict.fromkeys(agent.hook_files(project)))
    return _by_plugin(agent, paths) if agent.plugin else _by_settings(project, agent, paths)


def setup_command(agent: Agent) -> str:
    return "bearings setup" if agent is KNOWN[0] else f"bearings setup --agent {agent.name}"


def _by_plugin(agent: Agent, paths: list[Path]) -> Connection:
    places = []
    obstacles: list[str] = []
    for path in paths:
        if program := _PLUGIN_PROGRAM.search(small_file(path)):
            places.append(f"{path}: the plugin is there.")
            with suppress(ValueError):
                obstacles += _lost_program(agent, path, json.loads(program[1]))
    return Connection(agent, is_installed(agent), tuple(places), tuple(obstacles), ())


def _by_settings(project: Project, agent: Agent, paths: list[Path]) -> Connection:
    files, obstacles = [], []
    to_confirm: list[str] = []
    for path in paths:
        try:
            files.append(Settings.read(path, agent.events, skip_comments=agent.allows_comments))
        except BearingsError as error:
            obstacles.append(str(error))
    registered = {file.path: events for file in files if (events := file.registered())}
    obstacles += _out_of_date(agent, registered)
    try:
        obstacles += agent.obstacles(project, files)
        to_confirm += agent.to_confirm(project, files) if registered else ()
    except BearingsError as error:
        (to_confirm if registered else obstacles).append(str(error))
    places = [f"{path}: registered for {', '.join(events)}." for path, events in registered.items()]
    return Connection(agent, is_installed(agent), tuple(places), tuple(obstacles), tuple(to_confirm))


def _out_of_date(agent: Agent, registered: dict[Path, dict[str, str]]) -> Iterator[str]:
    for path, commands in registered.items():
        if missing := [event for event in agent.events if not any(event in other for other in registered.values())]:
            yield f"{path}: not registered for {', '.join(missing)}. Run `{setup_command(agent)}` again."
        for command in dict.fromkeys(commands.values()):
            with suppress(ValueError):  # Shell syntax of the person's own: no telling what it starts.
                yield from _lost_program(agent, path, shlex.split(command)[0])


def _lost_program(agent: Agent, path: Path, program: str) -> Iterator[str]:
    if Path(program).is_absolute() and not shutil.which(program):
        yield f"{path}: its program, {program}, is gone. Run `{setup_command(agent)}` again."
