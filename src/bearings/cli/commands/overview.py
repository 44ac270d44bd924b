"""`bearings overview`."""

import os
import time
from pathlib import Path
from typing import NamedTuple

import click
from rich.text import Text

from bearings.catalog.overview import Unreachable, Work, overview
from bearings.cli import documents, markdown, output, to_json
from bearings.cli.entries import DEFAULT_LIMIT, Entry, numbered
from bearings.cli.page import Page
from bearings.cli.scope import Scope, json_option, pass_scope
from bearings.cli.table import VERDICTS, work_left
from bearings.model.assessment import Problem
from bearings.model.display import ago, count, headline, one_line
from bearings.model.item import Section
from bearings.resume.assess import Assessor

_SHOWN = 5


class _Project(NamedTuple):
    work: Work
    entries: list[Entry]


@click.command("overview")
@json_option
@pass_scope
def command(scope: Scope, as_json: bool) -> None:
    """Show the open work in every project.

    Those that Bearings or an agent was run in, and the repositories up to two levels below this folder.
    """
    projects, problems = [], []
    for found in overview(scope.project.cwd):
        if isinstance(found, Unreachable):
            problems.append(Problem(str(found.path), found.reason))
            continue
        rows = found.rows[: DEFAULT_LIMIT if as_json else _SHOWN]
        checked, unread = Assessor(found.catalog).check_all(rows)
        entries = [each._replace(checked=checked.get(each.row.key)) for each in numbered(rows, found.catalog.scan())]
        projects.append(_Project(found, entries))
        problems += [*(Problem(each.path, each.message) for each in found.problems), *unread]
    projects.sort(key=lambda project: (-project.work.rows[0].saved if project.entries else 0, project.work.name))
    if as_json:
        listed = list(map(_document, projects))
        output.document(
            to_json.make(documents.Overview, projects=listed, problems=to_json.each(documents.Problem, problems))
        )
        return
    _print(projects, scope.project.cwd)
    output.remark(
        *(f"Problem in {output.short_path(each.path, scope.project.cwd)}: {each.message}" for each in problems)
    )


def _document(project: _Project) -> documents.Project:
    work, entries = project
    return {
        "name": work.name,
        "path": str(work.path),
        "total": len(work.rows),
        "checkpoints": [to_json.entry(each, check=True) for each in entries],
        "running": to_json.each(documents.Running, work.running),
    }


def _print(projects: list[_Project], cwd: Path) -> None:
    page, busy = Page(), [project for project in projects if project.entries or project.work.running]
    for work, entries in busy:
        page.heading(work.name, output.short_path(work.path, cwd))
        for running in work.running:
            page.add(f"{running.agent} is running in {output.short_path(running.folder, cwd)}", "green", lead="  ● ")
        for entry in entries:
            _entry(page, entry, work)
        if more := len(work.rows) - len(entries):
            page.add(f"and {count(more, 'older thread')}", "dim", lead=" " * 6)
    if busy:
        page.print()
    if idle := [project.work.name for project in projects if project not in busy]:
        output.remark(*[""] * bool(busy), f"Nothing is open in {', '.join(idle)}.")
    elif not busy:
        output.remark("No project is known yet. Run Bearings in one, or in the folder that holds them.")


def _entry(page: Page, entry: Entry, work: Work) -> None:
    row, found, margin = entry.row, entry.checked, " " * 6
    page.add(markdown.inline(row.title), lead=f"{entry.number:4}  ", lead_style="dim")
    elsewhere = f"in {os.path.basename(row.root)}" if row.root not in (None, str(work.path)) else None
    facts = [work_left(found) if found else None, row.source, row.branch, elsewhere, ago(time.time() - row.saved)]
    verdict = Text(found.verdict, VERDICTS[found.verdict]) if found else Text("unreadable", "red")
    page.add(Text.assemble(verdict, (f" · {one_line(' · '.join(filter(None, facts)))}", "dim")), lead=margin)
    if found and (blockers := found.live(Section.BLOCKERS)) and not found.all_done:
        label = "Blocker " if len(blockers) == 1 else f"Blocker, 1 of {len(blockers)} "
        page.add(markdown.inline(blockers[0].item.text), lead=f"{margin}{label} ", lead_style="red")
    if found and (step := found.next_action or next((each.item.text for each in found.left), None)):
        page.add(markdown.inline(headline(step)), lead=f"{margin}Next  ", lead_style="dim")
