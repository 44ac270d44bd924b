"""Gathering what was written later about the same work: other notes, and the boxes that were ticked in any document."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from bearings.checks.evidence.facts import LaterNote
from bearings.checks.evidence.task import read_task
from bearings.checks.kinds import is_handoff
from bearings.checks.later import LaterChanges
from bearings.formats.patterns import lazy_regex
from bearings.model.checkpoint import Checkpoint, Content
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.reader.read import read_document
from bearings.repo.contents import read_blobs
from bearings.repo.edits import Edit, Logged

_FIRST_NOTES = 3
_MOST_ITEMS = 100
_MOST_DOCUMENTS = 40
_PASSED = lazy_regex(r"^#+ \d+\. (.{1,300})\n(?:[^#\n].*\n|\n){0,20}?result: *\[?pass", re.MULTILINE)
_GIVEN_UP = lazy_regex(r"(?i)\b(?:dropped|deferred|cancell?ed|abandoned|skipped|won.t do)\b")
_TICKED = lazy_regex(r"^[ \t]*(?:[-*+]|\d+\.) \[[xX]\] (.{1,300})", re.MULTILINE)


def later_notes(later: LaterChanges, thread: Sequence[Checkpoint]) -> list[LaterNote]:
    """Those of its thread, and the next few handoffs that were committed and the last. A commit dates a note best."""
    written = {
        edit.path: (commit, edit.blob)
        for commit in reversed(later.log)
        for edit in commit.edits
        if edit.path not in later.own and is_handoff(edit.path)
    }
    notes = []
    for checkpoint in thread:
        commit, _ = written.pop(later.paths.resolve(checkpoint.path) or "", (None, ""))
        at = commit.at if commit else checkpoint.saved.at.timestamp() if checkpoint.saved.at else 0
        notes.append(_note(checkpoint, checkpoint.path, at, commit.sha if commit else None))
    paths = [path for path in written if (edit := later.change(path)) and edit.kind != "deleted"]
    chosen = {path: written[path] for path in [*paths[:_FIRST_NOTES], *paths[-1:]]}
    texts = later.checkout.ask(read_blobs, tuple(blob for _, blob in chosen.values()))
    for path, (commit, blob) in chosen.items():
        with suppress(Unreadable):
            content, ours = read_document(texts.get(blob, ""), path), later.checkpoint.saved.at
            # An older note may have been committed late, or moved.
            if not (content.saved.at and ours and content.saved.at.date() < ours.date()):
                notes.append(_note(content, path, commit.at, commit.sha))
    return sorted(notes, key=lambda note: note.at)


def checklists(later: LaterChanges) -> list[LaterNote]:
    """Each version of a document that has newly ticked boxes, as a note that lists those as done."""
    versions = [
        (commit, edit) for commit in reversed(later.log) for edit in _documents(commit) if edit.path not in later.own
    ][:_MOST_DOCUMENTS]
    blobs = {blob: None for _, edit in versions for blob in (edit.old_blob, edit.blob) if blob.strip("0")}
    ticked = {blob: _ticked(text) for blob, text in later.checkout.ask(read_blobs, tuple(blobs)).items()}
    known: set[str] = set()
    found = []
    for commit, edit in versions:
        if edit.kind == "added" or edit.old_blob in ticked:
            known.update(ticked.get(edit.old_blob, ()))
            new = [line for line in ticked.get(edit.blob, ()) if line not in known][:_MOST_ITEMS]
            known.update(new)
            found.append(LaterNote(os.path.basename(edit.path), commit.at, commit.sha, list(map(read_task, new)), ()))
    return found


def _documents(commit: Logged) -> list[Edit]:
    """Those that it writes. One that it moves is a new version of the old, whose ticks are not news."""
    edits = [edit for edit in commit.edits if edit.path.endswith(".md")]
    gone = [edit for edit in edits if edit.kind == "deleted"]
    moved, by_name = {edit.old_blob for edit in gone}, {os.path.basename(edit.path): edit.old_blob for edit in gone}
    written = []
    for edit in edits:
        if edit.kind == "added" and (old_blob := by_name.get(os.path.basename(edit.path))):
            edit = edit._replace(kind="modified", old_blob=old_blob)
        if edit.kind != "deleted" and edit.blob not in moved:
            written.append(edit)
    return written


def _ticked(text: str) -> list[str]:
    """GSD's acceptance tests have a result in place of a box."""
    return [*_TICKED.findall(text), *(f"Test: {name}" for name in _PASSED.findall(text))]


def _note(content: Content, path: str, at: float, commit: str | None) -> LaterNote:
    completed, remaining = (content.items_in(each)[:_MOST_ITEMS] for each in (Section.COMPLETED, Section.REMAINING))
    done = [read_task(item.text) for item in completed if not _GIVEN_UP.search(item.text)]
    return LaterNote(os.path.basename(path), at, commit, done, [read_task(item.text) for item in remaining])
