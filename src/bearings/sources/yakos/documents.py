"""What a scratchpad's Markdown files say: its plan, tasks, decisions and contracts."""

import re
from itertools import pairwise
from typing import NamedTuple

from bearings.formats.blocks import Block, split_label
from bearings.formats.names import name_of
from bearings.formats.outline import Outline, Part
from bearings.model.item import Item, Section
from bearings.reader.headings import read_heading
from bearings.reader.items import entry_of
from bearings.reader.marks import Mark, is_placeholder, says_none, state_of
from bearings.reader.scalars import plain
from bearings.reader.titles import title_from_text, title_in

_COLUMNS: dict[str | None, Mark] = {
    "remaining": Mark.OPEN,
    "in_progress": Mark.IN_PROGRESS,
    "completed": Mark.DONE,
    "blockers": Mark.BLOCKED,
}
_ASSIGNEE = ("assigned", "assigned to", "assignee", "owner", "teammate", "agent", "agent type")
_BLOCKERS = ("blockers", "blocker", "blocked by")
_INLINE_ASSIGNEE = re.compile(r"(?:\b(?:assigned(?: to)?|assignee|owner)[:：] ?|(?<!\w)@)([\w:-]+)", re.IGNORECASE)
_NOBODY = frozenset({"unassigned", "nobody", "any", "tbd"})
_ASSUMPTIONS = re.compile(r"(?:key )?assumptions?")
_PLAN_TASK = re.compile(r"[A-Z]{1,3}-?\d+\b")


class Card(NamedTuple):
    """One task of the team's."""

    item: Item
    state: Mark
    assignee: str | None = None
    blocker: str | None = None

    @property
    def title(self) -> str:
        return self.item.text


def cards(board: Outline, *, column_decides: bool) -> list[Card]:
    """The CLI leaves a card's box empty when it moves it, so on the kanban board only the column counts."""

    def under(part: Part, column: Mark | None) -> list[Card]:
        column = _column(part.title) or column
        found = [_card(block, column, column_decides) for block in part.blocks if block.kind in ("item", "row")]
        return [*filter(None, found), *(card for sub in part.parts for card in under(sub, column))]

    return under(board.body, None)


def _column(title: str) -> Mark | None:
    return (state_of(name_of(title)) or _COLUMNS.get(read_heading(title).meaning)) if title else None


def _card(block: Block, column: Mark | None, column_decides: bool) -> Card | None:
    item = entry_of(block)
    # Off the board a mark outranks its heading, but an empty box says no more than "not done".
    state = (column or item.mark) if column_decides or item.mark == "open" else (item.mark or column)
    if state is None or says_none(item.text) or is_placeholder(item.text):
        return None
    labels = [label for sub in block.children if (label := sub.label)]
    values = {name_of(name): plain(value) for name, value in [*block.cells.items(), *labels] if not says_none(value)}
    inline = _INLINE_ASSIGNEE.search(block.text)
    assignee = next((values[name] for name in _ASSIGNEE if name in values), inline[1] if inline else None)
    blocker = next((values[name] for name in _BLOCKERS if name in values), None)
    told = [line for line, after in pairwise([*block.below, ""]) if not _tells_nothing(line, after)]
    return Card(
        _item(item.text, told, block.line),
        state,
        assignee if assignee and assignee.casefold() not in _NOBODY else None,
        blocker if state != "done" else None,
    )


def _tells_nothing(line: str, after: str) -> bool:
    """The CLI writes every field of a card, set or not."""
    label = split_label(line.lstrip("-*+ "))
    if label is None or _indentation(after) > _indentation(line):
        return False
    return not label.value or says_none(label.value) or label.value.casefold() in _NOBODY


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def plan_title(plan: Outline) -> str | None:
    first = plan.body.parts[0] if plan.body.parts else None
    if first and first.title and (first.level == 1 or len(plan.body.parts) == 1) and (title := title_in(first.title)):
        return re.sub(r"(?i)^plan\s*(?:[:：—–-]\s*|$)", "", title) or _opening(plan)
    return _opening(plan)


def _opening(plan: Outline) -> str | None:
    return next((title_from_text(block.text) for part in plan.body.walk() for block in part.blocks), None)


def plan_cards(plan: Outline) -> list[Card]:
    """A plan has no status field, so its tasks are open unless they are ticked."""
    headed = [part for part in plan.body.walk() if _PLAN_TASK.match(plain(part.title))]
    if headed:
        return [Card(_headed(part), Mark.OPEN) for part in headed]
    tasks = plan.body.find("Tasks", "Steps")
    blocks = [block for part in (tasks or plan.body).walk() for block in part.blocks if block.kind in ("item", "row")]
    return list(filter(None, (_card(block, Mark.OPEN if tasks else None, False) for block in blocks)))


def plan_risks(plan: Outline) -> list[Item] | None:
    """None if it has no such section. A plan's assumptions are not its risks, though a handoff's would be."""
    sections = [
        part
        for part in plan.body.walk()
        if part.level > 1
        and read_heading(part.title).meaning == "risks"
        and not _PLAN_TASK.match(plain(part.title))
        and not _ASSUMPTIONS.fullmatch(name_of(part.title))
    ]
    return list({risk.markdown: risk for part in sections for risk in _entries(part)}.values()) if sections else None


def decisions(document: Outline) -> list[Item]:
    """Its headings, as YakOS itself counts them, each with its text. Without headings, its list."""
    body = document.body
    return _entries(body.parts[0] if len(body.parts) == 1 and _is_title(body.parts[0]) else body)


def _is_title(part: Part) -> bool:
    """A file's only top heading may be its title, or its one decision."""
    meaning = read_heading(part.title).meaning
    is_generic = bool(part.parts) or "decision" in name_of(part.title) or meaning is not None
    return meaning == "decisions" or (part.level == 1 and is_generic)


def _entries(part: Part) -> list[Item]:
    listed = [block for block in part.blocks if block.kind in ("item", "row")]
    blocks = listed or ([] if part.parts else part.blocks)
    said = (block for block in blocks if not says_none(block.text) and not is_placeholder(block.text))
    entries = [_item(entry_of(block).text, block.below, block.line) for block in said]
    for sub in part.parts:
        # A heading that is only a date groups what was decided on that day.
        is_dated = not any(map(str.isalpha, title_in(sub.title))) and any(map(str.isdigit, sub.title))
        entries += _entries(sub) if is_dated else [_headed(sub)]
    return entries


def contract_statuses(document: Outline) -> list[str]:
    contracts = (part for part in document.body.walk() if name_of(part.title).startswith("contract "))
    return [plain(part.label("Status") or "").casefold() or "no status" for part in contracts]


def without_title(document: Outline) -> str:
    body = document.body
    is_titled = len(body.parts) == 1 and body.parts[0].level == 1 and not body.blocks
    return body.parts[0].text if is_titled else body.text


def _headed(part: Part) -> Item:
    return _item(plain(part.title), part.text.split("\n"), part.line)


def _item(text: str, below: list[str], line: int) -> Item:
    """Its caller knows its file and its real section."""
    return Item(Section.REMAINING, text, tuple(sub.rstrip() for sub in below if sub.strip()), line=line or None)
