"""The handoff in one journal entry."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import unfenced
from bearings.formats.dates import parse_time
from bearings.formats.front_matter import split_front_matter
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.text import read_text
from bearings.formats.tree import Tree, as_text, dig
from bearings.model.checkpoint import Content, Original, Saved
from bearings.model.errors import Unreadable
from bearings.model.time_origin import TimeOrigin
from bearings.reader.branches import branch_in
from bearings.reader.read import read_markdown, salvaged
from bearings.reader.scalars import plain
from bearings.sources.base import NotACheckpoint
from bearings.sources.journal import privacy
from bearings.sources.journal.roots import REPOS

_DASH = re.compile(r" ?— ?| (?:–|--?) ")
_ISSUE = re.compile(r"[^\w\n]{0,6}issue\** ?:\**(.*)", re.IGNORECASE)


class Handoff(NamedTuple):
    content: Content
    slugs: tuple[str, ...]
    """What its writer took for the repository's name."""


def read_handoff(path: str) -> Handoff:
    """Raises `NotACheckpoint` for an ordinary entry."""
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty", "Remove it, and resume from an earlier handoff.")
    text = unfenced(text, ("", "markdown", "md"))
    front, lines, lost = split_front_matter(text.split("\n"), path)
    personal = privacy.PERSONAL_IN_KC if front.keys() & {"repo_slug", "session_handoff"} else privacy.PERSONAL
    public, hides_any = privacy.public_part(lines, personal)
    marker = next(filter(None, map(privacy.MARKER.match, public)), None)
    if not marker and dig(front, "session_handoff") != "true":
        raise NotACheckpoint("an ordinary journal entry, with no `Session Handoff:` line")

    issue = next(filter(None, map(_ISSUE.match, public[: _first_heading(public, marker)])), None)
    taken = [found.string for found in (marker, issue) if found]
    body = parse_outline("\n".join("" if line in taken else line for line in public), path).body
    content = read_markdown(Outline({}, body))
    entry_id = "/".join(Path(path).with_suffix("").parts[-2:])
    branch, description = _subject(front, marker[1] if marker else "")
    ticket = plain(issue[1]) if issue else ""
    saved, time_note = _saved(front, entry_id, content.saved)
    original = Original(text)
    if hides_any:
        # Where `lines` differs from the file, it is the front matter that was blanked.
        shown = (
            kept if line == written else written
            for written, line, kept in zip(text.split("\n"), lines, public, strict=True)
        )
        original = Original("\n".join(shown), personal_text=text)
    overview = content.overview
    content = replace(
        content,
        id=entry_id,
        title=description or f"Handoff on {branch or entry_id}",
        saved=saved,
        location=replace(content.location, branch=branch, ticket=ticket or None),
        overview=replace(
            overview,
            objective=description or overview.objective,
            summary=overview.summary or description,
            next_command=overview.next_command or f"resume {entry_id}",
        ),
        facts={**content.facts, "Issue": ticket} if ticket else content.facts,
        original=original,
        findings=(*content.findings, salvaged(lost)) if lost and not marker else content.findings,
        problems=(*content.problems, *filter(None, [time_note]), *notes),
    )
    return Handoff(content, _slugs(front, Path(path)))


def _slugs(front: dict[str, Tree], path: Path) -> tuple[str, ...]:
    journal = path.parent.parent
    folder = journal.name if journal.parent.name == REPOS else None
    return tuple(filter(None, (as_text(front.get("repo_slug")), folder)))


def _first_heading(lines: list[str], marker: re.Match[str] | None) -> int:
    start = lines.index(marker.string) + 1 if marker else 0
    return next((index for index in range(start, len(lines)) if lines[index].startswith("#")), len(lines))


def _subject(front: dict[str, Tree], marker: str) -> tuple[str | None, str | None]:
    """The branch and the description."""
    before, *after = _DASH.split(marker.strip(" *"), 1)
    is_branch = bool(after) or " " not in before or before.startswith("(")
    branch = as_text(front.get("branch")) or (before if is_branch else "")
    # The front matter's copy is quoted without being escaped, so the line in the text is the safer one.
    description = (after[0].strip() if after else None) or as_text(front.get("description"))
    description = description or (None if is_branch else before)
    return None if branch.startswith("(") else branch_in(branch), description


def _saved(front: dict[str, Tree], entry_id: str, otherwise: Saved) -> tuple[Saved, str | None]:
    """With a word on what was guessed of the time, if anything was."""
    if moment := parse_time(as_text(front.get("timestamp"))) or parse_time(as_text(front.get("date"))):
        return replace(otherwise, at=moment.at, precise=moment.precise), moment.note
    try:
        local = datetime.strptime(entry_id[:19], "%Y-%m-%d/%H-%M-%S").astimezone()
    except (ValueError, OverflowError):
        return otherwise, None
    return Saved(local, TimeOrigin.NAME, author=otherwise.author), None
