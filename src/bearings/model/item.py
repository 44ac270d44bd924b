"""An item: one line of one of a checkpoint's sections."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bearings.model.display import NEEDS_PERSON, squash

# No 0, 1, i, l or o, which are misread for one another.
_KEY_LETTERS, _KEY_DIGITS = "abcdefghjkmnpqrstuvwxyz", "23456789"
_SUB_ITEM = re.compile("|  .+")


class Section(StrEnum):
    """In the order shown."""

    REMAINING = "remaining"
    DECISIONS = "decisions"
    VALIDATION = "validation"
    BLOCKERS = "blockers"
    RISKS = "risks"
    COMPLETED = "completed"


class State(StrEnum):
    """How far a task under Remaining Work has come."""

    OPEN = "open"
    IN_PROGRESS = "in_progress"
    BLOCKED = "blocked"


class Result(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_RUN = "not_run"
    BLOCKED = "blocked"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Check:
    """What an item under Validation State adds to its text, which names the check."""

    result: Result = Result.UNKNOWN
    detail: str | None = None
    command: str | None = None
    at: datetime | None = None
    """When it ran, with an offset, if that is recorded apart from the checkpoint's own time."""


@dataclass(frozen=True, slots=True)
class Item:
    section: Section
    text: str
    """Its headline: one line of inline Markdown, without bullet or check box."""
    sub_items: tuple[str, ...] = ()
    """The lines of Markdown under it, without their common indent."""
    group: str | None = None
    """The sub-heading that it stands under."""
    state: State = State.OPEN
    needs_person: bool = False
    """No agent can settle it."""
    check: Check | None = None
    path: str | None = None
    """The file that it came from. A source may leave this out when that is the checkpoint's own."""
    line: int | None = None
    """Counted from 1. None for a database row or a transcript."""
    inferred: bool = False
    """It was taken from prose, not from a list that its writer made."""

    @property
    def markdown(self) -> str:
        """The headline with the sub-items indented under it."""
        return "\n".join([self.text, *(f"  {line}" if line else "" for line in self.sub_items)])

    @property
    def written(self) -> str:
        """As it is printed and stored: its Markdown, saying first if it waits on a person."""
        return NEEDS_PERSON + self.markdown if self.needs_person else self.markdown


def parse_item(
    section: Section, written: str, *, state: State = State.OPEN, check: Check | None = None, line: int | None = None
) -> Item:
    """The item whose `written` is this very text. A typed line that is not indented stays part of the headline."""
    lines = written.removeprefix(NEEDS_PERSON).split("\n")
    end = max(number for number, line in enumerate(lines, 1) if number == 1 or not _SUB_ITEM.fullmatch(line))
    text, sub_items = "\n".join(lines[:end]), tuple(line[2:] for line in lines[end:])
    return Item(
        section, text, sub_items, state=state, needs_person=written.startswith(NEEDS_PERSON), check=check, line=line
    )


def keys_of(items: Iterable[Item]) -> list[str]:
    """A short key for each item, such as `k3f9`. It follows from the item's words, so other edits leave it alone."""
    keys: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for item in items:
        words = f"{item.section} {squash(item.text) or item.text}"
        # Four characters give 33,856 keys. Once they grow scarce, longer ones keep the search short.
        length = 4 if len(keys) < 1000 else 8
        while (key := _key(f"{words} {repeats.setdefault(words, 0)}", length)) in keys:
            repeats[words] += 1
        keys[key] = None
    return list(keys)


def _key(words: str, length: int) -> str:
    digest = hashlib.sha256(words.encode("utf-8", "surrogatepass")).digest()
    alphabets = (_KEY_LETTERS, _KEY_DIGITS) * (length // 2)
    return "".join(alphabet[byte % len(alphabet)] for alphabet, byte in zip(alphabets, digest, strict=False))
