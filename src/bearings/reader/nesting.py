"""What a sub-heading is, given what it stands in: another section, a group of items, one item, or an aside."""

import re
from collections.abc import Callable

from bearings.formats.blocks import Block
from bearings.formats.names import name_of
from bearings.reader.items import is_tracked, tracked_under
from bearings.reader.marks import Mark, says_none, starts_with_mark
from bearings.reader.meaning import CHECKS, FILES, INSTRUCTIONS, LISTS, OPEN_WORK, WARNINGS, WORK, Meaning
from bearings.reader.results import result_of
from bearings.reader.sentences import is_order, is_past, shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import column_of, is_a, is_brief, named, split_title, value_of

INHERITED = FILES | INSTRUCTIONS | {Meaning.REFERENCE, Meaning.VERIFY, Meaning.LEARNINGS, Meaning.PROGRESS}
"""An unknown heading under one of these means the same."""
LABELLED = LISTS | FILES | {Meaning.NEXT_ACTION, Meaning.LEARNINGS}
"""What a label or a caption can start in the midst of other text."""
OPEN_MATTERS = OPEN_WORK | WARNINGS | {Meaning.NEXT_ACTION, Meaning.DECISIONS, Meaning.UNVERIFIED}
"""These are never folded into an item of another kind."""

_NUMBERED = re.compile(
    r"\W*+(?:(?!Q\d)\w{1,12}+ #?)?[A-Z]?\d[\d.-]*+[a-z]?(?:[):：、\s\ufe0f]|$|(?<=\.))|\(?[a-zA-Z][.)] "
)
NUMBER = re.compile(r"^\d++[.)] ")


def is_telling(topic: Topic, within: Meaning | None) -> bool:
    """Whether a mere word in its title can be trusted. `### 2. Colours of the todo list` is no todo list."""
    if topic.form == Form.CAPTION:
        is_open_to_it = within not in INSTRUCTIONS and within not in (Meaning.REFERENCE, Meaning.VERIFY)
        return is_open_to_it and is_brief(topic.title, 12 if topic.heading.meaning == Meaning.REMAINING else 5)
    is_subject = topic.level > 2 and bool(NUMBER.match(topic.title)) and not is_brief(topic.title, 2)
    is_manual = within in (Meaning.REFERENCE, Meaning.VERIFY, Meaning.RESUME)
    return not is_subject and (not is_manual or topic.heading.meaning in WARNINGS)


def is_aside(topic: Topic, within: Meaning | None) -> bool:
    """`### None!`, `### Estimated time` and a sample of code hold no items."""
    if topic.has_list or not topic.blocks:
        return says_none(topic.title)
    is_sample = within not in WORK | CHECKS and all(block.kind == "code" for block in topic.blocks)
    is_facet = column_of(topic.title) == "facet" and topic.heading.meaning is None and within in OPEN_WORK
    return is_sample or is_facet or says_none(topic.title)


def appended_to(topic: Topic, meaning: Meaning | None) -> set[Topic]:
    """Sessions may add their reports under the last heading, `Next steps`. Among those, a bare subject is no task."""
    headings = [sub for sub in topic.topics if sub.form == Form.HEADING] if meaning in OPEN_WORK else []
    if sum(sub.heading.mark == Mark.DONE for sub in headings) < 2 or not any(b.kind == "item" for b in topic.blocks):
        return set()
    subjects = (sub for sub in headings if not sub.heading.mark and sub.heading.meaning not in OPEN_WORK)
    return {sub for sub in subjects if not _NUMBERED.match(sub.title) and not is_order(sub.title)}


def leaves_list(topic: Topic, within: Meaning | None) -> bool:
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
        is_beside = meaning in OPEN_MATTERS | FILES | {Meaning.REFERENCE, Meaning.NOTES, Meaning.RESUME}
        is_over = meaning == Meaning.COMPLETED and not is_order(topic.title)
        is_start = meaning == Meaning.RESUME and _mostly(topic, lambda step: not shows("orientation", step))
        return not (is_rank or is_start) and (is_over or (is_beside and (certain or meaning != Meaning.ISSUES)))
    if within == Meaning.COMPLETED:
        is_beside = meaning in WARNINGS and topic.form == Form.CAPTION
        if meaning == Meaning.VALIDATION and not certain and _mostly(topic, lambda line: result_of(line) == "unknown"):
            return False  # `Evidence uploads` is a feature.
        is_finished = bool(topic.blocks) and is_past(topic.blocks[0].text)
        return (meaning in OPEN_MATTERS | CHECKS | FILES | {Meaning.LEARNINGS}) and (
            certain or not (is_finished or is_beside)
        )
    if within in CHECKS:
        return (meaning != Meaning.COMPLETED or shows("mended", topic.title)) and (
            meaning in LABELLED or meaning in INHERITED
        )
    if within == Meaning.DECISIONS and topic.form == Form.CAPTION:
        return certain and meaning in OPEN_WORK  # Under a decision, `Constraints:` is its reasoning.
    if meaning == Meaning.COMPLETED and topic.form == Form.CAPTION:
        return certain  # A finished phase may have left blockers.
    return meaning in LISTS or (certain and meaning in INHERITED | {Meaning.NOTES})


def _mostly(topic: Topic, holds: Callable[[str], bool]) -> bool:
    """Whether it has several items, and this holds for more than two in three."""
    said = [holds(block.text) for block in topic.blocks if block.kind == "item"]
    return len(said) > 1 and 3 * sum(said) > 2 * len(said)


def is_group(topic: Topic, within: Meaning | None) -> bool:
    """Whether what stands under a sub-heading is several items, rather than the detail of one."""
    name, value = split_title(topic.title)
    listed = _listed(topic)
    is_numbered = bool(_NUMBERED.match(topic.title))
    if topic.form == Form.KEY or (within in OPEN_WORK and _are_tasks(listed, topic)):
        return True
    if names_one(topic) or describes_one(topic) or (topic.form == Form.CAPTION and starts_with_mark(topic.lead.text)):
        return False
    if topic.heading.certain or value_of(name) == "group":
        if is_numbered and value and value_of(value) != "group":
            return bool(listed) and not is_order(value)
        return not value or bool(listed or topic.topics)
    if within in CHECKS:
        is_verdict = value_of(value) in ("pass", "fail", "not_run")
        return bool(topic.blocks or topic.topics) and not is_verdict and not is_numbered
    if listed and all(block.kind == "row" or starts_with_mark(block.text) for block in listed):
        return True
    if within in OPEN_WORK and is_order(topic.title) and not is_brief(topic.title, 1):
        is_lead_in = topic.form == Form.CAPTION and len(listed) > 1 and not topic.lead.text.startswith("**")
        return is_lead_in or topic.heading.meaning == Meaning.ISSUES
    if any(sub.form == Form.HEADING for sub in topic.topics):
        return not is_numbered or (not topic.blocks and shows("stage", name))
    if topic.form == Form.CAPTION:
        is_lead_in = not topic.lead.text.startswith("**")
        leads_in = topic.lead.text.rstrip("*").endswith((":", "：")) or (not is_numbered and is_brief(name, 3))
        return is_lead_in or (bool(listed) and leads_in and not topic.blocks[0].caption)
    if not listed:
        return bool(topic.topics) and not topic.blocks and not is_numbered
    return within != Meaning.COMPLETED and not is_numbered and (listed[0].is_numbered or is_brief(topic.title, 5))


def _listed(topic: Topic) -> list[Block]:
    """Its bullets and rows, with those under a mere `Tasks:`."""
    led_in = (sub for sub in topic.topics[:1] if value_of(sub.title) == "lead_in" and not topic.blocks)
    return [block for each in (topic, *led_in) for block in each.blocks if block.kind in ("item", "row")]


def _are_tasks(listed: list[Block], topic: Topic) -> bool:
    """Whether each can stand alone: it has an id or a title, is numbered on from another list, or is an order."""
    if not listed or (topic.form == Form.CAPTION and starts_with_mark(topic.lead.text)):
        return False
    if sum(len(tracked_under(block)) or is_tracked(block) for block in listed) > 1:
        return True
    if listed[0].is_numbered and not re.match(r"\W*+[01]\b", listed[0].lines[0]):
        return True
    is_task = is_order(split_title(topic.title)[1]) or is_order(topic.title)
    is_frame = shows("stage", topic.title) or not _NUMBERED.match(topic.title)
    titled = sum(b.text.startswith("**") and (is_order(b.text) or b.is_numbered or bool(b.below)) for b in listed)
    alone = titled if is_task or not is_frame else max(titled, sum(is_order(block.text) for block in listed))
    is_scope = is_frame and not is_task and not topic.blocks
    return len(listed) > 1 and (is_scope or 3 * alone > 2 * len(listed))


def names_one(topic: Topic) -> bool:
    """`Blocker: no ledger` and `Decision 2: cents` are one item each, whatever is listed under them."""
    name, value = split_title(topic.title)
    return bool(value) and is_a("one", name_of(name)) and not named(value)


def describes_one(topic: Topic) -> bool:
    """`Why:`, `Fix:` and `Status:` tell of one thing."""
    names = [label.name for block in topic.blocks if block.kind != "row" and (label := block.label)]
    names += [sub.title for sub in topic.topics]
    facets = sum(column_of(name) in ("facet", "state", "headline") for name in names)
    return facets > 0 and 3 * facets >= len(topic.blocks) + len(topic.topics)
