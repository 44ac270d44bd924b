"""Drift findings about work that was uncommitted when a checkpoint was saved."""

from collections.abc import Iterator
from itertools import pairwise

from bearings.checks.files import absent
from bearings.checks.kinds import is_code
from bearings.checks.later import LaterChanges
from bearings.checks.wording import evidence, git_command, some
from bearings.model.display import count
from bearings.model.finding import Finding, Severity
from bearings.repo import disk, edits
from bearings.repo.refs import Stash, read_stashes

_MOST_PATHS = 200
_MOST_COMMITS = 200


def lost_work_findings(later: LaterChanges) -> Iterator[Finding]:
    if not later.named.uncommitted and not later.is_exact:
        yield from filter(None, [_unlisted_work_gone(later)])
    vanished = _vanished(later)
    stash = _stash_with(later, vanished) if vanished else None
    stashed = stash.paths if stash else set()
    gone = [path for path in vanished if path in stashed or (later.written_here and _was_undone(later, path))]
    if gone:
        yield _work_gone(later, gone, stash)
    if not later.written_here:
        never_here = absent(later, list(dict.fromkeys([*later.named.declared, *vanished])))
        if unseen := [path for path in never_here if path not in gone]:
            yield Finding(
                code="file-unseen",
                severity=Severity.NOTE,
                message=f"Never committed, and not in this checkout: {some(unseen)}",
                evidence=evidence(unseen),
                advice="Look in the checkout where it was saved.",
            )


def _unlisted_work_gone(later: LaterChanges) -> Finding | None:
    """Most checkpoints do not say what was uncommitted. Then a stash or a reset at their commit has to tell."""
    for stash in _later_stashes(later):
        held = (
            path for path in stash.paths if path in later.followed or is_code(path, tracked=path in later.tree.paths)
        )
        if stash.commit.parents[:1] == [later.base] and (
            paths := sorted(path for path in held if not later.edit(path))
        ):
            return _work_gone(later, paths, stash)
    moves = later.checkout.reflog(later.subject.worktree) if later.subject.worktree and later.followed else []
    # `git worktree add` logs a move with no reason, and then the reset that writes its files.
    in_place = (move for move, before in pairwise(moves) if before.why and move.sha == before.sha == later.base)
    resets = [move.at for move in in_place if move.why.startswith("reset:")]
    # A reset writes only the files that it changes.
    written = {path: disk.touched_at(later.folder, path) for path in later.followed if not later.edit(path)}
    undone = [path for path, at in written.items() if later.clock.is_later(at) and not later.versions_of(path)]
    undone = [path for path in undone if any(-1 < written[path] - at < 2 for at in resets)]
    if not undone:
        return None
    return Finding(
        code="uncommitted-work-gone",
        severity=Severity.WARNING,
        message=f"A git reset has since discarded changes to {some(undone)}",
        evidence=evidence(undone),
        advice="Check that the work that it describes is still there.",
    )


def _later_stashes(later: LaterChanges) -> list[Stash]:
    stashes = later.checkout.ask(read_stashes) if later.checkout.refs.has_stash else []
    return [stash for stash in stashes if disk.made_at(later.checkout.project, stash.commit) > later.clock.saved]


def _vanished(later: LaterChanges) -> list[str]:
    """The files that it lists as uncommitted and that are now neither changed nor in a later commit."""
    listed = [path for path in later.named.uncommitted if path not in later.uncommitted and path not in later.committed]
    if not listed:
        return []
    # Uncommitted changes go along with a `git switch`.
    carried = later.checkout.uncommitted(later.subject.home)
    unknown = absent(later, listed)
    clean = tuple(
        path
        for path in listed
        if (path in later.tree.paths or path in unknown) and path not in carried and path not in later.saved_with_it
    )[:_MOST_PATHS]
    if not clean:
        return []
    recent = (f"--max-count={_MOST_COMMITS}", f"--max-age={max(int(later.clock.saved), 0)}", "--no-merges")
    anywhere = later.checkout.ask(edits.log, *recent, "--branches", later.subject.tip, f"^{later.base}", paths=clean)
    committed = {edit.path for commit in anywhere for edit in commit.edits}
    return [path for path in clean if path not in committed]


def _was_undone(later: LaterChanges, path: str) -> bool:
    """Models also list files that they had already committed. One of those has lain untouched since the save."""
    if (as_saved := later.is_as_hashed(path)) is not None:
        return not as_saved
    saved = later.clock.saved
    if later.origins.saving:  # It was written here and then committed, so its file's time outranks a wrong date.
        saved = max(saved, later.clock.written or 0)
    return disk.touched_at(later.subject.folder, path) > saved


def _stash_with(later: LaterChanges, paths: list[str]) -> Stash | None:
    holding = (stash for stash in _later_stashes(later) if stash.paths.intersection(paths))
    return max(holding, key=lambda stash: len(stash.paths.intersection(paths)), default=None)


def _work_gone(later: LaterChanges, paths: list[str], stash: Stash | None) -> Finding:
    message = f"Its uncommitted work on {count(len(paths), 'file')} is gone: {some(paths)}"
    if not stash:
        return Finding(
            code="uncommitted-work-gone",
            severity=Severity.DANGER,
            message=message,
            evidence=evidence(f"{path} is not changed, committed or stashed" for path in paths),
            advice="Look in your editor's local history, or do that work again.",
        )
    return Finding(
        code="uncommitted-work-gone",
        severity=Severity.WARNING,
        message=f"{message}. Look in {stash.name}",
        evidence=evidence(f"{path} is {'in' if path in stash.paths else 'not in'} {stash.name}" for path in paths),
        fix=git_command(later.checkout.project, later.subject.folder, "stash", "apply", stash.name),
        advice=None if later.subject.worktree else f"Switch to {later.subject.label} first.",
    )
