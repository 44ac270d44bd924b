"""The verdict: one word for all the drift findings, and a sentence on why."""

from collections.abc import Iterable, Sequence

from bearings.checks.concern import Concern
from bearings.checks.doubt import doubt
from bearings.checks.kinds import is_project_state
from bearings.checks.later import LaterChanges
from bearings.model.display import count
from bearings.model.drift import Since, Trace
from bearings.model.finding import Finding, Verdict

STALE_AFTER = 20
"""Commits that could concern it."""

_STALE = ("history-rewritten", "file-missing", "branch-gone", "branch-merged")


def judge(findings: Sequence[Finding], later: LaterChanges, traces: Iterable[Trace]) -> tuple[Verdict, str]:
    concern, commits = Concern(later), later.counted
    verdict, reason = by_findings(findings)
    if verdict != Verdict.STALE and len(later.commits) >= STALE_AFTER:
        state = set(filter(is_project_state, later.own))  # Each change to it is a step that the work has taken.
        concerning = sum(
            any(it.path in state or concern.includes(it.path) for it in commit.edits) for commit in later.log
        )
        if concerning >= STALE_AFTER:
            of_them = f"; {concerning:,} could concern it" if concerning < len(later.log) == len(later.commits) else ""
            return Verdict.STALE, f"{commits}{of_them}."
    if verdict == Verdict.UNKNOWN and (done := _done_since(traces, set(later.commits))):
        return Verdict.DRIFTED, f"{count(done, 'item')} of its Remaining Work probably got done in {commits}."
    if verdict != Verdict.UNKNOWN or later.origins.cut_short:
        return verdict, reason
    if why := doubt(later):
        return Verdict.UNKNOWN, why
    has_new_work = any(concern.includes(path) and later.change(path) for path in later.committed)
    if not later.commits and not has_new_work:
        return Verdict.CURRENT, f"There has been no commit on {later.subject.label} since {later.base[:7]}."
    if later.followed:
        return Verdict.CURRENT, f"Its referenced files are unchanged after {commits}."
    if not later.committed or has_new_work:
        against = commits if later.commits else f"rewritten history of {later.subject.label}"
        return Verdict.UNKNOWN, f"It references no file to check against the {against}."
    return Verdict.CURRENT, f"Nothing that could concern it has changed, in {commits}."


def _done_since(traces: Iterable[Trace], commits: set[str]) -> int:
    """Work that was committed with the note, or before a plan's last edit, does not make it less true than it was."""
    finished = (trace for trace in traces if trace.since == Since.LIKELY_DONE)
    return sum(any(each.commit in commits for each in trace.evidence[:1]) for trace in finished)


def by_findings(findings: Sequence[Finding]) -> tuple[Verdict, str]:
    warnings = [finding for finding in findings if finding.needs_confirming]
    if fatal := next((finding for finding in warnings if finding.code in _STALE), None):
        return Verdict.STALE, f"{fatal.message}."
    return (Verdict.DRIFTED, f"{warnings[0].message}.") if warnings else (Verdict.UNKNOWN, "")
