"""An outline of foldable text, and how it wraps into lines. No widget is involved, so it can be done ahead."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from bearings.tui.signs import LESS, MORE, fold_mark, muted, spread
from bearings.tui.text import remark

if TYPE_CHECKING:
    from bearings.model.assessment import AssessedItem
    from bearings.model.item import Section

TALL_SCREEN = 30

_NOTHING = Content()
_INDENT = 2
_LONGEST = 20_000


@dataclass(eq=False)
class Node:
    text: Content
    mark: Content = _NOTHING
    """A bullet or a label. The text hangs beside it."""
    key: str = ""
    """What its fold is remembered by. Nodes of different entries that share a key fold together."""
    inside: Callable[[], Iterable[Node]] | None = None
    """Its children, made when it is first unfolded."""
    starts_open: bool = False
    heading: bool = False
    aside: Content = _NOTHING
    """At the end of the line, or on the next if there is no room."""
    corner: Content = _NOTHING
    """At the end of the first line, whatever the text's length."""
    clamp: int = 0
    """While it is folded, no more than this many lines show; one more on a tall screen."""
    spaced: bool = False
    """On a tall screen a blank line comes before it, unless that would part two headings."""
    preview_of: int = 0
    """How many items it has, if only the first are to show until asked, so that what follows stays in view."""
    action: str | None = None
    """The screen's action that Enter runs."""
    item: AssessedItem | None = None
    is_omitted: bool = False
    """Its item is one that the last note had and this one has not."""
    is_rest: bool = False
    """It stands for the items that a preview leaves out."""
    section: Section | None = None
    commit: str | None = None
    """The one whose diff its action shows."""
    caption: Content = _NOTHING
    """A line above it, where the cursor does not stop."""
    _drawn: dict[tuple[Room, bool], Block] = field(default_factory=dict, repr=False)

    @cached_property
    def children(self) -> list[Node]:
        return list(self.inside()) if self.inside else []


class Room(NamedTuple):
    width: int
    height: int
    """The whole screen's."""
    depth: int = 0

    @property
    def tall(self) -> bool:
        return self.height >= TALL_SCREEN


class Block(NamedTuple):
    node: Node
    lines: list[Content]
    depth: int
    is_open: bool | None
    """None if there is nothing to fold."""
    caption: list[Content]

    @property
    def sign_at(self) -> int:
        return len(self.lines[0]) - len(self.lines[0].plain.lstrip())


def lay_out(nodes: Iterable[Node], room: Room, folds: Mapping[str, bool]) -> Iterator[Block]:
    """The blocks that show, given which folds the person has opened or closed."""
    for node in nodes:
        is_open = folds.get(node.key, node.starts_open)
        if (block := node._drawn.get((room, is_open))) is None:
            block = _block(node, room, is_open)
            node._drawn = {(room, is_open): block}
        yield block
        if block.is_open:
            within = room._replace(depth=room.depth + 1)
            yield from lay_out(_preview(node, within, folds) if node.preview_of else node.children, within, folds)


def rest_key(node: Node) -> str:
    return f"rest of {node.key}"


def _preview(node: Node, room: Room, folds: Mapping[str, bool]) -> list[Node]:
    """The children that fill about a third of the screen, then a line that gives way to the others."""
    heights = (len(block.caption + block.lines) for child in node.children for block in lay_out([child], room, {}))
    third = room.height // 3
    shown = max(1, len(list(takewhile(lambda lines: lines <= third, accumulate(heights)))))
    if len(node.children) <= shown + 1 or folds.get(rest_key(node)):
        return node.children
    text = remark(f"{node.preview_of - shown:,} more")
    return [*node.children[:shown], Node(text, Content("  "), key=rest_key(node), inside=list, is_rest=True)]


def _block(node: Node, room: Room, is_open: bool) -> Block:
    indent = " " * (_INDENT * room.depth)
    mark = muted(f"{fold_mark(is_open) if node.inside else '▷'} ") if node.heading else node.mark
    width = max(room.width - len(indent) - mark.cell_length, 4)
    beside = node.corner.cell_length + _INDENT if node.corner else 0
    lines, foldable = _wrap(node, max(width - beside, 4), node.clamp and node.clamp + room.tall, is_open)
    foldable |= bool(node.item) and node.aside.cell_length > width
    if node.corner:
        lines[0] = spread(lines[0], node.corner, width)
    if node.aside:
        lines = _with_aside(lines, node, width, is_open)
    hanging = indent + " " * mark.cell_length
    lines = [Content.assemble(indent, mark, lines[0]), *(hanging + line for line in lines[1:])]
    caption = [(indent + node.caption).truncate(room.width, ellipsis=True)] if node.caption else []
    return Block(node, lines, room.depth, is_open if foldable else None, caption)


def _wrap(node: Node, width: int, limit: int, is_open: bool) -> tuple[list[Content], bool]:
    """The node's own lines, and whether folding it hides anything."""
    # Text far past the limit will not show, so it is not wrapped either.
    text = node.text[: width * (limit + 1)] if limit and not is_open else node.text
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + remark("… View full has the rest.")
    lines = [text] if text.cell_length <= width and "\n" not in text.plain else text.wrap(width)
    too_long = 0 < limit < len(lines)
    if node.heading or not (too_long or node.inside):
        return lines, node.inside is not None
    sign = muted(f" {(LESS if is_open else MORE).mark}")
    room = width - sign.cell_length
    is_full = lines[-1].rstrip().cell_length > room
    if not is_open and (too_long or (is_full and len(lines) == limit)):
        last = Content(" ").join(line.rstrip() for line in lines[limit - 1 : limit + 1])
        lines = [*lines[: limit - 1], last.truncate(room - 1).rstrip(" .,;:·•") + "…"]
    elif is_full:  # The sign never stands alone on a line.
        lines[-1:] = lines[-1].wrap(room)
    return [*lines[:-1], lines[-1].rstrip() + sign], True


def _with_aside(lines: list[Content], node: Node, width: int, is_open: bool) -> list[Content]:
    last = lines[-1].rstrip()
    if last.cell_length + node.aside.cell_length + _INDENT > width:
        is_cut = node.item and not is_open
        return [*lines, *([node.aside.truncate(width, ellipsis=True)] if is_cut else node.aside.wrap(width))]
    return [*lines[:-1], Content.assemble(last, "  ", node.aside) if node.heading else spread(last, node.aside, width)]
