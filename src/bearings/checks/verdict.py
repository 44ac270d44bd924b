"""The verdict: one word for all the drift findings, and a sentence on why."""

from bearings.checks.kinds import is_bookkeeping
from bearings.checks.since import Since
from bearings.checks.subject import own_files
from bearings.checks.wording import some
from bearings.model.display import count
from bearings.model.drift import Drift, Verdict
from bearings.model.finding import Finding
from bearings.repo import history

STALE_AFTER = 20
"""Commits."""

_STALE = ("history-rewritten", "file-missing", "branch-gone", "branch-merged")


def judge(findings: list[Finding], since: Since, followed: list[str]) -> tuple[Verdict, str]:
    """`followed` are the named files that the later commits could be checked against."""
    commits = f"{count(len(since.commits), 'commit')} on {since.subject.label} since {since.base[:7]}"
    verdict, reason = _by_findings(findings)
    if verdict != "stale" and len(since.commits) >= STALE_AFTER:
        return "stale", f"There have been {commits}."
    if verdict != "unknown" or since.origins.cut_short:
        return verdict, reason
    if not since.commits and not since.committed:
        return "current", f"There has been no commit on {since.subject.label} since {since.base[:7]}."
    if since.origins.saving and (undated := sorted(since.undated.intersection(followed))):
        day = history.moment(since.origins.saving.at).date()
        return "unknown", f"It was not committed until {day}, and may or may not know of changes to {some(undated)}."
    if followed:
        return "current", f"The files that it names are as it left them, after {commits}."
    if since.committed and not _has_new_work(since):
        return "current", f"Only notes and what was already there have been committed, in {commits}."
    return "unknown", f"It names no file to check against the {commits}."


def _has_new_work(since: Since) -> bool:
    own = own_files(since.checkpoint, since.checkout.project)
    return any(since.change(path) for path in since.committed if path not in own and not is_bookkeeping(path))


def judge_without_history(findings: list[Finding], why: str) -> Drift:
    verdict, reason = _by_findings(findings)
    return Drift(verdict=verdict, reason=f"{reason} {why}".strip(), findings=findings)


def _by_findings(findings: list[Finding]) -> tuple[Verdict, str]:
    warnings = [finding for finding in findings if finding.needs_confirming]
    if fatal := next((finding for finding in warnings if finding.code in _STALE), None):
        return "stale", f"{fatal.message}."
    return ("drifted", f"{warnings[0].message}.") if warnings else ("unknown", "")
