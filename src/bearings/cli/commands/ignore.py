"""`bearings ignore`."""

from collections.abc import Sequence

import click

from bearings.catalog import refs
from bearings.catalog.row import Row
from bearings.cli import output
from bearings.cli.documents import records as documents
from bearings.cli.documents.common import make
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.display import count
from bearings.model.errors import BearingsError
from bearings.model.finding import Verdict
from bearings.resume import resolve
from bearings.resume.assess import Assessor


@click.command("ignore")
@click.argument("ref", nargs=-1, shell_complete=complete_ref)
@click.option("--stale", is_flag=True, help="Every stale entry outside History.")
@click.option("--undo", is_flag=True, help="Offer them again. With no REF, all that were ignored last.")
@json_option
@pass_scope
def command(scope: Scope, ref: tuple[str, ...], stale: bool, undo: bool, as_json: bool) -> None:
    """Stop offering entries until their content changes.

    Give numbers, ids or paths for several, or words for one. Nothing is deleted.
    """
    if (ref and stale) or not (ref or stale or undo):
        raise click.UsageError("Give either a REF or --stale.")
    project, assessor = scope.project, Assessor(scope.catalog)
    if ref:
        rows = _named(scope, ref)
    elif undo:
        rows = resolve.ignored_last(project, scope.listing.rows, stale=stale)
    else:
        rows = [row for row in scope.listing.rows if not row.history and assessor.verdict(row) == Verdict.STALE]
    if undo and (offered := next((row for row in rows if not row.ignored), None)):
        raise BearingsError(f"“{offered.title}” is not ignored, so there is nothing to undo.")
    if undo and not rows:
        raise BearingsError(f"Nothing is ignored{' by --stale' * stale}, so there is nothing to undo.")

    is_one = bool(ref) and len(rows) == 1
    if is_one:
        records = [(resolve.unignore if undo else resolve.ignore)(project, assessor.check(rows[0]))]
    else:
        records = resolve.unignore_many(project, rows) if undo else resolve.ignore_many(project, rows, stale=stale)
    if as_json:
        output.document(records[0] if is_one else make(documents.Records, records=records))
    else:
        output.result(_said(rows, undo))


def _named(scope: Scope, words: Sequence[str]) -> list[Row]:
    """Several words name several entries only if each names one exactly. Numbers always do."""
    joined = " ".join(words)
    if len(words) > 1 and not refs.exact(scope.catalog, scope.listing, joined):
        exact = {word: refs.exact(scope.catalog, scope.listing, word) for word in words}
        unknown = [word for word, row in exact.items() if not row]
        if unknown and all(map(str.isdecimal, unknown)):
            raise refs.NotFound(unknown[0], [])
        if not unknown:
            return list({row.key: row for row in exact.values() if row}.values())
    return [scope.find_to_change(joined)]


def _said(rows: Sequence[Row], undo: bool) -> str:
    if not rows:
        return "Nothing is stale."
    if len(rows) == 1:
        title = f"“{rows[0].title}”"
        return (
            f"{title} is offered again."
            if undo
            else f"Ignored {title} until its content changes. --undo offers it again."
        )
    entries = count(len(rows), "entry", "entries")
    head = (
        f"{entries} are offered again:" if undo else f"Ignored {entries}. `bearings ignore --undo` offers them again."
    )
    return "\n".join([head, *(f"  {row.title}" for row in rows)])
