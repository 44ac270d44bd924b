"""Drift findings about the files that a checkpoint names."""

import os
from collections.abc import Iterator
from dataclasses import replace

from bearings.checks.later import LaterChanges
from bearings.checks.wording import evidence, git_command, left_out, some
from bearings.model.display import count
from bearings.model.finding import Finding, Severity
from bearings.repo import disk
from bearings.repo.edits import Logged


def file_findings(later: LaterChanges) -> Iterator[Finding]:
    changed, missing, renamed = [], [], {}
    for edit in filter(None, map(later.change, later.followed)):
        if edit.kind != "deleted":
            changed.append(edit.path)
        elif moved := later.renamed_to(edit.path):
            renamed[edit.path] = moved
        # Still on disk, it has only been untracked.
        elif not (later.subject.worktree and os.path.isfile(later.subject.folder / edit.path)):
            missing.append(edit.path)
    never_committed = absent(later, later.named.declared) if later.written_here else []
    if missing or never_committed:
        yield _explained(file_missing([*missing, *never_committed]), missing, never_committed, later)
    if renamed:
        moves = [f"{old} → {new}" for old, new in renamed.items()]
        yield Finding(
            code="file-renamed",
            severity=Severity.WARNING,
            message=f"{_referenced(moves)} renamed: {some(moves)}",
            evidence=evidence(moves),
            advice="Read the new names wherever it gives the old.",
        )
    if changed:
        yield _files_changed(later, changed)


def absent(later: LaterChanges, paths: list[str]) -> list[str]:
    """Those of `paths` that neither git nor the disk knows, and that git would not ignore."""
    known = (later.tree.paths, later.committed, later.uncommitted)
    folders = {later.subject.folder, later.subject.home.path}
    lost = [
        path
        for path in paths
        if not any(path in files for files in known)
        and not any(os.path.lexists(folder / path) for folder in folders)
        and later.checkpoint.references.hashes.get(path) != ""
    ]
    ignored = disk.ignored(later.subject.folder, lost)
    return [path for path in lost if path not in ignored]


def file_missing(paths: list[str]) -> Finding:
    return Finding(
        code="file-missing",
        severity=Severity.DANGER,
        message=f"{_referenced(paths)} missing: {some(paths)}",
        evidence=evidence(paths),
        advice="Find out whether the work was dropped or moved before you go on.",
    )


def _explained(finding: Finding, missing: list[str], never_committed: list[str], later: LaterChanges) -> Finding:
    """A commit removed a file on purpose, so it is shown. Only a deletion that is not committed is offered undone."""
    project = later.checkout.project
    subjects = {commit.sha: f"{commit.sha[:7]} {commit.subject}" for commit in later.log}
    removers = {path: later.last_commit_to(path) for path in missing if path not in later.uncommitted}
    lines = [f"{path}: removed by {subjects[sha]}" if (sha := removers.get(path)) else path for path in missing]
    finding = replace(finding, evidence=evidence([*lines, *never_committed]))
    if sha := next(filter(None, removers.values()), None):
        return replace(finding, fix=git_command(project, project.root, "show", "--stat", sha[:12]))
    if removers:
        search = ("log", "-m", "--diff-filter=D", "--oneline", later.subject.tip[:12])
        return replace(finding, fix=git_command(project, later.folder, *search, paths=list(removers)))
    if restorable := [path for path in missing if path in later.tree.paths]:
        # Restoring from HEAD would throw away an edit that was staged before its file was deleted.
        staged = [path for path in restorable if later.uncommitted[path].blob != later.uncommitted[path].old_blob]
        source = () if staged else ("--source=HEAD", "--staged", "--worktree")
        fix = git_command(project, later.folder, "restore", *source, paths=staged or restorable)
        return replace(finding, fix=fix, advice=left_out(staged or restorable) or finding.advice)
    return finding


def _files_changed(later: LaterChanges, paths: list[str]) -> Finding:
    start = later.base if later.slipped_under.keys().isdisjoint(paths) else _before_rebase(later.earlier)
    ends = [start[:12], *([] if later.subject.worktree else [later.subject.tip[:12]])]
    return Finding(
        code="files-changed",
        severity=Severity.WARNING,
        message=f"{_referenced(paths)} changed: {some(paths)}",
        evidence=evidence(f"{path} (uncommitted)" if path in later.uncommitted else path for path in paths),
        fix=git_command(later.checkout.project, later.subject.folder, "diff", *ends, paths=paths),
        advice=left_out(paths),
    )


def _before_rebase(earlier: list[Logged]) -> str:
    """A commit from before all that a rebase put under the newest."""
    return next((commit.sha for commit in earlier if commit.at <= earlier[0].authored), earlier[-1].sha)


def _referenced(files: list[str]) -> str:
    return count(len(files), "referenced file")
