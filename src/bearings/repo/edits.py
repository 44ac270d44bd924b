"""Edits: how files differ between two commits, or between a commit and a working tree."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from bearings.repo.git import GitError, Root, fields, git, is_partial, readable, without_filters
from bearings.repo.history import seconds

Kind = Literal["added", "modified", "deleted", "renamed", "untracked"]

_FEW = 50
_KINDS: dict[str, Kind] = {"A": "added", "D": "deleted", "R": "renamed"}
# How many fields stand before the path in each kind of line of `git status --porcelain=v2`.
_STATUS_FIELDS = {"1": 8, "2": 9, "u": 10, "?": 1}


class Edit(NamedTuple):
    path: str
    """From the top of the worktree, as git writes it."""
    kind: Kind
    old_path: str | None = None
    blob: str = ""
    """The newest content that git holds for it."""
    old_blob: str = ""
    """The content that it had before."""


class Logged(NamedTuple):
    """A commit with what it changed. A merge changed nothing, and a rename is a deletion and an addition."""

    sha: str
    at: int
    authored: int
    author: str
    subject: str
    body: str
    edits: list[Edit]
    is_applied: bool = False
    """Someone other than its author committed it, as a forge does when it squashes."""


def uncommitted(root: Root, config: dict[str, str], within: Sequence[str] = ()) -> dict[str, Edit]:
    """What differs from HEAD, staged or not, and the untracked files that are not ignored."""
    settings = without_filters(config)
    status = ("status", "--porcelain=v2", "-z", "--untracked-files=all", "--ignore-submodules=dirty")
    try:
        output = git(root, *status, "--find-renames", "--", *within, settings=settings)
    except GitError:  # A partial clone may lack the contents that renames are found by.
        if not is_partial(config):
            raise
        output = git(root, *status, "--no-renames", "--", *within, settings=settings)
    edits = {edit.path: edit for edit in _status_edits(iter(fields(output)))}
    if settings:
        # Unfiltered, a file that was only touched looks modified. Better to claim nothing about it.
        for path in _filtered(root, [edit.path for edit in edits.values() if edit.kind == "modified"]):
            del edits[path]
    return edits


def between(root: Root, old: str, new: str, *, renames: bool = False) -> dict[str, Edit]:
    parts = iter(fields(_diff_tree(root, old, new, renames=renames)))
    return {edit.path: edit for edit in (raw_edit(about, parts) for about in parts)}


def by_commit(root: Root, commits: Sequence[str], *, renames: bool = False) -> dict[str, list[Edit]]:
    """What each commit changed, in the order given. A merge changed nothing, unless given as `merge parent`."""
    edits: dict[str, list[Edit]] = {}
    output = _diff_tree(root, "--stdin", "--root", renames=renames, stdin="\n".join(commits) + "\n") if commits else ""
    for part in (parts := iter(fields(output))):
        if not part.startswith(":"):
            made = edits.setdefault(part, [])
        else:
            made.append(raw_edit(part, parts))
    return edits


def log(root: Root, *revisions: str, paths: Sequence[str] = (), stdin: str = "") -> list[Logged]:
    """The commits that `git log revisions…` selects, newest first."""
    form = ("-z", "--raw", "--no-abbrev", "--no-renames", "--format=%H%x00%ct%x00%at%x00%an%x00%cn%x00%s%x00%b")
    parts = iter(fields(git(root, "log", *form, *revisions, "--", *paths, stdin=stdin)))
    commits: list[Logged] = []
    for part in parts:
        if part.startswith((":", "\n:")):
            commits[-1].edits.append(raw_edit(part, parts))
        else:
            at, authored, author, committer, subject, body = map(readable, islice(parts, 6))
            dates = seconds(at), seconds(authored)
            commits.append(Logged(part.strip(), *dates, author, subject, body, [], committer != author))
    return commits


def up_to(root: Root, sha: str) -> list[Logged]:
    """A commit and the last few before it."""
    return log(root, f"--max-count={_FEW}", sha)


def log_of(root: Root, commits: Sequence[str]) -> list[Logged]:
    return log(root, "--no-walk=unsorted", "--stdin", stdin="\n".join(commits) + "\n") if commits else []


def _diff_tree(root: Root, *args: str, renames: bool, stdin: str = "") -> str:
    raw = ("diff-tree", "-r", "-z", "--raw", "--no-abbrev")
    if not renames:
        return git(root, *raw, "--no-renames", *args, stdin=stdin)
    try:
        return git(root, *raw, "--find-renames", "-l500", *args, stdin=stdin)
    except GitError:
        # A partial clone cannot compare contents that it lacks, but it can still match equal ones.
        return git(root, *raw, "--find-renames=100%", *args, stdin=stdin)


def raw_edit(about: str, parts: Iterator[str]) -> Edit:
    """One entry of `--raw -z` output: `about` is its first field, and its paths are taken from `parts`."""
    _, old_blob, blob, status = about.rsplit(" ", 3)
    old_path = next(parts) if status[0] == "R" else None
    return Edit(next(parts), _KINDS.get(status[0], "modified"), old_path, blob, old_blob)


def _status_edits(parts: Iterator[str]) -> Iterator[Edit]:
    for part in parts:
        form = part[0]
        if form not in _STATUS_FIELDS:
            continue
        *columns, path = part.split(" ", _STATUS_FIELDS[form])
        if form in "?u":
            yield Edit(path, "untracked" if form == "?" else "modified")
            continue
        letters, in_head, in_index = columns[1], columns[6], columns[7]
        blob = in_index if in_index.strip("0") else in_head
        old_path = next(parts) if form == "2" else None
        if "D" in letters:
            yield Edit(old_path or path, "deleted", blob=blob, old_blob=in_head)
        elif old_path:
            yield Edit(path, "renamed", old_path, blob, in_head)
        else:
            yield Edit(path, "added" if "A" in letters else "modified", blob=blob, old_blob=in_head)


def _filtered(root: Root, paths: list[str]) -> list[str]:
    if not paths:
        return []
    answer = fields(git(root, "check-attr", "-z", "--stdin", "filter", stdin="\0".join(paths) + "\0"))
    return [
        path for path, value in zip(answer[::3], answer[2::3], strict=True) if value not in ("unspecified", "unset")
    ]
