"""One module for each command. Only the one that is run is imported, so none pays for another's libraries."""

import keyword
from importlib import import_module

import click

NAMES = (
    "open",
    "list",
    "overview",
    "show",
    "diff",
    "mark",
    "continue",
    "ignore",
    "log",
    "save",
    "setup",
    "hook",
    "doctor",
    "demo",
)


def load(name: str) -> click.Command:
    command: click.Command = import_module(f"{__name__}.{name}{'_' * keyword.iskeyword(name)}").command
    return command
