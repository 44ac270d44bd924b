"""The work to do in a note that lists none as such: the steps of its instructions or of its plan."""

from dataclasses import replace

from bearings.formats.blocks import Block
from bearings.model.item import Item
from bearings.reader.items import entry_of
from bearings.reader.lists import work_items
from bearings.reader.meaning import Meaning
from bearings.reader.overview import open_steps
from bearings.reader.passages import Passage
from bearings.reader.sentences import is_task, shows

Found = list[tuple[Passage, Item]]


def planned_work(texts: list[Passage]) -> Found:
    """The first of these that it has: several next actions, steps for resuming, a plan, unmet criteria."""
    steps = [(passage, block) for passage in texts if not passage.earlier for block in _steps(passage)]
    actions = [(p, block) for p, block in steps if p.meaning == Meaning.NEXT_ACTION]
    numbered = [(p, block) for p, block in steps if block.is_numbered]
    resuming = [
        (p, block) for p, block in numbered if p.meaning == Meaning.RESUME and not shows("orientation", block.text)
    ]
    is_all = len(numbered) == sum(len(passage.blocks) for passage in texts)
    planned = [
        (p, b) for p, b in numbered if shows("plan", p.topic.title) or (is_all and p.meaning == Meaning.DOCUMENT)
    ]
    unmet = [(p, block) for p, block in steps if block.text.startswith("[ ]") and shows("criteria", p.topic.title)]
    return _items(actions if len(actions) > 1 else resuming or planned or unmet)


def agenda(texts: list[Passage]) -> Found:
    """In a note that is all about what comes next, the lists that are mostly orders."""
    lists = [(p, _steps(p)) for p in texts if p.meaning in (None, Meaning.DOCUMENT) and not p.earlier]
    orders = [(p, steps) for p, steps in lists if 2 * sum(is_task(step.text) for step in steps) >= max(len(steps), 3)]
    return [
        (p, replace(item, inferred=True)) for p, item in _items([(p, step) for p, steps in orders for step in steps])
    ]


def _steps(passage: Passage) -> list[Block]:
    return [block for block in open_steps(passage.blocks) if block.kind == "item"]


def _items(steps: list[tuple[Passage, Block]]) -> Found:
    return [(passage, item) for passage, block in steps for item in work_items(entry_of(block))]
