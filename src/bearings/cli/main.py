"""The `bearings` command: its subcommands, and how a failure becomes a message and an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import click

from bearings.catalog.refs import Ambiguous, NotFound
from bearings.cli import commands, output
from bearings.cli.entries import numbered
from bearings.cli.scope import Scope
from bearings.model.display import visible
from bearings.model.errors import BearingsError, NeedsDecision
from bearings.state.failures import unforeseen
from bearings.version import VERSION

FAILED, MUST_DECIDE, INTERRUPTED = 1, 3, 130


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(commands.NAMES)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return commands.load(name) if name in commands.NAMES else None

    def invoke(self, context: click.Context) -> Any:
        try:
            super().invoke(context)
            sys.stdout.flush()
        except click.ClickException as error:
            error.message = visible(error.message)  # type: ignore[misc]
            raise
        except (click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            context.exit(INTERRUPTED)
        except Exception as error:
            _explain(error, context.obj)
            context.exit(MUST_DECIDE if isinstance(error, NeedsDecision) else FAILED)


def _explain(error: Exception, scope: Scope) -> None:
    if isinstance(error, OSError) and not _flushes():
        output.remark(f"Standard output could not be written: {error.strerror}. Send it somewhere else.")
    elif isinstance(error, BearingsError | OSError):
        output.remark(str(error))
    elif os.environ.get("BEARINGS_DEBUG"):
        raise error
    else:
        output.remark(unforeseen(error))
    if isinstance(error, Ambiguous | NotFound) and error.rows:
        scope.print_entries(numbered(error.rows, scope.listing), stderr=True)


def _flushes() -> bool:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and fail with a status of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-C", "directory", default=".", type=click.Path(readable=False), metavar="DIR", help="Run as if in DIR.")
@click.version_option(VERSION, prog_name="bearings", message="%(prog)s %(version)s")
@click.pass_context
def bearings(context: click.Context, directory: str) -> None:
    """Find where a coding agent left off, check that it is still true, and hand it to the next one.

    With no command, opens the app. A REF is an id, a file's path, a number from `list`, or words.

    Exit status: 0 done, 1 not found or failed, 2 usage, 3 a person must decide.
    """
    context.obj = Scope(directory)
    if context.invoked_subcommand is None:
        context.invoke(commands.load("open"), ref=())


def run(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A terminal that lacks a character must not end the command.
            stream.reconfigure(errors="replace")
    try:
        bearings(arguments, prog_name="bearings")
    except SystemExit:
        if _command_in(sys.argv[1:] if arguments is None else arguments) != "hook":
            raise  # Only the hook swallows a usage error: its status, 2, would block a compaction.


def _command_in(words: Sequence[str]) -> str | None:
    return next((word for before, word in pairwise(["", *words]) if word in commands.NAMES and before != "-C"), None)
