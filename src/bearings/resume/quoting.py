"""A file's text inside what an agent is told: measured as agents count, cut, masked and quoted."""

import re

from bearings.model.display import one_line
from bearings.resume.secrets import masked

HOOK_LIMIT = 10_000
"""UTF-16 units. One more, and Claude Code passes on only the first 2,000."""

_LONGEST_LABEL = 300


def units(text: str) -> int:
    """Length as JavaScript counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def label(text: str, limit: int = _LONGEST_LABEL) -> str:
    """A file's text, made fit to stand inside one of Bearings' own lines."""
    return clipped(one_line(masked(text)), limit)


def code(text: str) -> str:
    """`text` as a code span that no backtick in it can end."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def clipped(text: str, limit: int) -> str:
    if units(text) <= limit:
        return text
    # Decoding drops half of a surrogate pair, should the cut fall inside one.
    kept = text[:limit].encode("utf-16-le")[: 2 * max(limit - 1, 0)].decode("utf-16-le", "ignore")
    return kept.rstrip("\n> ") + "…"
