"""Cline's memory bank: up to six files, edited in place, that make one entry."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.walk import walk

FOLDERS = ("memory-bank", "memory_bank", ".memory-bank", "docs/memory-bank", "cline_docs")

_STATE = ("activecontext", "progress")
_BACKGROUND = ("projectbrief", "productcontext", "systempatterns", "techcontext")
_FILES = (*_STATE, *_BACKGROUND)


def find(root: Path, project: Project) -> Iterator[Candidate | Skipped]:
    for folder in FOLDERS:
        yield from _bank(root / folder, root, project)


def claim(path: Path, project: Project) -> Candidate | None:
    found = _bank(path.parent, project.root_of(path), project) if holds(str(path)) else ()
    return next((bank for bank in found if isinstance(bank, Candidate)), None)


def holds(path: str) -> bool:
    folder, name = os.path.split(path)
    return os.path.basename(folder) in FOLDERS and _role(name) is not None


def is_background(path: str) -> bool:
    """Whether it describes the project, rather than where the work stands."""
    return _role(path) in _BACKGROUND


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
