"""Items and findings as the commands print them."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from bearings.cli import markdown
from bearings.cli.page import Page
from bearings.model.assessment import AssessedItem, Mark
from bearings.model.display import NEEDS_PERSON, one_line
from bearings.model.drift import Evidence, Since
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result, Section, State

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
        add_passage(page, "\n".join(item.sub_items), margin, style)
        if each.trace and each.trace.evidence and not each.is_settled:
            since = "probably done" if each.trace.since == Since.LIKELY_DONE else "touched"
            page.add(f"{since}: {_evidence(each.trace.evidence[0])}", "green" if not is_open else "dim", lead=margin)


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


def add_passage(page: Page, text: str, margin: str, style: str = "") -> None:
    for lead, line in markdown.lines(text) if text else ():
        page.add(line, style, lead=margin + lead)
