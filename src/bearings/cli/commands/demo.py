"""`bearings demo`."""

import click

from bearings.cli.commands.open import start_app
from bearings.cli.scope import Scope
from bearings.demo.build import demo_project


@click.command("demo")
def command() -> None:
    """Try the app on a throw-away project."""
    with demo_project() as directory:
        start_app(Scope(str(directory)), is_demo=True)
