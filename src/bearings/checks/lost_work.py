"""Drift findings about work that was uncommitted when a checkpoint was saved."""

from collections.abc import Iterator

from bearings.checks.files import absent
from bearings.checks.since import Since
from bearings.checks.wording import evidence, git_command, some
from bearings.model.display import count
from bearings.model.finding import Finding
from bearings.repo import disk, history
from bearings.repo.stashes import Stash, read_stashes

_MOST_PATHS = 200
_MOST_COMMITS = 200


def lost_work_findings(since: Since) -> Iterator[Finding]:
    vanished = _vanished(since)
    stash = _stash_with(since, vanished) if vanished else None
    stashed = stash.paths if stash else set()
    gone = [path for path in vanished if path in stashed or (since.written_here and _was_undone(since, path))]
    if gone:
        yield _work_gone(since, gone, stash)
    if not since.written_here:
        never_here = absent(since, list(dict.fromkeys([*since.named.declared, *vanished])))
        if unseen := [path for path in never_here if path not in gone]:
            yield Finding(
                code="file-unseen",
                severity="note",
                message=f"Never committed, and not in this checkout: {some(unseen)}",
                evidence=evidence(unseen),
                advice="Look in the checkout where it was saved.",
            )


def _vanished(since: Since) -> list[str]:
    """The files that it lists as uncommitted and that are now neither changed nor in a later commit."""
    listed = [path for path in since.named.uncommitted if path not in since.uncommitted and path not in since.committed]
    if not listed:
        return []
    # Uncommitted changes go along with a `git switch`.
    carried = since.checkout.uncommitted(since.subject.home)
    unknown = absent(since, listed)
    clean = tuple(
        path
        for path in listed
        if (path in since.tree.paths or path in unknown) and path not in carried and path not in since.saved_with_it
    )[:_MOST_PATHS]
    if not clean:
        return []
    later = (f"--max-count={_MOST_COMMITS}", f"--max-age={max(int(since.clock.saved), 0)}", "--no-merges")
    anywhere = since.checkout.ask(history.links, *later, "--branches", since.subject.tip, f"^{since.base}", paths=clean)
    committed = since.touched_by(tuple(link.sha for link in anywhere))
    return [path for path in clean if path not in committed]


def _was_undone(since: Since, path: str) -> bool:
    """Models also list files that they had already committed. One of those has lain untouched since the save."""
    if (as_saved := since.is_as_hashed(path)) is not None:
        return not as_saved
    saved = since.clock.saved
    if since.origins.saving:  # It was written here and then committed, so its file's time outranks a wrong date.
        saved = max(saved, since.clock.written or 0)
    return disk.touched_at(since.subject.folder, path) > saved


def _stash_with(since: Since, paths: list[str]) -> Stash | None:
    if not since.checkout.refs.has_stash:
        return None
    later = (stash for stash in since.checkout.ask(read_stashes) if stash.at >= int(since.clock.saved))
    holding = (stash for stash in later if stash.paths.intersection(paths))
    return max(holding, key=lambda stash: len(stash.paths.intersection(paths)), default=None)


def _work_gone(since: Since, paths: list[str], stash: Stash | None) -> Finding:
    message = f"Its uncommitted work on {count(len(paths), 'file')} is gone: {some(paths)}"
    if not stash:
        return Finding(
            code="uncommitted-work-gone",
            severity="danger",
            message=message,
            evidence=evidence([f"{path} is not changed, committed or stashed" for path in paths]),
            advice="Look in your editor's local history, or do that work again.",
        )
    return Finding(
        code="uncommitted-work-gone",
        severity="warning",
        message=f"{message}. Look in {stash.name}",
        evidence=evidence([f"{path} is {'in' if path in stash.paths else 'not in'} {stash.name}" for path in paths]),
        fix=git_command(since.checkout.project, since.subject.folder, "stash", "apply", stash.name),
        advice=None if since.subject.worktree else f"Switch to {since.subject.label} first.",
    )
