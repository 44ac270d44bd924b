"""A block as an item: its headline, what is under it, and the state that it gives itself."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bearings.formats.blocks import Block
from bearings.formats.names import name_of
from bearings.model.item import Item, Section, State
from bearings.reader.marks import Mark, says_none, split_state, starts_with_mark, state_of
from bearings.reader.sentences import shows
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
    labels = filter(None, (child.label for child in block.children[:8]))  # `Status: fixed` under an item is the item's.
    return Entry(text, mark or next((state_of(value) for name, value in labels if name == "Status"), None), block)


def state_column(cells: dict[str, str]) -> str | None:
    """The one that is titled so, else one that holds nothing but a state."""
    stated = [title for title, cell in list(cells.items())[1:] if _is_state(cell)]
    return next((title for title in cells if column_of(title) == "state"), stated[0] if stated else None)


def _is_state(cell: str) -> bool:
    return value_of(cell) in ("done", "open", "in_progress") or (cell.startswith(("⏳", "🔄", "⬜")) and len(cell) < 20)


@lru_cache(maxsize=64)
def _read_row(columns: tuple[tuple[str, str], ...]) -> tuple[str, Mark | None]:
    """Every cell on one line, so that a blocker's owner is not folded away."""
    row = dict(columns)
    column = state_column(row)
    state = state_of(row[column]) if column else None
    is_bare = column and state and (not name_of(row[column]) or (value_of(row[column]) and "(" not in row[column]))
    said = ((title, cell) for title, cell in row.items() if cell.strip("-–— ") and not (is_bare and title == column))
    cells = [(title, cell) for title, cell in said if not (cell.rstrip(".").isdigit() and _is_index(title))]
    if not cells:
        return "", None
    lead = next((index for index, (title, cell) in enumerate(cells) if not _only_sorts(title, cell)), 0)
    (_, first), *others = cells[lead:] + cells[:lead]
    marked, text = split_state(first)
    if len(others) == 1 and len(row) == 2:
        text += f" — {others[0][1]}"
    elif others and not says_none(first):
        told = [
            cell if title[:1] == "#" or name_of(title) == "description" else f"{title}: {cell}"
            for title, cell in others
        ]
        text += " — " + "".join(cell + (" " if cell.endswith(".") else "; ") for cell in told[:-1]) + told[-1]
    return text, state or marked


def _only_sorts(title: str, cell: str) -> bool:
    return bool(_RANK_OR_ID.fullmatch(cell)) or column_of(title) == "kind"


def _is_index(title: str) -> bool:
    return title.startswith("#") or column_of(title) == "index"


def is_tracked(block: Block) -> bool:
    """Whether it starts with an id of its own, such as `Plan 07-01` or `EXP-12`, and so is a task in its own right."""
    return bool(_OWN_ID.match(block.text))


def work_items(entry: Entry, group: str | None = None, *, for_person: bool = False) -> Iterator[Item]:
    """A ticked step of an open task is completed, and an unticked step of a finished one remains."""
    is_done = entry.mark == Mark.DONE
    odd = {id(step): step for step in entry.block.children if step.kind == "item" and _is_odd(step, in_done=is_done)}
    if odd:
        entry = entry._replace(block=entry.block.holding([c for c in entry.block.children if id(c) not in odd]))
    for_person = not is_done and (for_person or shows("person", entry.text))
    yield entry.item(Section.COMPLETED if is_done else Section.REMAINING, group, needs_person=for_person)
    for step in odd.values():
        yield entry_of(step).item(Section.REMAINING if is_done else Section.COMPLETED, entry.text[:80])


def _is_odd(step: Block, *, in_done: bool) -> bool:
    is_done = split_state(step.text)[0] == Mark.DONE
    return (
        step.text.startswith(("[ ]", "⬜", "☐", "🔲", "⏳"))
        if in_done
        else is_done and not (step.label and not starts_with_mark(step.text))
    )
