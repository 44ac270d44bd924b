"""Promoting a memory to CLAUDE.md once the person has seen the diff."""

import codecs
import difflib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bearings.formats.text import read_text
from bearings.memory.edits import Edit, addition, pointer
from bearings.memory.offers import Offer, choose_offers
from bearings.model.errors import BearingsError, Unreadable
from bearings.repo.project import Project
from bearings.resume.project_memory import project_memory
from bearings.resume.secrets import masked
from bearings.sources.walk import refuse
from bearings.state import atomic

_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Rewrite(NamedTuple):
    path: Path
    before: bytes | None
    """None for a file that is not there."""
    after: bytes


class Promotion(NamedTuple):
    diff: str
    rewrites: tuple[Rewrite, ...]
    """CLAUDE.md comes first: if the run is cut short, the rule is in both files and never in neither."""
    read: dict[Path, bytes | None]
    """Every file that the diff rests on, as it was."""


def offers(project: Project) -> list[Offer]:
    """CLAUDE.md is usually committed, so nothing that looks like a secret is offered."""
    notes = [note for note in project_memory(project).notes if masked(note.text) == note.text]
    return choose_offers(notes, _text(_instructions(project))) if notes else []


def prepare(project: Project, offer: Offer) -> Promotion:
    """Writes nothing."""
    instructions, index = _instructions(project), offer.note.index
    read = {path: _bytes(path) for path in (instructions, index, offer.note.path)}
    # Taken again after the bytes, so that the line numbers are those of the files that `apply` checks.
    same = (fresh for fresh in offers(project) if (fresh.note.path, fresh.text) == (offer.note.path, offer.text))
    if (fresh := next(same, None)) is None:
        raise _changed(offer.note.path)
    added, section = addition(_text(instructions), fresh)
    edits = {instructions: added, index: pointer(_text(index), fresh, section)}
    diff = "".join(line for path, edit in edits.items() for line in _diff(path, edit))
    return Promotion(diff, tuple(_rewrite(path, read[path], edit) for path, edit in edits.items()), read)


def apply(promotion: Promotion) -> None:
    """Write both files, or neither."""
    for path, content in promotion.read.items():
        if _bytes(path) != content:
            raise _changed(path)
    for done, rewrite in enumerate(promotion.rewrites):
        try:
            atomic.replace(rewrite.path, rewrite.after)
        except OSError as error:
            kept = [str(earlier.path) for earlier in promotion.rewrites[:done] if not _undo(earlier)]
            state = f"{', '.join(kept)} already has the rule" if kept else "Nothing was changed"
            way_out = "Check the permissions and the free space."
            raise BearingsError(f"{rewrite.path} cannot be written: {error.strerror}. {state}. {way_out}") from error


def _undo(rewrite: Rewrite) -> bool:
    with suppress(OSError):
        if rewrite.before is None:
            rewrite.path.unlink()
        else:
            atomic.replace(rewrite.path, rewrite.before)
        return True
    return False


def _changed(path: Path) -> BearingsError:
    return BearingsError(f"{path} has changed meanwhile, so nothing was written. Open the offer again.")


def _instructions(project: Project) -> Path:
    paths = [project.root / name for name in _INSTRUCTIONS]
    path = next(filter(os.path.lexists, paths), paths[0])
    if refusal := refuse(path, project):
        raise Unreadable(refusal.path, refusal.cause, refusal.advice)
    return path


def _text(path: Path) -> str:
    return read_text(path).text if os.path.lexists(path) else ""


def _bytes(path: Path) -> bytes | None:
    if not os.path.lexists(path):
        return None
    read_text(path)  # Refuses a pipe, a binary or a huge file in the usual words.
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(path, str(error.strerror), "Check its permissions.") from error


def _rewrite(path: Path, before: bytes | None, edit: Edit) -> Rewrite:
    """Every other byte stays as it is, and the new lines take the file's own encoding and line ending."""
    content = before or b""
    mark = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    for encoding in [_MARKS[mark]] if mark else ["utf-8", "cp1252"]:
        with suppress(UnicodeError):
            text = content[len(mark) :].decode(encoding)
            if "\0" not in text:
                return Rewrite(path, before, mark + _edited(text, edit).encode(encoding))
    raise BearingsError(f"{path} is in an encoding that cannot take the new lines. Save it as UTF-8 and try again.")


def _edited(text: str, edit: Edit) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = _LINE.findall(text)
    head = "".join(lines[: edit.start])
    if head and not head.endswith(("\n", "\r")):
        head += newline
    return head + "".join(line + newline for line in edit.lines) + "".join(lines[edit.end :])


def _diff(path: Path, edit: Edit) -> Iterator[str]:
    def lines(text: str) -> list[str]:
        return [line.removesuffix("\n") + "\n" for line in _LINE.findall(text)]

    before = _text(path)
    return difflib.unified_diff(lines(before), lines(_edited(before, edit)), str(path), str(path))
