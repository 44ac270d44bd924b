"""`bearings overview`."""

import os
import time
from pathlib import Path

import click
from rich.text import Text

from bearings.catalog.overview import Unreachable, Work, overview
from bearings.cli import markdown, output
from bearings.cli.documents import common
from bearings.cli.documents import listing as documents
from bearings.cli.entries import DEFAULT_LIMIT, Entry, numbered
from bearings.cli.page import Page
from bearings.cli.scope import Scope, json_option, pass_scope
from bearings.cli.table import VERDICTS, work_left
from bearings.model.assessment import Problem
from bearings.model.display import ago, count, one_line
from bearings.model.item import Section
from bearings.resume.assess import Assessor

_SHOWN = 5


@click.command("overview")
@json_option
@pass_scope
def command(scope: Scope, as_json: bool) -> None:
    """Show the open work in every project.

    Those that Bearings or an agent was run in, and the repositories up to two levels below this folder.
    """
    found, cwd = list(overview(scope.project.cwd)), scope.project.cwd
    projects = [each for each in found if isinstance(each, Work)]
    projects.sort(key=lambda work: (-work.rows[0].saved if work.rows else 0, work.name))
    problems = [Problem(str(each.path), each.reason) for each in found if isinstance(each, Unreachable)]
    problems += [Problem(each.path, each.message) for work in projects for each in work.problems]
    if as_json:
        listed = [_document(work, _checked(work, DEFAULT_LIMIT, problems)) for work in projects]
        output.document(
            common.make(documents.Overview, projects=listed, problems=common.each(common.Problem, problems))
        )
        return
    for work in projects:
        if work.rows or work.running:
            _print(work, _checked(work, _SHOWN, problems), cwd)
    if idle := [work.name for work in projects if not (work.rows or work.running)]:
        output.remark(f"Nothing is open in {', '.join(idle)}.")
    if not projects:
        output.remark("No project is known yet. Run Bearings in one, or in the folder that holds them.")
    output.remark(*(f"Problem in {output.short_path(each.path, cwd)}: {each.message}" for each in problems))


def _checked(work: Work, limit: int, problems: list[Problem]) -> list[Entry]:
    """Its newest threads. One that can no longer be read is added to `problems`."""
    rows = work.rows[:limit]
    checked, unread = Assessor(work.catalog).check_all(rows)
    problems += unread
    return [each._replace(checked=checked.get(each.row.key)) for each in numbered(rows, work.catalog.scan())]


def _document(work: Work, entries: list[Entry]) -> documents.Project:
    return {
        "name": work.name,
        "path": str(work.path),
        "total": len(work.rows),
        "checkpoints": [documents.entry(each, check=True) for each in entries],
        "running": common.each(documents.Running, work.running),
    }


def _print(work: Work, entries: list[Entry], cwd: Path) -> None:
    page, where = Page(), output.short_path(work.path, cwd)
    page.heading(work.name, "" if where == work.name else where)
    for running in work.running:
        page.add(f"{running.agent} is running in {output.short_path(running.folder, cwd)}", "green", lead="   ●  ")
    for entry in entries:
        _entry(page, entry, work)
    if more := len(work.rows) - len(entries):
        page.add(f"and {count(more, 'older thread')}", "dim", lead=" " * 6)
    page.add()
    page.print()


def _entry(page: Page, entry: Entry, work: Work) -> None:
    row, found, margin = entry.row, entry.checked, " " * 6
    page.add(markdown.inline(row.title), lead=f"{entry.number:4}  ", lead_style="dim")
    elsewhere = f"in {os.path.basename(row.root)}" if row.root not in (None, str(work.path)) else None
    facts = [work_left(found) if found else None, row.source, row.branch, elsewhere, ago(time.time() - row.saved)]
    verdict = Text(found.verdict, VERDICTS[found.verdict]) if found else Text("unreadable", "red")
    page.add(Text.assemble(verdict, (f" · {one_line(' · '.join(filter(None, facts)))}", "dim")), lead=margin)
    if found and (blockers := found.live(Section.BLOCKERS)) and not found.all_done:
        label = "Blocker " if len(blockers) == 1 else f"Blocker, 1 of {len(blockers)} "
        page.add_clipped(markdown.inline(blockers[0].item.text), lead=f"{margin}{label} ", lead_style="red")
    if found and (step := found.next_action or next((each.item.text for each in found.left), None)):
        page.add_clipped(
            Text(" ").join(text for _, text in markdown.lines(step)), lead=f"{margin}Next  ", lead_style="dim"
        )
