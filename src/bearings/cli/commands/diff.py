"""`bearings diff`."""

import click

from bearings.catalog.compare import compare
from bearings.catalog.timeline import previous
from bearings.cli import markdown, output
from bearings.cli.documents import assessment as documents
from bearings.cli.documents.common import make
from bearings.cli.items import add_items
from bearings.cli.page import Page
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.assessment import AssessedItem, Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import BearingsError
from bearings.resume.assess import Assessor


@click.command("diff")
@click.argument("ref", shell_complete=complete_ref)
@click.argument("other", required=False, metavar="[REF]", shell_complete=complete_ref)
@json_option
@pass_scope
def command(scope: Scope, ref: str, other: str | None, as_json: bool) -> None:
    """Show what an entry finished, added, dropped and kept.

    It is compared with the note before it in its thread. Of two entries, the later is compared with the earlier.
    """
    assessor = Assessor(scope.catalog)
    *before, row = sorted((scope.find(each) for each in (ref, other) if each is not None), key=lambda row: row.saved)
    later = assessor.assess(row)
    if before:
        earlier = assessor.check(before[0])
    elif note := previous(scope.catalog, row, later.checkpoint):
        earlier = assessor.check(note.row) if note.row else assessor.assess_checkpoint(note.checkpoint)
    else:
        raise BearingsError(f"“{row.title}” is the first note of its thread. Give a second REF to compare it with.")
    changes = _changes(earlier, later)
    if as_json:
        sides = {"earlier": earlier.checkpoint, "later": later.checkpoint}
        named = {side: make(documents.Named, checkpoint) for side, checkpoint in sides.items()}
        lists = {name: documents.items(items) for name, items in changes.items()}
        output.document(make(documents.Diff, **named, **lists))
        return
    page = Page()
    _side(page, "Earlier  ", earlier.checkpoint)
    _side(page, "Later    ", later.checkpoint)
    for name, items in changes.items():
        page.heading(f"{name.capitalize()} ({len(items)})" if items else name.capitalize(), "" if items else "none")
        add_items(page, items, finished=name == "finished")
    page.print()


def _changes(earlier: Assessment, later: Assessment) -> dict[str, list[AssessedItem]]:
    """A dropped item has the key by which `mark` takes it back into the later note."""
    assessed = {each.original: each for each in (*earlier.items, *later.dropped, *later.items)}
    found = compare(earlier.checkpoint, later.checkpoint)
    lists = {"finished": found.finished, "added": found.added, "dropped": found.dropped, "kept": found.kept}
    return {name: [assessed[item] for item in items] for name, items in lists.items()}


def _side(page: Page, lead: str, checkpoint: Checkpoint) -> None:
    when = f"{checkpoint.saved.at:%Y-%m-%d} · " if checkpoint.saved.at else ""
    page.add(markdown.inline(checkpoint.title), "bold", lead=lead, lead_style="dim")
    page.add(when + checkpoint.id, "dim", lead=" " * len(lead))
