"""The recap: any entry on one screen of plain text, as far as its source has the facts."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint, Saved
from bearings.model.display import ago, clock, count, headline, one_line, visible
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result, Section, State
from bearings.repo.project import Project
from bearings.resume.items import reviewed

_WIDTH = 80
_LABEL_WIDTH = 14
_EVIDENCE_LINES = 3
_SIGNS = {"danger": "!!", "warning": "!", "note": "·"}
_RESULTS = {
    Result.PASS: "passed",
    Result.FAIL: "failed",
    Result.NOT_RUN: "not run",
    Result.BLOCKED: "blocked",
    Result.UNKNOWN: "unknown",
}


class Kind(Enum):
    TITLE = auto()
    FACT = auto()
    HEADING = auto()
    POINT = auto()
    DETAIL = auto()
    REMARK = auto()


class RecapLine(NamedTuple):
    kind: Kind
    text: str
    label: str = ""
    """A fact's."""
    severity: Severity | None = None
    """A point's, unless it is a rule."""

    def __str__(self) -> str:
        lead = {
            Kind.FACT: f"  {self.label + ':':<{_LABEL_WIDTH - 1}} ",
            Kind.POINT: f"  {_SIGNS[self.severity] if self.severity else '-'} ",
            Kind.DETAIL: " " * 6,
            Kind.REMARK: "  ",
        }
        return lead.get(self.kind, "") + self.text + ":" * (self.kind == Kind.HEADING)


def recap(assessment: Assessment, project: Project, now: datetime) -> str:
    return "".join(f"{line}\n" for line in recap_lines(assessment, project, now))


def recap_lines(assessment: Assessment, project: Project, now: datetime) -> list[RecapLine]:
    """Facts are cut to a line each. Warnings and rules never are."""
    saved = assessment.checkpoint
    facts = _facts(assessment, project, now) | dict(saved.context.recap)
    return [
        RecapLine(Kind.TITLE, _clipped(f"{saved.title} ({saved.source})", _WIDTH)),
        *(_fact(label, value) for label, value in facts.items() if value),
        *_block("Warnings", _warnings(assessment)),
        *_block("Operating rules", _rules(assessment)),
    ]


def _facts(assessment: Assessment, project: Project, now: datetime) -> dict[str, str | None]:
    checkpoint, drift = reviewed(assessment), assessment.drift
    location, overview = checkpoint.location, checkpoint.overview
    results = [item.check.result for item in checkpoint.items if item.check]
    decisions = checkpoint.items_in(Section.DECISIONS)
    return {
        "Project": (location.project or project.name) + (f", on {location.branch}" if location.branch else ""),
        "Last seen": _last_seen(checkpoint.saved, now),
        "Verdict": f"{drift.verdict}. {drift.reason.partition('. ')[0]}".strip() if drift else None,
        "Plan": overview.objective or overview.summary or "not recorded",
        "Progress": overview.progress.label if overview.progress else None,
        "Tasks": _tasks(checkpoint, len(assessment.probably_done)),
        "Next": assessment.next_action or assessment.next_command,
        "Blockers": _first_of(checkpoint.items_in(Section.BLOCKERS)),
        "Risks": _first_of(checkpoint.items_in(Section.RISKS)),
        "Decisions": str(len(decisions)) if checkpoint.records(Section.DECISIONS) else "not recorded",
        "Validation": ", ".join(f"{results.count(each)} {word}" for each, word in _RESULTS.items() if each in results),
    }


def _tasks(checkpoint: Checkpoint, probably_done: int) -> str:
    if not checkpoint.records(Section.REMAINING) and not checkpoint.records(Section.COMPLETED):
        return "not recorded"
    remaining, completed = checkpoint.items_in(Section.REMAINING), checkpoint.items_in(Section.COMPLETED)
    blocked = sum(task.state == State.BLOCKED for task in remaining)
    tally = f"{len(remaining) - blocked} active, {len(completed)} completed, {blocked} blocked"
    return f"{tally}; {probably_done} probably done" if probably_done else tally


def _last_seen(saved: Saved, now: datetime) -> str:
    if not saved.at:
        return "not recorded"
    if not saved.precise:
        return str(saved.at.date())
    return f"{clock(saved.at)} ({ago((now - saved.at).total_seconds())})"


def _first_of(items: Sequence[Item]) -> str | None:
    first = headline(items[0].written) if items else None
    return f"{len(items)}, first: {first}" if len(items) > 1 else first


def _warnings(assessment: Assessment) -> list[RecapLine]:
    """A source's own notes are what its tool's recap would say. General notes are left to the summary."""
    saved = assessment.checkpoint
    told = [finding for finding in assessment.shown_findings if finding.needs_confirming or finding in saved.findings]
    lost = [_point(problem, Severity.NOTE) for problem in saved.problems]
    return [*(line for finding in told for line in _warning(finding, saved)), *lost]


def _warning(finding: Finding, saved: Checkpoint) -> Iterator[RecapLine]:
    yield _point(finding.message, finding.severity)
    if finding.fix:
        yield RecapLine(Kind.DETAIL, f"$ {visible(finding.fix)}")
    if finding in saved.findings:
        yield from (RecapLine(Kind.DETAIL, _clipped(line, _WIDTH - 6)) for line in finding.evidence[-_EVIDENCE_LINES:])
        if (earlier := len(finding.evidence) - _EVIDENCE_LINES) > 0:
            yield RecapLine(Kind.DETAIL, f"and {count(earlier, 'other')}")


def _rules(assessment: Assessment) -> list[RecapLine]:
    rules = [_point(rule) for rule in assessment.rules]
    in_memory = (problem for problem in assessment.problems if problem.path != assessment.checkpoint.path)
    unread = [_point(f"{problem.path}: {problem.message}", Severity.WARNING) for problem in in_memory]
    none = RecapLine(Kind.REMARK, "None could be read." if unread else "None in project memory.")
    return [*(rules or [none]), *unread]


def _point(text: str, severity: Severity | None = None) -> RecapLine:
    return RecapLine(Kind.POINT, one_line(text), severity=severity)


def _fact(label: str, value: str) -> RecapLine:
    return RecapLine(Kind.FACT, _clipped(value, _WIDTH - _LABEL_WIDTH - 2), label)


def _block(title: str, lines: list[RecapLine]) -> list[RecapLine]:
    return [RecapLine(Kind.HEADING, title), *lines] if lines else []


def _clipped(text: str, width: int) -> str:
    line = one_line(text.replace("**", "").replace("`", ""))
    return line if cell_len(line) <= width else set_cell_size(line, width - 1).rstrip() + "…"
