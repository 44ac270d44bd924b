"""All that a checkpoint's drift rests on, in a few bytes, so that a kept result can be told to hold still."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from bearings.checks.recorded import home_worktree, recorded_branch
from bearings.model.checkpoint import Checkpoint
from bearings.repo import disk
from bearings.repo.checkout import Checkout
from bearings.repo.markers import branch_of, operation
from bearings.repo.project import Project, Worktree


def fingerprint(checkpoint: Checkpoint, checkout: Checkout, thread: Sequence[Checkpoint]) -> bytes:
    """All but the uncommitted work. It costs only git calls that every checkpoint of a project shares."""
    project, named = checkout.project, checkpoint.references
    checkout.start(checkout.uncommitted, home_worktree(checkpoint, project))
    worktrees = _worktrees(checkpoint, project)
    common = project.common_dir or project.root
    above, inside, _ = checkpoint.path.partition(".planning/")
    files = [
        *(checkpoint.paths or [checkpoint.path]),
        *(common / name for name in ("config", "shallow", "logs/refs/stash", "reftable/tables.list")),
        *(worktree.git_dir / "logs/HEAD" for worktree in worktrees),
        *(sorted(Path(above, inside).glob("phases/*/*.md")) if inside else ()),  # They may be ignored by git.
    ]
    inputs = (
        (checkpoint.digest, checkpoint.saved, checkpoint.location, checkpoint.overview, checkpoint.items, named),
        [each.digest for each in thread],
        (project, checkout.refs, list(map(operation, worktrees))),
        list(map(disk.stamp, files)),
    )
    return hashlib.sha256(ascii(inputs).encode()).digest()


def uncommitted_fingerprint(checkpoint: Checkpoint, checkout: Checkout) -> bytes:
    """The rest, which has to wait for `git status`."""
    return b"".join(map(checkout.uncommitted_digest, _worktrees(checkpoint, checkout.project)))


def _worktrees(checkpoint: Checkpoint, project: Project) -> list[Worktree]:
    home, branch = home_worktree(checkpoint, project), recorded_branch(checkpoint, project)
    any_branch = checkpoint.location.commit and not branch
    return [
        worktree
        for worktree in project.worktrees
        if any_branch or worktree == home or str(worktree.path) == checkpoint.root or branch_of(worktree) == branch
    ]
