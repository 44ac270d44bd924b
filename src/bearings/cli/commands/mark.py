"""`bearings mark`."""

import click

from bearings.cli import output
from bearings.cli.documents import assessment as documents
from bearings.cli.documents.common import make
from bearings.cli.items import add_items
from bearings.cli.page import Page
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.assessment import Mark
from bearings.model.item import Section
from bearings.resume import marks
from bearings.resume.assess import Assessor


@click.command("mark")
@click.argument("ref", shell_complete=complete_ref)
@click.argument("keys", nargs=-1, metavar="[KEY]...")
@click.option("--done", is_flag=True, help="It is done, or over.")
@click.option("--drop", is_flag=True, help="Leave it out.")
@click.option("--undo", is_flag=True, help="Take back its last mark.")
@click.option("--keep", is_flag=True, help="Take back an item that the note has dropped.")
@click.option("--text", metavar="TEXT", help="Reword it.")
@click.option("--section", type=click.Choice([each.value for each in Section]), help="Move it, or add it, here.")
@click.option("--add", metavar="TEXT", help="Add an item.")
@json_option
@pass_scope
def command(
    scope: Scope,
    ref: str,
    keys: tuple[str, ...],
    done: bool,
    drop: bool,
    undo: bool,
    keep: bool,
    text: str | None,
    section: str | None,
    add: str | None,
    as_json: bool,
) -> None:
    """Tick, drop, reword, move or add an entry's items.

    `bearings show` prints each item's KEY. Marks go into the restore log and the next brief. The note is not changed.
    """
    edits = text is not None or (section is not None and add is None)
    if done + drop + undo + keep + edits + (add is not None) != 1:
        raise click.UsageError("Give one of --done, --drop, --undo, --keep, --add, or --text and --section.")
    if add is not None and (keys or not section):
        raise click.UsageError(f"--add takes no KEY, and needs a --section: {', '.join(Section)}.")
    if add is None and (not keys or (edits and len(keys) > 1)):
        raise click.UsageError(f"Give {'one KEY' if edits else 'a KEY'}. `bearings show` prints them.")

    project, before = scope.project, Assessor(scope.catalog).assess(scope.find_to_change(ref))
    if add is not None:
        after = marks.add(project, before, add, Section(section or ""))
    elif edits:
        after = marks.edit(project, before, keys[0], text, Section(section) if section else None)
    elif undo or keep:
        after = (marks.undo if undo else marks.take_back)(project, before, keys)
    else:
        after = marks.settle(project, before, keys, Mark.DONE if done else Mark.DROPPED)

    touched = {marking.fingerprint for marking in after.markings[len(before.markings) :]}
    items = [each for each in (*after.items, *after.dropped) if each.fingerprint in touched]
    if as_json:
        output.document(make(documents.Marked, checkpoint_id=after.checkpoint.id, items=documents.items(items)))
    elif items:
        page = Page()
        add_items(page, items)
        page.print()
    else:
        output.result("What you had added is removed.")
