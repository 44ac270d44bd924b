"""A project's decisions and rejected approaches, gathered from every note."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row
from bearings.catalog.words import Wordings
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import BearingsError
from bearings.model.item import Item, Section

_HEADING = re.compile(r"#+ |\*\*[^*]+\*\*:?\s*$|[\w -]+:\s*$|<\w+>\s*$")
_OF_REJECTIONS = re.compile(
    r"reject|ruled.out|dead.end|abandon|discarded|alternatives|\btried\b|attempt|(?:did|does)\W?(?:n.?t|not).work"
    r"|^\W*(?:what )?failed\W*$|failed.approach|not.(?:built|doing|chosen)",
    re.IGNORECASE,
)
_A_REJECTION = re.compile(
    r"^\W*(?:rejected|tried|abandoned|ruled out|decided (?:against|not))\b|\bw(?:as|ere) (?:rejected|ruled out)\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) +(.+)", re.MULTILINE)
_SAME = 0.8


class Decision(NamedTuple):
    item: Item
    row: Row
    """The newest note that has it."""
    rejected: bool


def decisions(
    catalog: Catalog, rows: Iterable[Row], cancelled: Callable[[], bool] = lambda: False
) -> Iterator[Decision]:
    """In the order of `rows`, each once however it is worded. Every note is read, so they are streamed."""
    seen = {False: Wordings[None](), True: Wordings[None]()}
    for row in rows:
        if cancelled():
            return
        with suppress(BearingsError):  # The listing names a file that can no longer be read.
            for item, rejected in _decisions_in(catalog.load(row)):
                if not any(likeness >= _SAME for likeness, _ in seen[rejected].like(item.text)):
                    seen[rejected].add(item.text, None)
                    yield Decision(item, row, rejected)


def _decisions_in(checkpoint: Checkpoint) -> Iterator[tuple[Item, bool]]:
    """A failed approach stands among the decisions, among the risks, or in a section of its own."""
    headings = _headings(checkpoint.original.text)
    for item in checkpoint.items_in(Section.DECISIONS, Section.RISKS):
        heading = headings.get(item.line or 0, "") if item.path == checkpoint.path else ""
        rejected = any(map(_OF_REJECTIONS.search, (heading, item.group or ""))) or bool(_A_REJECTION.search(item.text))
        if rejected or item.section == Section.DECISIONS:
            yield item, rejected
    for extra in checkpoint.extras:
        for text in _BULLET.findall(extra.text) if _OF_REJECTIONS.search(extra.title) else ():
            yield Item(Section.DECISIONS, text, path=extra.path or checkpoint.path, line=extra.line), True


def _headings(text: str) -> dict[int, str]:
    """By line, the heading or label that it stands under."""
    headings, heading = {}, ""
    for number, line in enumerate(text.split("\n"), 1):
        heading = line if _HEADING.match(line) else heading
        headings[number] = heading
    return headings
