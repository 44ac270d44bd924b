"""The work to do in a file that lists none as such: the steps of its plan, or the criteria that it has yet to meet."""

import re

from bearings.formats.blocks import parse_blocks
from bearings.model.display import headline, squash
from bearings.model.legacy import Section, Task
from bearings.reader.excerpt import MOST_GLEANED
from bearings.reader.headings import read_heading
from bearings.reader.items import Item, item_of, with_sub_items
from bearings.reader.marks import split_state
from bearings.reader.sentences import is_task, names_plan, names_stage

_SHORTEST_NAME = 12
_STEP = re.compile(r"(?i)\W*+(?:Phase |Step |Task )?\d++\W")
_STEP_ITEM = re.compile(r"\d++[.)] |\W++(?:M|Phase |Step |Milestone )\d")
_NUMBER = re.compile(r"^\d++[.)] ")


def planned_work(sections: list[Section], completed: list[str]) -> list[Task]:
    sections = [section for section in sections if read_heading(section.title).meaning != "details"]
    planned = [task for section in sections for task in _planned(section)] or _agenda(sections)
    finished = squash(" ".join(map(headline, completed))[:MOST_GLEANED]) if planned else ""
    return [task for task in planned if not _is_named_in(finished, task)]


def _planned(section: Section) -> list[Task]:
    """The items that are marked as open, and the steps of what is called a plan. A cross may only mean "no"."""
    blocks = parse_blocks(section.text[:MOST_GLEANED].split("\n"))
    listed = [block for block in blocks if block.kind in ("item", "row") and "❌" not in block.text]
    items = list(map(item_of, listed))
    are_steps = names_plan(section.title) and any(_STEP_ITEM.match(block.lines[0]) for block in listed)
    are_orders = names_stage(section.title) and 2 * sum(is_task(item.text) for item in items) >= len(items)
    tasks = (item for item in items if item.state != "done" and (item.state or are_steps or are_orders))
    return [_task(item) for item in tasks]


def _is_named_in(finished: str, task: Task) -> bool:
    """A plan may be left as it was written, while its steps are ticked off elsewhere."""
    name = squash(headline(task.text).partition(" (")[0])
    return len(name) >= _SHORTEST_NAME and name in finished


def unmet_criteria(sections: list[Section]) -> list[Task]:
    """The unticked boxes among criteria for acceptance."""
    text = "\n\n".join(section.text for section in sections)
    blocks = parse_blocks(text[:MOST_GLEANED].split("\n")) if "[ ]" in text else []
    return [_task(item_of(block)) for block in blocks if block.kind == "item" and block.text.startswith("[ ]")]


def _task(item: Item) -> Task:
    return Task(text=item.text, state=item.state if item.state in ("in_progress", "blocked") else "open")


def _agenda(sections: list[Section]) -> list[Task]:
    """Numbered headings, of which the first or a third are orders: `1. Finish the import`, `2. Rate limits`."""
    numbered = [section for section in sections if _STEP.match(section.title)]
    orders = sum(is_task(section.title) for section in numbered)
    if not numbered or not (is_task(numbered[0].title) or 3 * orders >= len(numbered) > 2):
        return []
    items = (with_sub_items(_NUMBER.sub("", section.title), section.text.split("\n")) for section in numbered)
    return [Task(text=item) for item in items if split_state(headline(item))[0] != "done"]
