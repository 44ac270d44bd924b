"""The tree of topics as a flat run of passages, each with the one meaning that it has where it stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bearings.formats.blocks import Block, is_caption
from bearings.reader.headings import Heading, read_heading
from bearings.reader.marks import Mark, split_state, starts_with_mark
from bearings.reader.meaning import CHECKS, FILES, INSTRUCTIONS, LISTS, OPEN_WORK, WARNINGS, WORK, Meaning
from bearings.reader.nesting import (
    INHERITED,
    LABELLED,
    NUMBER,
    OPEN_MATTERS,
    appended_to,
    describes_one,
    is_aside,
    is_group,
    is_telling,
    leaves_list,
    names_one,
)
from bearings.reader.topics import Form, Topic
from bearings.reader.words import cued, is_brief, named, split_title, value_of

_DEEPEST = 12
_LONGEST_GROUP = 60
_NO_ITEM = re.compile(r"[*` ]*+(?:\d++[*` ]*+(?:\([^()]*+\))?|https?://\S++)")
_BY_MARK = {
    Mark.DONE: Meaning.COMPLETED,
    Mark.OPEN: Meaning.REMAINING,
    Mark.IN_PROGRESS: Meaning.IN_PROGRESS,
    Mark.BLOCKED: Meaning.REMAINING,
}


class Passage(NamedTuple):
    meaning: Meaning | None
    topic: Topic
    """The heading or key that it stands under. Several passages may share one."""
    blocks: list[Block]
    group: str | None = None
    certain: bool = False
    """The vocabulary has the whole name that gave it its meaning."""
    earlier: Topic | None = None
    """The session that it belongs to, if a later one has overtaken that."""


def passages_of(root: Topic) -> Iterator[Passage]:
    return _passages(root, Passage(root.heading.meaning, root, [], certain=True), 0)


def _passages(topic: Topic, here: Passage, depth: int) -> Iterator[Passage]:
    """`here` is what the topic's own blocks are."""
    blocks: list[Block] = []
    labelled: list[Topic] = []
    for block in topic.blocks:
        if depth < _DEEPEST and (inner := _labelled(block, here.meaning)):
            labelled.append(inner)
        else:
            blocks.append(block)
    yield here._replace(blocks=blocks)
    for sub in labelled:
        own = Passage(sub.heading.meaning, sub, [], None, sub.heading.certain, here.earlier)
        yield from _passages(sub, own, depth + 1)
    appended = appended_to(topic, here.meaning)
    for sub in topic.topics:
        meaning = None if sub in appended else here.meaning
        outer = here._replace(meaning=meaning, earlier=here.earlier or (sub if sub.earlier else None))
        yield from _in_list(sub, outer, depth + 1) if meaning in LISTS else _in_text(sub, outer, depth + 1)


def _labelled(block: Block, within: Meaning | None) -> Topic | None:
    """`Next: the totals`, or `- Done:` with a list under it, as a topic of its own."""
    if block.kind in ("code", "row") or within in (Meaning.REFERENCE, Meaning.VERIFY) or within in FILES:
        return None
    mark, text = split_state(block.text) if block.text.startswith("[") else (None, block.text)
    name, value = block.saying(text).label or (text, "")
    if not value and not (block.below and is_caption(text)):
        return None
    heading = Heading(named(name), certain=True) if value else read_heading(name)
    if value and heading.meaning == Meaning.RESUME and " " in name:  # `Resume with: /build`
        heading = Heading(Meaning.NEXT_ACTION, certain=True)
    meaning = heading.meaning
    is_named = heading.certain or is_brief(name, 4)
    # A ledger may have no headings at all: `- State:`, with `- Done:` and `- Next:` indented under it.
    is_ledger = not value and within == Meaning.DOCUMENT and meaning in (Meaning.SUMMARY, Meaning.DETAILS)
    if not is_ledger and not (is_named and _stands_apart(block, meaning, within) and not _NO_ITEM.fullmatch(value)):
        return None
    lead = Block("paragraph", name, [f"**{name}**"], block.line)
    if not value:
        return Topic(lead, Form.CAPTION, heading, block.children)
    if meaning in CHECKS or meaning in FILES:
        return Topic(lead, Form.CAPTION, heading, [block])
    said = block.saying(block.text.removesuffix(text) + value if mark else value)
    said.lines = [value, *block.lines[len(block.lines) - len(block.below) :]]
    return Topic(lead, Form.CAPTION, heading, [said])


def _stands_apart(block: Block, meaning: Meaning | None, within: Meaning | None) -> bool:
    """Among finished work any `Next: …` does. In another list, only one that is not itself an item."""
    if meaning not in LABELLED or meaning == within:
        return False
    if within in INSTRUCTIONS:
        return meaning in WARNINGS or meaning == Meaning.NEXT_ACTION
    is_free = block.kind == "paragraph" or (within == Meaning.COMPLETED and meaning != Meaning.RISKS)
    return within not in LISTS or (meaning in OPEN_MATTERS and is_free)


def _in_text(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    meaning, _, certain, mark = topic.heading
    if not certain and not is_telling(topic, outer.meaning):
        meaning = None
    if meaning is None and mark and topic.form == Form.HEADING and outer.meaning not in INHERITED - {Meaning.PROGRESS}:
        here = Passage(_BY_MARK[mark], topic, [], earlier=outer.earlier)
        if any(starts_with_mark(block.text) for block in topic.blocks):
            yield from _in_list(topic, here, depth)
        else:
            yield from _one_item(topic, topic.lead.text, here, depth)
    elif topic.form == Form.CAPTION and meaning not in LABELLED and not (certain and meaning in INHERITED):
        yield outer._replace(blocks=[topic.lead])
        yield from _passages(topic, outer, depth)
    elif meaning in LISTS:
        yield from _list(topic, Passage(meaning, topic, [], None, certain, outer.earlier), depth)
    elif meaning != Meaning.IGNORED:
        meaning = meaning or (outer.meaning if outer.meaning in INHERITED else None)
        is_state = meaning is None and outer.meaning in (Meaning.SUMMARY, Meaning.STATUS)
        own = Passage(Meaning.SUMMARY if is_state else meaning, topic, [], None, certain, outer.earlier)
        value = topic.heading.value
        if (meaning == Meaning.SUMMARY and value) or (meaning == Meaning.STATUS and len(value) > _LONGEST_GROUP):
            yield own._replace(blocks=[Block("paragraph", value, [value], topic.lead.line)])
        yield from _passages(topic, own, depth)


def _list(topic: Topic, here: Passage, depth: int) -> Iterator[Passage]:
    """`## Blocker: no ledger` is one item; `## Next steps: billing` heads a list."""
    _, value, _, mark = topic.heading
    if mark == Mark.DONE and here.meaning in OPEN_WORK | WARNINGS and _is_all_settled(topic):
        here = here._replace(meaning=Meaning.COMPLETED)
    is_list = topic.topics or any(block.kind in ("item", "row") for block in topic.blocks)
    is_one = not is_list or names_one(topic) or (topic.topics and describes_one(topic))
    value = "" if here.meaning in CHECKS else value
    if mark == Mark.BLOCKED and not here.certain and not cued(split_title(topic.title)[0]):
        yield from _one_item(topic, topic.lead.text, here, depth)  # `Duplex — BLOCKED`, with the reasons under it.
    elif len(value) > _LONGEST_GROUP and not is_one:
        yield here._replace(blocks=[topic.lead.saying(value)])
        yield from _passages(topic, here, depth)
    elif value and is_one:
        yield from _one_item(topic, value, here, depth)
    else:
        is_ban = here.meaning == Meaning.RISKS and value_of(topic.title) == "ban"
        group = value if value and here.meaning in WORK else topic.title if is_ban else None
        yield from _passages(topic, here._replace(group=group), depth)


def _is_all_settled(topic: Topic) -> bool:
    """`Gaps — now closed` are over. A tick in front of `Next steps` is only an ornament."""
    return split_state(topic.title.lstrip("✅✓✔☑\ufe0f "))[0] == Mark.DONE


def _in_list(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    """A sub-heading in a list starts another list, groups some items, or is itself an item."""
    if leaves_list(topic, outer.meaning):
        yield from _in_text(topic, outer._replace(meaning=None), depth)
    elif is_aside(topic, outer.meaning):
        yield from _passages(topic, outer._replace(meaning=Meaning.NOTES, topic=topic), depth)
    elif not is_group(topic, outer.meaning):
        yield from _one_item(topic, NUMBER.sub("", topic.lead.text.rstrip(":：")), outer, depth)
    else:
        yield from _group(topic, outer, depth)


def _group(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    """The items under `### Phase 2 (done)` are what it says. A lead-in such as "In this order:" is no group's name."""
    title, mark = topic.title, topic.heading.mark
    is_settled = mark == Mark.DONE and outer.meaning in WARNINGS and topic.form == Form.HEADING
    meaning = _BY_MARK[mark] if mark and (outer.meaning in WORK or is_settled) else outer.meaning
    is_sentence = topic.form == Form.CAPTION and not topic.lead.text.startswith("**") and not is_brief(title, 2)
    is_lead_in = is_sentence or len(title) > _LONGEST_GROUP or value_of(title) == "lead_in"
    if is_lead_in and not is_brief(title, 6):
        yield outer._replace(meaning=Meaning.NOTES, blocks=[topic.lead])
    repeats_section = topic.heading.certain and topic.heading.meaning in LISTS and value_of(title) != "ban"
    group = outer.group if is_lead_in or repeats_section else title
    yield from _passages(topic, outer._replace(meaning=meaning, group=group), depth)


def _one_item(topic: Topic, text: str, here: Passage, depth: int) -> Iterator[Passage]:
    """The topic as one item with all that is under it, less any open matters of another kind."""
    apart: list[Topic] = []

    def details(of: Topic) -> list[Block]:
        blocks = []
        for block in of.blocks:
            inner = _labelled(block, here.meaning) if here.meaning == Meaning.COMPLETED else None
            apart.extend([inner] if inner else [])
            blocks += [] if inner else [block]
        for sub in of.topics:
            is_matter = sub.heading.meaning in OPEN_MATTERS or here.meaning == Meaning.COMPLETED
            is_part_done = here.meaning == Meaning.IN_PROGRESS and sub.heading.mark == Mark.DONE
            if is_part_done or (is_matter and sub.heading.meaning not in FILES and leaves_list(sub, here.meaning)):
                apart.append(sub)
            else:
                blocks += [sub.lead, *details(sub)]
        return sorted(blocks, key=lambda block: block.line)

    bare = text[2:-2].rstrip(":：") if text.startswith("**") and text.count("**") == 2 and text.endswith("**") else text
    yield here._replace(blocks=[topic.lead.saying(NUMBER.sub("", bare)).holding(details(topic))])
    for sub in apart:
        yield from _in_text(sub, here._replace(meaning=None), depth + 1)
