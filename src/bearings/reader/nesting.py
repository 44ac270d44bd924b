"""What a sub-heading is, given the list that it stands in: another section, a group of items, or one item."""

import re

from bearings.formats.blocks import Block
from bearings.formats.names import name_of
from bearings.reader.headings import halves_of
from bearings.reader.marks import starts_with_mark
from bearings.reader.meaning import CHECKS, FILES, LISTS, OPEN_MATTERS, OPEN_WORK, WORK, Meaning
from bearings.reader.sentences import is_order, is_past, shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import column_of, has_word, is_a, is_brief, split_title, value_of

NUMBERED = re.compile(r"\W*+(?:(?!Q\d)\w{1,12}+ #?)?[A-Z]?\d[\d.-]*+[a-z]?(?:[^\w/%]|$|(?<=\.))|\(?[a-zA-Z][.)] ")
_ASIDES = FILES | {Meaning.REFERENCE, Meaning.NOTES, Meaning.LEARNINGS}


def leaves_list(topic: Topic, within: Meaning | None) -> bool:
    """Under Next steps, `### Known quirks` holds no tasks, while `### Add warnings` and `### Testing` do."""
    meaning, _, certain, _ = topic.heading
    title, name = topic.title, split_title(topic.title)[0]
    if meaning in (None, within) or value_of(name) == "group" or within in halves_of(title):
        return False
    if meaning == Meaning.COMPLETED:
        # `Phase 1 (done):` may well have left blockers, and `Once merged` is still to come.
        is_told = topic.form == Form.HEADING or within in WORK
        return certain or (is_told and is_brief(name, 6) and not has_word("condition", name))
    if not certain and (NUMBERED.match(title) or (within in WORK and is_order(title)) or not is_brief(name, 4)):
        return False
    if within in OPEN_WORK:
        return meaning in OPEN_MATTERS | _ASIDES
    if within == Meaning.COMPLETED:
        is_account = bool(topic.blocks) and is_past(topic.blocks[0].text)
        return meaning in OPEN_MATTERS | CHECKS | FILES | {Meaning.LEARNINGS} and not is_account
    if within == Meaning.DECISIONS and topic.form == Form.CAPTION:
        return meaning in OPEN_WORK  # Under a decision, `Constraints:` is its reasoning.
    return meaning in LISTS | _ASIDES | {Meaning.NEXT_ACTION, Meaning.VERIFY}


def is_group(topic: Topic, within: Meaning | None) -> bool:
    """Whether what stands under a sub-heading is several items, rather than the detail of one."""
    name, value = split_title(topic.title)
    # `Tasks:` only leads in to its list.
    led_in = [] if topic.blocks else topic.topics[:1]
    led_in = [sub for sub in led_in if value_of(sub.title) == "lead_in" or not describes_one(topic)]
    listed = [block for each in (topic, *led_in) for block in each.blocks if block.kind in ("item", "row")]
    is_numbered, is_caption = bool(NUMBERED.match(topic.title)), topic.form == Form.CAPTION
    if topic.form == Form.KEY or (within in OPEN_WORK and _are_tasks(listed, topic)):
        return True
    has_verdict = within in CHECKS and value_of(value) in ("pass", "fail", "not_run")
    if has_verdict or names_one(topic) or describes_one(topic) or (is_caption and starts_with_mark(topic.lead.text)):
        return False
    if topic.heading.certain or value_of(name) == "group":
        return not value or bool(listed)
    if listed and all(block.kind == "row" or starts_with_mark(block.text) for block in listed):
        return True
    if within in OPEN_WORK and is_order(topic.title) and not shows("list", topic.title):
        return False
    if topic.topics and not topic.blocks:
        return not is_numbered or (shows("stage", name) and topic.topics[0].form == Form.HEADING)
    if is_caption:
        is_label = bool(listed) and not topic.blocks[0].caption and (topic.leads_in or is_brief(topic.title, 3))
        return is_label or not topic.is_bold
    return bool(listed) and within != Meaning.COMPLETED and not is_numbered and is_brief(topic.title, 5)


def _are_tasks(listed: list[Block], topic: Topic) -> bool:
    """Whether each can stand alone: it is one of a stage's, or most are orders or have a title of their own."""
    is_task = is_order(split_title(topic.title)[1]) or is_order(topic.title)
    orders = 0 if is_task else sum(is_order(block.text) for block in listed)
    titled = sum(block.text.startswith("**") and (block.is_numbered or is_order(block.text)) for block in listed)
    return len(listed) > 1 and (shows("stage", topic.title) or 2 * max(orders, titled) > len(listed))


def names_one(topic: Topic) -> bool:
    """`Blocker: no ledger` and `Decision 2: cents` are one item each, whatever is listed under them."""
    name, value = split_title(topic.title)
    return bool(value) and is_a("one", name_of(name))


def describes_one(topic: Topic) -> bool:
    """`Why:`, `Fix:` and `Status:` tell of one thing."""
    names = [label.name for block in topic.blocks if (label := block.label)] + [sub.title for sub in topic.topics]
    facets = sum(column_of(name) in ("facet", "state", "headline") for name in names if not NUMBERED.match(name))
    return facets > 0 and 3 * facets >= len(topic.blocks) + len(topic.topics)
