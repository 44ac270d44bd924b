"""A plan's tasks: its check boxes, or the headings that its boxes are the steps of."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bearings.formats.blocks import Block, with_descendants
from bearings.formats.outline import Part
from bearings.model.item import Item, Section, State
from bearings.reader.headings import read_heading
from bearings.reader.items import Entry
from bearings.reader.marks import Mark, is_placeholder, split_state, state_of
from bearings.reader.meaning import WARNINGS, Meaning
from bearings.reader.scalars import plain
from bearings.sources.plan.layouts import Layout

_BOX = re.compile(r"\[([ xX~/-]|[a-z][a-z _-]{2,14}+)\](\\?\*)?\s++")
_NUMBER = re.compile(r"\**(\d+(?:\.\d+)*)\.?\**\s")
_PHASE = re.compile(r"(?i)\W*(?:phase|阶段|階段|フェーズ)\s*\d")
_BRACKETED = re.compile(r"\s*\[([\w ]{2,20})\]\W*$")
_FILE_LINE = re.compile(r"(?i)\**(?:create|modify|test|delete|remove|创建|新建|修改|测试)\b[^:：`]{0,20}[:：]")
_COMMIT = re.compile(r"""git commit [^\n"']{0,20}-\w?m (?:"\$\(cat <<'?EOF'?\s+|["'])([^\n"]{8,200}?)["']?$""", re.M)
_PARALLEL = re.compile(r"^(\S+) \[P\]")


class Task(NamedTuple):
    item: Item
    is_optional: bool = False


def tasks_in(body: Part, layout: Layout) -> list[Task]:
    units = [part for part in body.walk() if layout.unit and re.match(layout.unit, part.title)]
    return [Task(_unit(part)) for part in units] or list(_boxes_under(body, layout, None))


def _unit(part: Part) -> Item:
    """Of its many lines, it keeps those that the repository can bear out: its files and its commit."""
    blocks = list(with_descendants(block for inner in part.walk() for block in inner.blocks))
    steps = {box[0] for block in blocks if (box := _box(block))}
    by_steps = Mark.DONE if steps == {Mark.DONE} else Mark.IN_PROGRESS if steps - {Mark.OPEN} else Mark.OPEN
    mark = Mark.DONE if read_heading(part.title).mark == Mark.DONE and not steps - {Mark.DONE} else by_steps
    below = [f"- {block.text}" for block in blocks if block.kind == "item" and _FILE_LINE.match(block.text)]
    below += [f"- Commit: {subject}" for subject in _COMMIT.findall(part.text)[-1:]]
    return _item(Entry(part.title, mark, Block("item", part.title, [], part.line, below)), None)


def _boxes_under(part: Part, layout: Layout, phase: Mark | None) -> Iterator[Task]:
    """A phase that calls itself complete has no open tasks. One with no open box is a task until it does so."""
    heading = read_heading(part.title)
    if part.level > 1 and heading.certain and heading.meaning in (*WARNINGS, Meaning.DECISIONS):
        return
    own = _status(part)
    title = _BRACKETED.sub("", part.title) if own else part.title
    group = title if part.level > 1 and not (heading.certain and not heading.value) else None
    tasks = list(_boxes(part.blocks, layout, group))
    tasks += (task for inner in part.parts for task in _boxes_under(inner, layout, own or phase))
    if (own or phase) == Mark.DONE:
        tasks = [Task(replace(task.item, section=Section.COMPLETED, state=State.OPEN)) for task in tasks]
    if own and (not tasks or (own != Mark.DONE and all(task.item.section == Section.COMPLETED for task in tasks))):
        tasks.append(Task(_item(Entry(title, own, Block("item", title, [], part.line)), None)))
    yield from tasks


def _status(part: Part) -> Mark | None:
    if not _PHASE.match(part.title):
        return None
    labels = (label.value for block in part.blocks if (label := block.label) and _is_status(label.name))
    said = next(labels, None) or next(iter(_BRACKETED.findall(part.title)), None)
    return state_of(plain(said)) if said else None


def _is_status(name: str) -> bool:
    return read_heading(name).meaning == Meaning.STATUS


def _boxes(blocks: list[Block], layout: Layout, group: str | None) -> Iterator[Task]:
    """A box with boxes under it, by indent or by number, is their group."""
    boxes = [(block, box) for block in blocks if (box := _box(block, layout.queued))]
    numbers = [found[1] if (found := _NUMBER.match(text)) else "" for _, (_, text, _) in boxes]
    parent, title = "", group
    for (block, (mark, text, is_optional)), (number, following) in zip(boxes, pairwise([*numbers, ""]), strict=False):
        if number and following.startswith(f"{number}."):
            parent, title = number, text
        elif steps := list(_boxes(block.children, layout, text)):
            yield from (step._replace(is_optional=step.is_optional or is_optional) for step in steps)
        elif not is_placeholder(text):
            entry = Entry(_PARALLEL.sub(r"\1", text), mark, block)
            yield Task(_item(entry, title if number.startswith(f"{parent}.") else group), is_optional)
    for block in blocks:
        if block.below and not _box(block):
            yield from _boxes(block.children, layout, group)


def _box(block: Block, queued: str = "") -> tuple[Mark, str, bool] | None:
    """Its state, its text and whether it is optional."""
    found = _BOX.match(block.text) if block.kind == "item" else None
    if not found:
        return None
    box = f"[{found[1]}]"
    mark = Mark.OPEN if box == queued else split_state(box)[0] if len(found[1]) == 1 else state_of(found[1])
    return (mark, block.text[found.end() :], bool(found[2])) if mark else None


def _item(entry: Entry, group: str | None) -> Item:
    return entry.item(Section.COMPLETED if entry.mark == Mark.DONE else Section.REMAINING, group)
