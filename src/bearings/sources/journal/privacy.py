"""Keeping a journal entry's handoff apart from the sections that its writer was told are private."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bearings.formats.names import name_of

MARKER = re.compile(r"[^\w\n]{0,12}session hand-?off\** ?[:：]\**(.*)", re.IGNORECASE)
PERSONAL = ("feelings", "reflections", "observations", "user context", "technical insights", "world knowledge")
PERSONAL_IN_KC = ("feelings", "user context", "technical insights", "world knowledge")
"""kc-hyperfocus writes no others, so in its entries they are the model's own headings."""

_NOTES = "project notes"
_OF_A_HANDOFF = ("completed", "remaining", "decisions", "key files")
_HEADING = re.compile(r" {0,3}(#{1,6})(.*)|\s*\*\*([^*]+)\*\*:?\s*$")
_BOLD_LEVEL = 7
# A malformed tool call leaves its own tags in the text, and with them the borders between its arguments.
_ARGUMENTS = "|".join((_NOTES, *PERSONAL)).replace(" ", "_")
_LEAKED_TAG = re.compile(rf"""</?(?:\w+:)?parameter(?: name="(\w+)")?>|<({_ARGUMENTS})>|</(?:{_ARGUMENTS})>""")


class _Section(NamedTuple):
    is_personal: bool
    pieces: list[tuple[int, str]]
    """Its text, by the index of the line. A leaked tag can divide a line between two sections."""


class Public(NamedTuple):
    lines: list[str]
    """With the personal sections and the journal's own headings blanked, so that each keeps its number."""
    hides_any: bool


def public_part(lines: list[str], personal: Collection[str]) -> Public:
    sections = _sections(lines, personal)
    pieces = [piece for section in sections if not section.is_personal for piece in section.pieces]
    if not any(MARKER.match(text) for _, text in pieces):
        pieces += next(filter(None, map(_leaked_handoff, sections)), [])
    public = [""] * len(lines)
    for index, text in pieces:
        public[index] += text
    return Public(public, any(section.is_personal for section in sections))


def _leaked_handoff(section: _Section) -> list[tuple[int, str]]:
    """When the handoff has leaked into a personal section, only what stands above its marker is personal."""
    return next((section.pieces[start:] for start, (_, text) in enumerate(section.pieces) if MARKER.match(text)), [])


def _sections(lines: list[str], personal: Collection[str]) -> list[_Section]:
    """The handoff's headings stand at the level of the journal's, so not every heading ends a section."""
    sections = [_Section(False, [])]
    level, to_come = _BOLD_LEVEL, set[str]()
    for index, line in enumerate(lines):
        heading = _HEADING.match(line)
        name = name_of(heading[2] or heading[3] or "") if heading else ""
        depth = (heading and len(heading[1] or "")) or _BOLD_LEVEL
        if name in (_NOTES, *personal) and depth <= level:
            level = depth
            sections.append(_Section(name != _NOTES, []))
            continue
        if not sections[-1].is_personal and MARKER.match(line):
            to_come = set(_OF_A_HANDOFF)
        # A heading that the handoff still lacks shows that the personal one was the model's, in mid-handoff.
        if name in to_come and sections[-1].is_personal and depth <= level:
            sections.append(_Section(False, []))
        to_come.discard(name)
        start = 0
        for tag in _LEAKED_TAG.finditer(line):
            sections[-1].pieces.append((index, line[start : tag.start()]))
            start = tag.end()
            if opened := tag[1] or tag[2]:
                sections.append(_Section(name_of(opened) != _NOTES, []))
        sections[-1].pieces.append((index, line[start:]))
    return sections
