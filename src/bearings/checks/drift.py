"""Drift: whether a checkpoint is still true, with the findings and the verdict."""

import os
from datetime import datetime
from pathlib import Path

from bearings.checks.baseline import find_origins, read_clock
from bearings.checks.branch import branch_findings
from bearings.checks.files import file_findings, file_missing, followed, validation_stale
from bearings.checks.kinds import is_bookkeeping
from bearings.checks.later import NEAREST, LaterChanges
from bearings.checks.lost_work import lost_work_findings
from bearings.checks.named import find_named
from bearings.checks.subject import find_subject, own_files
from bearings.checks.wording import evidence, git_command, some
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count
from bearings.model.drift import BaselineOrigin, Commit, Drift, Verdict
from bearings.model.finding import Finding, Severity
from bearings.repo import disk, edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.git import GitError
from bearings.repo.history import Tree, read_tree

STALE_AFTER = 20
"""Commits."""

_STALE = ("history-rewritten", "file-missing", "branch-gone", "branch-merged")


def drift(checkpoint: Checkpoint, checkout: Checkout, now: datetime) -> Drift:
    """Never raises for a fault of the repository: the verdict is then `unknown`, and says why."""
    try:
        return _drift(checkpoint, checkout, now)
    except GitError as error:
        return Drift(reason=f"The history cannot be read: {error}.")


def _drift(checkpoint: Checkpoint, checkout: Checkout, now: datetime) -> Drift:
    project = checkout.project
    subject = find_subject(checkpoint, checkout) if project.is_git else None
    if not subject:
        findings = _missing_from_disk(checkpoint, checkout, Tree(), Path(checkpoint.root or project.root))
        why = "This branch has no commits yet." if project.is_git else "This folder is not in a git repository."
        return _judge_without_history(findings, why)
    clock = read_clock(checkpoint, now)
    origins = find_origins(checkpoint, subject, clock, checkout)
    findings = branch_findings(subject, origins, clock, checkout)
    if not origins.baseline:
        if subject.worktree and not subject.committed:
            findings += _missing_from_disk(checkpoint, checkout, checkout.ask(read_tree, subject.tip), subject.folder)
        return _judge_without_history(findings, origins.remark)

    later = LaterChanges(checkpoint, checkout, subject, clock, origins, origins.baseline.sha)
    commits = checkout.ask(history.describe, later.nearest)
    outdated = validation_stale(later)
    findings += [*file_findings(later), *lost_work_findings(later)]
    findings += filter(None, (outdated, _commits_since(later, commits)))
    verdict, reason = _judge(findings, later, followed(later))
    task_files, task_commits = _task_progress(later, commits)
    return Drift(
        verdict=verdict,
        reason=f"{reason} {origins.remark}".strip(),
        findings=tuple(findings),
        baseline=origins.baseline,
        judged_on=subject.label,
        commit_count=len(later.commits),
        commits=tuple(commits[:NEAREST]),
        task_commits=task_commits,
        task_files=task_files,
        checks_outdated=outdated is not None,
    )


def _missing_from_disk(checkpoint: Checkpoint, checkout: Checkout, tree: Tree, folder: Path) -> list[Finding]:
    """With no history, all that can be told is whether the files that it depends on are there."""
    declared = find_named(checkpoint, checkout.project, folder, tree, ()).declared
    missing = [path for path in declared if not os.path.lexists(folder / path)]
    if checkout.project.is_git:
        ignored = disk.ignored(folder, missing)
        missing = [path for path in missing if path not in ignored]
    return [file_missing(missing)] if missing else []


def _commits_since(later: LaterChanges, commits: list[Commit]) -> Finding | None:
    if not commits:
        return None
    origins = later.origins
    message = f"{count(len(later.commits), 'commit')} on {later.subject.label} since {later.base[:7]}"
    if origins.cut_short:
        message += ", where this shallow clone begins"
    elif origins.baseline and origins.baseline.origin == BaselineOrigin.INFERRED:
        message += ", which is inferred from its saved time"
    span = f"{later.base[:12]}..{later.subject.tip[:12]}"
    return Finding(
        code="commits-since",
        severity=Severity.NOTE,
        message=message,
        evidence=evidence([f"{commit.sha[:7]} {commit.subject}" for commit in commits], len(later.commits)),
        fix=git_command(later.checkout.project, later.checkout.project.root, "log", "--oneline", span),
    )


def _task_progress(
    later: LaterChanges, commits: list[Commit]
) -> tuple[dict[int, tuple[str, ...]], dict[int, tuple[Commit, ...]]]:
    """For each Remaining Work item, its files that later commits touch, and those commits."""
    task_files, task_commits = {}, {}
    for index, paths in enumerate(later.named.by_task):
        if touched := [path for path in paths if path in later.committed and later.change(path)]:
            changes = later.checkout.ask(edits.by_commit, later.nearest)
            touching = [
                commit for commit in commits if any(edit.path in touched for edit in changes.get(commit.sha, ()))
            ]
            if touching:
                task_files[index], task_commits[index] = tuple(touched), tuple(touching)
    return task_files, task_commits


def _judge(findings: list[Finding], later: LaterChanges, followed: list[str]) -> tuple[Verdict, str]:
    """`followed` are the named files that the later commits could be checked against."""
    commits = f"{count(len(later.commits), 'commit')} on {later.subject.label} since {later.base[:7]}"
    verdict, reason = _by_findings(findings)
    if verdict != Verdict.STALE and len(later.commits) >= STALE_AFTER:
        return Verdict.STALE, f"There have been {commits}."
    if verdict != Verdict.UNKNOWN or later.origins.cut_short:
        return verdict, reason
    if not later.commits and not later.committed:
        return Verdict.CURRENT, f"There has been no commit on {later.subject.label} since {later.base[:7]}."
    if later.origins.saving and (undated := sorted(later.undated.intersection(followed))):
        day = history.moment(later.origins.saving.at).date()
        return (
            Verdict.UNKNOWN,
            f"It was not committed until {day}, and may or may not know of changes to {some(undated)}.",
        )
    if followed:
        return Verdict.CURRENT, f"The files that it names are as it left them, after {commits}."
    if later.committed and not _has_new_work(later):
        return Verdict.CURRENT, f"Only notes and what was already there have been committed, in {commits}."
    return Verdict.UNKNOWN, f"It names no file to check against the {commits}."


def _has_new_work(later: LaterChanges) -> bool:
    own = own_files(later.checkpoint, later.checkout.project)
    return any(later.change(path) for path in later.committed if path not in own and not is_bookkeeping(path))


def _judge_without_history(findings: list[Finding], why: str) -> Drift:
    verdict, reason = _by_findings(findings)
    return Drift(verdict=verdict, reason=f"{reason} {why}".strip(), findings=tuple(findings))


def _by_findings(findings: list[Finding]) -> tuple[Verdict, str]:
    warnings = [finding for finding in findings if finding.needs_confirming]
    if fatal := next((finding for finding in warnings if finding.code in _STALE), None):
        return Verdict.STALE, f"{fatal.message}."
    return (Verdict.DRIFTED, f"{warnings[0].message}.") if warnings else (Verdict.UNKNOWN, "")
