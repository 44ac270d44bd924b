"""Changes from before a checkpoint's baseline that it may not have known of, because its own date is in doubt."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile

from bearings.checks.kinds import is_code
from bearings.checks.later import LaterChanges
from bearings.checks.named import Named, Paths, find_named
from bearings.checks.wording import some
from bearings.model.item import Section
from bearings.model.time_origin import TimeOrigin
from bearings.repo import disk, history
from bearings.repo.contents import read_blobs, read_files
from bearings.repo.edits import Edit, Logged
from bearings.repo.git import is_partial

_SQUASH = re.compile(r"\(#\d+\)$|^Squashed commit|^See merge request \S*!\d+$", re.MULTILINE)
_FINISHING = 300  # Seconds in which an agent may finish the work that it has just described.
_SURVIVING = 0.25
"""A file that keeps less than this share of its lines has been rewritten."""


def doubt(later: LaterChanges) -> str | None:
    """Why it cannot be called current, though nothing has changed since its baseline."""
    saving = later.origins.saving
    if not saving:
        return _of_its_files_time(later) if later.checkpoint.saved.origin == TimeOrigin.MTIME else None
    if undated := sorted(later.undated.intersection(later.followed)):
        day = history.moment(saving.at).date()
        return f"It was not committed until {day}, and may or may not know of changes to {some(undated)}."
    if saving.sha != later.base or later.is_exact:
        return None
    return _of_its_commit(saving, later) or _of_its_last_edit(saving, later)


def _of_its_last_edit(saving: Logged, later: LaterChanges) -> str | None:
    """A note that is edited in place gets a new commit for one new line, and its other lines may not have been read."""
    note = next((edit for edit in saving.edits if edit.path in later.own[:1] and edit.kind == "modified"), None)
    if not note:
        return None
    between = takewhile(lambda commit: all(edit.path != note.path for edit in commit.edits), later.earlier[1:])
    gone = _needed_and_gone(later, [edit for commit in between for edit in commit.edits])
    before = later.checkout.ask(read_blobs, (note.old_blob,)).get(note.old_blob) if gone else None
    kept = [path for path in gone if before is None or os.path.basename(path) in before]
    return f"It still names {some(kept)}, which was removed before its last edit." if kept else None


def _of_its_commit(saving: Logged, later: LaterChanges) -> str | None:
    """A squash puts later work into the commit that holds the note. So does committing the note late."""
    if _is_remade(saving, later):
        why = "Its commit was rebased or squashed elsewhere, and it may not know"
        if gone := _needed_and_gone(later, [edit for commit in later.earlier for edit in commit.edits]):
            return f"{why} that {some(gone)} was removed."
        edited = [] if later.written_here else _to_needed_code(saving.edits, later)
        return f"{why} of changes to {some([edit.path for edit in edited])}." if edited else None
    if later.written_here:
        since, until = (later.clock.written or 0) + _FINISHING, saving.at + 2
        made = [edit for edit in saving.edits if since < disk.touched_at(later.folder, edit.path) <= until]
        return _upheaval("It was written some time before it was committed", made, later)
    if later.checkout.made_here(saving.sha, later.subject.home):
        return None
    # With no sign of a squash, it is like any commit of a note with its work. But few of those undo what it needs.
    commits = (commit for commit in later.earlier if commit.sha == saving.sha or commit.at > later.clock.saved)
    made = [edit for commit in commits for edit in commit.edits]
    return _upheaval("It may have been squashed or committed late", made, later)


def _is_remade(commit: Logged, later: LaterChanges) -> bool:
    """By its dates, by its message, by whoever merged it, or because the commit that the note records is lost."""
    is_lost = later.checkpoint.location.commit and not later.origins.recorded and not later.checkout.shallow_edge
    says_so = _SQUASH.search(commit.subject) or _SQUASH.search(commit.body)
    return bool(commit.at > commit.authored or commit.is_applied or says_so or is_lost)


def _of_its_files_time(later: LaterChanges) -> str | None:
    """Nothing else dates it, and a formatter or a copy renews that."""
    why = "It has no date and was never committed"
    removals = [edit for commit in later.earlier for edit in commit.edits if edit.kind == "deleted"]
    # A new note is as new as its folder. An older folder shows that the file was there, and has only been written over.
    there_by = disk.touched_at(later.folder, os.path.dirname(later.checkpoint.path))
    project = later.checkout.project
    uncommitted = [edit for edit in later.uncommitted.values() if disk.touched_at(later.folder, edit.path) > there_by]
    committed = [edit for commit in later.earlier if disk.made_at(project, commit) > there_by for edit in commit.edits]
    return _upheaval(why, [*removals, *uncommitted, *committed], later)


def _upheaval(why: str, edits: Sequence[Edit], later: LaterChanges) -> str | None:
    """The reason to give, if those edits removed or rewrote a file that its Remaining Work names."""
    if gone := _needed_and_gone(later, edits):
        return f"{why}, so it may not know that {some(gone)} was removed."
    edited = _to_needed_code(edits, later)
    before = later.checkout.ask(read_blobs, tuple(edit.old_blob for edit in edited))
    if rewritten := _rewritten(edited, before, later):
        return f"{why}, so it may not know that {some(rewritten)} was rewritten."
    unseen = sorted({edit.path for edit in edited if edit.old_blob not in before})
    if unseen and is_partial(later.checkout.config):
        return f"{why}, and this partial clone cannot tell how much of {some(unseen)} was changed."
    return None


def _needed_and_gone(later: LaterChanges, edits: Sequence[Edit]) -> list[str]:
    removed = {edit.path for edit in edits if edit.kind == "deleted"} - later.tree.paths
    if not removed:
        return []
    paths = Paths(later.checkpoint, later.checkout.project, later.folder, later.tree, removed)
    return sorted(path for path in _needed(find_named(later.checkpoint, paths)) & removed if not later.edit(path))


def _to_needed_code(edits: Sequence[Edit], later: LaterChanges) -> list[Edit]:
    needed = {path for path in _needed(later.named) if is_code(path, tracked=True)}
    return [edit for edit in edits if edit.kind == "modified" and edit.path in needed]


def _needed(named: Named) -> set[str]:
    return {path for item, paths in named.by_item.items() if item.section == Section.REMAINING for path in paths}


def _rewritten(edits: Sequence[Edit], before: dict[str, str], later: LaterChanges) -> list[str]:
    """The files that now keep little of what they had before one of these edits."""
    now = read_files(later.folder, {edit.path for edit in edits})
    known = (edit for edit in edits if edit.old_blob in before and edit.path in now)
    return sorted({edit.path for edit in known if _keeps_little(before[edit.old_blob], now[edit.path])})


def _keeps_little(before: str, after: str) -> bool:
    """Spacing, quotes and lines of mere brackets are a formatter's business."""
    old, new = ({re.sub(r"\W+", "", line) for line in text.split("\n")} - {""} for text in (before, after))
    return len(old & new) < _SURVIVING * len(old)
