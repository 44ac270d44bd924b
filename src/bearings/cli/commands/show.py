"""`bearings show`."""

from datetime import datetime

import click

from bearings.cli import output
from bearings.cli.documents import assessment as documents
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.resume.assess import Assessor
from bearings.resume.handover import prepare
from bearings.resume.recap import recap as write_recap
from bearings.resume.survey import survey as take_survey


@click.command("show")
@click.argument("ref", nargs=-1, shell_complete=complete_ref)
@json_option
@click.option("--full", is_flag=True, help="The whole text, less any personal sections.")
@click.option("--brief", is_flag=True, help="The brief that an agent would get.")
@click.option("--recap", is_flag=True, help="The one-screen recap.")
@click.option("--survey", is_flag=True, help="Add recent commits, open pull requests (asks gh) and past sessions.")
@pass_scope
def command(
    scope: Scope, ref: tuple[str, ...], as_json: bool, full: bool, brief: bool, recap: bool, survey: bool
) -> None:
    """Show an entry, and whether it is still true.

    With no REF, the one that Bearings would offer. Nothing is logged.
    """
    if as_json + full + brief + recap > 1:
        raise click.UsageError("Give only one of --json, --full, --brief and --recap.")
    row, passed_over = (scope.find(" ".join(ref)), []) if ref else scope.default()
    assessment = Assessor(scope.catalog).assess(row)
    surveyed = take_survey(scope.project, assessment) if survey else []
    if as_json:
        output.document(documents.assessment(assessment, passed_over, surveyed))
        return

    from bearings.cli.summary import print_extras, print_summary  # JSON needs no Markdown parser.

    output.remark(*passed_over)
    if full:
        output.result(assessment.checkpoint.original.text)
    elif brief:
        output.result(prepare(scope.project, assessment).brief(None))
    elif recap:
        output.result(write_recap(assessment, scope.project, datetime.now().astimezone()))
    else:
        print_summary(assessment, scope.project.cwd)
    if surveyed:
        output.result("")
        print_extras(surveyed)
