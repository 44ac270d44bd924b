"""The recap: any entry on one screen of plain text, as far as its source has the facts."""

from collections.abc import Iterator
from datetime import datetime

from rich.cells import cell_len, set_cell_size

from bearings.model.assessment import Assessment
from bearings.model.display import ago, count, headline, one_line, visible
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint
from bearings.repo.project import Project

_WIDTH = 80
_LABEL_WIDTH = 14
_EVIDENCE_LINES = 3
_SIGNS = {"danger": "!!", "warning": "!", "note": "·"}
_RESULTS = {"pass": "passed", "fail": "failed", "not_run": "not run", "blocked": "blocked", "unknown": "unknown"}


def recap(assessment: Assessment, project: Project, now: datetime) -> str:
    """Facts are cut to a line each. Warnings and rules never are."""
    saved = assessment.checkpoint
    facts = _facts(assessment, project, now) | saved.recap
    lines = [
        _clipped(f"{saved.title} ({saved.source})", _WIDTH),
        *(_fact(label, value) for label, value in facts.items() if value),
        *_block("Warnings", _warnings(assessment)),
        *_block("Operating rules", _rules(assessment)),
    ]
    return "\n".join(lines) + "\n"


def _facts(assessment: Assessment, project: Project, now: datetime) -> dict[str, str | None]:
    saved, drift = assessment.checkpoint, assessment.drift
    blocked = sum(task.state == "blocked" for task in saved.remaining)
    tasks = f"{len(saved.remaining) - blocked} active, {len(saved.completed)} completed, {blocked} blocked"
    results = [check.result for check in saved.validation]
    checks = ", ".join(f"{results.count(result)} {word}" for result, word in _RESULTS.items() if result in results)
    return {
        "Project": (saved.project or project.name) + (f", on {saved.branch}" if saved.branch else ""),
        "Last seen": _last_seen(saved, now),
        "Verdict": f"{drift.verdict}. {drift.reason.partition('. ')[0]}".strip() if drift else None,
        "Plan": saved.objective or saved.summary or "not recorded",
        "Progress": saved.progress.label if saved.progress else None,
        "Tasks": "not recorded" if {"remaining", "completed"} <= set(saved.unrecorded) else tasks,
        "Next": saved.next_action or saved.next_command,
        "Blockers": _first_of(saved.blockers),
        "Risks": _first_of(saved.risks),
        "Decisions": "not recorded" if "decisions" in saved.unrecorded else str(len(saved.decisions)),
        "Validation": checks,
    }


def _last_seen(saved: Checkpoint, now: datetime) -> str:
    if not saved.saved_at:
        return "not recorded"
    if not saved.saved_at_precise:
        return str(saved.saved_at.date())
    return f"{saved.saved_at.astimezone():%Y-%m-%d %H:%M} ({ago((now - saved.saved_at).total_seconds())})"


def _first_of(items: list[str]) -> str | None:
    if len(items) < 2:
        return headline(items[0]) if items else None
    return f"{len(items)}, first: {headline(items[0])}"


def _warnings(assessment: Assessment) -> list[str]:
    """A source's own notes are what its tool's recap would say. General notes are left to the summary."""
    saved = assessment.checkpoint
    told = [finding for finding in assessment.findings if finding.needs_confirming or finding in saved.findings]
    lost = [f"{_SIGNS['note']} {one_line(problem)}" for problem in saved.problems]
    return [*(line for finding in told for line in _warning(finding, saved)), *lost]


def _warning(finding: Finding, saved: Checkpoint) -> Iterator[str]:
    yield f"{_SIGNS[finding.severity]} {one_line(finding.message)}"
    if finding.fix:
        yield f"    $ {visible(finding.fix)}"
    if finding in saved.findings:
        yield from (f"    {_clipped(line, _WIDTH - 6)}" for line in finding.evidence[-_EVIDENCE_LINES:])
        if (earlier := len(finding.evidence) - _EVIDENCE_LINES) > 0:
            yield f"    and {count(earlier, 'other')}"


def _rules(assessment: Assessment) -> list[str]:
    rules = [f"- {one_line(rule)}" for rule in assessment.rules]
    in_memory = (problem for problem in assessment.problems if problem.path != assessment.checkpoint.path)
    unread = [f"! {one_line(f'{problem.path}: {problem.message}')}" for problem in in_memory]
    return [*(rules or ["None could be read." if unread else "None in project memory."]), *unread]


def _fact(label: str, value: str) -> str:
    return f"  {label + ':':<{_LABEL_WIDTH - 1}} {_clipped(value, _WIDTH - _LABEL_WIDTH - 2)}"


def _block(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:", *(f"  {line}" for line in lines)] if lines else []


def _clipped(text: str, width: int) -> str:
    line = one_line(text.replace("**", ""))
    return line if cell_len(line) <= width else set_cell_size(line, width - 1).rstrip() + "…"
