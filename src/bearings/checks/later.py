"""What has happened to a project's files since a checkpoint was saved, leaving out what was already there."""

import posixpath
from dataclasses import dataclass
from functools import cached_property

from bearings.checks.baseline import Clock, Origins
from bearings.checks.named import Named, find_named
from bearings.checks.subject import Subject
from bearings.model.checkpoint import Checkpoint
from bearings.repo import disk, edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.edits import Edit
from bearings.repo.history import Tree, read_tree

NEAREST = 150
"""Commits are looked into one by one only this far from each end. All of them count in the totals."""

_MOST_UNTRACKED = 200


@dataclass
class LaterChanges:
    checkpoint: Checkpoint
    checkout: Checkout
    subject: Subject
    clock: Clock
    origins: Origins
    base: str

    def __post_init__(self) -> None:
        self.checkout.start(self.checkout.ask, read_tree, self.base)
        if self.base != self.subject.tip:
            self.checkout.start(self.checkout.ask, edits.between, self.base, self.subject.tip)

    @cached_property
    def commits(self) -> list[str]:
        """Newest first."""
        tip = self.subject.tip
        return [] if self.base == tip else self.checkout.ask(history.commits_between, self.base, tip)

    @cached_property
    def nearest(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.commits[:NEAREST], *self.commits[-NEAREST:]]))

    @cached_property
    def committed(self) -> dict[str, Edit]:
        """The net change from the baseline to the tip. A rename is a deletion and an addition."""
        tip = self.subject.tip
        return {} if self.base == tip else self.checkout.ask(edits.between, self.base, tip)

    @cached_property
    def uncommitted(self) -> dict[str, Edit]:
        """The same from the tip to the working tree."""
        found = self.checkout.uncommitted(self.subject.worktree) if self.subject.worktree else {}
        return {edit.old_path: Edit(edit.old_path, "deleted") for edit in found.values() if edit.old_path} | found

    @cached_property
    def tree(self) -> Tree:
        return self.checkout.ask(read_tree, self.base)

    @cached_property
    def named(self) -> Named:
        newer = self.committed.keys() | self.uncommitted.keys()
        return find_named(self.checkpoint, self.checkout.project, self.subject.folder, self.tree, newer)

    @cached_property
    def written_here(self) -> bool:
        """False when its file came from a commit, by a clone or a checkout: the work around it was done elsewhere."""
        saving, written = self.origins.saving, self.clock.written
        return not saving or (written is not None and written <= saving.at + 2)

    @cached_property
    def saved_with_it(self) -> set[str]:
        """The files that were committed together with the checkpoint."""
        saving = self.origins.saving
        return self.touched_by((saving.sha,)) if saving else set()

    @cached_property
    def undated(self) -> set[str]:
        """For a checkpoint that was committed days after its date, the changes that it may well have known of."""
        saving = self.origins.saving
        if self.written_here or not saving or not saving.parents or saving.sha not in self.commits:
            return set()
        later = set(self.checkout.ask(edits.between, saving.sha, self.subject.tip))
        # Models get dates wrong, even by a year. In a commit from elsewhere, nothing else says when it was written.
        moves = self.checkout.ask(history.reflog, "HEAD")
        if self.origins.recorded or any(move.sha == saving.sha and move.why.startswith("commit") for move in moves):
            later.update(self.checkout.ask(edits.between, self.base, saving.parents[0]))
        return self.committed.keys() - later

    def touched_by(self, commits: tuple[str, ...]) -> set[str]:
        return {edit.path for made in self.checkout.ask(edits.by_commit, commits).values() for edit in made}

    def change(self, path: str) -> Edit | None:
        """What became of a file after the save, if anything did."""
        committed, uncommitted = self.committed.get(path), self.uncommitted.get(path)
        latest = uncommitted or committed
        if not latest:
            return None
        if (as_saved := self.is_as_hashed(path)) is not None:
            return None if as_saved else latest
        if committed and not self._was_already_there(path):
            return latest
        return uncommitted if uncommitted and self._is_edited_later(uncommitted) else None

    def is_as_hashed(self, path: str) -> bool | None:
        """Whether a file is just as it was saved; None if no hash can tell."""
        saved = self.checkpoint.references.hashes.get(path)
        if saved is None:
            return None
        if self.subject.worktree or path not in self.committed:
            present = disk.content_hash(self.subject.folder, path)
        else:
            present = self._committed_hashes.get(path)
        return None if present is None else present == saved

    def renamed_to(self, path: str) -> str | None:
        """Where a deleted file lives on."""
        now = self._committed_renames.get(path) if path in self.committed and path not in self.uncommitted else path
        if now and (edit := self.uncommitted.get(now)) and edit.kind == "deleted":
            return self._uncommitted_renames.get(now)
        return now

    def _is_edited_later(self, edit: Edit) -> bool:
        touched = disk.touched_at(self.subject.folder, edit.path)
        if touched == self.clock.written and edit.path in self.named.uncommitted:
            return False
        # Git also calls a file modified for its mode, or for line ends against `.gitattributes`, even in a new clone.
        return (
            self.clock.is_later(touched) and disk.blob_id(self.subject.folder, edit.path, self.base) != edit.head_blob
        )

    def _was_already_there(self, path: str) -> bool:
        """Whether a change that was committed after the save had been made before it."""
        if path in self.undated:
            return True
        return bool(self.subject.worktree) and disk.touched_at(self.subject.folder, path) < self._all_uncommitted_at

    @cached_property
    def _all_uncommitted_at(self) -> float:
        """The latest moment that is no later than the save and still before every later commit."""
        if not self.commits:
            return 0
        (first,) = self.checkout.ask(history.links, "--no-walk", self.commits[-1])
        made = disk.made_at(self.checkout.project, first)
        return next((moment for moment in (self.clock.written, self.clock.saved) if moment and moment <= made), 0)

    @cached_property
    def _committed_hashes(self) -> dict[str, str]:
        hashed = (self.committed[path] for path in self.checkpoint.references.hashes if path in self.committed)
        return self.checkout.ask(edits.content_hashes, tuple(hashed))

    @cached_property
    def _committed_renames(self) -> dict[str, str]:
        whole = self.checkout.ask(edits.between, self.base, self.subject.tip, renames=True)
        renames = {edit.old_path: edit.path for edit in whole.values() if edit.old_path}
        # A file that was renamed and then rewritten is no longer like its old self. Only the steps show the way.
        began_as: dict[str, str] = {}
        for made in reversed(self.checkout.ask(edits.by_commit, self.nearest, renames=True).values()):
            began_as |= {edit.path: began_as.pop(edit.old_path, edit.old_path) for edit in made if edit.old_path}
        surviving = (path for path in began_as if path in self.committed and self.committed[path].kind != "deleted")
        return renames | {began_as[path]: path for path in surviving}

    @cached_property
    def _uncommitted_renames(self) -> dict[str, str]:
        found = self.uncommitted.values()
        renames = {edit.old_path: edit.path for edit in found if edit.old_path}
        # Git sees no rename until it is staged. An untracked file with the same content, or the same name, is one.
        untracked = [edit.path for edit in found if edit.kind == "untracked"][:_MOST_UNTRACKED]
        by_content = {disk.blob_id(self.subject.folder, path, self.base): path for path in untracked}
        for edit in found:
            if edit.kind == "deleted" and edit.path not in renames:
                namesakes = [path for path in untracked if posixpath.basename(path) == posixpath.basename(edit.path)]
                if moved := by_content.get(edit.blob) or (namesakes[0] if len(namesakes) == 1 else None):
                    renames[edit.path] = moved
        return renames
