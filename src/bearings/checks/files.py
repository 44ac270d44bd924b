"""Drift findings about files: those that a checkpoint names, and the code that its checks ran on."""

import os
from collections.abc import Iterator
from itertools import islice

from bearings.checks.kinds import is_code
from bearings.checks.since import Since
from bearings.checks.subject import own_files
from bearings.checks.wording import evidence, git_command, some
from bearings.model.display import count, headline
from bearings.model.finding import Finding
from bearings.model.legacy import Check
from bearings.repo import disk

_EXAMPLES = 5


def followed(since: Since) -> list[str]:
    """The named files whose fate git can tell."""
    named = since.named
    claimed = (*named.declared, *named.uncommitted)
    known = (
        path for path in claimed if path in since.tree.paths or path in since.committed or path in since.uncommitted
    )
    return list(dict.fromkeys([*known, *named.existing]))


def file_findings(since: Since) -> Iterator[Finding]:
    changed, missing, renamed = [], [], {}
    for edit in filter(None, map(since.change, followed(since))):
        if edit.kind != "deleted":
            changed.append(edit.path)
        elif moved := since.renamed_to(edit.path):
            renamed[edit.path] = moved
        # Still on disk, it has only been untracked.
        elif not (since.subject.worktree and os.path.lexists(since.subject.folder / edit.path)):
            missing.append(edit.path)
    never_committed = absent(since, since.named.declared) if since.written_here else []
    if missing or never_committed:
        yield file_missing([*missing, *never_committed], _restore(since, missing))
    if renamed:
        moves = [f"{old} → {new}" for old, new in renamed.items()]
        yield Finding(
            code="file-renamed",
            severity="warning",
            message=f"{_it_names(moves)} been renamed: {some(moves)}",
            evidence=evidence(moves),
            advice="Read the new names wherever it gives the old.",
        )
    if changed:
        yield _files_changed(since, changed)


def absent(since: Since, paths: list[str]) -> list[str]:
    """Those of `paths` that neither git nor the disk knows, and that git would not ignore."""
    known = (since.tree.paths, since.committed, since.uncommitted)
    folders = {since.subject.folder, since.subject.home.path}
    lost = [
        path
        for path in paths
        if not any(path in files for files in known)
        and not any(os.path.lexists(folder / path) for folder in folders)
        and since.checkpoint.file_hashes.get(path) != ""
    ]
    ignored = disk.ignored(since.subject.folder, lost)
    return [path for path in lost if path not in ignored]


def file_missing(paths: list[str], fix: str | None = None) -> Finding:
    return Finding(
        code="file-missing",
        severity="danger",
        message=f"{_it_names(paths)} gone missing: {some(paths)}",
        evidence=evidence(paths),
        fix=fix,
        advice="Find out whether the work was dropped or moved before you go on.",
    )


def _restore(since: Since, paths: list[str]) -> str | None:
    restorable = [path for path in paths if path in since.tree.paths]
    if not restorable or not since.subject.worktree:
        return None
    source = f"--source={since.base[:12]}"
    return git_command(since.checkout.project, since.subject.folder, "restore", source, paths=restorable)


def _files_changed(since: Since, paths: list[str]) -> Finding:
    ends = [since.base[:12], *([] if since.subject.worktree else [since.subject.tip[:12]])]
    return Finding(
        code="files-changed",
        severity="warning",
        message=f"{_it_names(paths)} changed: {some(paths)}",
        evidence=evidence(
            [f"{path} ({'uncommitted' if path in since.uncommitted else 'committed'})" for path in paths]
        ),
        fix=git_command(since.checkout.project, since.subject.folder, "diff", *ends, paths=paths),
    )


def validation_stale(since: Since) -> Finding | None:
    passed = [check for check in since.checkpoint.validation if check.result == "pass"]
    if not passed:
        return None
    own = own_files(since.checkpoint, since.checkout.project)
    edits = (since.committed | since.uncommitted).values()
    code = (
        edit.path for edit in edits if edit.path not in own and is_code(edit.path, tracked=edit.kind != "untracked")
    )
    examples = list(islice(filter(since.change, code), _EXAMPLES))
    if not examples:
        return None
    return Finding(
        code="validation-stale",
        severity="warning",
        message=f"{count(len(passed), 'check')} passed before the code changed, in {some(examples[:1])}"
        + (" and elsewhere" if examples[1:] else ""),
        evidence=[
            *evidence([f"passed: {_describe(check)}" for check in passed]),
            *evidence([f"changed: {path}" for path in examples]),
        ],
        advice="Run the checks again.",
    )


def _describe(check: Check) -> str:
    name = headline(check.check)
    return f"{name} ({headline(check.command)})" if check.command and check.command not in name else name


def _it_names(files: list[str]) -> str:
    return f"{count(len(files), 'file')} that it names {'has' if len(files) == 1 else 'have'}"
