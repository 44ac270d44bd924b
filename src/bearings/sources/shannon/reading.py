"""Telling a checkpoint from the other memories that lie beside it, and reading it whatever its shape."""

import re
import shlex
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bearings.formats.dates import time_in_name
from bearings.formats.text import Text, read_text
from bearings.model.checkpoint import Checkpoint, Content, Original, Shelved
from bearings.model.display import squash
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding, Severity
from bearings.model.item import Section
from bearings.model.time_origin import TimeOrigin
from bearings.reader.titles import title_from_name, title_from_text, title_of_work
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import combined
from bearings.sources.shannon.installed import Installed
from bearings.sources.shannon.prose import read_prose
from bearings.sources.shannon.record import TELLING_KEY, structured
from bearings.sources.shannon.restoring import setup_findings, with_memories, with_wave_plan
from bearings.sources.shannon.shapes import Needs, read_shape
from bearings.sources.shannon.store import dangling, pointed_name, store_of

_CHECKPOINT_NAME = re.compile(r"checkpoint|hand[-_ ]?(?:off|over)|(?:^|/)shannon-(?:w\d|emergency)", re.IGNORECASE)
# Such a memory is often a handoff, and as often a report of finished work.
_SESSION_NAME = re.compile(
    r"session|continu|resume|next[-_ ]steps|(?:current|active)[-_ ](?:stat|work|task|context)|progress|(?<![a-z])wip",
    re.IGNORECASE,
)
# One that names no time and no work, such as `session_handoff`, is overwritten by each session.
_REUSED_NAME = re.compile(
    r"(?:(?:active|checkpoint|context|current|handoff|latest|progress|session|state|status|task|work)[-_ ]?)+",
    re.IGNORECASE,
)
_LOG_NAME = re.compile(r"checkpoint_(?:log|history)|restore_log_.*")
_CHECKPOINT_HEADING = re.compile(r"\s*#[^\n]{0,30}\b(?:checkpoint|handoff) *[:—–\n]", re.IGNORECASE)
_CHECKPOINT_LABEL = re.compile(r"^[^\w\n]*checkpoint id[^\w\n]*:", re.IGNORECASE | re.MULTILINE)
_OPENING = 1000


def read(candidate: Candidate, project: Project) -> Content:
    store = store_of(Path(candidate.path), project)
    name = store.name_of(candidate.path) if store else Path(candidate.path).stem
    is_pointed_to = bool(candidate.depends)
    is_named = is_pointed_to or bool(_CHECKPOINT_NAME.search(name))
    text, notes = _text_of(candidate.path, is_named=is_named)
    if _LOG_NAME.fullmatch(name) or pointed_name(name, text):
        raise NotACheckpoint("a pointer to checkpoints, or a log of them")
    is_certain = is_named or _reads_as_a_checkpoint(text)
    if not is_certain and not _SESSION_NAME.search(name):
        raise NotACheckpoint("a memory, not a checkpoint")
    content, _ = _interpret(text, candidate.path)
    overview, saved = content.overview, content.saved
    is_finished = not (is_certain or content.items_in(Section.REMAINING) or overview.next_action)
    if is_finished and not ("session" in name.casefold() and (content.items_in(Section.COMPLETED) or overview.summary)):
        raise NotACheckpoint("a session's notes, with nothing done or left to do")
    if not saved.at and (named := time_in_name(name)):
        saved = replace(saved, at=named.at, origin=TimeOrigin.NAME, precise=named.precise)
    title = content.title or title_from_text(overview.objective) or title_from_name(name.rpartition("/")[2])
    title = title or title_of_work(content) or name
    is_shannons = is_pointed_to or "shannon" in name.casefold() or structured(text, candidate.path) is not None
    rank = replace(
        content.rank,
        shelved=Shelved.FINISHED if is_finished else content.rank.shelved,
        hint=not is_certain,
        latest=is_pointed_to and candidate.root == project.root,
        edited_in_place=bool(_REUSED_NAME.fullmatch(name)),
        # Shannon's own checkpoints of a project are one series. Other memories may be about anything.
        work=(f"series:{squash(content.location.project or project.name)}",) if is_shannons else (),
    )
    content = content.adding(problems=notes)
    return replace(content, id=name, title=title, saved=saved, rank=rank, original=Original(text))


def complete(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    """Adds what depends on the other memories and on the agent's set-up, as they are now."""
    _, needs = _interpret(checkpoint.original.text, checkpoint.path)
    needs = needs._replace(by_shannon=needs.by_shannon or "shannon" in checkpoint.id.casefold())
    notes = []
    if store := store_of(Path(checkpoint.path), project):
        checkpoint = with_wave_plan(with_memories(checkpoint, needs, store), needs, store)
        notes = [Finding("pointer-dangling", Severity.NOTE, complaint) for _, complaint in dangling(store)]
    restore = f"/shannon:restore {shlex.quote(checkpoint.id)}" if needs.by_shannon else None
    checkpoint = checkpoint.with_overview(next_command=checkpoint.overview.next_command or restore)
    return checkpoint.adding(findings=[*notes, *setup_findings(needs, Installed(project))])


def _text_of(path: str, *, is_named: bool) -> Text:
    try:
        found = read_text(path)
        if not found.text.strip():
            cause = "the file is empty, as when Serena is stopped in mid-write"
            raise Unreadable(path, cause, "Use another checkpoint.")
    except Unreadable as error:
        if is_named:
            raise
        raise NotACheckpoint(f"not named as a checkpoint is, and {error.reason}") from error
    return found


def _reads_as_a_checkpoint(text: str) -> bool:
    opening = text[:_OPENING]
    return bool(_CHECKPOINT_HEADING.match(opening) or _CHECKPOINT_LABEL.search(opening) or TELLING_KEY.search(text))


def _interpret(text: str, path: str) -> tuple[Content, Needs]:
    if not (found := structured(text, path)):
        return read_prose(text, path)
    content, needs = read_shape(found)
    if not found.prose.strip():
        return content, needs
    around, its_needs = read_prose(found.prose, path)
    return combined(content, around), needs._replace(version=needs.version or its_needs.version)
