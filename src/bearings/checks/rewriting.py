"""Seeing through what renews a commit or a file: a rebase, a squash, an amend, a formatter, a move or a copy."""

from pathlib import PurePosixPath
from typing import NamedTuple

from bearings.checks.kinds import is_bookkeeping
from bearings.checks.subject import wording_of
from bearings.repo import edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.contents import read_blobs
from bearings.repo.disk import made_at
from bearings.repo.edits import Edit, Logged

_MOST_COMMITS = 200
_MOST_STEPS = 12
_MOST_MOVED = 50
_STASH_PARTS = ("index on ", "untracked files on ")


class Saving(NamedTuple):
    """The commit that saved a file's present words."""

    present: Logged
    """In the present history."""
    first: Logged
    """As it was first made, if this clone still remembers that. Otherwise the same."""
    is_renewed: bool
    """The file has been committed again since, with the same words."""


def find_saving(checkout: Checkout, tip: str, paths: tuple[str, ...], likely: str | None = None) -> Saving | None:
    """`likely` is thought to be the last commit to them. Checking that is far quicker than finding it."""
    last = _if_last_touch(checkout, tip, paths, likely) or _last_touch(checkout, tip, paths)
    if not last:
        return None
    present = first = last
    for _ in range(_MOST_STEPS):
        made = [edit for edit in first.edits if edit.path in paths]
        if moves := _unchanged_in_words(checkout, first, made):
            paths = tuple(moves.get(path, path) for path in paths)
            before = _last_touch(checkout, f"{first.sha}^", paths)
            present = before if before and first is present else present
        elif len(paths) == 1 and made and (copied := _copied_from(checkout, first, made[0])):
            before, paths = copied
            present = before if first is present else present
        else:
            before = _original(checkout, tip, first, made[0]) if made else None
        if not before:
            break
        first = before
    return Saving(present, first, first is not last)


def _if_last_touch(checkout: Checkout, tip: str, paths: tuple[str, ...], sha: str | None) -> Logged | None:
    commit = checkout.ask(edits.log_of, (sha,))[0] if sha and len(paths) == 1 else None
    wrote = {edit.path: edit.blob for edit in commit.edits if edit.path in paths} if commit else None
    is_last = commit and wrote == checkout.ask(history.blobs, tip, paths) and checkout.contains(tip, commit.sha)
    return commit if is_last else None


def _last_touch(checkout: Checkout, tip: str, paths: tuple[str, ...]) -> Logged | None:
    sha = checkout.ask(history.last_touch, tip, paths)
    return checkout.ask(edits.log_of, (sha,))[0] if sha else None


def _unchanged_in_words(checkout: Checkout, commit: Logged, made: list[Edit]) -> dict[str, str]:
    """The path that each file had before, if the commit only moved or reformatted them all."""
    deleted = [edit for edit in commit.edits if edit.kind == "deleted"]
    moves = {}
    for edit in made:
        name = PurePosixPath(edit.path)
        alike = (other for other in deleted if other.path.endswith(name.suffix))
        likeliest = sorted(alike, key=lambda other: (other.old_blob != edit.blob, not other.path.endswith(name.name)))
        sources = {each.old_blob: each.path for each in (likeliest[:_MOST_MOVED] if edit.kind == "added" else [edit])}
        if sources and edit.blob not in sources:
            texts = checkout.ask(read_blobs, (edit.blob, *sources))
            words = wording_of(texts[edit.blob]) if edit.blob in texts else None
            same = (blob for blob in sources if blob in texts and wording_of(texts[blob]) == words)
            sources[edit.blob] = sources.get(next(same, ""), "")
        if not sources.get(edit.blob):
            return {}
        moves[edit.path] = sources[edit.blob]
    return moves


def _copied_from(checkout: Checkout, commit: Logged, edit: Edit) -> tuple[Logged, tuple[str]] | None:
    """The commit and the file that had this content a little earlier, if it was copied or brought back."""
    earlier = checkout.ask(edits.up_to, commit.sha)[1:] if edit.kind != "deleted" else []
    return next(((other, (it.path,)) for other in earlier for it in other.edits if it.blob == edit.blob), None)


def _original(checkout: Checkout, tip: str, commit: Logged, edit: Edit) -> Logged | None:
    """The oldest commit that wrote the same content, if only a reflog or another branch still has it."""
    elsewhere = ("--reflog", "--branches", "--remotes", f"--max-count={_MOST_COMMITS}", f"^{tip}")
    same = [
        other
        for other in checkout.ask(edits.log, *elsewhere, paths=(edit.path,))
        if any(each.blob == edit.blob for each in other.edits) and not other.subject.startswith(_STASH_PARTS)
    ]
    oldest = min([*same, commit], key=lambda other: made_at(checkout.project, other))
    return None if oldest.sha == commit.sha else checkout.ask(edits.log_of, (oldest.sha,))[0]


class Rewrite(NamedTuple):
    copies: frozenset[str] = frozenset()
    """The commits of the present history that only repeat the old ones."""
    dropped: tuple[str, ...] = ()
    """The files whose changes no commit of the present history has."""


def find_rewrite(checkout: Checkout, old: str, tip: str) -> Rewrite:
    if checkout.contains(tip, old):
        return Rewrite()
    fork = checkout.ask(history.merge_base, tip, old)
    gone = checkout.ask(edits.log, f"--max-count={_MOST_COMMITS}", old, f"^{tip}")
    present = checkout.ask(edits.log_of, tuple(checkout.ask(history.span, old, tip).commits[-_MOST_COMMITS:]))
    if fork:
        work = checkout.ask(edits.between, fork, old)
    else:  # The first commit itself was rewritten.
        work = {edit.path: edit for commit in reversed(gone) for edit in commit.edits}
    # A rebase, a cherry-pick and an amend keep the author's date. A squash keeps only the contents.
    dates = {commit.authored for commit in gone}
    copies, kept = set(), set()
    for commit in present:
        same = {edit.path for edit in commit.edits if edit.path in work and work[edit.path].blob == edit.blob}
        again = {edit.path for edit in commit.edits if edit.path in work} if commit.authored in dates else same
        kept |= again
        if again and (commit.authored in dates or len(again) == len(commit.edits)):
            copies.add(commit.sha)
    differing = checkout.ask(edits.between, old, tip)
    dropped = (path for path in work if path in differing and path not in kept and not is_bookkeeping(path))
    return Rewrite(frozenset(copies), tuple(dropped))
