"""What the readers of free-form documents share: telling one from a stub, and what its name and folder say."""

import os
import re

from bearings.formats.outline import parse_outline
from bearings.formats.tree import as_list, as_text
from bearings.model.errors import Unreadable
from bearings.model.legacy import Checkpoint
from bearings.reader.document import is_markdown, parse_document
from bearings.reader.headings import read_heading
from bearings.reader.marks import count_placeholders
from bearings.reader.prose import read_prose
from bearings.reader.titles import slug_in, title_from_name
from bearings.reader.words import value_of
from bearings.sources.base import Candidate, NotACheckpoint

_ARCHIVE = re.compile(r"(?i)[\\/][._]?(?:archived?|archives|old|done)[\\/](?:[^\\/]+[\\/])?[^\\/]+$")
_POINTER = re.compile(r"[\w-]\.(?:md|ya?ml)\b")
_BLANK = re.compile(r"\[[^\[\]]{3,80}+\](?!\()")
_LONGEST_POINTER = 400
_PLACEHOLDERS = 3


def require_substance(checkpoint: Checkpoint) -> None:
    """Raise `NotACheckpoint` for a file that says nothing of any work."""
    items = [task.text for task in checkpoint.remaining]
    items += checkpoint.completed + checkpoint.decisions + checkpoint.blockers + checkpoint.risks
    items += filter(None, [checkpoint.next_action])
    if _is_template(checkpoint, items):
        raise NotACheckpoint("a template that has not been filled in")
    if items or checkpoint.validation or checkpoint.objective or checkpoint.findings:
        return
    # A hook can fill in the branch and the time without anybody having said a word.
    prose = [section.text for section in checkpoint.sections if read_heading(section.title).meaning != "details"]
    said = "".join([checkpoint.summary or "", checkpoint.next_command or "", *prose])
    if not said and not checkpoint.status:
        raise NotACheckpoint("a stub: it says nothing about any work")
    if len(checkpoint.text) < _LONGEST_POINTER and _POINTER.search(said) and not checkpoint.sections:
        raise NotACheckpoint("only a pointer to another file")


def _is_template(checkpoint: Checkpoint, items: list[str]) -> bool:
    placeholders = count_placeholders(checkpoint.text)
    if placeholders < _PLACEHOLDERS:
        return False
    if not checkpoint.summary and all(map(_BLANK.search, items)):
        return True
    # Its items are samples, and its date is still to be written.
    return placeholders >= len(items) and "YYYY-MM-DD" in checkpoint.text and not checkpoint.saved_at


def require_text(text: str, path: str) -> None:
    """A file that is named as a tool's checkpoint but is empty was lost in saving; it is no stub."""
    if not text.strip():
        raise Unreadable(path, "it is empty. Save the checkpoint again, or remove it.")


def parse_checkpoint(text: str, path: str) -> Checkpoint:
    """As `parse_document`, for the forms whose front matter lists what was uncommitted as `files_modified`."""
    if not is_markdown(path):
        return parse_document(text, path)
    outline = parse_outline(text, path)
    checkpoint = read_prose(outline)
    names = map(as_text, as_list(outline.front.get("files_modified")))
    checkpoint.uncommitted = [name for name in names if name and value_of(name) != "none"] or checkpoint.uncommitted
    return checkpoint


def describe(checkpoint: Checkpoint, candidate: Candidate) -> Checkpoint:
    """Add what the file's name and folder tell: which work it is part of, and whether it is archived."""
    stem = os.path.splitext(os.path.basename(candidate.path))[0]
    if title_from_name(stem):
        checkpoint.work.append(f"slug:{slug_in(stem).casefold()}")
    if _ARCHIVE.search(candidate.path, len(str(candidate.root or ""))):
        checkpoint.shelved = "archived"
    return checkpoint
