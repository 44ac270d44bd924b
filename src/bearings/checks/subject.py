"""What a checkpoint is judged on: its own branch and worktree where those exist, else where it lies."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from bearings.checks.kinds import is_project_state
from bearings.checks.recorded import home_worktree, recorded_branch
from bearings.model.checkpoint import Checkpoint
from bearings.repo import history
from bearings.repo.checkout import Checkout
from bearings.repo.contents import read_blobs, read_files
from bearings.repo.disk import blob_id
from bearings.repo.history import blobs
from bearings.repo.markers import branch_of, holder_of
from bearings.repo.project import Project, Worktree
from bearings.repo.refs import Branch

_MOST_OWN_FILES = 32


@dataclass(frozen=True)
class Subject:
    tip: str
    label: str
    """The branch or commit, as a person would name it."""
    worktree: Worktree | None
    """The working tree that stands on `tip`, if one does."""
    home: Worktree
    recorded: str | None
    branch: Branch | None
    """The recorded branch, if it exists here or on a remote."""
    committed: tuple[str, ...]
    """The checkpoint's own files, if `tip` has them just as they were read."""

    @property
    def folder(self) -> Path:
        """Where its files are looked for on disk."""
        return (self.worktree or self.home).path


def find_subject(checkpoint: Checkpoint, checkout: Checkout) -> Subject | None:
    """None when there is no commit to judge it on."""
    project = checkout.project
    home = home_worktree(checkpoint, project)
    checkout.start(checkout.uncommitted, home)
    recorded = recorded_branch(checkpoint, project)
    branch = checkout.refs.find(recorded)
    own = _own_blobs(checkpoint, checkout)

    line = branch or checkout.refs.find(branch_of(home))
    # A committed handoff comes with the checkout. Setting it against a branch that the person never had, or that they
    # have stepped back from on a detached HEAD, would report changes that are not in front of them.
    if own and branch and (branch.remote or not branch_of(home)):
        line = checkout.refs.find(branch_of(home))
    elif not own and not recorded and checkpoint.location.commit:
        line = other_branch_with(checkout.ask(history.resolve, checkpoint.location.commit), line, checkout) or line
    tip = line.tip if line else checkout.head(home)
    if not tip:
        return None
    holder = holder_of(project, line.name) if line else home
    return Subject(
        tip=tip,
        label=line.label if line else tip[:7],
        worktree=holder if holder and checkout.head(holder) == tip else None,
        home=home,
        recorded=recorded,
        branch=branch,
        committed=tuple(own) if own and checkout.ask(blobs, tip, tuple(own)) == own else (),
    )


def other_branch_with(commit: str | None, present: Branch | None, checkout: Checkout) -> Branch | None:
    """For a checkpoint that records a commit and no branch: the branch that has it, if the present one never did."""
    if not commit or not present or checkout.contains(present.tip, commit):
        return None
    if any(move.sha == commit for move in checkout.ask(history.reflog, present.ref)):
        return None
    return next(map(checkout.refs.find, checkout.ask(history.local_branches_with, commit)), None)


def own_files(checkpoint: Checkpoint, project: Project) -> list[str]:
    """The files that it was read from, as git knows them, its main file first."""
    real = (Path(os.path.realpath(path)) for path in checkpoint.paths or [checkpoint.path] if path)
    return [path.relative_to(root).as_posix() for path in real if (root := project.root_of(path)) and path != root]


def _dating_files(checkpoint: Checkpoint, project: Project) -> tuple[str, ...]:
    """Those of its files whose commit tells when it was saved. The project's state and background reading live on."""
    own = own_files(checkpoint, project)
    companions = [path for path in own[1:] if not is_project_state(path) and path not in checkpoint.references.reading]
    return (*own[:1], *companions[:_MOST_OWN_FILES])


def _own_blobs(checkpoint: Checkpoint, checkout: Checkout) -> dict[str, str]:
    """Those of its files that are committed, with their contents' ids. Nothing if what was read is a later edit."""
    holder = next((worktree for worktree in checkout.project.worktrees if str(worktree.path) == checkpoint.root), None)
    files = _dating_files(checkpoint, checkout.project)
    head = checkout.head(holder) if holder else None
    if not holder or not head or not files:
        return {}
    tracked = checkout.ask(blobs, head, files)
    if files[0] not in tracked:
        return _moved(files[0], holder, checkout)
    committed = {path: tracked[path] for path in files if path in tracked}
    for path in files if checkpoint.rank.edited_in_place else files[:1]:
        blob = committed.get(path, "")
        is_as_committed = blob_id(holder.path, path, like=head) == blob or path not in checkout.uncommitted(holder)
        if not is_as_committed and not _same_words(path, [blob], holder, checkout):
            return {}
    return committed


def _moved(path: str, holder: Worktree, checkout: Checkout) -> dict[str, str]:
    """The committed file that this one was, if its move has yet to be committed."""
    left = {
        edit.old_blob or edit.blob: edit.old_path or edit.path
        for edit in checkout.uncommitted(holder).values()
        if edit.kind in ("deleted", "renamed") and Path(edit.path).suffix == Path(path).suffix
    }
    blob = _same_words(path, list(left)[:_MOST_OWN_FILES], holder, checkout)
    return {left[blob]: blob} if blob else {}


def _same_words(path: str, blobs: list[str], holder: Worktree, checkout: Checkout) -> str | None:
    """The one of `blobs` that says what the file says."""
    texts = checkout.ask(read_blobs, tuple(blobs))
    present = read_files(holder.path, [path]).get(path) if texts else None
    return next((blob for blob, text in texts.items() if present and wording_of(text) == wording_of(present)), None)


def wording_of(text: str) -> str:
    """What a formatter leaves alone: the letters and digits, but for their case, list numbers and fence languages."""
    return re.sub(r"(?m)^[ \t]*(?:\d+[.)]\s|```+\w+$)|[^\w\n✓✔✅☑]|_", "", text).replace("\n", "").casefold()
