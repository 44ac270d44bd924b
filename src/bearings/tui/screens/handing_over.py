"""What the Continue dialog offers and does, apart from how it looks."""

import os
from typing import NamedTuple

from bearings.agents.agent import Agent
from bearings.agents.connection import Connection, connections
from bearings.agents.launch import Launch, plan_launch
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.repo.project import Project, locate
from bearings.resume.handover import Handover
from bearings.tui.screens.setup import Offer, offers


class Outcome(NamedTuple):
    """What the app leaves for the command line to do once the terminal is its own again."""

    brief: str
    launch: Launch | None = None
    """The agent to start with the brief. Without one, the brief is printed."""


class Opening(NamedTuple):
    agent: Agent
    native: bool = False
    """The agent reopens the entry's own session."""


class Setting(NamedTuple):
    """How things stand where the agent would start."""

    handover: Handover
    project: Project
    connected: list[Connection]
    offers: list[Offer]


class Chosen(NamedTuple):
    direction: str
    here: bool
    opening: Opening | None
    force: bool = False
    """Another session is active there, and the person has said to start anyway."""


def hand_over(handover: Handover, choice: Chosen) -> Outcome:
    direction, _, opening, force = choice
    if opening is None:
        return Outcome(handover.proceed(direction))
    # Planned first, so that a launch that is refused leaves no record.
    name, native = opening.agent.name, opening.native
    launch = plan_launch(handover.project, handover.there, name, direction=direction, force=force, native=native)
    return Outcome(handover.proceed(direction, wait=False), launch)


def setting_of(handover: Handover) -> Setting:
    project = locate(handover.there.directory)
    connected = [each for each in connections(project) if each.is_installed and each.is_connected]
    return Setting(handover, project, connected, offers(project))


def folders_for(project: Project, assessment: Assessment) -> dict[str, bool]:
    """For each, whether it is where the person is."""
    if assessment.directory in ("", str(project.cwd)):
        return {"here": True}
    root, own_name = project.root_of(assessment.directory), os.path.basename(assessment.directory)
    own = f"its worktree, {root.name}" if root and root != project.root else f"its folder, {own_name}"
    return {own: False, f"here, {project.cwd.name}": True}


def openings_for(agents: list[Agent], checkpoint: Checkpoint) -> dict[str, Opening]:
    openings = {agent.label: Opening(agent) for agent in agents}
    for agent in agents:
        if agent.resume and checkpoint.session.id and agent.name == checkpoint.session.agent:
            openings[f"reopen its session in {agent.label}"] = Opening(agent, native=True)
    return openings
