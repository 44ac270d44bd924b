"""An assessment as `show` prints it."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.text import Text

from bearings.cli import markdown
from bearings.cli.output import short_path
from bearings.cli.page import Page
from bearings.cli.table import VERDICTS, work_left
from bearings.model.assessment import AssessedItem, Assessment, Mark
from bearings.model.checkpoint import Extra, Role
from bearings.model.display import NEEDS_PERSON, ago, count, one_line, squash
from bearings.model.drift import Evidence, Since
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result, Section, State
from bearings.model.time_origin import TimeOrigin

_TITLES = {
    Section.REMAINING: "Remaining Work",
    Section.DECISIONS: "Decisions",
    Section.VALIDATION: "Validation State",
    Section.BLOCKERS: "Blockers",
    Section.RISKS: "Handoff Risks",
    Section.COMPLETED: "Completed",
}

_ALWAYS_SHOWN = (Section.REMAINING, Section.DECISIONS, Section.VALIDATION, Section.RISKS)
_SEVERITIES = {Severity.DANGER: ("✗", "red"), Severity.WARNING: ("⚠", "yellow"), Severity.NOTE: ("·", "")}
_SIGNS = {
    Section.REMAINING: ("○", ""),
    Section.BLOCKERS: ("✗", "red"),
    Section.RISKS: ("!", "yellow"),
    Section.COMPLETED: ("✓", "green"),
}
_RESULTS = {
    Result.PASS: ("✓ passed ", "green"),
    Result.FAIL: ("✗ FAILED ", "red"),
    Result.NOT_RUN: ("○ not run", "yellow"),
    Result.BLOCKED: ("! blocked", "red"),
    Result.UNKNOWN: ("? unknown", "dim"),
}
_STATES = {State.OPEN: "", State.IN_PROGRESS: "in progress", State.BLOCKED: "blocked"}
_MARKS = {
    Mark.DONE: "you marked it done",
    Mark.DROPPED: "you dropped it",
    Mark.EDITED: "you edited it",
    Mark.ADDED: "you added it",
}
_MOST_EVIDENCE = 5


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


def add_findings(page: Page, findings: Iterable[Finding]) -> None:
    for finding in findings:
        sign, style = _SEVERITIES[finding.severity]
        page.add(markdown.inline(finding.message), lead=f"  {sign} ", lead_style=style)
        for line in finding.first_evidence(_MOST_EVIDENCE, beside=finding.message):
            page.add(markdown.inline(line), "dim", lead="      ")
        if finding.fix:
            page.add(finding.fix, "cyan", lead="    $ ")
        if finding.advice:
            page.add(markdown.inline(finding.advice), "dim", lead="    ")


def add_items(page: Page, items: Sequence[AssessedItem], *, outdated: bool = False, finished: bool = False) -> None:
    """Each with its key, its number and sign, and what became of it. A group's heading stands once above its items."""
    group, digits = None, max((len(str(each.number)) for each in items if each.number), default=0)
    for each in items:
        item, is_open = each.item, not (each.is_settled or each.is_probably_done)
        if is_open and item.group != group:
            group = item.group
            page.add(markdown.inline(group or "Others"), "italic", lead="  ")
        number = f"{f'{each.number}.' if each.number else '':>{digits + 1}} " if digits else ""
        lead = Text.assemble(
            (f"  {each.key}  {number}", "dim"), _SIGNS[Section.COMPLETED] if finished else _sign(each), " "
        )
        margin, style = " " * lead.cell_len, "dim" if each.is_settled else ""
        remarks = ", ".join(filter(None, _remarks(each, outdated)))
        page.add(_headline(item) + Text(f"  ({remarks})" if remarks else "", "dim"), style, lead=lead)
        _passage(page, "\n".join(item.sub_items), margin, style)
        if each.trace and each.trace.evidence and not each.is_settled:
            since = "probably done" if each.trace.since == Since.LIKELY_DONE else "touched"
            page.add(f"{since}: {_evidence(each.trace.evidence[0])}", "green" if not is_open else "dim", lead=margin)


def _header(page: Page, assessment: Assessment, cwd: Path) -> None:
    checkpoint, drift = assessment.checkpoint, assessment.drift
    saved, location, overview = checkpoint.saved, checkpoint.location, checkpoint.overview
    page.add(markdown.inline(checkpoint.title), "bold")
    when = ago(time.time() - saved.at.timestamp()) if saved.at else None
    if saved.origin in (TimeOrigin.GIT, TimeOrigin.MTIME):
        when = f"{when} (inferred)"
    status = None if overview.is_blocked and not assessment.is_blocked else overview.status
    page.add(
        markdown.inline(one_line(" · ".join(filter(None, [checkpoint.source, status, location.branch, when])))), "dim"
    )
    page.add(short_path(checkpoint.path, cwd), "dim")
    page.add()
    said = [squash(checkpoint.title), squash(overview.objective or "")]
    command = assessment.next_command
    is_over = command != overview.next_command
    lines: dict[str, str | Text | None] = {
        "Verdict": Text(
            one_line(f"{assessment.verdict}. {drift.reason if drift else ''}"), VERDICTS[assessment.verdict]
        ),
        "Goal": None if said[0] == said[1] else overview.objective,
        "Next": assessment.next_action,
        "Command": command and Text(one_line(command), "cyan"),
        "Why": None if is_over else overview.next_command_reason,
        "Needs": None if is_over else overview.next_command_preconditions,
        "Summary": None if squash(overview.summary or "") in said else overview.summary,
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
        page.heading(f"{_TITLES[section]} ({len(items)})", " · ".join(notes))
        add_items(page, items, outdated=bool(assessment.drift and assessment.drift.checks_outdated))
    elif section in _ALWAYS_SHOWN:
        page.heading(_TITLES[section], "none" if assessment.checkpoint.records(section) else "not recorded")


def _sign(assessed: AssessedItem) -> tuple[str, str]:
    if assessed.is_settled:
        return "✓" if assessed.mark == Mark.DONE else "–", "dim"
    if assessed.is_probably_done:
        return "◑", "green"
    check = assessed.item.check
    return _RESULTS[check.result] if check else _SIGNS.get(assessed.item.section, ("·", ""))


def _headline(item: Item) -> Text:
    parts = [markdown.inline("~ " * item.inferred + NEEDS_PERSON * item.needs_person + item.text)]
    if check := item.check:
        if check.command and check.command not in f"{item.text} {check.detail}":
            parts.append(Text(one_line(check.command), "cyan"))
        parts += [markdown.inline(check.detail)] if check.detail else []
    return Text(" · ").join(parts)


def _remarks(assessed: AssessedItem, outdated: bool) -> list[str]:
    check = assessed.item.check
    return [
        "" if assessed.is_settled or assessed.is_probably_done else _STATES[assessed.item.state],
        "outdated" if outdated and check and check.result == Result.PASS else "",
        _MARKS[assessed.mark] if assessed.mark else "",
        "its mark lapsed" if assessed.lapsed else "",
    ]


def _evidence(evidence: Evidence) -> str:
    return one_line(f"{evidence.commit[:7]} {evidence.text}" if evidence.commit else evidence.text)


def _list(page: Page, title: str, lines: Sequence[str]) -> None:
    if lines:
        page.heading(f"{title} ({len(lines)})")
    for line in lines:
        page.add(markdown.inline(line), lead="  · ")


def _extras(page: Page, extras: Iterable[Extra]) -> None:
    for extra in extras:
        page.heading(markdown.inline(extra.title).plain)
        _passage(page, extra.text, "  ")


def _passage(page: Page, text: str, margin: str, style: str = "") -> None:
    for lead, line in markdown.lines(text) if text else ():
        page.add(line, style, lead=margin + lead)
