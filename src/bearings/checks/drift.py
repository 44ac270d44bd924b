"""Drift: whether a checkpoint is still true, with the evidence."""

import os
from datetime import datetime
from pathlib import Path

from bearings.checks.baseline import find_origins
from bearings.checks.branch import branch_findings
from bearings.checks.clock import read_clock
from bearings.checks.files import file_findings, file_missing, followed, validation_stale
from bearings.checks.lost_work import lost_work_findings
from bearings.checks.named import find_named
from bearings.checks.since import NEAREST, Since
from bearings.checks.subject import find_subject
from bearings.checks.verdict import judge, judge_without_history
from bearings.checks.wording import evidence, git_command
from bearings.model.display import count
from bearings.model.drift import Commit, Drift
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint
from bearings.repo import disk, edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.git import GitError
from bearings.repo.tree import Tree, read_tree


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
        return judge_without_history(findings, why)
    clock = read_clock(checkpoint, now)
    origins = find_origins(checkpoint, subject, clock, checkout)
    findings = branch_findings(subject, origins, clock, checkout)
    if not origins.baseline:
        if subject.worktree and not subject.committed:
            findings += _missing_from_disk(checkpoint, checkout, checkout.ask(read_tree, subject.tip), subject.folder)
        return judge_without_history(findings, origins.remark)

    since = Since(checkpoint, checkout, subject, clock, origins, origins.baseline.sha)
    commits = checkout.ask(history.describe, since.nearest)
    outdated = validation_stale(since)
    findings += [*file_findings(since), *lost_work_findings(since)]
    findings += filter(None, (outdated, _commits_since(since, commits)))
    verdict, reason = judge(findings, since, followed(since))
    task_files, task_commits = _task_progress(since, commits)
    return Drift(
        verdict=verdict,
        reason=f"{reason} {origins.remark}".strip(),
        findings=findings,
        baseline=origins.baseline,
        judged_on=subject.label,
        commit_count=len(since.commits),
        commits=commits[:NEAREST],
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


def _commits_since(since: Since, commits: list[Commit]) -> Finding | None:
    if not commits:
        return None
    origins = since.origins
    message = f"{count(len(since.commits), 'commit')} on {since.subject.label} since {since.base[:7]}"
    if origins.cut_short:
        message += ", where this shallow clone begins"
    elif origins.baseline and origins.baseline.origin == "inferred":
        message += ", which is inferred from its saved time"
    span = f"{since.base[:12]}..{since.subject.tip[:12]}"
    return Finding(
        code="commits-since",
        severity="note",
        message=message,
        evidence=evidence([f"{commit.sha[:7]} {commit.subject}" for commit in commits], len(since.commits)),
        fix=git_command(since.checkout.project, since.checkout.project.root, "log", "--oneline", span),
    )


def _task_progress(since: Since, commits: list[Commit]) -> tuple[dict[int, list[str]], dict[int, list[Commit]]]:
    """For each Remaining Work item, its files that later commits touch, and those commits."""
    task_files, task_commits = {}, {}
    for index, paths in enumerate(since.named.by_task):
        if touched := [path for path in paths if path in since.committed and since.change(path)]:
            changes = since.checkout.ask(edits.by_commit, since.nearest)
            touching = [
                commit for commit in commits if any(edit.path in touched for edit in changes.get(commit.sha, ()))
            ]
            if touching:
                task_files[index], task_commits[index] = touched, touching
    return task_files, task_commits
