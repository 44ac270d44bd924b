"""The commands that open the app: `bearings` itself, `open` and `demo`."""

import sys

import click

from bearings.cli import output
from bearings.cli.browse import list_entries, show
from bearings.cli.scope import Scope, complete_ref, pass_scope


def start_app(scope: Scope, ref: str | None = None, *, launching: bool = True) -> None:
    """Without a terminal, print what the app would have shown."""
    context = click.get_current_context()
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        context.obj = scope
        if ref:
            context.invoke(show, ref=(ref,))
        else:
            context.invoke(list_entries, words=())
        return

    from bearings.tui.run import run_app

    outcome = run_app(scope.project.cwd, ref, launching=launching)
    if outcome and outcome.launch:
        from bearings.restore.launch import start

        context.exit(1 if start(outcome.launch) else 0)
    if outcome:
        output.result(outcome.brief)


@click.command("open")
@click.argument("ref", nargs=-1, required=True, shell_complete=complete_ref)
@pass_scope
def open_entry(scope: Scope, ref: tuple[str, ...]) -> None:
    """Open the app on an entry, or filtered by words."""
    start_app(scope, " ".join(ref))


@click.command()
def demo() -> None:
    """Try the app on a throw-away project."""
    from bearings.demo.build import demo_project

    with demo_project() as directory:
        start_app(Scope(str(directory)), launching=False)
