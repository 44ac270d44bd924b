"""A repository's branches, which of them is the default, and its stashes."""

from dataclasses import dataclass
from typing import NamedTuple

from bearings.repo import edits, history
from bearings.repo.git import Root, git

USUAL_DEFAULTS = ("main", "master", "trunk")

_MOST_STASHES = 50


class Branch(NamedTuple):
    name: str
    tip: str
    remote: str | None = None
    upstream: str = ""
    """The full name of the ref that it pulls from."""

    @property
    def label(self) -> str:
        return f"{self.remote}/{self.name}" if self.remote else self.name

    @property
    def ref(self) -> str:
        return f"refs/remotes/{self.label}" if self.remote else f"refs/heads/{self.name}"


@dataclass(frozen=True)
class Refs:
    branches: dict[str, list[Branch]]
    """By name: the local branch first, then origin's, then other remotes'."""
    default: str | None
    has_stash: bool

    def find(self, name: str | None) -> Branch | None:
        copies = self.branches.get(name or "")
        return copies[0] if copies else None

    def upstream_of(self, branch: Branch) -> Branch | None:
        """The remote branch that it pulls from, as last fetched."""
        copies = (copy for copies in self.branches.values() for copy in copies)
        return next((copy for copy in copies if copy.remote and copy.ref == branch.upstream), None)


def read_refs(root: Root, config: dict[str, str]) -> Refs:
    listing = git(
        root,
        "for-each-ref",
        "--format=%(objectname) %(refname) %(symref) %(upstream)",
        "refs/heads",
        "refs/remotes",
        "refs/stash",
    )
    branches: dict[str, list[Branch]] = {}
    remote_heads: dict[str | None, str] = {}
    for tip, ref, target, upstream in (line.split(" ") for line in listing.split("\n") if line):
        if ref == "refs/stash":
            continue
        branch = _branch(ref, tip)._replace(upstream=upstream)
        if target:
            remote_heads[branch.remote] = _branch(target, tip).name
        else:
            branches.setdefault(branch.name, []).append(branch)
    for copies in branches.values():
        copies.sort(key=lambda branch: (branch.remote is not None, branch.remote != "origin"))
    likely = (remote_heads.get("origin"), *remote_heads.values(), config.get("init.defaultbranch"), *USUAL_DEFAULTS)
    return Refs(branches, next((name for name in likely if name in branches), None), " refs/stash " in listing)


def _branch(ref: str, tip: str) -> Branch:
    if ref.startswith("refs/heads/"):
        return Branch(ref.removeprefix("refs/heads/"), tip)
    remote, _, name = ref.removeprefix("refs/remotes/").partition("/")
    return Branch(name, tip, remote)


class Stash(NamedTuple):
    name: str
    commit: history.Link
    paths: set[str]


def read_stashes(root: Root) -> list[Stash]:
    """Newest first. There must be at least one."""
    stashes = history.reflog(root, "refs/stash")[:_MOST_STASHES]
    if not stashes:
        return []
    parents = {link.sha: link.parents for link in history.links(root, "--no-walk", *(stash.sha for stash in stashes))}
    # A stash's first parent is what it was made on. A third, if there is one, holds its untracked files.
    tracked = [f"{sha} {of[0]}" for sha, of in parents.items() if of]
    changes = edits.by_commit(root, [*tracked, *(sha for of in parents.values() for sha in of[2:])])
    return [
        Stash(
            f"stash@{{{number}}}",
            history.Link(stash.sha, stash.at, parents[stash.sha]),
            {edit.path for sha in (stash.sha, *parents[stash.sha][2:]) for edit in changes.get(sha, ())},
        )
        for number, stash in enumerate(stashes)
    ]
