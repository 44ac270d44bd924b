"""A Markdown file's top-level blocks with their line numbers, so that one can be quoted or replaced as written."""

import re
from functools import cache
from textwrap import dedent
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["heading", "item", "paragraph", "other"]

_KINDS: dict[str, Kind] = {"heading_open": "heading", "list_item_open": "item", "paragraph_open": "paragraph"}
_LISTS = ("bullet_list_open", "ordered_list_open")
_MARKER = re.compile(r"\s*(?:[-*+•◦▪‣–]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_ODD_BULLET = re.compile(r"^([ \t]*)[•◦▪‣–](?=\s)", re.MULTILINE)
_FRONT_MATTER = re.compile(
    r"(?:\s*#[^\n]*\n)?\s*^---[ \t]*\n(?=\s*[\w-]+:)(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE
)


class Block(NamedTuple):
    kind: Kind
    text: str
    """Without its bullet or its heading marks."""
    start: int
    end: int
    """Its lines are `lines[start:end]`."""
    section: str
    """The heading that it stands under."""


def front_matter(text: str) -> tuple[str, str]:
    """The front matter, and the text with as many blank lines in its place."""
    found = _FRONT_MATTER.match(text)
    return (found[1], "\n" * found[0].count("\n") + text[found.end() :]) if found else ("", text)


def blocks(text: str) -> list[Block]:
    """Each item of a list is a block of its own, with its sub-items."""
    body = _ODD_BULLET.sub(r"\1-", front_matter(text)[1])
    lines = body.split("\n")
    found: list[Block] = []
    section = ""
    tokens = _parser().parse(body)
    for number, token in enumerate(tokens):
        if not token.map or token.type in _LISTS or token.level != (token.type == "list_item_open"):
            continue
        start, end = token.map
        while end > start + 1 and not lines[end - 1].strip():
            end -= 1
        kind = _KINDS.get(token.type, "other")
        content = "\n".join(lines[start:end])
        if kind == "heading":
            content = section = tokens[number + 1].content
        elif kind == "item":
            first, _, rest = _MARKER.sub("", content, count=1).partition("\n")
            content = f"{first}\n{dedent(rest)}"
        found.append(Block(kind, content.strip(), start, end, section))
    return found


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline")
