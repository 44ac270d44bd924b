"""What a sub-heading is, given the list that it stands in: another section, a group of items, or one item."""

import re

from bearings.formats.blocks import Block
from bearings.formats.names import name_of
from bearings.reader.items import is_tracked
from bearings.reader.marks import Mark, starts_with_mark
from bearings.reader.meaning import CHECKS, FILES, LISTS, OPEN_MATTERS, OPEN_WORK, WORK, Meaning
from bearings.reader.sentences import is_order, is_past, shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import column_of, has_word, is_a, is_brief, split_title, value_of

NUMBERED = re.compile(r"\W*+(?:(?!Q\d)\w{1,12}+ #?)?[A-Z]?\d[\d.-]*+[a-z]?(?:[^\w/%]|$|(?<=\.))|\(?[a-zA-Z][.)] ")
_NUMBERED_ON = re.compile(r"\W*+(?![01]\b)\d")
_ASIDES = FILES | {Meaning.REFERENCE, Meaning.NOTES, Meaning.LEARNINGS}


def leaves_list(topic: Topic, within: Meaning | None) -> bool:
    """Under Next steps, `### Known quirks` holds no tasks, while `### Add warnings` and `### Testing` do."""
    meaning, _, certain, mark = topic.heading
    title, name = topic.title, split_title(topic.title)[0]
    is_item = NUMBERED.match(title) or (within in WORK and is_order(title)) or is_past(title) or mark == Mark.DONE
    if meaning in (None, within) or value_of(name) == "group":
        return False
    if meaning == Meaning.COMPLETED:
        # `Session 4 shipped:` ends a list of work, but `Phase 1 (done):` may well have left blockers.
        is_told = topic.form == Form.HEADING or (within in WORK and "done" in map(value_of, name.split()[1:]))
        return certain or (is_told and is_brief(name, 6) and not (is_order(title) or has_word("condition", name)))
    if not certain and (is_item or not is_brief(name, 4)):
        return False
    if within in OPEN_WORK:
        return meaning in OPEN_MATTERS | _ASIDES and (certain or meaning != Meaning.ISSUES)
    if within == Meaning.COMPLETED:
        is_account = bool(topic.blocks) and is_past(topic.blocks[0].text)
        return meaning in OPEN_MATTERS | CHECKS | FILES | {Meaning.LEARNINGS} and (certain or not is_account)
    if within == Meaning.DECISIONS and topic.form == Form.CAPTION:
        return certain and meaning in OPEN_WORK  # Under a decision, `Constraints:` is its reasoning.
    return meaning in LISTS | _ASIDES | {Meaning.NEXT_ACTION, Meaning.VERIFY}


def is_group(topic: Topic, within: Meaning | None) -> bool:
    """Whether what stands under a sub-heading is several items, rather than the detail of one."""
    name, value = split_title(topic.title)
    # `Tasks:` only leads in to its list.
    led_in = [sub for sub in topic.topics[:1] if sub.form == Form.CAPTION and not topic.blocks]
    led_in = [sub for sub in led_in if value_of(sub.title) == "lead_in" or not describes_one(topic)]
    listed = [block for each in (topic, *led_in) for block in each.blocks if block.kind in ("item", "row")]
    is_numbered, is_caption = bool(NUMBERED.match(topic.title)), topic.form == Form.CAPTION
    if topic.form == Form.KEY or (within in OPEN_WORK and listed and _are_tasks(listed, topic)):
        return True
    if names_one(topic) or describes_one(topic) or (is_caption and starts_with_mark(topic.lead.text)):
        return False
    if within in CHECKS:
        return bool(topic.blocks or topic.topics) and value_of(value) not in ("pass", "fail", "not_run")
    if topic.heading.certain or value_of(name) == "group":
        return not value or bool(listed)
    if listed and all(block.kind == "row" or starts_with_mark(block.text) for block in listed):
        return True
    if is_caption and not topic.is_bold:
        return bool(listed) or not is_order(topic.title)
    if within in OPEN_WORK and is_order(topic.title):
        return False
    if topic.topics and not topic.blocks:
        is_frame = shows("stage", name) or (topic.heading.meaning == within and not value)
        return not is_numbered or (is_frame and topic.topics[0].form == Form.HEADING)
    if is_caption and topic.lead.text.rstrip("*").endswith((":", "：")):
        return bool(listed) and not topic.blocks[0].caption
    is_label = not is_numbered and is_brief(topic.title, 3 if is_caption else 5)
    return bool(listed) and within != Meaning.COMPLETED and (is_label or (listed[0].is_numbered and not is_numbered))


def _are_tasks(listed: list[Block], topic: Topic) -> bool:
    """Whether each can stand alone: it has an id or a title, is numbered on from another list, or is an order."""
    if sum(map(is_tracked, listed)) > 1 or (listed[0].is_numbered and _NUMBERED_ON.match(listed[0].lines[0])):
        return True
    is_task = is_order(split_title(topic.title)[1]) or is_order(topic.title)
    is_stage, leads_in = (
        shows("stage", topic.title),
        topic.lead.text.rstrip("*").endswith(":") and listed[0].is_numbered,
    )
    titled = sum(b.text.startswith("**") and (is_order(b.text) or b.is_numbered or bool(b.below)) for b in listed)
    orders = sum(is_order(block.text) for block in listed) * (is_stage or not is_task)
    is_frame = (is_stage or leads_in) and not describes_one(topic)
    return len(listed) > 1 and (is_frame or 2 * titled > len(listed) or 3 * orders > len(listed))


def names_one(topic: Topic) -> bool:
    """`Blocker: no ledger` and `Decision 2: cents` are one item each, whatever is listed under them."""
    name, value = split_title(topic.title)
    return bool(value) and is_a("one", name_of(name))


def describes_one(topic: Topic) -> bool:
    """`Why:`, `Fix:` and `Status:` tell of one thing."""
    names = [label.name for block in topic.blocks if (label := block.label)] + [sub.title for sub in topic.topics]
    facets = sum(column_of(name) in ("facet", "state", "headline") for name in names if not NUMBERED.match(name))
    return facets > 0 and 3 * facets >= len(topic.blocks) + len(topic.topics)
