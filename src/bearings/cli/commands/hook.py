"""`bearings hook`, for `--help` and after `-C`. A plain call never gets this far: see `__main__`."""

import click

from bearings.cli.hook import run_hook


@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[--format foxctl]")
def command(arguments: tuple[str, ...]) -> None:
    """Handle an agent's hook event from standard input.

    `bearings setup` registers it. It always exits 0.
    """
    run_hook(list(arguments))
