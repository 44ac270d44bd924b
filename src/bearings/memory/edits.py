"""The two edits of a promotion: the rule goes into its section of CLAUDE.md, and its entry becomes a pointer."""

import re
from typing import NamedTuple

from bearings.memory.notes import POINTER
from bearings.memory.offers import Offer
from bearings.memory.passages import Passage, passages
from bearings.memory.words import topic_words

NEW_SECTION = "Rules"

_ARCHITECTURE = re.compile(r"architect|design|structure|constraint", re.IGNORECASE)
_RULES = re.compile(
    r"\brules?\b|convention|guideline|standard|principle|gotcha|practice|規則|规则|ルール|규칙", re.IGNORECASE
)
_BULLET = re.compile(r"[-*+] ")


class Edit(NamedTuple):
    """`lines` take the place of the file's `[start:end]`."""

    start: int
    end: int
    lines: list[str]


def addition(instructions: str, offer: Offer) -> tuple[Edit, str]:
    """The edit to CLAUDE.md, and the heading of the section that it is in."""
    body = passages(instructions)
    lines = instructions.removesuffix("\n").split("\n") if instructions else []
    after = offer.overlap if offer.overlap and offer.overlap.kind == "item" else _end_of_fitting_section(body, offer)
    if after is None:
        gap = [""] if lines and lines[-1].strip() else []
        return Edit(len(lines), len(lines), [*gap, f"## {NEW_SECTION}", "", *_item("- ", offer)]), NEW_SECTION
    bullet = _BULLET.match(lines[after.start]) if after.kind == "item" else None
    added = _item(bullet[0], offer) if bullet else ["", *_item("- ", offer)]
    runs_on = after.end < len(lines) and lines[after.end].strip() and not (bullet and _BULLET.match(lines[after.end]))
    return Edit(after.end, after.end, [*added, ""] if runs_on else added), after.section


def pointer(index: str, offer: Offer, section: str) -> Edit:
    """The edit to MEMORY.md. A memory's own file stays as it is, with the reasons for its rule."""
    lines = index.removesuffix("\n").split("\n") if index else []
    text = f"{offer.note.pointer_label} — {POINTER}" + (f", under “{section}”" if section else "")
    entry = offer.note.entry
    if entry is None:
        return Edit(len(lines), len(lines), [f"- {text}"])
    marker = re.match(r"\s*\S+\s+", lines[entry.start]) if entry.kind == "item" else None
    return Edit(entry.start, entry.end, [(marker[0] if marker else "") + text])


def _end_of_fitting_section(body: list[Passage], offer: Offer) -> Passage | None:
    """The last passage before the next heading, in the section whose heading suits the rule best."""
    sections: list[list[Passage]] = []
    for passage in body:
        # The document's title names the project, which would suit any rule.
        if passage.kind == "heading" and (passage is not body[0] or _RULES.search(passage.text)):
            sections.append([passage])
        elif sections:
            sections[-1].append(passage)
    fitting = [section for section in sections if any(_fit(section[0].text, offer))]
    return max(fitting, key=lambda section: _fit(section[0].text, offer))[-1] if fitting else None


def _fit(heading: str, offer: Offer) -> tuple[bool, ...]:
    """The ways in which a heading can suit a rule, the weightiest first."""
    about = topic_words(f"{offer.name} {offer.note.description} {offer.text}")
    return (
        offer.overlap is not None and offer.overlap.section == heading,
        offer.architectural and bool(_ARCHITECTURE.search(heading)),
        bool(about.keys() & topic_words(heading).keys()),
        bool(_RULES.search(heading)),
    )


def _item(bullet: str, offer: Offer) -> list[str]:
    return f"{bullet}{offer.text}".split("\n")
