"""One memory as a checkpoint, whatever its shape."""

import shlex
from pathlib import Path

from bearings.formats.dates import time_in_name
from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint
from bearings.reader.fields import set_time
from bearings.reader.titles import title_from_name, title_from_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import absorb
from bearings.sources.shannon.installed import Installed
from bearings.sources.shannon.pointers import dangling
from bearings.sources.shannon.prose import read_markdown
from bearings.sources.shannon.record import structured
from bearings.sources.shannon.restoring import add_wave_plan, restore_memories, setup_findings
from bearings.sources.shannon.shapes import Needs, read_shape
from bearings.sources.shannon.signs import (
    is_bookkeeping,
    is_checkpoint_name,
    is_checkpoint_text,
    is_reused_name,
    is_session_name,
)
from bearings.sources.shannon.store import store_of


def read_memory(candidate: Candidate, project: Project) -> Checkpoint:
    name = _name_of(candidate.path, project)
    is_pointed_to = bool(candidate.depends)
    is_named = is_pointed_to or is_checkpoint_name(name)
    text, notes = _text_of(candidate.path, is_named=is_named)
    if is_bookkeeping(name, text):
        raise NotACheckpoint("a pointer to checkpoints, or a log of them")
    is_certain = is_named or is_checkpoint_text(text)
    if not is_certain and not is_session_name(name):
        raise NotACheckpoint("a memory, not a checkpoint")
    checkpoint, _ = _interpret(text, candidate.path)
    if not is_certain and not (checkpoint.remaining or checkpoint.next_action):
        if "session" not in name.casefold() or not (checkpoint.completed or checkpoint.summary):
            raise NotACheckpoint("a session's notes, with nothing done or left to do")
        checkpoint.shelved = "finished"
    checkpoint.id, checkpoint.text, checkpoint.hint = name, text, not is_certain
    checkpoint.latest = is_pointed_to and candidate.root == project.root
    checkpoint.edited_in_place = is_reused_name(name)
    checkpoint.problems += notes
    checkpoint.title = _title(checkpoint, name)
    # A project's checkpoints are one series, so choosing an older one is always worth a warning.
    series = "".join(filter(str.isalnum, checkpoint.project or project.name))
    checkpoint.work.append(f"series:{series.casefold()}")
    if not checkpoint.saved_at and (moment := time_in_name(name)):
        set_time(checkpoint, moment)
        checkpoint.saved_at_origin = "name"
    return checkpoint


def restore(checkpoint: Checkpoint, project: Project) -> None:
    """Add what depends on the other memories and on the agent's set-up, as they are now."""
    _, needs = _interpret(checkpoint.text, checkpoint.path)
    by_shannon = needs.by_shannon or "shannon" in checkpoint.id.casefold()
    if by_shannon:
        checkpoint.next_command = checkpoint.next_command or f"/shannon:restore {shlex.quote(checkpoint.id)}"
    if store := store_of(Path(checkpoint.path), project):
        restore_memories(checkpoint, needs, store)
        add_wave_plan(checkpoint, needs, store)
        checkpoint.findings += [
            Finding(code="pointer-dangling", severity="note", message=complaint) for _, complaint in dangling(store)
        ]
    checkpoint.findings += setup_findings(checkpoint, needs, Installed(project), by_shannon=by_shannon)


def _name_of(path: str, project: Project) -> str:
    store = store_of(Path(path), project)
    return store.name_of(path) if store else Path(path).stem


def _text_of(path: str, *, is_named: bool) -> tuple[str, list[str]]:
    try:
        text, notes = read_text(path)
        if not text.strip():
            raise Unreadable(path, "the file is empty, as when Serena is stopped in mid-write. Use another checkpoint.")
    except Unreadable as error:
        if is_named:
            raise
        raise NotACheckpoint(f"not named as a checkpoint is, and {error.reason}") from error
    return text, notes


def _interpret(text: str, path: str) -> tuple[Checkpoint, Needs]:
    found = structured(text, path)
    if not found:
        return read_markdown(text, path)
    checkpoint, needs = read_shape(found)
    if found.prose.strip():
        absorb(checkpoint, read_markdown(found.prose, path)[0])
    return checkpoint, needs


def _title(checkpoint: Checkpoint, name: str) -> str:
    told = checkpoint.title or title_from_text(checkpoint.objective) or title_from_name(name.rpartition("/")[2])
    return told or title_from_text(checkpoint.summary) or name
