"""`bearings save`."""

import sys
from dataclasses import replace
from datetime import datetime

import click

from bearings.cli import output
from bearings.cli.documents import records as documents
from bearings.cli.documents.common import SCHEMA
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.checkpoint import Content
from bearings.model.errors import BearingsError
from bearings.model.item import Section
from bearings.resume.assess import Assessor
from bearings.save.draft import carry_forward, typed_item, with_items
from bearings.save.from_json import draft_from_json
from bearings.save.write import save

_LARGEST_INPUT = 8 << 20


@click.command("save")
@click.argument("title", required=False)
@click.option("--remaining", multiple=True, metavar="TEXT", help="Work still to do. Repeat for more.")
@click.option("--decision", multiple=True, metavar="TEXT", help="A decision made. Repeat for more.")
@click.option("--risk", multiple=True, metavar="TEXT", help="A risk for whoever goes on. Repeat for more.")
@click.option("--from", "carried", metavar="REF", shell_complete=complete_ref, help="Carry this entry forward.")
@click.option("--stdin", "piped", is_flag=True, help="Read the checkpoint as JSON, in the shape of `show --json`.")
@json_option
@pass_scope
def command(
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
    if carried and piped:
        raise click.UsageError("Give --from or --stdin, not both.")
    if piped:
        draft = draft_from_json(_standard_input())
    elif carried:
        draft = carry_forward(Assessor(scope.catalog).assess(scope.find(carried)))
    else:
        draft = Content()
    typed = {Section.REMAINING: remaining, Section.DECISIONS: decision, Section.RISKS: risk}
    added = (typed_item(section, text) for section, texts in typed.items() for text in texts if text.strip())
    draft = with_items(replace(draft, title=title or draft.title), (*draft.items, *added))
    if not draft.title.strip():
        raise click.UsageError("Give the checkpoint a TITLE.")
    path = save(scope.project, draft, datetime.now().astimezone())
    if as_json:
        output.document(documents.Saved(schema=SCHEMA, id=path.stem, path=str(path)))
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
