"""`bearings list`."""

import click

from bearings.catalog import refs
from bearings.catalog.catalog import source_names
from bearings.catalog.match import nearest
from bearings.catalog.subfolders import holds_repositories
from bearings.cli import output
from bearings.cli.documents import listing as documents
from bearings.cli.entries import DEFAULT_LIMIT, numbered
from bearings.cli.scope import Scope, json_option, pass_scope


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--source", type=click.Choice(source_names()), metavar="S", help="Only this source's entries.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help=f"The newest N.  [default: {DEFAULT_LIMIT}]")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@click.option("--check", is_flag=True, help="Add each one's verdict and the work left.")
@json_option
@pass_scope
def command(
    scope: Scope,
    words: tuple[str, ...],
    source: str | None,
    limit: int | None,
    everything: bool,
    check: bool,
    as_json: bool,
) -> None:
    """List the entries, newest first, or those that match WORDS."""
    if everything and limit is not None:
        raise click.UsageError("Give --limit or --all, not both.")
    rows = [row for row in scope.listing.rows if source in (None, row.source)]
    problems = [(each.path, each.message) for each in scope.listing.problems if source in (None, each.source)]
    if words:
        rows = refs.matching(scope.catalog, rows, " ".join(words))
    shown = numbered(rows if everything else rows[: DEFAULT_LIMIT if limit is None else limit], scope.listing)
    if words:
        shown = [each._replace(match=scope.catalog.match(each.row, " ".join(words))) for each in shown]
    if check:
        checked, unread = scope.offer.assessor.check_all(each.row for each in shown)
        shown = [each._replace(checked=checked.get(each.row.key)) for each in shown]
        problems += [(each.path, each.message) for each in unread]
    if as_json:
        output.document(documents.listing(shown, len(rows), problems, words=bool(words), check=check))
        return
    if not check:
        shown = [each._replace(is_finished_plan=scope.offer.is_finished_plan(each.row)) for each in shown]
    if shown:
        scope.print_entries(shown, words=" ".join(words).split())
    if len(rows) > len(shown):
        output.remark(f"{len(shown):,} of {len(rows):,} shown. --all shows the rest.")
    if not rows and words:
        near = ", ".join(f"“{row.title}”" for row in nearest(scope.listing.rows, " ".join(words)))
        output.remark(f"Nothing matches “{' '.join(words)}”." + (f" The nearest: {near}." if near else ""))
    elif not rows:
        _say_there_is_nothing(scope, source)
    for path, message in problems:
        output.remark(f"Problem in {output.short_path(path, scope.project.cwd)}: {message}")


def _say_there_is_nothing(scope: Scope, source: str | None) -> None:
    output.remark(f"No {source + ' entries' if source else 'checkpoints'} in {scope.project.name}.")
    for line in [] if source else scope.checkout_summary():
        output.remark(line)
    output.remark("`bearings save TITLE` writes one, and `bearings doctor` shows where Bearings looked.")
    if not scope.project.is_git and holds_repositories(scope.project.cwd):
        output.remark("`bearings overview` shows the open work in the repositories below this folder.")
