"""What the readers of free-form documents share: telling one from a stub, and what its name and folder say."""

import os
import re
from dataclasses import replace

from bearings.formats.outline import parse_outline
from bearings.formats.text import Text, read_text
from bearings.formats.tree import as_list, as_text
from bearings.model.checkpoint import Content, Shelved
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.reader.headings import read_heading
from bearings.reader.marks import count_placeholders
from bearings.reader.read import is_markdown, read_document, read_markdown
from bearings.reader.words import value_of
from bearings.sources.base import Candidate, NotACheckpoint

STAMPED = re.compile(r"\d{8}-\d{6}")
"""How the name of a checkpoint starts when a tool has saved it."""

_ARCHIVE = re.compile(r"(?i)[\\/][._]?(?:archived?|archives|old|done)[\\/](?:[^\\/]+[\\/])?[^\\/]+$")
_POINTER = re.compile(r"[\w-]\.(?:md|ya?ml)\b")
_BLANK = re.compile(r"\[[^\[\]]{3,80}+\](?!\()")
_LONGEST_POINTER = 400
_PLACEHOLDERS = 3


def require_substance(content: Content) -> None:
    """Raise `NotACheckpoint` for a file that says nothing of any work."""
    overview = content.overview
    items = [item.markdown for item in content.items if item.section != Section.VALIDATION]
    items += filter(None, [overview.next_action])
    if _is_template(content, items):
        raise NotACheckpoint("a template that has not been filled in")
    if items or content.items or overview.objective or content.findings:
        return
    # A hook can fill in the branch and the time without anybody having said a word.
    prose = [extra.text for extra in content.extras if read_heading(extra.title).meaning != "details"]
    said = "".join([overview.summary or "", overview.next_command or "", *prose])
    if not said and not overview.status:
        raise NotACheckpoint("a stub: it says nothing about any work")
    if len(content.original.text) < _LONGEST_POINTER and _POINTER.search(said) and not content.extras:
        raise NotACheckpoint("only a pointer to another file")


def _is_template(content: Content, items: list[str]) -> bool:
    placeholders = count_placeholders(content.original.text)
    if placeholders < _PLACEHOLDERS:
        return False
    if not content.overview.summary and all(map(_BLANK.search, items)):
        return True
    # Its items are samples, and its date is still to be written.
    return placeholders >= len(items) and "YYYY-MM-DD" in content.original.text and not content.saved.at


def checkpoint_text(path: str) -> Text:
    """A file that is named as a tool's checkpoint but is empty was lost in saving; it is no stub."""
    text = read_text(path)
    if not text.text.strip():
        raise Unreadable(path, "it is empty", "Save the checkpoint again, or remove it.")
    return text


def read_checkpoint(text: str, path: str) -> Content:
    """As `read_document`, for the forms whose front matter lists what was uncommitted as `files_modified`."""
    if not is_markdown(path):
        return read_document(text, path)
    outline = parse_outline(text, path)
    content = read_markdown(outline)
    is_blank = not (content.items or content.overview.summary or any(part.blocks for part in outline.body.walk()))
    if is_blank and (outline.lost or STAMPED.match(os.path.basename(path))):  # Any other such file is a stub.
        raise Unreadable(path, "it is cut off before any content", "Save the checkpoint again, or remove it.")
    names = map(as_text, as_list(outline.front.get("files_modified")))
    modified = tuple(name for name in names if name and value_of(name) != "none")
    return replace(content, references=replace(content.references, uncommitted=modified)) if modified else content


def ranked_by_path(content: Content, candidate: Candidate) -> Content:
    """Shelved, if it lies in a folder for old notes."""
    is_archived = _ARCHIVE.search(candidate.path, len(str(candidate.root or "")))
    return replace(content, rank=replace(content.rank, shelved=Shelved.ARCHIVED)) if is_archived else content
