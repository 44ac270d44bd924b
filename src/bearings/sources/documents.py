"""What the sources of free-form documents share: listing a folder of them, and telling one from a stub."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.parsing.data import unfenced
from bearings.parsing.document import is_document
from bearings.parsing.front_matter import split_front_matter
from bearings.parsing.marks import count_placeholders
from bearings.parsing.outline import MARKDOWN_FENCES
from bearings.parsing.titles import slug_in, title_from_name
from bearings.parsing.tree import as_list, as_text
from bearings.parsing.words import cued, named, value_of
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Skipped
from bearings.sources.walk import walk

_DEPTH = 3
_NO_HANDOFF = re.compile(
    r"(?i)(?:readme(?:\.\w+)?|index|claude|agents|skill|license"
    r"|_?(?:\D*[-_. ])?(?:template|example|sample)s?|template\D*)\.\w+"
)
_ARCHIVE = re.compile(r"(?i)[\\/][._]?(?:archived?|archives|old|done)[\\/](?:[^\\/]+[\\/])?[^\\/]+$")
_POINTER = re.compile(r"[\w-]\.(?:md|ya?ml)\b")
_LONGEST_POINTER = 400
_PLACEHOLDERS = 3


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


def require_substance(checkpoint: Checkpoint) -> None:
    """Raise `NotACheckpoint` for a file that says nothing of any work."""
    lists = (checkpoint.remaining, checkpoint.completed, checkpoint.decisions, checkpoint.blockers, checkpoint.risks)
    items = sum(map(len, lists)) + bool(checkpoint.next_action)
    placeholders = count_placeholders(checkpoint.text)
    if placeholders >= _PLACEHOLDERS and not items and not checkpoint.summary:
        raise NotACheckpoint("a template that has not been filled in")
    if placeholders >= max(_PLACEHOLDERS, items) and "YYYY-MM-DD" in checkpoint.text and not checkpoint.saved_at:
        raise NotACheckpoint("a template that has not been filled in")
    if items or checkpoint.validation or checkpoint.objective or checkpoint.findings:
        return
    # A hook can fill in the branch and the time without anybody having said a word.
    prose = [
        s.text for s in checkpoint.sections if (named(s.title) or cued(s.title)) != "details" and s.title != "Details"
    ]
    said = "".join([checkpoint.summary or "", checkpoint.next_command or "", *prose])
    if not said and not checkpoint.status:
        raise NotACheckpoint("a stub: it says nothing about any work")
    if len(checkpoint.text) < _LONGEST_POINTER and _POINTER.search(said) and not checkpoint.sections:
        raise NotACheckpoint("only a pointer to another file")


def files_modified(text: str, path: str) -> list[str]:
    """The front matter key under which checkpoints and gstack list what was uncommitted."""
    front = split_front_matter(unfenced(text, MARKDOWN_FENCES).split("\n"), path).keys
    return [name for name in map(as_text, as_list(front.get("files_modified"))) if name and value_of(name) != "none"]


def describe(checkpoint: Checkpoint, candidate: Candidate) -> Checkpoint:
    """Add what the file's name and folder tell: which work it is part of, and whether it is archived."""
    stem = os.path.splitext(os.path.basename(candidate.path))[0]
    if title_from_name(stem):
        checkpoint.work.append(f"slug:{slug_in(stem).casefold()}")
    if _ARCHIVE.search(candidate.path, len(str(candidate.root or ""))):
        checkpoint.shelved = "archived"
    return checkpoint
