"""One journal entry: the handoff in it, kept apart from the sections that its writer was told are private."""

import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import unfenced
from bearings.formats.dates import parse_time
from bearings.formats.front_matter import split_front_matter
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.text import read_text
from bearings.formats.tree import Tree, as_text, dig
from bearings.model.errors import Unreadable
from bearings.model.legacy import Checkpoint
from bearings.reader.branches import branch_in
from bearings.reader.fields import set_time
from bearings.reader.prose import read_prose, salvaged
from bearings.reader.scalars import plain
from bearings.reader.words import name_of
from bearings.sources.base import NotACheckpoint
from bearings.sources.journal.roots import REPOS

_NOTES = "project notes"
_PERSONAL = ("feelings", "reflections", "observations", "user context", "technical insights", "world knowledge")
_HEADING = re.compile(r" {0,3}(#{1,6})(.*)|\s*\*\*([^*]+)\*\*:?\s*$")
_BOLD_LEVEL = 7
# A malformed tool call leaves its own tags in the text, and with them the borders between its arguments.
_ARGUMENTS = "|".join((_NOTES, *_PERSONAL)).replace(" ", "_")
_LEAKED_TAG = re.compile(rf"""</?(?:\w+:)?parameter(?: name="(\w+)")?>|<({_ARGUMENTS})>|</(?:{_ARGUMENTS})>""")
_MARKER = re.compile(r"[^\w\n]{0,12}session hand-?off\** ?[:：]\**(.*)", re.IGNORECASE)
_DASH = re.compile(r" ?— ?| (?:–|--?) ")
_ISSUE = re.compile(r"[^\w\n]{0,6}issue\** ?:\**(.*)", re.IGNORECASE)


class Handoff(NamedTuple):
    checkpoint: Checkpoint
    slugs: tuple[str, ...]
    """What its writer took for the repository's name."""


def read_handoff(path: str) -> Handoff:
    """Raises `NotACheckpoint` for an ordinary entry."""
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty. Remove it, and resume from an earlier handoff.")
    text = unfenced(text, ("", "markdown", "md"))
    front, lines, lost = split_front_matter(text.split("\n"), path)
    public, personal = _divide(lines)
    marker = next(filter(None, map(_MARKER.match, public)), None)
    if not marker and dig(front, "session_handoff") != "true":
        raise NotACheckpoint("an ordinary journal entry, with no `Session Handoff:` line")

    issue = next(filter(None, map(_ISSUE.match, public[: _first_heading(public, marker)])), None)
    taken = [found.string for found in (marker, issue) if found]
    body = parse_outline("\n".join(line for line in public if line not in taken), path).body
    checkpoint = read_prose(Outline({}, body))
    checkpoint.id = "/".join(Path(path).with_suffix("").parts[-2:])
    checkpoint.next_command = checkpoint.next_command or f"resume {checkpoint.id}"
    _set_subject(checkpoint, front, marker[1] if marker else "")
    _set_saved_time(checkpoint, front)
    if issue and plain(issue[1]):
        checkpoint.facts["Issue"] = plain(issue[1])
    if lost and not marker:
        checkpoint.findings.append(salvaged(lost))
    checkpoint.text = text
    if personal:
        front_lines = text.split("\n")[: -len(lines)] if text.startswith("---") else []
        checkpoint.text, checkpoint.personal_text = "\n".join([*front_lines, *public]), text
    checkpoint.problems += notes
    return Handoff(checkpoint, _slugs(front, Path(path)))


def _slugs(front: dict[str, Tree], path: Path) -> tuple[str, ...]:
    journal = path.parent.parent
    folder = journal.name if journal.parent.name == REPOS else None
    return tuple(filter(None, (as_text(front.get("repo_slug")), folder)))


def _divide(lines: list[str]) -> tuple[list[str], bool]:
    """The lines that are not personal, without the journal's own headings, and whether any were personal."""
    sections = _sections(lines)
    public = [line for is_personal, section in sections if not is_personal for line in section]
    if not any(map(_MARKER.match, public)):
        # The handoff has leaked into a personal section. Only what stands above its marker is personal.
        for _, section in sections:
            if (start := next((index for index, line in enumerate(section) if _MARKER.match(line)), None)) is not None:
                public = section[start:] + public
                break
    return public, any(is_personal for is_personal, _ in sections)


def _sections(lines: list[str]) -> list[tuple[bool, list[str]]]:
    """The handoff's headings stand at the level of the journal's, so only one of the journal's ends a section."""
    sections: list[tuple[bool, list[str]]] = [(False, [])]
    level = _BOLD_LEVEL
    for line in lines:
        heading = _HEADING.match(line)
        name = name_of(heading[2] or heading[3] or "") if heading else None
        if heading and name in (_NOTES, *_PERSONAL) and (depth := len(heading[1] or "") or _BOLD_LEVEL) <= level:
            level = depth
            sections.append((name != _NOTES, []))
            continue
        start = 0
        for tag in _LEAKED_TAG.finditer(line):
            sections[-1][1].append(line[start : tag.start()])
            start = tag.end()
            if opened := tag[1] or tag[2]:
                sections.append((name_of(opened) != _NOTES, []))
        sections[-1][1].append(line[start:])
    return sections


def _first_heading(lines: list[str], marker: re.Match[str] | None) -> int:
    start = lines.index(marker.string) + 1 if marker else 0
    return next((index for index in range(start, len(lines)) if lines[index].startswith("#")), len(lines))


def _set_subject(checkpoint: Checkpoint, front: dict[str, Tree], marker: str) -> None:
    before, *after = _DASH.split(marker.strip(" *"), 1)
    is_branch = bool(after) or " " not in before or before.startswith("(")
    branch = as_text(front.get("branch")) or (before if is_branch else "")
    # The front matter's copy is quoted without being escaped, so the line in the text is the safer one.
    description = (after[0].strip() if after else None) or as_text(front.get("description"))
    description = description or (None if is_branch else before)
    checkpoint.branch = None if branch.startswith("(") else branch_in(branch)
    checkpoint.title = description or f"Handoff on {checkpoint.branch or checkpoint.id}"
    checkpoint.objective = description or checkpoint.objective
    checkpoint.summary = checkpoint.summary or description


def _set_saved_time(checkpoint: Checkpoint, front: dict[str, Tree]) -> None:
    if moment := parse_time(as_text(front.get("timestamp"))) or parse_time(as_text(front.get("date"))):
        set_time(checkpoint, moment)
        return
    try:
        local = datetime.strptime(checkpoint.id[:19], "%Y-%m-%d/%H-%M-%S").astimezone()
    except (ValueError, OverflowError):
        return
    checkpoint.saved_at, checkpoint.saved_at_precise, checkpoint.saved_at_origin = local, True, "name"
