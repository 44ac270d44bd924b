"""Commits and their files. A commit is always given by its full id, so it cannot be taken for an option."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from bearings.model.drift import Commit
from bearings.repo.git import Root, fields, git, readable

_LAST_DATE = 253402300799  # The end of the year 9999. Git accepts later dates; datetime does not.
_MOST_MOVES = 1000


class Link(NamedTuple):
    """A commit's place in history."""

    sha: str
    at: int
    parents: list[str]


class Span(NamedTuple):
    """The way from one commit to another."""

    commits: list[str]
    """Those that only the second has, newest first."""
    is_descent: bool
    """The second has the first in its history."""


class Move(NamedTuple):
    """A line of a reflog: where a ref went, when and why."""

    sha: str
    at: int
    why: str


def head(root: Root) -> str | None:
    """None on a branch with no commits."""
    return git(root, "rev-parse", "--quiet", "--verify", "HEAD^{commit}", ok=(0, 1)).strip() or None


def resolve(root: Root, recorded: str) -> str | None:
    """The full id of the commit that `recorded` abbreviates, if the repository has it."""
    if not re.fullmatch(r"[0-9a-f]{6,64}", recorded := recorded.strip().lower()):
        return None
    sha = git(root, "rev-parse", "--quiet", "--verify", f"{recorded}^{{commit}}", ok=(0, 1, 128)).strip()
    return sha if sha.startswith(recorded) else None


def describe(root: Root, shas: Sequence[str]) -> list[Commit]:
    return _commits(root, "--no-walk=unsorted", "--stdin", stdin="\n".join(shas) + "\n") if shas else []


def latest(root: Root, tip: str, limit: int) -> list[Commit]:
    return _commits(root, f"--max-count={limit}", tip)


def _commits(root: Root, *args: str, stdin: str = "") -> list[Commit]:
    parts = fields(git(root, "log", "-z", "--format=%H%x00%ct%x00%an%x00%s", *args, "--", stdin=stdin))
    return [
        Commit(sha=sha, at=moment(seconds(at)), author=author, subject=subject)
        for sha, at, author, subject in zip(*(map(readable, parts[start::4]) for start in range(4)), strict=True)
    ]


def seconds(stamp: str) -> int:
    """A date as git prints it, which is nothing when a commit's date is malformed."""
    return int(stamp) if stamp.isdigit() else 0


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(min(at, _LAST_DATE), UTC)


def links(root: Root, *revisions: str, paths: Sequence[str] = ()) -> list[Link]:
    """The commits that `git rev-list revisions…` selects, newest first."""
    lines = git(root, "rev-list", "--timestamp", "--parents", *revisions, "--", *paths).splitlines()
    return [Link(sha, int(at), parents) for at, sha, *parents in map(str.split, lines)]


def span(root: Root, old: str, new: str) -> Span:
    lines = git(root, "rev-list", "--boundary", new, f"^{old}", "--").split() if old != new else [f"-{old}"]
    return Span([line for line in lines if line[0] != "-"], f"-{old}" in lines)


def last_touch(root: Root, tip: str, paths: tuple[str, ...]) -> str | None:
    """The newest commit that changed one of `paths`."""
    return git(root, "rev-list", "--max-count=1", tip, "--", *paths).strip() or None


def parent(root: Root, sha: str) -> str | None:
    return git(root, "rev-parse", "--quiet", "--verify", f"{sha}^", ok=(0, 1)).strip() or None


def merge_base(root: Root, one: str, other: str) -> str | None:
    return one if one == other else git(root, "merge-base", one, other, ok=(0, 1)).strip() or None


def local_branches_with(root: Root, sha: str) -> list[str]:
    return git(root, "for-each-ref", "--format=%(refname:lstrip=2)", f"--contains={sha}", "refs/heads").split()


def reflog(root: Root, ref: str) -> list[Move]:
    """Newest first. `ref` is a full name that git itself gave."""
    walk = ("--walk-reflogs", f"--max-count={_MOST_MOVES}", "--date=unix", "--format=%H%x00%gd%x00%gs")
    parts = fields(git(root, "log", "-z", *walk, ref, "--"))
    return [
        Move(sha, seconds(selector.rpartition("{")[2].rstrip("}")), why)
        for sha, selector, why in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


class Tree:
    def __init__(self, paths: Iterable[str] = ()) -> None:
        self.paths = frozenset(paths)

    def ending_in(self, tail: str) -> list[str]:
        """The files whose last folders and name are `tail`."""
        found, listing, end = [], self._listing, 0
        while (start := listing.find(f"/{tail}\0", end)) >= 0 and "\0" not in tail:
            end = start + len(tail) + 1
            found.append(listing[listing.rfind("\0", 0, start) + 2 : end])
        return found

    @cached_property
    def _listing(self) -> str:
        """Searching one string is quicker than indexing 20,000 names for a few look-ups."""
        return "\0/".join(["", *self.paths, ""])


def read_tree(root: Root, sha: str) -> Tree:
    return Tree(fields(git(root, "ls-tree", "-r", "-z", "--name-only", sha)))


def blobs(root: Root, sha: str, paths: Sequence[str]) -> dict[str, str]:
    """The id of the content of each file at or under `paths`."""
    entries = (entry.partition("\t") for entry in fields(git(root, "ls-tree", "-r", "-z", sha, "--", *paths)))
    return {path: about.rpartition(" ")[2] for about, _, path in entries}
