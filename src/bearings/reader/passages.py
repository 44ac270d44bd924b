"""The tree of topics as a flat run of passages, each with the one meaning that it has where it stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bearings.formats.blocks import Block, is_caption
from bearings.formats.names import name_of
from bearings.reader.headings import Heading, read_heading
from bearings.reader.marks import Mark, says_none, split_state, starts_with_mark
from bearings.reader.meaning import CHECKS, FILES, INSTRUCTIONS, LISTS, OPEN_WORK, WARNINGS, WORK, Meaning
from bearings.reader.sentences import is_order, is_past, shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import column_of, is_a, is_brief, named, split_title, value_of

_DEEPEST = 12
_LONGEST_GROUP = 60
_NUMBERED = re.compile(r"\W*+(?:(?!Q\d)\w{1,12}+ #?)?[A-Z]?\d[\d.-]*+[a-z]?(?:[):：、\s]|$|(?<=\.))|\(?[a-zA-Z][.)] ")
_NUMBER = re.compile(r"^\d++[.)] ")
_NO_ITEM = re.compile(r"[*` ]*+(?:\d++[*` ]*+(?:\([^()]*+\))?|https?://\S++)")
_BY_MARK = {
    Mark.DONE: Meaning.COMPLETED,
    Mark.OPEN: Meaning.REMAINING,
    Mark.IN_PROGRESS: Meaning.IN_PROGRESS,
    Mark.BLOCKED: Meaning.REMAINING,
}
_INHERITED = FILES | INSTRUCTIONS | {Meaning.REFERENCE, Meaning.VERIFY, Meaning.LEARNINGS, Meaning.PROGRESS}
_LABELLED = LISTS | FILES | {Meaning.NEXT_ACTION, Meaning.LEARNINGS}
_OPEN_MATTERS = OPEN_WORK | WARNINGS | {Meaning.NEXT_ACTION, Meaning.DECISIONS, Meaning.UNVERIFIED}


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
    for sub in topic.topics:
        outer = here._replace(earlier=here.earlier or (sub if sub.earlier else None))
        yield from _in_list(sub, outer, depth + 1) if here.meaning in LISTS else _in_text(sub, outer, depth + 1)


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
    if not value and within == Meaning.DOCUMENT and meaning in (Meaning.SUMMARY, Meaning.DETAILS):
        pass  # A ledger may have no headings at all: `- State:`, with `- Done:` and `- Next:` indented under it.
    elif (
        meaning not in _LABELLED
        or not (heading.certain or is_brief(name, 4))
        or _NO_ITEM.fullmatch(value)
        or meaning == within
        or (within in INSTRUCTIONS and meaning not in WARNINGS | {Meaning.NEXT_ACTION})
        or (within in LISTS and not (meaning in _OPEN_MATTERS and _may_leave(block, within, meaning)))
    ):
        return None
    lead = Block("paragraph", name, [f"**{name}**"], block.line)
    if not value:
        return Topic(lead, Form.CAPTION, heading, block.children)
    if meaning in CHECKS or meaning in FILES:
        return Topic(lead, Form.CAPTION, heading, [block])
    said = block.saying(block.text.removesuffix(text) + value if mark else value)
    said.lines = [value, *block.lines[len(block.lines) - len(block.below) :]]
    return Topic(lead, Form.CAPTION, heading, [said])


def _may_leave(block: Block, within: Meaning, meaning: Meaning | None) -> bool:
    """Among finished work any `Next: …` stands apart. In another list, only one that is not itself an item."""
    return block.kind == "paragraph" or (within == Meaning.COMPLETED and meaning != Meaning.RISKS)


def _in_text(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    meaning, _, certain, mark = topic.heading
    if not certain and not _is_telling(topic, outer.meaning):
        meaning = None
    if meaning is None and mark and topic.form == Form.HEADING and outer.meaning not in _INHERITED - {Meaning.PROGRESS}:
        here = Passage(_BY_MARK[mark], topic, [], earlier=outer.earlier)
        if any(starts_with_mark(block.text) for block in topic.blocks):
            yield from _in_list(topic, here, depth)
        else:
            yield from _one_item(topic, topic.lead.text, here, depth)
    elif topic.form == Form.CAPTION and meaning not in _LABELLED and not (certain and meaning in _INHERITED):
        yield outer._replace(blocks=[topic.lead])
        yield from _passages(topic, outer, depth)
    elif meaning in LISTS:
        yield from _list(topic, Passage(meaning, topic, [], None, certain, outer.earlier), depth)
    elif meaning != Meaning.IGNORED:
        meaning = meaning or (outer.meaning if outer.meaning in _INHERITED else None)
        is_state = meaning is None and outer.meaning in (Meaning.SUMMARY, Meaning.STATUS)
        own = Passage(Meaning.SUMMARY if is_state else meaning, topic, [], None, certain, outer.earlier)
        yield from _passages(topic, own, depth)


def _is_telling(topic: Topic, within: Meaning | None) -> bool:
    """Whether a mere word in its title can be trusted. `### 2. Colours of the todo list` is no todo list."""
    if topic.form == Form.CAPTION:
        is_open_to_it = within not in INSTRUCTIONS and within not in (Meaning.REFERENCE, Meaning.VERIFY)
        return is_open_to_it and is_brief(topic.title, 12 if topic.heading.meaning == Meaning.REMAINING else 5)
    is_subject = topic.level > 2 and bool(_NUMBER.match(topic.title)) and not is_brief(topic.title, 2)
    is_manual = within in (Meaning.REFERENCE, Meaning.VERIFY, Meaning.RESUME)
    return not is_subject and (not is_manual or topic.heading.meaning in WARNINGS)


def _list(topic: Topic, here: Passage, depth: int) -> Iterator[Passage]:
    """`## Blocker: no ledger` is one item; `## Next steps: billing` heads a list."""
    _, value, _, mark = topic.heading
    if mark == Mark.DONE and here.meaning in OPEN_WORK | WARNINGS and _is_all_settled(topic):
        here = here._replace(meaning=Meaning.COMPLETED)
    is_list = topic.topics or any(block.kind in ("item", "row") for block in topic.blocks)
    is_one = not is_list or _names_one(topic) or (topic.topics and _describes_one(topic))
    value = "" if here.meaning in CHECKS else value
    if len(value) > _LONGEST_GROUP and not is_one:
        yield here._replace(blocks=[topic.lead.saying(value)])
        yield from _passages(topic, here, depth)
    elif value and is_one:
        yield from _one_item(topic, value, here, depth)
    else:
        is_subject = value and here.meaning in WORK
        is_ban = here.meaning == Meaning.RISKS and value_of(topic.title) == "ban"
        yield from _passages(
            topic, here._replace(group=value if is_subject else topic.title if is_ban else None), depth
        )


def _is_all_settled(topic: Topic) -> bool:
    """`Gaps — now closed` are over. A tick in front of `Next steps` is only an ornament."""
    return split_state(topic.title.lstrip("✅✓✔☑\ufe0f "))[0] == Mark.DONE


def _in_list(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    """A sub-heading in a list starts another list, groups some items, or is itself an item."""
    if _leaves_list(topic, outer.meaning):
        yield from _in_text(topic, outer._replace(meaning=None), depth)
    elif _is_aside(topic, outer.meaning):
        yield from _passages(topic, outer._replace(meaning=Meaning.NOTES, topic=topic), depth)
    elif not _is_group(topic, outer.meaning):
        yield from _one_item(topic, _NUMBER.sub("", topic.lead.text.rstrip(":：")), outer, depth)
    else:
        mark = topic.heading.mark
        is_settled = mark == Mark.DONE and outer.meaning in WARNINGS and topic.form == Form.HEADING
        meaning = _BY_MARK[mark] if mark and (outer.meaning in WORK or is_settled) else outer.meaning
        is_lead_in = (
            topic.form == Form.CAPTION and not topic.lead.text.startswith("**") and not is_brief(topic.title, 2)
        )
        is_silent = is_lead_in or len(topic.title) > _LONGEST_GROUP or value_of(topic.title) == "lead_in"
        if is_silent and not is_brief(topic.title, 6):
            yield outer._replace(meaning=Meaning.NOTES, blocks=[topic.lead])
        is_silent |= topic.heading.certain and topic.heading.meaning in LISTS and value_of(topic.title) != "ban"
        yield from _passages(
            topic, outer._replace(meaning=meaning, group=outer.group if is_silent else topic.title), depth
        )


def _is_aside(topic: Topic, within: Meaning | None) -> bool:
    """`### None!`, `### Estimated time` and a sample of code hold no items."""
    if topic.has_list or not topic.blocks:
        return says_none(topic.title)
    is_sample = within not in WORK | CHECKS and all(block.kind == "code" for block in topic.blocks)
    is_facet = column_of(topic.title) == "facet" and topic.heading.meaning is None and within in OPEN_WORK
    return is_sample or is_facet or says_none(topic.title)


def _leaves_list(topic: Topic, within: Meaning | None) -> bool:
    """Under Next steps, `### Known quirks` holds no tasks, while `### Add warnings` and `### Testing` do."""
    meaning, _, certain, mark = topic.heading
    if meaning in (None, within, Meaning.DOCUMENT) or (meaning in OPEN_WORK and within == Meaning.NEEDS_PERSON):
        return False
    if not certain:
        name = split_title(topic.title)[0]
        is_item = (
            _NUMBERED.match(topic.title)
            or (within in WORK and is_order(topic.title))
            or is_past(topic.title)
            or mark == Mark.DONE
        )
        if (is_item and meaning != Meaning.COMPLETED) or not is_brief(name, 6 if meaning == Meaning.COMPLETED else 4):
            return False
    if within in OPEN_WORK:
        is_rank = value_of(split_title(topic.title)[0]) == "group"
        is_aside = meaning in _OPEN_MATTERS | FILES | {Meaning.REFERENCE, Meaning.NOTES, Meaning.RESUME}
        is_over = meaning == Meaning.COMPLETED and not is_order(topic.title)
        return not is_rank and (is_over or (is_aside and (certain or meaning != Meaning.ISSUES)))
    if within == Meaning.COMPLETED:
        is_aside = meaning in WARNINGS and topic.form == Form.CAPTION
        is_finished = bool(topic.blocks) and is_past(topic.blocks[0].text)
        return (meaning in _OPEN_MATTERS | CHECKS | FILES | {Meaning.LEARNINGS}) and (
            certain or not (is_finished or is_aside)
        )
    if within in CHECKS:
        return (meaning != Meaning.COMPLETED or shows("mended", topic.title)) and (
            meaning in _LABELLED or meaning in _INHERITED
        )
    if within == Meaning.DECISIONS and topic.form == Form.CAPTION:
        return certain and meaning in OPEN_WORK  # Under a decision, `Constraints:` is its reasoning.
    if meaning == Meaning.COMPLETED and topic.form == Form.CAPTION:
        return certain  # A finished phase may have left blockers.
    return meaning in LISTS or (certain and meaning in _INHERITED | {Meaning.NOTES})


def _is_group(topic: Topic, within: Meaning | None) -> bool:
    """Whether what stands under a sub-heading is several items, rather than the detail of one."""
    name, value = split_title(topic.title)
    listed = [block for block in topic.blocks if block.kind in ("item", "row")]
    is_numbered = bool(_NUMBERED.match(topic.title))
    if topic.form == Form.KEY or (not _names_one(topic) and (topic.heading.certain or value_of(name) == "group")):
        return not (value and (is_order(value) or _describes_one(topic)))
    if any(sub.form == Form.HEADING for sub in topic.topics) and not _describes_one(topic):
        return not is_numbered or not topic.blocks
    is_headline = topic.form == Form.CAPTION and (starts_with_mark(topic.lead.text) or topic.blocks[0].caption)
    if _names_one(topic) or _describes_one(topic) or (is_headline and within != Meaning.COMPLETED):
        return False
    if within in CHECKS:
        is_verdict = value_of(value) in ("pass", "fail", "not_run")
        return bool(topic.blocks or topic.topics) and not is_verdict and not is_numbered
    if not listed:
        is_lead_in = topic.form == Form.CAPTION and not topic.lead.text.startswith("**") and not is_order(topic.title)
        return is_lead_in or (bool(topic.topics) and not topic.blocks and not is_numbered)
    if all(block.kind == "row" or starts_with_mark(block.text) for block in listed):
        return True
    if is_order(topic.title) and within in OPEN_WORK and len(name_of(topic.title).split()) > 1:
        return topic.form == Form.CAPTION and listed[0].is_numbered
    if topic.form == Form.CAPTION:
        return ":" in topic.lead.text[-3:] or "：" in topic.lead.text[-3:] or (not is_numbered and is_brief(name, 3))
    return within != Meaning.COMPLETED and not is_numbered and (listed[0].is_numbered or is_brief(topic.title, 5))


def _names_one(topic: Topic) -> bool:
    """`Blocker: no ledger` and `Decision 2: cents` are one item each, whatever is listed under them."""
    name, value = split_title(topic.title)
    return bool(value) and is_a("one", name_of(name)) and not named(value)


def _describes_one(topic: Topic) -> bool:
    """`Why:`, `Fix:` and `Status:` tell of one thing."""
    names = [label.name for block in topic.blocks if block.kind != "row" and (label := block.label)]
    names += [sub.title for sub in topic.topics]
    facets = sum(column_of(name) in ("facet", "state", "headline") for name in names)
    return facets > 0 and 3 * facets >= len(topic.blocks) + len(topic.topics)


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
            is_matter = sub.heading.meaning in _OPEN_MATTERS or here.meaning == Meaning.COMPLETED
            is_part_done = here.meaning == Meaning.IN_PROGRESS and sub.heading.mark == Mark.DONE
            if is_part_done or (is_matter and sub.heading.meaning not in FILES and _leaves_list(sub, here.meaning)):
                apart.append(sub)
            else:
                blocks += [sub.lead, *details(sub)]
        return sorted(blocks, key=lambda block: block.line)

    bare = text[2:-2].rstrip(":：") if text.startswith("**") and text.count("**") == 2 and text.endswith("**") else text
    yield here._replace(blocks=[topic.lead.saying(_NUMBER.sub("", bare)).holding(details(topic))])
    for sub in apart:
        yield from _in_text(sub, here._replace(meaning=None), depth + 1)
