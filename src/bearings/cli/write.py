"""The commands that write outside Bearings' own folders: `save` and `setup`."""

import sys
from datetime import datetime

import click

from bearings.cli import output
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.errors import BearingsError

_LARGEST_INPUT = 8 << 20


@click.command()
@click.argument("title", required=False)
@click.option("--remaining", multiple=True, metavar="TEXT", help="Work still to do. Repeat for more.")
@click.option("--decision", multiple=True, metavar="TEXT", help="A decision made. Repeat for more.")
@click.option("--risk", multiple=True, metavar="TEXT", help="A risk for whoever goes on. Repeat for more.")
@click.option("--from", "carried", metavar="REF", shell_complete=complete_ref, help="Carry this entry forward.")
@click.option("--stdin", "piped", is_flag=True, help="Read the checkpoint as JSON, in the shape of `show --json`.")
@json_option
@pass_scope
def save(
    scope: Scope,
    title: str | None,
    remaining: tuple[str, ...],
    decision: tuple[str, ...],
    risk: tuple[str, ...],
    carried: str | None,
    piped: bool,
    as_json: bool,
) -> None:
    """Write a checkpoint of where things stand, and print its path."""
    from bearings.model.legacy import Checkpoint, Task
    from bearings.save import write as saving

    if carried and piped:
        raise click.UsageError("Give --from or --stdin, not both.")
    if piped:
        draft = saving.draft_from_json(_standard_input())
    elif carried:
        entry = scope.assess(scope.find(carried))
        draft = saving.carry_forward(entry.checkpoint, entry.drift)
    else:
        draft = Checkpoint()
    draft.title = title or draft.title
    if not draft.title.strip():
        raise click.UsageError("Give the checkpoint a TITLE.")
    draft.remaining += [Task(text=text) for text in remaining]
    draft.decisions += decision
    draft.risks += risk
    path = saving.save(scope.project, draft, datetime.now().astimezone())
    if as_json:
        output.document({"id": path.stem, "path": str(path)})
    else:
        output.result(str(path))


def _standard_input() -> str:
    data = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        raise BearingsError(f"Standard input is over {_LARGEST_INPUT >> 20} MB. Leave out the longest parts.")
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise BearingsError(f"Standard input is not UTF-8 (at byte {error.start}). Send the JSON as UTF-8.") from error


@click.command()
@click.option("--user", is_flag=True, help="For all your projects, not only this one.")
@click.option("--remove", is_flag=True, help="Undo it.")
@pass_scope
def setup(scope: Scope, user: bool, remove: bool) -> None:
    """Register the hook and a skill with Claude Code."""
    from bearings.agents import setup as setting_up

    changes = (setting_up.remove if remove else setting_up.install)(scope.project, user=user)
    for change in changes:
        output.result("\n  ".join([output.short_path(change.path, scope.project.cwd), *change.summary.splitlines()]))
    if not changes:
        output.result("Nothing to remove." if remove else "Already set up. Nothing was changed.")
