"""The instructions in GSD's templates, which models copy into their files along with the headings."""

import re

# How each such line starts. A list item never counts: that is the model's own.
_OPENINGS = (
    r"these (?:are not suggestions|were discovered through)",
    r"acknowledge each",
    r"do not proceed until (?:all|the|every|both) box",
    r"if no constraints have been",
    r"severity values",
    r"remove rows that",
    r"decisions are logged in",
    r"recent decisions affecting",
    r"updated after each plan",
    r"items acknowledged and",
)
_INSTRUCTION = re.compile(rf"^(?:> ?)?[*_]{{0,2}}(?:{'|'.join(_OPENINGS)}).{{0,200}}$", re.IGNORECASE | re.MULTILINE)
_SUBTITLE = re.compile(r" [-–—] Read Before Anything Else$", re.MULTILINE)


def without_instructions(text: str) -> str:
    """`text` with those lines blanked, so that none passes for a blocker or a decision."""
    return _INSTRUCTION.sub("", _SUBTITLE.sub("", text))
