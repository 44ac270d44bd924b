"""`bearings continue`."""

import click

from bearings.agents.launch import plan_launch, start
from bearings.cli import output
from bearings.cli.documents import assessment as documents
from bearings.cli.items import add_findings
from bearings.cli.page import Page
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.assessment import Assessment
from bearings.model.display import count, headline
from bearings.model.errors import NeedsDecision
from bearings.model.finding import Finding
from bearings.resume.assess import Assessor
from bearings.resume.direction import Start, require_specific, starts
from bearings.resume.handover import prepare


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
    handover = prepare(scope.project, Assessor(scope.catalog).assess(scope.find_to_change(" ".join(ref))), here=here)
    chosen = _direction(handover.assessment, item, direction)
    _confirm([*handover.assessment.warnings, *handover.new_warnings], yes)
    planned = None
    if launch or agent or native:
        planned = plan_launch(scope.project, handover.there, agent, direction=chosen, force=force, native=native)
    text = handover.proceed(chosen, wait=not planned)
    if as_json:
        output.document(documents.continued(handover.assessment, chosen, text))
    elif not planned:
        output.result(text)
    if planned:
        start(planned)


def _direction(assessment: Assessment, number: int | None, typed: str | None) -> str:
    if typed is not None:
        return require_specific(typed)
    numbered = {each.number: each.item for each in assessment.items if each.number}
    if number in numbered:
        return numbered[number].written
    title, offers = assessment.checkpoint.title, list(map(_offer, starts(assessment)))
    if number:
        reason = f"“{title}” has {count(len(numbered), 'open item')}."
        raise click.BadParameter("\n".join([reason, *offers]), param_hint="--item")
    question = f"Where should “{title}” pick up? Give --item N or --direction TEXT."
    finished = ["Its work may be finished. `bearings ignore` stops offering it."] * assessment.all_done
    raise NeedsDecision("\n".join([question, *offers, *finished]))


def _offer(start: Start) -> str:
    lead = f"--item {start.item} " if start.item else f"{start.label}:"
    return f"  {lead} {headline(start.text)}{'  (probably done)' * start.probably_done}"


def _confirm(warnings: list[Finding], yes: bool) -> None:
    if not warnings:
        return
    page = Page(stderr=True)
    add_findings(page, warnings)
    page.print()
    if not yes:
        raise NeedsDecision(f"Not continued: {count(len(warnings), 'warning')}. Add --yes to go on anyway.")
