"""An assessment as `show` prints it."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.text import Text

from bearings.cli import markdown
from bearings.cli.items import add_findings, add_items, add_passage
from bearings.cli.output import short_path
from bearings.cli.page import Page
from bearings.cli.table import VERDICTS, work_left
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Extra, Role
from bearings.model.display import TITLES, ago, count, one_line
from bearings.model.item import Section
from bearings.model.opening import opening_of
from bearings.model.time_origin import TimeOrigin

_ALWAYS_SHOWN = (Section.REMAINING, Section.DECISIONS, Section.VALIDATION, Section.RISKS)


def print_summary(assessment: Assessment, cwd: Path) -> None:
    page, checkpoint = Page(), assessment.checkpoint
    _header(page, assessment, cwd)
    _section(page, assessment, Section.BLOCKERS)
    if findings := assessment.shown_findings:
        page.heading(f"Findings ({len(findings)})")
        add_findings(page, findings)
    for section in _ALWAYS_SHOWN:
        _section(page, assessment, section)
    if assessment.previous and assessment.dropped:
        page.heading(f"Dropped since the last note ({len(assessment.dropped)})", one_line(assessment.previous.title))
        add_items(page, assessment.dropped)
    _list(page, "Operating rules", assessment.rules)
    _section(page, assessment, Section.COMPLETED)
    _list(page, "Files", checkpoint.references.files)
    _extras(page, (extra for extra in checkpoint.extras if extra.role != Role.GIT))
    if restored := checkpoint.context.restored:
        page.heading("Memories", f"{restored.restored} of {restored.total} restored")
        for memory in checkpoint.context.memories:
            page.add(short_path(memory.path, cwd), lead="  · ")
    _extras(page, (Extra(f"Related memory: {memory.name}", memory.text) for memory in assessment.related))
    _list(page, "Problems", [f"{short_path(each.path, cwd)}: {each.message}" for each in assessment.problems])
    page.print()


def print_extras(extras: Iterable[Extra]) -> None:
    page = Page()
    _extras(page, extras)
    page.print()


def _header(page: Page, assessment: Assessment, cwd: Path) -> None:
    checkpoint, drift = assessment.checkpoint, assessment.drift
    saved, location, overview = checkpoint.saved, checkpoint.location, checkpoint.overview
    title, goal, state = opening_of(checkpoint)
    page.add(markdown.inline(title), "bold")
    when = ago(time.time() - saved.at.timestamp()) if saved.at else None
    if saved.origin in (TimeOrigin.GIT, TimeOrigin.MTIME):
        when = f"{when} (inferred)"
    status = None if overview.is_blocked and not assessment.is_blocked else overview.status
    page.add(
        markdown.inline(one_line(" · ".join(filter(None, [checkpoint.source, status, location.branch, when])))), "dim"
    )
    page.add(short_path(checkpoint.path, cwd), "dim")
    page.add()
    command = assessment.next_command
    is_over = command != overview.next_command
    lines: dict[str, str | Text | None] = {
        "Verdict": Text(
            one_line(f"{assessment.verdict}. {drift.reason if drift else ''}"), VERDICTS[assessment.verdict]
        ),
        "Goal": goal,
        "State": state,
        "Next": assessment.next_action,
        "Command": command and Text(one_line(command), "cyan"),
        "Why": None if is_over else overview.next_command_reason,
        "Needs": None if is_over else overview.next_command_preconditions,
        "Progress": overview.progress.label if overview.progress else None,
        "Worktree": location.worktree and Text(one_line(location.worktree)),
        "Directory": location.working_dir and Text(one_line(location.working_dir)),
    }
    shown = [(one_line(name), value) for name, value in (*lines.items(), *checkpoint.facts.items()) if value]
    width = max(len(name) for name, _ in shown) + 2
    for name, value in shown:
        if isinstance(value, str):
            value = Text("\n").join(Text(lead) + text for lead, text in markdown.lines(value))
        page.add(value, lead=name.ljust(width), lead_style="dim")


def _section(page: Page, assessment: Assessment, section: Section) -> None:
    if items := assessment.items_in(section):
        notes = [work_left(assessment)] if section == Section.REMAINING and len(assessment.left) < len(items) else []
        if inferred := sum(each.item.inferred for each in items):
            notes.append(f"~ {count(inferred, 'item')} inferred from prose")
        page.heading(f"{TITLES[section]} ({len(items)})", " · ".join(notes))
        add_items(page, items, outdated=bool(assessment.drift and assessment.drift.checks_outdated))
    elif section in _ALWAYS_SHOWN:
        page.heading(TITLES[section], "none" if assessment.checkpoint.records(section) else "not recorded")


def _list(page: Page, title: str, lines: Sequence[str]) -> None:
    if lines:
        page.heading(f"{title} ({len(lines)})")
    for line in lines:
        page.add(markdown.inline(line), lead="  · ")


def _extras(page: Page, extras: Iterable[Extra]) -> None:
    for extra in extras:
        page.heading(markdown.inline(extra.title).plain)
        add_passage(page, extra.text, "  ")
