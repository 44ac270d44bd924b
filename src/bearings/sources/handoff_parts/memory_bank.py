"""Cline's memory bank: up to six files, edited in place, that make one entry."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.model.checkpoint import LISTS, Checkpoint, Section
from bearings.model.errors import Unreadable
from bearings.parsing.document import read_document
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.walk import walk

FOLDERS = ("memory-bank", "memory_bank", ".memory-bank", "docs/memory-bank", "cline_docs")

_STATE = ("activecontext", "progress")
_BACKGROUND = ("projectbrief", "productcontext", "systempatterns", "techcontext")
_FILES = (*_STATE, *_BACKGROUND)
_SINGLE_FIELDS = ("objective", "status", "branch", "next_action", "next_command")


def find(root: Path, project: Project) -> Iterator[Candidate | Skipped]:
    for folder in FOLDERS:
        yield from _bank(root / folder, root, project)


def claim(path: Path, project: Project) -> Candidate | None:
    found = _bank(path.parent, project.root_of(path), project) if holds(str(path)) else ()
    return next((bank for bank in found if isinstance(bank, Candidate)), None)


def holds(path: str) -> bool:
    folder, name = os.path.split(path)
    return os.path.basename(folder) in FOLDERS and _role(name) is not None


def read(candidate: Candidate) -> Checkpoint:
    """The two files that tell where the work stands, merged. The others are required reading."""
    states: dict[str, Checkpoint] = {}
    errors: list[Unreadable] = []
    background: list[str] = []
    for path in (candidate.path, *candidate.also):
        if _role(path) in _BACKGROUND:
            background.append(os.path.relpath(path, candidate.root) if candidate.root else path)
            continue
        try:
            states[path] = read_document(path)
        except Unreadable as error:
            errors.append(error)
    if not states:
        raise errors[0]
    (_, checkpoint), *others = states.items()
    for path, other in others:
        _merge(checkpoint, other, path)
    checkpoint.problems += map(str, errors)
    checkpoint.reading += background
    checkpoint.files = list(dict.fromkeys(checkpoint.files + checkpoint.reading))
    return checkpoint


def _role(path: str) -> str | None:
    name = os.path.basename(path).casefold().replace("_", "").replace("-", "")
    return name.removesuffix(".md") if name.endswith(".md") and name.removesuffix(".md") in _FILES else None


def _bank(folder: Path, root: Path | None, project: Project) -> Iterator[Candidate | Skipped]:
    found = list(walk(folder, project, _role))
    yield from (skipped for skipped in found if isinstance(skipped, Skipped))
    paths = sorted((path for path in found if isinstance(path, str)), key=lambda path: _FILES.index(_role(path) or ""))
    if paths and _role(paths[0]) in _STATE:
        yield Candidate(paths[0], root, also=tuple(paths[1:]))
    elif paths:
        yield Skipped(str(folder), "a memory bank with neither activeContext.md nor progress.md")


def _merge(checkpoint: Checkpoint, progress: Checkpoint, path: str) -> None:
    for name in (*LISTS, "uncommitted", "problems", "findings"):
        known = set(map(str, getattr(checkpoint, name)))
        getattr(checkpoint, name).extend(item for item in getattr(progress, name) if str(item) not in known)
    for name in _SINGLE_FIELDS:
        setattr(checkpoint, name, getattr(checkpoint, name) or getattr(progress, name))
    if progress.saved_at and (not checkpoint.saved_at or progress.saved_at > checkpoint.saved_at):
        checkpoint.saved_at, checkpoint.saved_at_precise = progress.saved_at, progress.saved_at_precise
    if checkpoint.summary and progress.summary:
        checkpoint.sections.append(Section(title="Progress", text=progress.summary, path=path))
    checkpoint.summary = checkpoint.summary or progress.summary
    checkpoint.sections += [section.model_copy(update={"path": path}) for section in progress.sections]
    checkpoint.says_none |= progress.says_none
    checkpoint.all_done = (checkpoint.all_done or progress.all_done) and not checkpoint.remaining
    checkpoint.text += f"\n\n---\n\n{progress.text}"
