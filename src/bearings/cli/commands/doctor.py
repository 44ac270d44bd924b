"""`bearings doctor`: the answer to "why is my checkpoint not listed?"."""

import os
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from bearings.agents.connection import Connection, connections, setup_command
from bearings.catalog.cache import cache_path
from bearings.catalog.catalog import Catalog, source_names
from bearings.catalog.row import Listing, Unlisted
from bearings.cli.output import short_path
from bearings.cli.page import Page
from bearings.cli.scope import Scope, pass_scope
from bearings.model.display import count
from bearings.repo.project import Project
from bearings.resume.project_memory import memory_indexes, project_memory
from bearings.state import failures, log, settings
from bearings.version import VERSION

_MOST_PER_REASON = 10
_ANYWHERE_ELSE = (
    "`bearings show PATH` reads a handoff wherever it lies. To have it listed, name it in "
    f'{settings.PROJECT_FILE}: handoffs = ["notes/*.md"]'
)


@click.command("doctor")
@pass_scope
def command(scope: Scope) -> None:
    """Explain where Bearings looked, and check the hook."""
    page, project, listing = Page(), scope.project, scope.listing
    _project(page, project)
    for name in source_names():
        _source(page, name, scope.catalog, listing)
    page.heading("Anywhere else")
    page.add(_ANYWHERE_ELSE, lead="  ")
    _memory(page, project)
    page.heading("Hook")
    for connection in connections(project):
        _agent(page, connection)
    _own_files(page, project)
    _unlisted(page, [problem for problem in listing.problems if not problem.source], project, "✗", "red")
    page.print()


def _project(page: Page, project: Project) -> None:
    page.add(f"Bearings {VERSION} · {project.name}", "bold")
    for tree in project.worktrees:
        page.add(f"{tree.path}  ({tree.branch or 'detached HEAD'})", lead="  worktree  ", lead_style="dim")
    if len(project.worktrees) > 1:
        page.add("Every worktree is searched alike. The others' places are listed if they hold any.", "dim", lead="  ")
    if not project.is_git:
        page.add(f"{project.root} is not in a git repository, so every verdict is unknown.", lead="  ")
    elif not shutil.which("git"):
        page.add("git is not on PATH, so every verdict is unknown. Install it.", lead="  ✗ ", lead_style="red")


def _source(page: Page, name: str, catalog: Catalog, listing: Listing) -> None:
    project = catalog.project
    paths = [row.path for row in listing.rows if row.source == name]
    page.heading(name, count(len(paths), "entry", "entries"))
    absent = defaultdict(list)
    for place in (place for source, place in catalog.places() if source == name):
        if place.names == ("*",):  # Only watched for new folders; what they hold is still in it.
            place = place._replace(names=())
        held = sum(map(place.holds, paths))
        if not held and project.root_of(place.path) not in (None, project.root):
            continue
        where = short_path(place.path, project.cwd)
        moved = f"; moved by {place.moved_by}" if place.moved_by else ""
        if not os.path.lexists(place.path):
            absent[moved].append(where)
            continue
        names = f" ({', '.join(place.names)})" if place.names else ""
        line = f"{where}{names}: {count(held, 'entry', 'entries')}{moved}"
        page.add(line, "" if held else "dim", lead="  ✓ " if held else "  · ")
    for moved, folders in absent.items():
        page.add(f"not there: {', '.join(folders)}{moved}", "dim", lead="  · ")
    problems = [problem for problem in listing.problems if problem.source == name]
    _unlisted(page, list(dict.fromkeys(problems + catalog.diagnose(name))), project, "✗", "red")
    _unlisted(page, [skipped for skipped in listing.skipped if skipped.source == name], project, "– skipped", "yellow")


def _unlisted(page: Page, unlisted: Sequence[Unlisted], project: Project, sign: str, style: str) -> None:
    by_reason = defaultdict(list)
    for file in unlisted:
        by_reason[file.message].append(file.path)
    for reason, paths in by_reason.items():
        for path in paths[:_MOST_PER_REASON]:
            page.add(f"{short_path(path, project.cwd)}: {reason}", lead=f"  {sign} ", lead_style=style)
        if len(paths) > _MOST_PER_REASON:
            page.add(f"and {len(paths) - _MOST_PER_REASON:,} more for the same reason", "dim", lead="    ")


def _memory(page: Page, project: Project) -> None:
    memory = project_memory(project)
    rules = count(len(memory.rules), "operating rule")
    page.heading("Project memory", f"{rules}; moved by CLAUDE_CONFIG_DIR, autoMemoryDirectory in your settings")
    for index in memory_indexes(project):
        _file(page, "", index, project)
    _unlisted(page, [Unlisted("", problem.path, problem.message) for problem in memory.problems], project, "✗", "red")


def _agent(page: Page, connection: Connection) -> None:
    in_use = connection.is_installed or connection.is_connected
    line = f"{connection.agent.label}: {connection.summary}."
    if not connection.is_connected:
        line += f" `{setup_command(connection.agent)}` connects it."
    page.add(line, "" if in_use else "dim", lead="  ✓ " if connection.is_ready else "  · ")
    for place in connection.places:
        page.add(place, "dim", lead="    ")
    for step in (*connection.obstacles, *connection.to_confirm):
        page.add(step, lead="    ✗ ", lead_style="red")


def _own_files(page: Page, project: Project) -> None:
    page.heading("Bearings' own files")
    _file(page, "restore log (XDG_STATE_HOME): ", log.log_path(project.key), project)
    _file(page, "cache (XDG_CACHE_HOME): ", cache_path(), project)
    _file(page, "your settings (XDG_CONFIG_HOME): ", settings.user_file(), project)
    _file(page, "the project's settings: ", project.root / settings.PROJECT_FILE, project)
    _file(page, "failure log (XDG_STATE_HOME): ", failures.failures_path(), project)
    for line in failures.recent():
        page.add(line, lead="  ✗ failed: ", lead_style="red")


def _file(page: Page, label: str, path: Path, project: Project) -> None:
    if os.path.exists(path):
        page.add(f"{label}{short_path(path, project.cwd)}", lead="  ✓ ")
    else:
        page.add(f"{label}{short_path(path, project.cwd)}: not there", "dim", lead="  · ")
