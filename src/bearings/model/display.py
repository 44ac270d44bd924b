"""How text and time are put before a person. Standard library only: the first frame and the hook use it."""

import re
from collections.abc import Iterable
from datetime import datetime

# C0 and C1 controls, direction overrides and lone surrogates: all that can steer or break a terminal.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
_UNITS = (("y", 365 * 86400), ("mo", 30 * 86400), ("d", 86400), ("h", 3600), ("min", 60))

TITLES = {
    "remaining": "Remaining Work",
    "decisions": "Decisions",
    "validation": "Validation State",
    "blockers": "Blockers",
    "risks": "Handoff Risks",
    "completed": "Completed",
}
"""By section."""

NEEDS_PERSON = "Needs a person: "
"""Starts any item that no agent can settle."""


def visible(text: str) -> str:
    """`text` with each control character but newline and tab replaced by a sign: ESC becomes ␛."""
    return _UNSAFE.sub(_sign, text)


def _sign(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def one_line(text: str) -> str:
    """`text` made safe for a row or a title."""
    return visible(" ".join(text.split()))


def headline(item: str) -> str:
    """An item without its sub-items."""
    return item.partition("\n")[0]


def bulleted(texts: Iterable[str]) -> str:
    return "\n".join(f"- {text}" for text in texts)


def squash(name: str) -> str:
    """`Invoice_Tool` and `invoice-tool` are one name."""
    return "".join(filter(str.isalnum, name.casefold()))


def clock(moment: datetime) -> str:
    """In local time, to the minute."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def age(seconds: float) -> str:
    """A span, rounded down to one unit: `now`, `5 min`, `2 h`, `3 d`."""
    if seconds < -3600:
        return "future"
    return next((f"{int(seconds // size)} {unit}" for unit, size in _UNITS if seconds >= size), "now")


def ago(seconds: float) -> str:
    """`age` as it stands in a sentence: `just now`, `2 h ago`."""
    span = age(seconds)
    return {"now": "just now", "future": "in the future"}.get(span, f"{span} ago")


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 commit`, `1,200 commits`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
