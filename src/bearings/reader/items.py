"""Blocks and objects as items: a headline, its sub-items, and the state that it gives itself."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bearings.formats.blocks import Block
from bearings.formats.tree import Tree, as_list, as_text
from bearings.model.display import NEEDS_PERSON
from bearings.reader.marks import State, is_placeholder, says_none, split_state, state_of
from bearings.reader.words import column_of, name_of, value_of

_RANK_OR_ID = re.compile(r"\W*+(?:[A-Z]{0,3}+[\d./-]++[a-z]?|(?i:high|medium|low|critical|tbd))\W*+")
_FORBIDDING = re.compile(r"(?:what |things )?(?:do not|donts?|not to|never|(?:to )?avoid)(?: do| touch| change)?")
_NEGATIVE = re.compile(r"(?i)\b(?:not?|never|avoid)\b|n['’]t\b")


class Item(NamedTuple):
    text: str
    """As the model has it: a headline, then sub-items indented by two spaces."""
    state: State | None = None


def with_sub_items(headline: str, lines: Iterable[str]) -> str:
    return "\n".join([headline, *(f"  {line.rstrip()}" for line in lines if line.strip())])


def for_person(item: str) -> str:
    return item if item.startswith(NEEDS_PERSON) else NEEDS_PERSON + item


def forbids(title: str) -> bool:
    """Under such a heading, "Edit the schema" means the opposite of what it says."""
    return bool(_FORBIDDING.fullmatch(name_of(title)))


def in_group(text: str, group: str) -> str:
    """An item with the sub-heading that it stood under."""
    first, newline, rest = text.partition("\n")
    if forbids(group):
        return text if _NEGATIVE.search(first) else f"{group}: {text}"
    return f"{first} ({group}){newline}{rest}" if group else text


def item_of(block: Block) -> Item:
    if block.kind == "row":
        return _row_item(block)
    if block.kind == "code":
        first, *rest = block.text.strip().split("\n")
        return Item(with_sub_items(first, rest))
    state, headline = split_state(block.text)
    return Item(with_sub_items(headline, block.below), state)


def state_column(cells: dict[str, str]) -> str | None:
    return next((title for title in cells if column_of(title) == "state"), None)


def _row_item(row: Block) -> Item:
    """Every cell on one line, so that a blocker's owner is not folded away."""
    column = state_column(row.cells)
    state = state_of(row.cells[column]) if column else None
    cells = [
        (title, cell)
        for title, cell in row.cells.items()
        if cell.strip("-–— ") and not _is_index(title, cell) and not (title == column and _only_gives_state(cell))
    ]
    if not cells:
        return Item("")
    lead = next((index for index, (title, cell) in enumerate(cells) if not _only_sorts(title, cell)), 0)
    (_, first), *others = cells[lead:] + cells[:lead]
    marked, headline = split_state(first)
    if len(others) == 1 and len(row.cells) == 2:
        headline += f" — {others[0][1]}"
    elif others and not says_none(first):
        headline += " — " + "; ".join(cell if title[:1] == "#" else f"{title}: {cell}" for title, cell in others)
    last = split_state(others[-1][1])[0] if others and len(others[-1][1]) < 30 else None
    return Item(with_sub_items(headline, row.below), state or marked or last)


def _only_sorts(title: str, cell: str) -> bool:
    return bool(_RANK_OR_ID.fullmatch(cell)) or column_of(title) == "kind"


def _is_index(title: str, cell: str) -> bool:
    return cell.rstrip(".").isdigit() and (title.startswith("#") or column_of(title) == "index")


def _only_gives_state(cell: str) -> bool:
    return bool(state_of(cell)) and (not name_of(cell) or (value_of(cell) is not None and "(" not in cell))


def block_of(entry: Tree) -> Block:
    """One entry of a list in JSON or YAML, as the block that Markdown would have for it. No key is lost."""
    if isinstance(entry, dict) and len(entry) == 1 and column_of(next(iter(entry))) == "headline":
        entry = next(iter(entry.values()))
    if not isinstance(entry, dict) or len(entry) == 1:
        first, *rest = (as_text(entry) or "").split("\n")
        return Block("item", first, with_sub_items(f"- {first}", rest).split("\n"), rest)
    cells = {key.replace("_", " "): " ".join((as_text(value) or "").split()) for key, value in entry.items()}
    lead = next((key for key, cell in cells.items() if cell and column_of(key) == "headline"), None)
    written = "- " + "; ".join(f"{key}: {cell}" for key, cell in cells.items() if cell)
    if lead is None:
        state = state_column(cells)
        return Block("row", written[2:], [written], cells={"": written[2:]} | ({state: cells[state]} if state else {}))
    return Block("row", cells[lead], [written], cells={lead: cells[lead], **cells})


def has_headline(entry: dict[str, Tree]) -> bool:
    """Whether the object is one item, such as `{"name": …, "status": …}`, rather than several by their names."""
    return any(column_of(key) == "headline" for key in entry)


def as_stated_items(tree: Tree) -> list[Item]:
    """Any value as items, each with the state that its `status` key or its check mark gives."""
    entries = as_list(tree)
    if isinstance(tree, dict) and not has_headline(tree):
        entries = [{key: value} for key, value in tree.items()]
    items = (item_of(block_of(entry)) for entry in entries)
    return [item for item in items if not says_none(item.text) and not is_placeholder(item.text)]


def as_items(tree: Tree) -> list[str]:
    """Any value as the items of a list; "None" gives none."""
    return [item.text for item in as_stated_items(tree)]
