"""The verdict: one word for all the drift findings, and a sentence on why."""

import re
from collections.abc import Sequence

from bearings.checks.concern import Concern
from bearings.checks.kinds import is_code, is_project_state
from bearings.checks.later import LaterChanges
from bearings.checks.named import Named, Paths, find_named
from bearings.checks.wording import some
from bearings.model.display import count
from bearings.model.drift import Verdict
from bearings.model.finding import Finding
from bearings.model.item import Section
from bearings.model.time_origin import TimeOrigin
from bearings.repo import history
from bearings.repo.edits import Logged

STALE_AFTER = 20
"""Commits that could concern it."""

_STALE = ("history-rewritten", "file-missing", "branch-gone", "branch-merged")
_SQUASH = re.compile(r"\(#\d+\)$|^Squashed commit")


def judge(findings: Sequence[Finding], later: LaterChanges) -> tuple[Verdict, str]:
    concern = Concern(later)
    commits = f"{count(len(later.commits), 'commit')} on {later.subject.label} since {later.base[:7]}"
    verdict, reason = by_findings(findings)
    if verdict != Verdict.STALE and len(later.commits) >= STALE_AFTER:
        state = set(filter(is_project_state, later.own))  # Each change to it is a step that the work has taken.
        concerning = sum(
            any(it.path in state or concern.includes(it.path) for it in commit.edits) for commit in later.log
        )
        if concerning >= STALE_AFTER:
            of_them = f"; {concerning:,} could concern it" if concerning < len(later.log) == len(later.commits) else ""
            return Verdict.STALE, f"{commits}{of_them}."
    if verdict != Verdict.UNKNOWN or later.origins.cut_short:
        return verdict, reason
    if doubt := _doubt(later):
        return Verdict.UNKNOWN, doubt
    has_new_work = any(concern.includes(path) and later.change(path) for path in later.committed)
    if not later.commits and not has_new_work:
        return Verdict.CURRENT, f"There has been no commit on {later.subject.label} since {later.base[:7]}."
    if later.followed:
        return Verdict.CURRENT, f"Its referenced files are unchanged after {commits}."
    if not later.committed or has_new_work:
        against = commits if later.commits else f"rewritten history of {later.subject.label}"
        return Verdict.UNKNOWN, f"It references no file to check against the {against}."
    return Verdict.CURRENT, f"Nothing that could concern it has changed, in {commits}."


def by_findings(findings: Sequence[Finding]) -> tuple[Verdict, str]:
    warnings = [finding for finding in findings if finding.needs_confirming]
    if fatal := next((finding for finding in warnings if finding.code in _STALE), None):
        return Verdict.STALE, f"{fatal.message}."
    return (Verdict.DRIFTED, f"{warnings[0].message}.") if warnings else (Verdict.UNKNOWN, "")


def _doubt(later: LaterChanges) -> str | None:
    """Why it cannot be told whether the checkpoint knew of a change to its files."""
    saving = later.origins.saving
    if not saving:
        return _doubt_of_file_time(later)
    if undated := sorted(later.undated.intersection(later.followed)):
        day = history.moment(saving.at).date()
        return f"It was not committed until {day}, and may or may not know of changes to {some(undated)}."
    if saving.sha != later.base or later.is_exact:
        return None
    is_rewritten = saving.at > saving.authored or _SQUASH.search(saving.subject)
    if later.written_here and not is_rewritten:
        return None
    # A squash with a message of its own looks like any other commit, unless it removes what the work needs.
    if gone := _needed_and_gone(later, later.earlier if is_rewritten else [saving]):
        how = "was rebased or squashed" if is_rewritten else "may be a squash made"
        return f"Its commit {how} elsewhere, and it may not know that {some(gone)} was removed."
    edited = {edit.path for edit in saving.edits if edit.kind == "modified" and is_code(edit.path, tracked=True)}
    if is_rewritten and not later.written_here and (changed := sorted(edited & _needed(later.named))):
        return f"Its commit was rebased or squashed elsewhere, and it may not know of changes to {some(changed)}."
    return None


def _doubt_of_file_time(later: LaterChanges) -> str | None:
    """Only its file's time dates it, and a formatter or a copy renews that."""
    if later.checkpoint.saved.origin == TimeOrigin.MTIME and (gone := _needed_and_gone(later, later.earlier)):
        return f"It has no date and was never committed, so it may not know that {some(gone)} was removed."
    return None


def _needed_and_gone(later: LaterChanges, commits: Sequence[Logged]) -> list[str]:
    """The files that its Remaining Work names and that one of those commits removed."""
    removed = {edit.path for commit in commits for edit in commit.edits} - later.tree.paths
    if not removed:
        return []
    paths = Paths(later.checkpoint, later.checkout.project, later.folder, later.tree, removed)
    return sorted(path for path in _needed(find_named(later.checkpoint, paths)) & removed if not later.edit(path))


def _needed(named: Named) -> set[str]:
    return {path for item, paths in named.by_item.items() if item.section == Section.REMAINING for path in paths}
