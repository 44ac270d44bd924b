"""An assessment as `show` prints it."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from bearings.cli.output import short_path
from bearings.cli.page import Page
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint, Extra, TimeOrigin
from bearings.model.display import ago, count, one_line
from bearings.model.drift import Drift
from bearings.model.finding import Finding
from bearings.model.item import Check, Result, Section

_VERDICTS = {"current": "green", "drifted": "yellow", "stale": "red", "unknown": "dim"}
_SEVERITIES = {"danger": ("✗", "red"), "warning": ("⚠", "yellow"), "note": ("·", "")}
_RESULTS = {
    "pass": ("✓ passed ", "green"),
    "fail": ("✗ FAILED ", "red"),
    "not_run": ("○ not run", "yellow"),
    "blocked": ("! blocked", "red"),
    "unknown": ("? unknown", "dim"),
}
_STATES = {"open": "", "in_progress": "(in progress) ", "blocked": "(blocked) "}
_MOST_EVIDENCE = 5


def print_summary(assessment: Assessment, cwd: Path) -> None:
    page, saved, drift = Page(), assessment.checkpoint, assessment.drift or Drift()
    _header(page, saved, drift, cwd)
    written = {section: [item.written for item in saved.items_in(section)] for section in Section}
    _items(page, "Blockers", written[Section.BLOCKERS], "✗", "red")
    if assessment.findings:
        page.heading(f"Findings ({len(assessment.findings)})")
        add_findings(page, assessment.findings)
    _remaining(page, saved, drift)
    _items(page, "Decisions", written[Section.DECISIONS], absent=_absent(saved, Section.DECISIONS))
    _validation(page, saved, drift)
    _items(page, "Handoff Risks", written[Section.RISKS], "!", "yellow", absent=_absent(saved, Section.RISKS))
    _items(page, "Operating rules", assessment.rules)
    _items(page, "Completed", written[Section.COMPLETED], "✓", "green")
    _items(page, "Files", saved.references.files)
    _sections(page, saved.extras)
    if restored := saved.context.restored:
        page.heading("Memories", f"{restored.restored} of {restored.total} restored")
        for memory in saved.context.memories:
            page.add(short_path(memory.path, cwd), lead="  · ")
    _items(page, "Related memories", [f"{memory.name}\n{memory.text.strip()}" for memory in assessment.related])
    problems = [f"{short_path(problem.path, cwd)}: {problem.message}" for problem in assessment.problems]
    _items(page, "Problems", problems, "!", "yellow")
    page.print()


def print_extras(sections: Iterable[Extra]) -> None:
    page = Page()
    _sections(page, sections)
    page.print()


def add_findings(page: Page, findings: Iterable[Finding]) -> None:
    for finding in findings:
        sign, style = _SEVERITIES[finding.severity]
        page.add(finding.message, lead=f"  {sign} ", lead_style=style)
        for line in finding.evidence[:_MOST_EVIDENCE]:
            page.add(line, "dim", lead="      ")
        if len(finding.evidence) > _MOST_EVIDENCE:
            page.add(f"and {len(finding.evidence) - _MOST_EVIDENCE} more", "dim", lead="      ")
        if finding.fix:
            page.add(finding.fix, "cyan", lead="    $ ")
        if finding.advice:
            page.add(finding.advice, "dim", lead="    ")


def _header(page: Page, saved: Checkpoint, drift: Drift, cwd: Path) -> None:
    page.add(saved.title, "bold")
    when = ago(time.time() - saved.saved.at.timestamp()) if saved.saved.at else None
    if saved.saved.origin in (TimeOrigin.GIT, TimeOrigin.MTIME):
        when = f"{when} (inferred)"
    page.add(
        one_line(" · ".join(filter(None, [saved.source, saved.overview.status, saved.location.branch, when]))), "dim"
    )
    page.add(short_path(saved.path, cwd), "dim")
    page.add()
    lines = {
        "Verdict": f"{drift.verdict}. {drift.reason}",
        "Goal": saved.overview.objective,
        "Summary": saved.overview.summary != saved.overview.objective and saved.overview.summary,
        "Next": saved.overview.next_action,
        "Command": saved.overview.next_command,
        "Why": saved.overview.next_command_reason,
        "Needs": saved.overview.next_command_preconditions,
        "Progress": saved.overview.progress and saved.overview.progress.label,
        "Worktree": saved.location.worktree,
        "Directory": saved.location.working_dir,
    }
    shown = [(name, value) for name, value in (*lines.items(), *saved.facts.items()) if value]
    width = max(len(name) for name, _ in shown) + 2
    for name, value in shown:
        style = {"Verdict": _VERDICTS[drift.verdict], "Command": "cyan"}.get(name, "")
        page.add(str(value), style, lead=name.ljust(width), lead_style="dim")


def _remaining(page: Page, saved: Checkpoint, drift: Drift) -> None:
    _title(page, "Remaining Work", len(saved.items_in(Section.REMAINING)), _absent(saved, Section.REMAINING))
    for index, task in enumerate(saved.items_in(Section.REMAINING)):
        page.add(_STATES[task.state] + task.written, lead=f"{index + 1:3}. ", lead_style="dim")
        if commits := drift.task_commits.get(index):
            files = ", ".join(drift.task_files.get(index, [])) or "its files"
            page.add(f"may be done: {files} changed in {count(len(commits), 'later commit')}", "yellow", lead="     ")


def _validation(page: Page, saved: Checkpoint, drift: Drift) -> None:
    _title(page, "Validation State", len(saved.items_in(Section.VALIDATION)), _absent(saved, Section.VALIDATION))
    for item in saved.items_in(Section.VALIDATION):
        check = item.check or Check()
        word, style = _RESULTS[check.result]
        command = check.command if check.command and check.command not in f"{item.written} {check.detail}" else None
        text = " · ".join(filter(None, [item.written, command, check.detail]))
        outdated = drift.checks_outdated and check.result == Result.PASS
        page.add(f"{text} (outdated)" if outdated else text, lead=f"  {word}  ", lead_style=style)


def _items(page: Page, title: str, items: Sequence[str], sign: str = "·", style: str = "", absent: str = "") -> None:
    """A list with no word for its absence is left out when it is empty."""
    if items or absent:
        _title(page, title, len(items), absent)
    for item in items:
        page.add(item, lead=f"  {sign} ", lead_style=style)


def _sections(page: Page, sections: Iterable[Extra]) -> None:
    for section in sections:
        page.heading(section.title)
        page.add(section.text.strip("\n"), lead="  ")


def _title(page: Page, title: str, number: int, absent: str) -> None:
    page.heading(*((f"{title} ({number})", "") if number else (title, absent)))


def _absent(saved: Checkpoint, section: Section) -> str:
    return "none" if saved.records(section) else "not recorded"
