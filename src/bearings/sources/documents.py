"""Listing a folder of free-form documents, going by their names alone."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.walk import walk

_SUFFIXES = (".md", ".markdown", ".json", ".yaml", ".yml")
_DEPTH = 3
_NO_HANDOFF = re.compile(
    r"(?i)(?:readme(?:\.\w+)?|index|claude|agents|skill|license"
    r"|(?>(?:session|hand-?off|handover|checkpoint|continuity|ledger|[-_. ])*)(?:template|example|sample)|template\D*)"
    r"\.\w+"
)


def is_document(name: str) -> bool:
    # macOS leaves a `._name` beside each file that it copies to a foreign disk, and Emacs a `.#name` while editing.
    return name.lower().endswith(_SUFFIXES) and not name.startswith(("._", ".#"))


def documents_in(
    folder: Path, root: Path | None, project: Project, depth: int = _DEPTH
) -> Iterator[Candidate | Skipped]:
    return as_candidates(walk(folder, project, is_document, depth), root)


def as_candidates(found: Iterator[str | Skipped], root: Path | None) -> Iterator[Candidate | Skipped]:
    for path in found:
        if isinstance(path, Skipped):
            yield path
        elif _NO_HANDOFF.fullmatch(path.rpartition(os.sep)[2]):
            yield Skipped(path, "a README or a template, by its name")
        else:
            yield Candidate(path, root)
