"""A Markdown file's headings and blocks in order, each with its place, so that one can be replaced as written."""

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
    lines = text.split("\n")
    found = []
    for part in parse_outline(text).body.walk():
        if part.title and not part.tag:
            is_underlined = lines[part.line - 1].strip() == part.title
            found.append(Passage("heading", part.title, part.line - 1, part.line + is_underlined, part.title))
        found += [Passage(block.kind, _text(block), *_place(block, lines), part.title) for block in part.blocks]
    return found


def _text(block: Block) -> str:
    if block.kind == "code":
        return "\n".join(block.lines)
    return "\n".join([block.text, *(f"  {line.rstrip()}" for line in block.below if line.strip())])


def _place(block: Block, lines: list[str]) -> tuple[int, int]:
    """Code and a table's first row begin above the line of their text."""
    starts = range(block.line - 1, max(block.line - 4, -1), -1)
    start = next((start for start in starts if lines[start : start + len(block.lines)] == block.lines), None)
    return (block.line - 1, block.line - 1) if start is None else (start, start + len(block.lines))
