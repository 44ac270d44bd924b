"""`bearings setup`."""

import click

from bearings.agents.setup import install, remove
from bearings.cli import output
from bearings.cli.scope import Scope, pass_scope


@click.command("setup")
@click.option("--user", is_flag=True, help="For all your projects, not only this one.")
@click.option("--remove", "undo", is_flag=True, help="Undo it.")
@pass_scope
def command(scope: Scope, user: bool, undo: bool) -> None:
    """Register the hook and a skill with Claude Code."""
    changes = (remove if undo else install)(scope.project, user=user)
    for change in changes:
        output.result("\n  ".join([output.short_path(change.path, scope.project.cwd), *change.summary.splitlines()]))
    if not changes:
        output.result("Nothing to remove." if undo else "Already set up. Nothing was changed.")
