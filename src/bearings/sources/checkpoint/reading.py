"""Reading a file of `.claude/checkpoints/`, which is labelled as legacy if it lacks part of the current form."""

import os
import re
from dataclasses import replace
from itertools import chain

from bearings.formats.text import Text
from bearings.model.checkpoint import Content, Role
from bearings.model.display import squash
from bearings.model.finding import Finding, Severity
from bearings.reader.paths import listed_paths
from bearings.reader.read import is_markdown, with_file
from bearings.reader.skim import read_head
from bearings.reader.titles import title_from_name
from bearings.reader.words import named
from bearings.repo.project import Project
from bearings.sources.base import Candidate
from bearings.sources.checkpoint.layout import HASH_KEY
from bearings.sources.checkpoint.saved import read_saved
from bearings.sources.freeform import STAMPED, checkpoint_text, ranked_by_path, read_checkpoint, require_substance

_OF_GIT = ("gitsnapshot", "lastcommits")
_HEADING_OR_KEY = re.compile(r"^(?:#++(.+)|(\w++):)", re.MULTILINE)
_OPEN_TASK = re.compile(r"\n## Remaining Work\n(?:(?!#).*\n){0,20}?[-*] \[ \] \w")
# What the current form has and the legacy form lacks.
_NEWER_FIELDS = {
    "objective": "objective",
    "next_command": "next command",
    "validation": "validation",
    "blockers": "blockers",
    "risks": "risks",
}


def read(candidate: Candidate, project: Project) -> Content:
    path, text = candidate.path, checkpoint_text(candidate.path)
    content = _named(read_saved(text.text, otherwise=lambda: _read_tolerantly(text.text, path)), text, path)
    if not STAMPED.match(content.id):
        require_substance(content)
    if lacking := _lacking(content):
        content = content.adding(findings=[_legacy(lacking)])
    return ranked_by_path(_rerooted(content, candidate), candidate)


def read_for_row(candidate: Candidate, project: Project) -> Content:
    """The head is enough for a stamped checkpoint with an open task, which is neither a stub nor finished."""
    path, text = candidate.path, checkpoint_text(candidate.path)
    is_plain = STAMPED.match(os.path.basename(path)) and is_markdown(path) and HASH_KEY not in text.text
    if is_plain and _OPEN_TASK.search(text.text) and (head := read_head(text.text)):
        return ranked_by_path(_named(head, text, path), candidate)
    return read(candidate, project)


def _named(content: Content, text: Text, path: str) -> Content:
    stem = os.path.splitext(os.path.basename(path))[0]
    # The stamped form has no heading: its writer puts the title in the name.
    title = content.title or (title_from_name(stem, text.text) if STAMPED.match(stem) else "")
    return with_file(replace(content, id=stem, title=title), text, path)


def _rerooted(content: Content, candidate: Candidate) -> Content:
    """In a clone, or a project that was moved, the original lies where it lay in the worktree of the time."""
    carried, then = content.carried, content.location.worktree
    if not (carried and then and candidate.root and carried.path.startswith(then + os.sep)):
        return content
    return replace(content, carried=replace(carried, path=f"{candidate.root}{carried.path.removeprefix(then)}"))


def _read_tolerantly(text: str, path: str) -> Content:
    content = read_checkpoint(text, path)
    notes = "\n".join(extra.text for extra in content.extras if named(extra.title) == "notes")
    files = dict.fromkeys(chain(content.references.files, *map(listed_paths, notes.split("\n"))))
    extras = (replace(each, role=Role.GIT) if squash(each.title) in _OF_GIT else each for each in content.extras)
    return replace(content, references=replace(content.references, files=tuple(files)), extras=tuple(extras))


def _lacking(content: Content) -> tuple[str, ...]:
    """A section that is there but empty is not lacking; a test result mentioned in the summary is no section."""
    present = {*content.recorded, *(name for name in ("objective", "next_command") if getattr(content.overview, name))}
    if not present >= _NEWER_FIELDS.keys():
        present |= {named(heading or key) or "" for heading, key in _HEADING_OR_KEY.findall(content.original.text)}
    return tuple(said for name, said in _NEWER_FIELDS.items() if name not in present)


def _legacy(lacking: tuple[str, ...]) -> Finding:
    return Finding(
        code="legacy",
        severity=Severity.WARNING,
        message=f"A legacy checkpoint, so not a complete picture. It does not record: {', '.join(lacking)}.",
        advice="Check these yourself before resuming; `bearings save` writes the current form.",
        evidence=lacking,
    )
