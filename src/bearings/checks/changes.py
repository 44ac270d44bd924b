"""What changed since a checkpoint's baseline, file by file, for a person to look through. May raise `GitError`."""

from dataclasses import replace

from bearings.checks.named import Paths, find_named
from bearings.checks.subject import Subject, find_subject, own_files
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Change, Drift, FileChange
from bearings.repo import diffs, history
from bearings.repo.checkout import Checkout
from bearings.repo.git import GitError, readable
from bearings.repo.history import read_tree

_MOST_UNTRACKED = 500


def changed_files(checkout: Checkout, checkpoint: Checkpoint, drift: Drift) -> list[FileChange]:
    """Committed and uncommitted changes together, the checkpoint's own files first."""
    subject = find_subject(checkpoint, checkout) if drift.baseline else None
    if not subject or not drift.baseline:
        return []
    base = drift.baseline.sha
    changes = {change.path: change for change in diffs.diffstat(subject.folder, checkout.config, base, _end(subject))}
    own = own_files(checkpoint, checkout.project)
    untracked = [path for path in _untracked(subject, checkout) if path not in own and path not in changes]
    then = checkout.ask(read_tree, base)
    named = find_named(checkpoint, Paths(checkpoint, checkout.project, subject.folder, then, [*changes, *untracked]))
    its_own = set[str]().union(named.existing, named.declared, named.uncommitted, *named.by_item.values())
    for path in sorted(untracked, key=lambda path: path not in its_own)[:_MOST_UNTRACKED]:
        changes[path] = diffs.untracked_change(subject.folder, path)
    marked = (replace(each, named=not its_own.isdisjoint((each.path, each.old_path))) for each in changes.values())
    return sorted(marked, key=lambda change: (not change.named, change.path))


def file_diff(checkout: Checkout, checkpoint: Checkpoint, drift: Drift, change: FileChange) -> str:
    subject = find_subject(checkpoint, checkout) if drift.baseline else None
    if not subject or not drift.baseline:
        return ""
    if change.status == Change.ADDED and change.path in _untracked(subject, checkout):
        return diffs.untracked_patch(subject.folder, checkout.config, change.path)
    paths = [*filter(None, [change.old_path]), change.path]
    return diffs.patch(subject.folder, checkout.config, drift.baseline.sha, _end(subject), paths)


def commit_diff(checkout: Checkout, sha: str) -> str:
    """The commit that a piece of evidence names, as `git show` would print it."""
    commit = checkout.ask(history.resolve, sha)
    if not commit:
        raise GitError(f"the commit {sha[:7]} is no longer in this repository")
    return readable(diffs.commit_patch(checkout.project.root, commit))


def _end(subject: Subject) -> str | None:
    return None if subject.worktree else subject.tip


def _untracked(subject: Subject, checkout: Checkout) -> list[str]:
    edits = checkout.uncommitted(subject.worktree).values() if subject.worktree else ()
    return [edit.path for edit in edits if edit.kind == "untracked"]
