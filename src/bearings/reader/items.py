"""A block as an item: its headline, what is under it, and the state that it gives itself."""

import re
from functools import lru_cache
from typing import NamedTuple

from bearings.formats.blocks import Block
from bearings.formats.names import name_of
from bearings.model.item import Item, Section, State
from bearings.reader.marks import Mark, says_none, split_state, state_of
from bearings.reader.words import column_of, value_of

_RANK_OR_ID = re.compile(r"\W*+(?:[A-Z]{0,3}+[\d./-]++[a-z]?|(?i:high|medium|low|critical|tbd))\W*+")

_OWN_ID = re.compile(r"[\[\] *`]*+(?:(?:Execute )?[Pp]lans? \d++(?:\.\d++)?-\d|[A-Z]{2,}+-\d|T\d{3}\b)")


class Entry(NamedTuple):
    """An item before its section is known."""

    text: str
    mark: Mark | None
    block: Block

    def item(self, section: Section, group: str | None = None, *, needs_person: bool = False) -> Item:
        is_under_way = section == Section.REMAINING and self.mark in (Mark.IN_PROGRESS, Mark.BLOCKED)
        return Item(
            section,
            self.text,
            sub_items_of(self.block),
            group,
            State(self.mark or "") if is_under_way else State.OPEN,
            needs_person,
            line=self.block.line or None,
        )


def sub_items_of(block: Block) -> tuple[str, ...]:
    return tuple(line.rstrip() for line in block.below if line.strip())


def entry_of(block: Block) -> Entry:
    if block.kind == "row":
        return Entry(*_read_row(tuple(block.cells.items())), block)
    if block.kind == "code":
        first, *rest = block.text.strip().split("\n")
        return Entry(first, None, Block("item", first, block.lines, block.line and block.line + 1, rest))
    mark, text = split_state(block.text)
    return Entry(text, mark or _mark_below(block), block)


def _mark_below(block: Block) -> Mark | None:
    """`Status: fixed` under an item is the item's."""
    labels = (child.label for child in block.children[:8]) if block.below else ()
    return next((state_of(label.value) for label in labels if label and name_of(label.name) == "status"), None)


def state_column(cells: dict[str, str]) -> str | None:
    return next((title for title in cells if column_of(title) == "state"), None)


@lru_cache(maxsize=64)
def _read_row(columns: tuple[tuple[str, str], ...]) -> tuple[str, Mark | None]:
    """Every cell on one line, so that a blocker's owner is not folded away."""
    row = dict(columns)
    column = state_column(row)
    state = state_of(row[column]) if column else None
    cells = [
        (title, cell)
        for title, cell in row.items()
        if cell.strip("-–— ") and not _is_index(title, cell) and not (title == column and _only_gives_state(cell))
    ]
    if not cells:
        return "", None
    lead = next((index for index, (title, cell) in enumerate(cells) if not _only_sorts(title, cell)), 0)
    (_, first), *others = cells[lead:] + cells[:lead]
    marked, text = split_state(first)
    if len(others) == 1 and len(row) == 2:
        text += f" — {others[0][1]}"
    elif others and not says_none(first):
        said = [
            cell if title[:1] == "#" or name_of(title) == "description" else f"{title}: {cell}"
            for title, cell in others
        ]
        text += " — " + "".join(cell + (" " if cell.endswith(".") else "; ") for cell in said[:-1]) + said[-1]
    last = split_state(others[-1][1])[0] if others and len(others[-1][1]) < 30 else None
    return text, state or marked or last


def _only_sorts(title: str, cell: str) -> bool:
    return bool(_RANK_OR_ID.fullmatch(cell)) or column_of(title) == "kind"


def _is_index(title: str, cell: str) -> bool:
    return cell.rstrip(".").isdigit() and (title.startswith("#") or column_of(title) == "index")


def _only_gives_state(cell: str) -> bool:
    return bool(state_of(cell)) and (not name_of(cell) or (value_of(cell) is not None and "(" not in cell))


def is_tracked(block: Block) -> bool:
    """Whether it starts with an id of its own, such as `Plan 07-01` or `EXP-12`, and so is a task in its own right."""
    return block.kind == "item" and bool(_OWN_ID.match(block.text))


def tracked_under(block: Block) -> list[Block]:
    """The tasks under a bullet that is only their label, such as `**Wave 1:**`."""
    is_label = block.below and block.text.rstrip("*_").endswith(":") and not is_tracked(block)
    return block.children if is_label and all(map(is_tracked, block.children)) else []
