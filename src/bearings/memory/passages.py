"""A Markdown file's headings and blocks in order, each with its place, so that one can be replaced as written."""

from bisect import bisect_left
from collections import defaultdict
from typing import Literal, NamedTuple

from bearings.formats.blocks import Block
from bearings.formats.outline import parse_outline


class Passage(NamedTuple):
    kind: Literal["heading", "item", "paragraph", "row", "code"]
    text: str
    """As an item: a headline without its bullet, then its sub-items."""
    start: int
    end: int
    """Its lines are `lines[start:end]`. That is empty where the outline has altered them, as around a comment."""
    section: str
    """The heading that it stands under."""

    @property
    def introduces(self) -> bool:
        """It ends in a colon, so what follows belongs to it."""
        return self.text.rstrip("*_").endswith((":", "："))


def passages(text: str) -> list[Passage]:
    places = _Places(text.split("\n"))
    found = []
    for part in parse_outline(text).body.walk():
        if part.title and not part.tag:
            found.append(Passage("heading", part.title, *places.of_heading(part.title), part.title))
        found += [Passage(block.kind, _text(block), *places.of(block.lines), part.title) for block in part.blocks]
    return found


def _text(block: Block) -> str:
    if block.kind == "code":
        return "\n".join(block.lines)
    return "\n".join([block.text, *(f"  {line.rstrip()}" for line in block.below if line.strip())])


class _Places:
    """Finds an outline's pieces in its text, each after the one before."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._reached = 0
        self._numbers = defaultdict(list)
        for number, line in enumerate(lines):
            self._numbers[line].append(number)

    def of(self, wanted: list[str]) -> tuple[int, int]:
        numbers = self._numbers[wanted[0]]
        for start in numbers[(first := bisect_left(numbers, self._reached)) : first + 1]:
            if self._lines[start : start + len(wanted)] == wanted:
                return self._reach(start, start + len(wanted))
        return self._reached, self._reached

    def of_heading(self, title: str) -> tuple[int, int]:
        for start in range(self._reached, min(self._reached + 100, len(self._lines))):
            line = self._lines[start].strip()
            if line == title:  # Underlined.
                return self._reach(start, start + 2)
            if line.startswith("#") and title in line:
                return self._reach(start, start + 1)
        return self._reached, self._reached

    def _reach(self, start: int, end: int) -> tuple[int, int]:
        self._reached = end
        return start, end
