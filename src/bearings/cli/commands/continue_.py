"""`bearings continue`."""

import click

from bearings.agents.launch import plan_launch, start
from bearings.cli import output, to_json
from bearings.cli.page import Page
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.cli.summary import add_findings
from bearings.model.assessment import Assessment
from bearings.model.display import count, headline
from bearings.model.errors import NeedsDecision
from bearings.model.item import Section
from bearings.resume import resolve
from bearings.resume.assess import Assessor
from bearings.resume.brief import brief
from bearings.resume.direction import require_specific, starts


@click.command("continue")
@click.argument("ref", nargs=-1, required=True, shell_complete=complete_ref)
@click.option("--item", type=click.IntRange(min=1), metavar="N", help="Start with Remaining Work item N.")
@click.option("--direction", metavar="TEXT", help="Say where to start in your own words.")
@click.option("--yes", is_flag=True, help="Go on in spite of warnings.")
@click.option("--here", is_flag=True, help="Go on in this worktree, not in the entry's own.")
@click.option("--launch", is_flag=True, help="Start an agent with the brief: the last one used, or --agent.")
@click.option("--agent", metavar="NAME", help="Launch this agent: claude, codex, gemini, opencode or your own.")
@click.option("--resume", "native", is_flag=True, help="Launch by reopening the entry's own agent session.")
@click.option("--force", is_flag=True, help="Launch although another session is active there.")
@json_option
@pass_scope
def command(
    scope: Scope,
    ref: tuple[str, ...],
    item: int | None,
    direction: str | None,
    yes: bool,
    here: bool,
    launch: bool,
    agent: str | None,
    native: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Choose where to pick up, and print the brief.

    The choice is logged. Once `bearings setup` has been run, the next agent session gets the brief by itself.
    """
    if item and direction is not None:
        raise click.UsageError("Give --item or --direction, not both.")
    assessment = Assessor(scope.catalog).assess(scope.find(" ".join(ref)))
    if here:
        assessment = resolve.staying(scope.project, assessment)
    chosen = _direction(assessment, item, direction)
    _confirm(assessment, yes)
    planned = None
    if launch or agent or native:
        text = brief(assessment, chosen)
        planned = plan_launch(scope.project, assessment, text, agent, direction=chosen, force=force, native=native)
    text = resolve.proceed(scope.project, assessment, chosen, wait=not planned)
    if as_json:
        output.document(to_json.continued(assessment, chosen, text))
    elif not planned:
        output.result(text)
    if planned:
        start(planned)


def _direction(assessment: Assessment, item: int | None, typed: str | None) -> str:
    remaining = assessment.checkpoint.items_in(Section.REMAINING)
    if typed is not None:
        return require_specific(typed)
    if item and item <= len(remaining):
        return remaining[item - 1].written
    offers = [
        f"  --item {start.item}  {headline(start.text)}" if start.item else f"  {start.label}: {headline(start.text)}"
        for start in starts(assessment.checkpoint)
    ]
    if item:
        reason = f"“{assessment.checkpoint.title}” has {count(len(remaining), 'open item')}."
        raise click.BadParameter("\n".join([reason, *offers]), param_hint="--item")
    question = f"Where should “{assessment.checkpoint.title}” pick up? Give --item N or --direction TEXT."
    raise NeedsDecision("\n".join([question, *offers]))


def _confirm(assessment: Assessment, yes: bool) -> None:
    if not assessment.warnings:
        return
    page = Page(stderr=True)
    add_findings(page, assessment.warnings)
    page.print()
    if not yes:
        raise NeedsDecision(f"Not continued: {count(len(assessment.warnings), 'warning')}. Add --yes to go on anyway.")
