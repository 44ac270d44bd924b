"""`bearings list`."""

import click

from bearings.catalog import refs
from bearings.catalog.catalog import source_names
from bearings.catalog.match import nearest
from bearings.cli import output, to_json
from bearings.cli.scope import Scope, json_option, pass_scope

DEFAULT_LIMIT = 20


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--source", type=click.Choice(source_names()), metavar="S", help="Only this source's entries.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help=f"The newest N.  [default: {DEFAULT_LIMIT}]")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@json_option
@pass_scope
def command(
    scope: Scope, words: tuple[str, ...], source: str | None, limit: int | None, everything: bool, as_json: bool
) -> None:
    """List the entries, newest first, or those that match WORDS."""
    if everything and limit is not None:
        raise click.UsageError("Give --limit or --all, not both.")
    rows = [row for row in scope.listing.rows if source in (None, row.source)]
    problems = [problem for problem in scope.listing.problems if source in (None, problem.source)]
    if words:
        rows = refs.matching(scope.catalog, rows, " ".join(words))
    shown = scope.numbered(rows if everything else rows[: DEFAULT_LIMIT if limit is None else limit])
    if as_json:
        output.document(to_json.listing(shown, len(rows), problems))
        return
    if shown:
        scope.print_entries(shown)
    if len(rows) > len(shown):
        output.remark(f"{len(shown):,} of {len(rows):,} shown. --all shows the rest.")
    if not rows and words:
        near = ", ".join(f"“{row.title}”" for row in nearest(scope.listing.rows, " ".join(words)))
        output.remark(f"Nothing matches “{' '.join(words)}”." + (f" The nearest: {near}." if near else ""))
    elif not rows:
        output.remark(f"No {source + ' entries' if source else 'checkpoints'} in {scope.project.name}.")
        output.remark("`bearings save TITLE` writes one, and `bearings doctor` shows where Bearings looked.")
    for problem in problems:
        output.remark(f"Problem in {output.short_path(problem.path, scope.project.cwd)}: {problem.message}")
