"""Connecting an agent from the app, as `bearings setup` does. It names the file first, and grants no trust."""

import os
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.agents.agent import Agent
from bearings.agents.connection import Connection, connection, missing_hooks, setup_command
from bearings.agents.setup import install
from bearings.repo.project import Project
from bearings.tui.screens.frame import Dialog
from bearings.tui.signs import CODE, muted
from bearings.tui.text import plain, shorten
from bearings.tui.widgets.alternatives import Alternatives

_WHY = "With its hook, the agent's next session starts with your brief. Without, you paste the brief yourself."


class Offer(NamedTuple):
    """An agent that could be connected, and the file that would be changed for it."""

    agent: Agent
    in_project: str
    in_home: str


def offers(project: Project) -> list[Offer]:
    """Empty if an agent is connected there already, or none is installed."""
    agents = missing_hooks(project)
    return [Offer(agent, *(str(agent.hook_file(project, user)) for user in (False, True))) for agent in agents]


class SetupDialog(Dialog[Connection]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, project: Project, offered: Sequence[Offer]) -> None:
        super().__init__(f"Connect {offered[0].agent.label if len(offered) == 1 else 'an agent'}", "Connect")
        self._project = project
        self._agent = Alternatives("Agent", {each.agent.label: each for each in offered}, width=7)
        self._is_for_user = Alternatives("For", {"this project": False, "all your projects": True}, width=7)
        self._changes = Static(id="changes", classes="note")

    def body(self) -> ComposeResult:
        yield Static(_WHY, id="why", classes="note")
        yield self._agent
        yield self._is_for_user
        yield self._changes

    @on(events.Mount)
    @on(Alternatives.Changed)
    def _describe(self) -> None:
        offer, user = self._agent.value, self._is_for_user.value
        path = offer.in_home if user else offer.in_project
        said = [
            muted("It adds a skill that saves checkpoints, and the hook to"),
            plain(shorten(path.removeprefix(f"{self._project.root}{os.sep}")), CODE),
            muted("Your other settings are kept. To undo it:"),
            plain(f"{setup_command(offer.agent)}{' --user' * user} --remove", CODE),
        ]
        self._changes.update(Content("\n").join(said))

    def action_accept(self) -> None:
        project, agent, user = self._project, self._agent.value.agent, self._is_for_user.value

        def connect() -> Connection:
            install(project, agent, user=user)
            return connection(project, agent)

        self.write(connect, self.leave)
