"""The commands that only read: `list`, `show`, `log` and `doctor`."""

from collections import Counter
from datetime import datetime

import click

from bearings.catalog import refs
from bearings.catalog.catalog import source_names
from bearings.catalog.match import nearest
from bearings.cli import documents, output
from bearings.cli.scope import Scope, complete_ref, json_option, pass_scope
from bearings.model.display import count, one_line
from bearings.state import log

DEFAULT_LIMIT = 20


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--source", type=click.Choice(source_names()), metavar="S", help="Only this source's entries.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help=f"The newest N.  [default: {DEFAULT_LIMIT}]")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@json_option
@pass_scope
def list_entries(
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
        output.document(documents.listing(shown, len(rows), problems))
        return

    from bearings.cli.table import print_table

    if shown:
        print_table(shown, scope.project)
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


@click.command()
@click.argument("ref", nargs=-1, shell_complete=complete_ref)
@json_option
@click.option("--full", is_flag=True, help="The whole text, less any personal sections.")
@click.option("--brief", is_flag=True, help="The brief that an agent would get.")
@click.option("--recap", is_flag=True, help="The one-screen recap.")
@click.option("--survey", is_flag=True, help="Add recent commits, open pull requests (asks gh) and past sessions.")
@pass_scope
def show(scope: Scope, ref: tuple[str, ...], as_json: bool, full: bool, brief: bool, recap: bool, survey: bool) -> None:
    """Show an entry, and whether it is still true.

    With no REF, the one that Bearings would offer. Nothing is logged.
    """
    if as_json + full + brief + recap > 1:
        raise click.UsageError("Give only one of --json, --full, --brief and --recap.")
    row, passed_over = (scope.find(" ".join(ref)), []) if ref else scope.default()
    assessment = scope.assess(row)
    surveyed = []
    if survey:
        from bearings.resume.survey import survey as take_survey

        surveyed = take_survey(scope.project, assessment)
    if as_json:
        extra = {"survey": documents.sections(surveyed)} if survey else {}
        output.document({**documents.assessment(assessment, passed_over), **extra})
        return

    from bearings.cli.summary import print_sections, print_summary
    from bearings.resume.brief import brief as write_brief
    from bearings.resume.recap import recap as write_recap

    output.remarks(passed_over)
    if full:
        output.result(assessment.checkpoint.text)
    elif brief:
        output.result(write_brief(assessment, None))
    elif recap:
        output.result(write_recap(assessment, scope.project, datetime.now().astimezone()))
    else:
        print_summary(assessment, scope.project.cwd)
    if surveyed:
        print_sections(surveyed)


@click.command("log")
@json_option
@pass_scope
def show_log(scope: Scope, as_json: bool) -> None:
    """Print the restore log, oldest first."""
    path, (records, damaged) = log.log_path(scope.project.key), log.read(scope.project.key)
    problems = [f"line {number}: not a record, so it is passed over" for number in damaged]
    if as_json:
        listed = [{"path": str(path), "message": message} for message in problems]
        output.document({"path": str(path), "records": records, "problems": listed})
        return
    for record in records:
        at = str(record.get("at", ""))[:16].replace("T", " ")
        direction = f"  → {record['direction']}" if record.get("direction") else ""
        entry = one_line(f"{record.get('checkpoint_id', '')}{direction}")
        output.result(f"{one_line(at):16}  {one_line(str(record.get('resolution'))):9}  {entry}")
    totals = Counter(str(record.get("resolution")) for record in records)
    tally = ", ".join(f"{number} {kind}" for kind, number in totals.most_common())
    output.remark(f"{count(len(records), 'record')} ({tally}) in {path}" if records else "The restore log is empty.")
    output.remarks(f"{path}: {message}" for message in problems)


@click.command()
@pass_scope
def doctor(scope: Scope) -> None:
    """Explain where Bearings looked, and check the hook."""
    from bearings.cli.diagnosis import print_diagnosis

    print_diagnosis(scope.catalog, scope.listing)
