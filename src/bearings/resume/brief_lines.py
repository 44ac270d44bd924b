"""An item or a finding as a brief writes it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import indent

from bearings.model.assessment import AssessedItem
from bearings.model.drift import Evidence
from bearings.model.finding import Finding
from bearings.model.item import Result, Section, State
from bearings.resume.quoting import code, label

LONGEST_MENTION = 120
"""For an item that the agent is only told of."""

_RESULTS = {
    Result.PASS: "passed",
    Result.FAIL: "FAILED",
    Result.NOT_RUN: "NOT RUN",
    Result.BLOCKED: "BLOCKED",
    Result.UNKNOWN: "result unknown",
}
_STATES = {State.OPEN: "", State.IN_PROGRESS: "(in progress) ", State.BLOCKED: "(blocked) "}
_MOST_EVIDENCE = 5


def bullets(texts: Iterable[str]) -> list[str]:
    return [_bullet("-", text) for text in texts]


def finding_line(finding: Finding) -> str:
    below = finding.first_evidence(_MOST_EVIDENCE, beside=f"{finding.message} {finding.fix or ''}")
    if finding.fix:
        below.append(f"Suggested: {code(finding.fix)}")
    return _bullet("-", "\n".join([f"{finding.severity} ({finding.code}): {finding.message}", *bullets(below)]))


def grouped(items: Sequence[AssessedItem], outdated: bool) -> Iterator[str]:
    for number, (group, members) in enumerate(groupby(items, lambda each: each.item.group)):
        first, *others = (item_line(each, outdated) for each in members)
        yield f"**{(group or 'Others').rstrip(':')}**\n{first}" if group or number else first
        yield from others


def item_line(assessed: AssessedItem, outdated: bool = False) -> str:
    item = assessed.item
    first, newline, below = item.written.partition("\n")
    if check := item.check:
        result = _RESULTS[check.result] + (", outdated" if outdated and check.result == Result.PASS else "")
        command = code(check.command) if check.command and check.command not in f"{first} {check.detail}" else None
        first = f"{result}: " + " — ".join(filter(None, [first, command, check.detail]))
    remarks = [f"{assessed.mark} by the person"] if assessed.mark else ["inferred"] * item.inferred
    if assessed.trace and assessed.trace.evidence:
        remarks.append(("" if assessed.is_probably_done else "touched since: ") + _evidence(assessed.trace.evidence[0]))
    first = label(first, LONGEST_MENTION) if assessed.is_probably_done else _STATES[item.state] + first
    text = f"{first} ({'; '.join(remarks)})" if remarks else first
    marker = f"{assessed.number}." if assessed.number and item.section == Section.REMAINING else "-"
    return _bullet(marker, text if assessed.is_probably_done else text + newline + below)


def _evidence(evidence: Evidence) -> str:
    return f"{evidence.commit[:7]} {evidence.text}" if evidence.commit else evidence.text


def _bullet(marker: str, text: str) -> str:
    first, _, rest = text.partition("\n")
    # Sub-items come indented by two spaces, which is too few under a number.
    margin = " " * (len(marker) + 1 - (2 if rest.startswith("  ") else 0))
    return f"{marker} {first}\n{indent(rest, margin)}".rstrip()
