"""`bearings setup`."""

import click

from bearings.agents.connection import connection, connections, setup_command
from bearings.agents.known import KNOWN
from bearings.agents.setup import install, remove
from bearings.cli import output
from bearings.cli.scope import Scope, pass_scope

_AGENTS = {agent.name: agent for agent in KNOWN}


@click.command("setup")
@click.option("--agent", "name", type=click.Choice(list(_AGENTS)), help="The agent to connect. The default is claude.")
@click.option("--user", is_flag=True, help="For all your projects, not only this one.")
@click.option("--remove", "undo", is_flag=True, help="Undo it.")
@pass_scope
def command(scope: Scope, name: str | None, user: bool, undo: bool) -> None:
    """Connect an agent: register the hook and a skill."""
    project, agent = scope.project, _AGENTS[name or "claude"]
    changes = (remove if undo else install)(project, agent, user=user)
    for change in changes:
        output.result("\n  ".join([output.short_path(change.path, project.cwd), *change.summary.splitlines()]))
    if not changes:
        output.result("Nothing to remove." if undo else "Already set up. Nothing was changed.")
    if not undo:
        made = connection(project, agent)
        for step in (*made.obstacles, *made.to_confirm):
            output.result(f"Left to do: {step}")
    for other in connections(project) if name is None else ():
        if other.agent is agent:
            continue
        run = setup_command(other.agent) + " --user" * user
        if undo and other.is_connected:
            output.result(f"{other.agent.label} is still connected. `bearings doctor` shows where.")
        elif not undo and other.is_installed and not other.is_connected:
            output.result(f"{other.agent.label} is installed too. `{run}` connects it.")
