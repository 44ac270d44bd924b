"""`bearings open`, and `bearings` with no command."""

import sys

import click

from bearings.cli import output
from bearings.cli.commands import load
from bearings.cli.scope import Scope, complete_ref, pass_scope

_WAITING = "Your choice waits for a day. After `bearings setup`, the next session gets it."
_DEMO_OVER = "The next agent would start with that brief. Now try `bearings` in your project."


def start_app(scope: Scope, ref: str | None = None, *, is_demo: bool = False) -> None:
    """Without a terminal, print what the app would have shown."""
    context = click.get_current_context()
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        context.obj = scope
        if ref:
            context.invoke(load("show"), ref=(ref,))
        else:
            context.invoke(load("list"), words=())
        return

    from bearings.tui.app import run_app

    outcome = run_app(scope.project.cwd, ref, launching=not is_demo)
    if outcome and outcome.launch:
        from bearings.agents.launch import start

        start(outcome.launch)
    elif outcome:
        output.result(outcome.brief)
        output.remark(f"\n{_DEMO_OVER if is_demo else _WAITING}")


@click.command("open")
@click.argument("ref", nargs=-1, required=True, shell_complete=complete_ref)
@pass_scope
def command(scope: Scope, ref: tuple[str, ...]) -> None:
    """Open the app on an entry, or filtered by words."""
    start_app(scope, " ".join(ref) or None)
