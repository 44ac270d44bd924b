"""What has happened to a project's files since a checkpoint was saved, leaving out what was already there."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bearings.checks.baseline import Clock, Origins
from bearings.checks.kinds import is_bookkeeping
from bearings.checks.named import Named, Paths, find_named
from bearings.checks.renames import committed_renames, uncommitted_renames
from bearings.checks.rewriting import find_rewrite
from bearings.checks.subject import Subject, own_files
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count
from bearings.repo import disk, edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.contents import content_hashes, read_blobs, read_files
from bearings.repo.edits import Edit, Logged
from bearings.repo.history import Tree, read_tree

NEWEST, OLDEST = 150, 350
"""So many commits from each end are looked into one by one. All of them count in the totals."""

_RESET = re.compile(r"reset: moving to|(?:pull|rebase).*\(start\)")
_MOST_HASHED = 500  # With so many uncommitted files, `bearings save` may have left some out.


def look_ahead(checkout: Checkout, base: str, tip: str) -> None:
    """Set git to work on what `LaterChanges` will ask, all at once."""
    if base != tip:
        checkout.start(lambda: checkout.ask(edits.log_of, _both_ends(checkout.ask(history.span, base, tip).commits)))
        checkout.start(checkout.ask, edits.between, base, tip)
    checkout.start(checkout.ask, read_tree, base)
    checkout.start(checkout.ask, edits.up_to, base)


def _both_ends(commits: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*commits[:NEWEST], *commits[-OLDEST:]]))


@dataclass
class LaterChanges:
    checkpoint: Checkpoint
    checkout: Checkout
    subject: Subject
    clock: Clock
    origins: Origins
    base: str

    def __post_init__(self) -> None:
        self.folder = self.subject.folder
        self.own = own_files(self.checkpoint, self.checkout.project)
        self._changes: dict[str, Edit | None] = {}
        look_ahead(self.checkout, self.base, self.subject.tip)

    @cached_property
    def commits(self) -> list[str]:
        """Newest first. One that only repeats a commit from before the save is not later."""
        tip = self.subject.tip
        if self.base == tip:
            return []
        every = self.checkout.ask(history.span, self.base, tip).commits
        known = set(find_rewrite(self.checkout, self.base, tip).copies)
        if self.checkpoint.location.exact and self.origins.saving and every[-1:] == [self.origins.saving.sha]:
            known.add(every[-1])
        return [sha for sha in every if sha not in known]

    @property
    def counted(self) -> str:
        return f"{count(len(self.commits), 'commit')} on {self.subject.label} since {self.base[:7]}"

    @cached_property
    def log(self) -> list[Logged]:
        """Those of the commits that are looked into, newest first."""
        return self.checkout.ask(edits.log_of, _both_ends(self.commits))

    @cached_property
    def earlier(self) -> list[Logged]:
        """The last commits up to the baseline, newest first."""
        return self.checkout.ask(edits.up_to, self.base)

    @cached_property
    def slipped_under(self) -> dict[str, Edit]:
        """What a rebase put below its commit, though it was done later. In a clone, only the dates tell."""
        saving = self.origins.saving
        if not saving or saving.sha != self.base or saving.at <= saving.authored:
            return {}
        later = (commit for commit in reversed(self.earlier) if commit.authored > saving.authored)
        return {edit.path: edit for commit in later for edit in commit.edits}

    @cached_property
    def committed(self) -> dict[str, Edit]:
        """The net change from the baseline to the tip. A rename is a deletion and an addition."""
        tip = self.subject.tip
        return self.slipped_under | ({} if self.base == tip else self.checkout.ask(edits.between, self.base, tip))

    @cached_property
    def uncommitted(self) -> dict[str, Edit]:
        """The same from the tip to the working tree."""
        found = self.checkout.uncommitted(self.subject.worktree) if self.subject.worktree else {}
        renamed = {edit.old_path: Edit(edit.old_path, "deleted") for edit in found.values() if edit.old_path}
        return renamed | found if renamed else found

    @cached_property
    def tree(self) -> Tree:
        tree = self.checkout.ask(read_tree, self.base)
        return Tree([*tree.paths, *self.slipped_under]) if self.slipped_under else tree

    @cached_property
    def paths(self) -> Paths:
        newer = self.committed.keys() | self.uncommitted.keys()
        return Paths(self.checkpoint, self.checkout.project, self.folder, self.tree, newer)

    @cached_property
    def named(self) -> Named:
        return find_named(self.checkpoint, self.paths)

    @cached_property
    def followed(self) -> list[str]:
        """The named files whose fate git can tell."""
        claimed = (*self.named.declared, *self.named.uncommitted)
        known = (path for path in claimed if path in self.tree.paths or self.edit(path))
        return list(dict.fromkeys([*known, *self.named.existing]))

    @cached_property
    def written_here(self) -> bool:
        """False when its file came from a commit, by a clone or a checkout: the work around it was done elsewhere."""
        saving, written = self.origins.saving, self.clock.written
        return not saving or (written is not None and written <= saving.at + 2)

    @cached_property
    def saved_with_it(self) -> set[str]:
        """The files that were committed together with the checkpoint."""
        saving = self.origins.saving
        return {edit.path for edit in saving.edits} if saving else set()

    @cached_property
    def undated(self) -> set[str]:
        """For a checkpoint that was committed days after its date, the changes that it may well have known of."""
        saving = self.origins.saving
        if self.written_here or not saving or saving.sha not in self.commits or self.is_exact or self.origins.worded_at:
            return set()
        if not (parent := self.checkout.ask(history.parent, saving.sha)):
            return set()
        later = set(self.checkout.ask(edits.between, saving.sha, self.subject.tip))
        # Models get dates wrong, even by a year. In a commit from elsewhere, nothing else says when it was written.
        if self.origins.recorded or self.checkout.made_here(saving.sha, self.subject.home):
            later.update(self.checkout.ask(edits.between, self.base, parent))
        return self.committed.keys() - later

    @property
    def is_exact(self) -> bool:
        """Whether the baseline and the list of uncommitted files say just how everything stood."""
        is_whole = len(self.checkpoint.references.uncommitted) < _MOST_HASHED
        return self.checkpoint.location.exact and self.base == self.origins.recorded and is_whole

    def edit(self, path: str) -> Edit | None:
        """How a file differs from the baseline, whenever that came about."""
        return self.uncommitted.get(path) or self.committed.get(path)

    def change(self, path: str) -> Edit | None:
        """What became of a file after the save, if anything did."""
        if path not in self._changes:
            self._changes[path] = self._change(path)
        return self._changes[path]

    def _change(self, path: str) -> Edit | None:
        latest, uncommitted = self.edit(path), self.uncommitted.get(path)
        if not latest or (not uncommitted and latest.blob == latest.old_blob):  # Only its mode differs.
            return None
        if (as_saved := self.is_as_hashed(path)) is not None:
            return None if as_saved else latest
        was_clean = self.is_exact and path not in self.checkpoint.references.uncommitted and not is_bookkeeping(path)
        # Git calls a file modified for its mode or line ends too, and after a soft reset. Only its bytes count.
        before = self.committed.get(path, latest).old_blob
        if uncommitted and uncommitted.kind != "renamed" and before.strip("0") and self._blob_on_disk(path) == before:
            return None
        if path in self.committed and (was_clean or not self._was_already_there(path)):
            return latest
        return uncommitted if uncommitted and (was_clean or self._is_edited_later(uncommitted)) else None

    def existed(self, path: str) -> bool:
        """Whether there was such a file at the save, committed or not. A shortened path will do."""
        if self.tree.ending_in(path) or path in self.named.uncommitted:
            return True
        return not self.change(path) and (bool(self.edit(path)) or os.path.lexists(self.folder / path))

    def versions_of(self, path: str) -> list[tuple[str, str]]:
        """Each later commit to a file, oldest first, with the content that it left."""
        return self._versions.get(path, [])

    def first_commit_to(self, path: str) -> str | None:
        return next((sha for sha, _ in self.versions_of(path)), None)

    def last_commit_to(self, path: str) -> str | None:
        return next((sha for sha, _ in reversed(self.versions_of(path))), None)

    def read_now(self, paths: Sequence[str]) -> dict[str, str]:
        """The text of files that have changed."""
        if self.subject.worktree:
            return read_files(self.folder, paths)
        return self._read({path: self.committed[path].blob for path in paths if path in self.committed})

    def read_then(self, paths: Sequence[str]) -> dict[str, str]:
        """The text that they had in the baseline."""
        first_edits = filter(None, (self.committed.get(path) or self.uncommitted.get(path) for path in paths))
        return self._read({edit.path: edit.old_blob for edit in first_edits if edit.old_blob.strip("0")})

    def _read(self, blobs: dict[str, str]) -> dict[str, str]:
        texts = self.checkout.ask(read_blobs, tuple(blobs.values()))
        return {path: texts[blob] for path, blob in blobs.items() if blob in texts}

    @cached_property
    def _versions(self) -> dict[str, list[tuple[str, str]]]:
        versions: dict[str, list[tuple[str, str]]] = {}
        for commit in reversed(self.log):
            for edit in commit.edits:
                versions.setdefault(edit.path, []).append((commit.sha, edit.blob))
        return versions

    def is_as_hashed(self, path: str) -> bool | None:
        """Whether a file is just as it was saved; None if no hash can tell."""
        saved = self.checkpoint.references.hashes.get(path)
        if saved is None:
            return None
        if self.subject.worktree or path not in self.committed:
            present = disk.content_hash(self.folder, path)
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
        touched = disk.touched_at(self.folder, edit.path)
        if touched == self.clock.written and edit.path in self.named.uncommitted:
            return False
        return self.clock.is_later(touched) and not self._came_back_from_stash(edit.path, touched)

    def _came_back_from_stash(self, path: str, touched: float) -> bool:
        """A popped stash leaves two traces: a reset in the reflog, and the file's content stored just then."""
        moves = self.checkout.reflog(self.subject.worktree) if self.subject.worktree else []
        resets = [move.at for move in moves if move.at >= int(self.clock.saved) and _RESET.match(move.why)]
        blob = self._blob_on_disk(path) if resets else None
        stored = disk.stored_at(self.checkout.project, blob) if blob else None
        return stored is not None and stored <= touched and any(abs(stored - at) < 2 for at in resets)

    def _blob_on_disk(self, path: str) -> str | None:
        return disk.blob_id(self.folder, path, like=self.base)

    def _was_already_there(self, path: str) -> bool:
        """Whether a change that was committed after the save had been made before it."""
        if path in self.undated or path in self.slipped_under:
            return path in self.undated
        return bool(self.subject.worktree) and disk.touched_at(self.folder, path) < self._all_uncommitted_at

    @cached_property
    def _all_uncommitted_at(self) -> float:
        """The latest moment that is no later than the save and still before every later commit."""
        if not self.commits:
            return 0
        made = disk.made_at(self.checkout.project, self.log[-1])
        return next((moment for moment in (self.clock.written, self.clock.saved) if moment and moment <= made), 0)

    @cached_property
    def _committed_hashes(self) -> dict[str, str]:
        hashed = (self.committed[path] for path in self.checkpoint.references.hashes if path in self.committed)
        return self.checkout.ask(content_hashes, tuple(hashed))

    @cached_property
    def _committed_renames(self) -> dict[str, str]:
        return committed_renames(self.checkout, self.base, self.subject.tip, self.log)

    @cached_property
    def _uncommitted_renames(self) -> dict[str, str]:
        return uncommitted_renames(self.folder, self.base, self.uncommitted.values())
