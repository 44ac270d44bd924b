"""Diffs for a person to read: from a commit to another, or with `new` None, to the working tree."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bearings.model.drift import Change, FileChange
from bearings.repo.disk import is_plain_file
from bearings.repo.edits import raw_edit
from bearings.repo.git import GitError, fields, first_bytes, git, without_filters

_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color")
_PATCH = ("--patch", "--unified=3", "--abbrev=7", "--src-prefix=a/", "--dst-prefix=b/")
_LARGEST_COUNTED = _LARGEST_SHOWN = 1 << 20


def diffstat(root: Path, config: dict[str, str], old: str, new: str | None) -> list[FileChange]:
    try:
        output = _diff(root, config, old, new, ("-z", "--raw", "--numstat", "--find-renames", "-l500"))
    except GitError:  # A partial clone can name the files, though it cannot count their lines.
        return list(_changes(iter(fields(_diff(root, config, old, new, ("-z", "--raw", "--no-renames"))))))
    return list(_changes(iter(fields(output)), counted_only=True))


def patch(root: Path, config: dict[str, str], old: str, new: str | None, paths: Sequence[str]) -> str:
    return _diff(root, config, old, new, (*_PATCH, "--find-renames"), paths)


def commit_patch(root: Path, sha: str) -> str:
    """One commit's message, totals and patch, cut short if it is huge. A merge is set against its first parent."""
    show = ("--max-count=1", "--first-parent", "-m", "--format=medium", "--no-decorate", "--no-notes", "--date=iso")
    form = (*_PLAIN, *_PATCH, "--stat=100", "--find-renames")
    text, whole = first_bytes(root, _LARGEST_SHOWN, "log", *show, *form, sha, "--")
    return text if whole else f"{text}\n\nCut short. For the rest: git show {sha[:12]}\n"


def untracked_change(root: Path, path: str) -> FileChange:
    try:
        countable = is_plain_file(root, path) and os.path.getsize(root / path) <= _LARGEST_COUNTED
        content = (root / path).read_bytes() if countable else None
    except OSError:
        content = None
    if content is None or b"\0" in content:
        return FileChange(path=path, status=Change.ADDED)
    return FileChange(path=path, status=Change.ADDED, added=len(content.splitlines()), removed=0)


def untracked_patch(root: Path, config: dict[str, str], path: str) -> str:
    command = ("diff", "--no-index", *_PLAIN, *_PATCH, "--", os.devnull, "./-" if path == "-" else path)
    return git(root, *command, ok=(0, 1), settings=without_filters(config))


def _diff(
    root: Path, config: dict[str, str], old: str, new: str | None, form: Sequence[str], paths: Sequence[str] = ()
) -> str:
    command = ("diff-tree", "-r", old, new) if new else ("diff-index", "--ignore-submodules=dirty", old)
    return git(root, command[0], *_PLAIN, *form, *command[1:], "--", *paths, settings=without_filters(config))


def _changes(parts: Iterator[str], *, counted_only: bool = False) -> Iterator[FileChange]:
    """Git lists every file's status, then every file's counts. One that was only touched has no counts."""
    changes: dict[str, FileChange] = {}
    for part in parts:
        if part.startswith(":"):
            edit = raw_edit(part, parts)
            status = Change.ADDED if edit.kind == "untracked" else Change(edit.kind)
            changes[edit.path] = FileChange(path=edit.path, status=status, old_path=edit.old_path)
            continue
        added, removed, path = part.split("\t", 2)
        if not path:
            _, path = next(parts), next(parts)
        if change := changes.pop(path, None):
            yield change if added == "-" else replace(change, added=int(added), removed=int(removed))
    if not counted_only:
        yield from changes.values()
