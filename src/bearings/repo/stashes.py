"""What the stashes hold."""

from typing import NamedTuple

from bearings.repo import edits, history
from bearings.repo.git import Root

_MOST_STASHES = 50


class Stash(NamedTuple):
    name: str
    at: int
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
            stash.at,
            {edit.path for sha in (stash.sha, *parents[stash.sha][2:]) for edit in changes.get(sha, ())},
        )
        for number, stash in enumerate(stashes)
    ]
