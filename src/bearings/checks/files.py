"""Drift findings about files: those that a checkpoint names, and the code that its checks ran on."""

import os
from collections.abc import Iterator
from itertools import islice

from bearings.checks.kinds import is_code
from bearings.checks.later import LaterChanges
from bearings.checks.subject import own_files
from bearings.checks.wording import evidence, git_command, labelled, some
from bearings.model.display import count, headline
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Result
from bearings.repo import disk

_EXAMPLES = 5


def followed(later: LaterChanges) -> list[str]:
    """The named files whose fate git can tell."""
    named = later.named
    claimed = (*named.declared, *named.uncommitted)
    known = (
        path for path in claimed if path in later.tree.paths or path in later.committed or path in later.uncommitted
    )
    return list(dict.fromkeys([*known, *named.existing]))


def file_findings(later: LaterChanges) -> Iterator[Finding]:
    changed, missing, renamed = [], [], {}
    for edit in filter(None, map(later.change, followed(later))):
        if edit.kind != "deleted":
            changed.append(edit.path)
        elif moved := later.renamed_to(edit.path):
            renamed[edit.path] = moved
        # Still on disk, it has only been untracked.
        elif not (later.subject.worktree and os.path.lexists(later.subject.folder / edit.path)):
            missing.append(edit.path)
    never_committed = absent(later, later.named.declared) if later.written_here else []
    if missing or never_committed:
        yield file_missing([*missing, *never_committed], _restore(later, missing))
    if renamed:
        moves = [f"{old} → {new}" for old, new in renamed.items()]
        yield Finding(
            code="file-renamed",
            severity=Severity.WARNING,
            message=f"{_it_names(moves)} been renamed: {some(moves)}",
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


def file_missing(paths: list[str], fix: str | None = None) -> Finding:
    return Finding(
        code="file-missing",
        severity=Severity.DANGER,
        message=f"{_it_names(paths)} gone missing: {some(paths)}",
        evidence=evidence(paths),
        fix=fix,
        advice="Find out whether the work was dropped or moved before you go on.",
    )


def _restore(later: LaterChanges, paths: list[str]) -> str | None:
    restorable = [path for path in paths if path in later.tree.paths]
    if not restorable or not later.subject.worktree:
        return None
    source = f"--source={later.base[:12]}"
    return git_command(later.checkout.project, later.subject.folder, "restore", source, paths=restorable)


def _files_changed(later: LaterChanges, paths: list[str]) -> Finding:
    ends = [later.base[:12], *([] if later.subject.worktree else [later.subject.tip[:12]])]
    return Finding(
        code="files-changed",
        severity=Severity.WARNING,
        message=f"{_it_names(paths)} changed: {some(paths)}",
        evidence=evidence(
            [f"{path} ({'uncommitted' if path in later.uncommitted else 'committed'})" for path in paths]
        ),
        fix=git_command(later.checkout.project, later.subject.folder, "diff", *ends, paths=paths),
    )


def validation_stale(later: LaterChanges) -> Finding | None:
    passed = [item for item in later.checkpoint.items if item.check and item.check.result == Result.PASS]
    if not passed:
        return None
    own = own_files(later.checkpoint, later.checkout.project)
    edits = (later.committed | later.uncommitted).values()
    code = (
        edit.path for edit in edits if edit.path not in own and is_code(edit.path, tracked=edit.kind != "untracked")
    )
    examples = list(islice(filter(later.change, code), _EXAMPLES))
    if not examples:
        return None
    return Finding(
        code="validation-stale",
        severity=Severity.WARNING,
        message=f"{count(len(passed), 'check')} passed before the code changed, in {some(examples[:1])}"
        + (" and elsewhere" if examples[1:] else ""),
        evidence=evidence([f"passed: {_describe(item)}" for item in passed])
        + evidence([f"changed: {path}" for path in examples]),
        advice="Run the checks again.",
    )


def _describe(item: Item) -> str:
    name, command = labelled(item), item.check and item.check.command
    return f"{name} ({headline(command)})" if command and command not in name else name


def _it_names(files: list[str]) -> str:
    return f"{count(len(files), 'file')} that it names {'has' if len(files) == 1 else 'have'}"
