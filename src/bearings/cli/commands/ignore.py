"""`bearings ignore`."""

import click

from bearings.cli import output
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.errors import BearingsError
from bearings.resume import resolve
from bearings.resume.assess import Assessor


@click.command("ignore")
@click.argument("ref", nargs=-1, required=True, shell_complete=complete_ref)
@click.option("--undo", is_flag=True, help="Offer it again.")
@json_option
@pass_scope
def command(scope: Scope, ref: tuple[str, ...], undo: bool, as_json: bool) -> None:
    """Stop offering an entry until its content changes.

    Nothing is deleted.
    """
    row = scope.find(" ".join(ref))
    if undo and not row.ignored:
        raise BearingsError(f"“{row.title}” is not ignored, so there is nothing to undo.")
    assessment = Assessor(scope.catalog).assess(row)
    record = (resolve.unignore if undo else resolve.ignore)(scope.project, assessment)
    if as_json:
        output.document(record)
    elif undo:
        output.result(f"“{assessment.checkpoint.title}” is offered again.")
    else:
        output.result(f"Ignored “{assessment.checkpoint.title}” until its content changes. --undo offers it again.")
