"""What the readers of a note, a HANDOFF.json and a STATE.md share."""

import re
from dataclasses import replace
from typing import NamedTuple

from bearings.formats.outline import Outline, parse_outline
from bearings.model.checkpoint import Content
from bearings.sources.gsd.position import Position

# How the instructions in GSD's templates start. Models copy them into their files along with the headings.
_OPENINGS = (
    r"these (?:are not suggestions|were discovered through)",
    r"acknowledge each",
    r"do not proceed until (?:(?:all|the|every|both) box|these)",
    r"if no constraints have been",
    r"severity values",
    r"remove rows that",
    r"decisions are logged in",
    r"recent decisions affecting",
    r"updated after each plan",
    r"items acknowledged and",
    r"- \[phase [xy]\]: \[",
    r"see:? \S{0,12}project\.md",
    r"(?:full|all) decisions? (?:log|are|archived|logged)",
    # Left of "None yet." when gsd-core adds the first blocker.
    r"yet\.\s*$",
)
_INSTRUCTION = re.compile(rf"^(?:> ?)?[*_]{{0,2}}(?:{'|'.join(_OPENINGS)}).{{0,200}}$", re.IGNORECASE | re.MULTILINE)
_SUBTITLE = re.compile(r" [-–—] Read Before Anything Else$", re.MULTILINE)


class Document(NamedTuple):
    """What one or more of GSD's files say."""

    content: Content
    position: Position


def outline_of(text: str, path: str) -> Outline:
    """With the template's instructions blanked, so that none passes for a blocker or a decision."""
    return parse_outline(_INSTRUCTION.sub("", _SUBTITLE.sub("", text)), path)


def with_files(content: Content, *files: str) -> Content:
    return replace(content, references=replace(content.references, files=tuple(dict.fromkeys(files))))


def paragraphs(*texts: str | None) -> str | None:
    return "\n\n".join(filter(None, texts)) or None
