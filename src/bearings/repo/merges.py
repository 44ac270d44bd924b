"""How and when a branch's work entered another branch. No object is written to find out."""

from typing import Literal, NamedTuple

from bearings.repo import edits, history
from bearings.repo.git import GitError, Root, git
from bearings.repo.history import Link
from bearings.repo.refs import Branch

_MOST_COMMITS = 500


class Merge(NamedTuple):
    how: Literal["merged", "fast-forwarded", "squashed or rebased"]
    commit: Link
    """The commit of the other branch that brought the work in, dated by when it did."""


def find_merge(root: Root, branch: Branch, into: Branch, after: int) -> Merge | None:
    """How `branch` entered `into`, if it has. A squash from before `after` is not looked for."""
    base = history.merge_base(root, branch.tip, into.tip)
    if not base:
        return None
    if base != branch.tip:
        return _squash(root, base, branch, into, after)
    descendants = {link.sha: link for link in history.links(root, "--ancestry-path", into.tip, f"^{branch.tip}")}
    entry, sha = None, into.tip
    while sha in descendants:
        entry = descendants[sha]
        sha = entry.parents[0]
    if entry and sha != branch.tip:
        return Merge("merged", entry)
    return _fast_forward(root, branch, into, after)


def _fast_forward(root: Root, branch: Branch, into: Branch, after: int) -> Merge | None:
    """A branch on the other's own line was fast-forwarded, or never had a commit. Only the reflogs can tell which."""
    moves = history.reflog(root, branch.ref)
    if not any(move.why.startswith(("commit", "cherry-pick")) for move in moves):
        return None
    work = next(move.sha for move in moves if move.why.startswith(("commit", "cherry-pick", "rebase", "pull --rebase")))
    if history.merge_base(root, into.tip, work) != work:
        return None
    target_moves = history.reflog(root, into.ref)
    earlier = next((move for move in target_moves if move.at < after), None)
    if not target_moves or (earlier and history.merge_base(root, earlier.sha, work) == work):
        return None
    arrival = next((move for move in reversed(target_moves) if move.sha == branch.tip), target_moves[0])
    return Merge("fast-forwarded", Link(arrival.sha, arrival.at, []))


def _squash(root: Root, base: str, branch: Branch, into: Branch, after: int) -> Merge | None:
    later = history.links(root, "--first-parent", f"--max-age={max(after, 0)}", into.tip, f"^{base}")
    work = {path: edit.blob for path, edit in edits.between(root, base, branch.tip).items()} if later else {}
    if not work:
        return None
    oldest_first = {link.sha: link for link in later[::-1][:_MOST_COMMITS] if link.parents}
    changes = edits.by_commit(root, [f"{link.sha} {link.parents[0]}" for link in oldest_first.values()])
    arrived: set[str] = set()
    for sha, made in changes.items():
        arrived.update(edit.path for edit in made if work.get(edit.path) == edit.blob)
        if len(arrived) == len(work):
            return Merge("squashed or rebased", oldest_first[sha])
    # Where the other branch changed the same files, the contents differ but the patch is the same.
    suspects = [oldest_first[sha] for sha, made in changes.items() if {edit.path for edit in made} == work.keys()]
    same = _same_patch(root, base, branch.tip, suspects) if suspects else None
    return Merge("squashed or rebased", same) if same else None


def _same_patch(root: Root, base: str, tip: str, suspects: list[Link]) -> Link | None:
    pairs = "".join(f"{link.sha} {link.parents[0]}\n" for link in suspects) + f"{tip} {base}\n"
    try:
        patches = git(root, "diff-tree", "--stdin", "-p", "-U0", "--no-renames", "--full-index", stdin=pairs)
    except GitError:  # A partial clone lacks the contents.
        return None
    ids = {sha: patch for patch, sha in map(str.split, git(root, "patch-id", "--stable", stdin=patches).splitlines())}
    return next((link for link in suspects if tip in ids and ids.get(link.sha) == ids[tip]), None)
