"""The tree of topics as a flat run of passages, each with the one meaning that it has where it stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bearings.formats.blocks import Block, paragraph
from bearings.reader.headings import Heading, read_heading
from bearings.reader.marks import Mark, says_none, starts_with_mark
from bearings.reader.meaning import (
    CHECKS,
    FILES,
    INSTRUCTIONS,
    LISTS,
    MANUALS,
    OPEN_MATTERS,
    OPEN_WORK,
    STATE,
    WARNINGS,
    WORK,
    Meaning,
)
from bearings.reader.nesting import is_group, leaves_list, names_one
from bearings.reader.sentences import is_order, is_past, shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import is_a, is_brief, named, value_of

_DEEPEST = 12
_LONGEST_GROUP = 60
_LONGEST_CAPTION: dict[Meaning | None, int] = {Meaning.REMAINING: 12, Meaning.BLOCKERS: 7, Meaning.RISKS: 7}
_NUMBER = re.compile(r"^\d++[.)] ")
_NO_ITEM = re.compile(r"[*` ]*+(?:\d++[*` ]*+(?:\([^()]*+\))?|https?://\S++)")
_RUN_IN = re.compile(r"\*\*([^*.]{3,40}+)\.\*\* (.++)")
_BY_MARK = {Mark.DONE: Meaning.COMPLETED, Mark.IN_PROGRESS: Meaning.IN_PROGRESS}
_NO_WORK = MANUALS | INSTRUCTIONS | {Meaning.LEARNINGS}
_INHERITED = _NO_WORK | {Meaning.PROGRESS, Meaning.PLAN}
"""An unknown heading under one of these means the same."""
_DETAIL = FILES | {Meaning.IN_PROGRESS}
"""Inside one item, `Files:` and the `Now:` after a `Before:` tell of that item."""
_LABELLED = LISTS | FILES | {Meaning.NEXT_ACTION, Meaning.LEARNINGS}
"""What a label or a caption can start in the midst of other text."""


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
    labelled = [(block, depth < _DEEPEST and _labelled(block, here.meaning)) for block in topic.blocks]
    yield here._replace(blocks=[block for block, inner in labelled if not inner])
    for sub in (inner for _, inner in labelled if inner):
        own = Passage(sub.heading.meaning, sub, [], None, sub.heading.certain, here.earlier)
        yield from _passages(sub, own, depth + 1)
    for sub in topic.topics:
        outer = here._replace(earlier=here.earlier or (sub if sub.earlier else None))
        yield from (_in_list if here.meaning in LISTS else _in_text)(sub, outer, depth + 1)


def _labelled(block: Block, within: Meaning | None) -> Topic | None:
    """`Next: the totals`, or `- Done:` with a list under it, as a topic of its own."""
    run_in = _RUN_IN.fullmatch(block.text) if block.kind == "paragraph" else None
    name, value = run_in.groups() if run_in else block.label or (block.text, "")
    if block.kind == "code" or within in MANUALS or not (value or block.below) or _NO_ITEM.fullmatch(value):
        return None
    heading = Heading(named(name), certain=True) if value else read_heading(name)
    if value and heading.meaning == Meaning.RESUME and " " in name:  # `Resume with: /build`
        heading = Heading(Meaning.NEXT_ACTION, certain=True)
    meaning, lead = heading.meaning, paragraph(name, block.line, is_title=True)
    # A ledger may have no headings at all: `- State:`, with `- Done:` and `- Next:` indented under it.
    is_ledger = not value and within == Meaning.DOCUMENT and meaning in STATE
    if not is_ledger and not ((heading.certain or is_brief(name, 5)) and _stands_apart(block, meaning, within)):
        return None
    if not value or meaning in CHECKS or meaning in FILES:
        return Topic(lead, Form.CAPTION, heading, [block] if value else block.children)
    said = block.saying(value)
    said.lines = [value, *block.lines[len(block.lines) - len(block.below) :]]
    return Topic(lead, Form.CAPTION, heading, [said])


def _stands_apart(block: Block, meaning: Meaning | None, within: Meaning | None) -> bool:
    """Among finished work any `Next: …` does. In another list, only one that is not itself an item."""
    if within in INSTRUCTIONS:
        return meaning != within and (meaning in WARNINGS or meaning == Meaning.NEXT_ACTION)
    if within in OPEN_WORK and block.text.rstrip("*").endswith(":") and not (block.is_numbered or is_order(block.text)):
        return meaning in FILES | WARNINGS | {Meaning.REFERENCE}
    if within == Meaning.COMPLETED and block.below and is_past(block.children[0].text) and not named(block.text):
        return False  # `Todo list` may be what the finished work was about.
    is_free = block.kind == "paragraph" or (within == Meaning.COMPLETED and meaning != Meaning.RISKS)
    return meaning in _LABELLED - {within} and (within not in LISTS or (meaning in OPEN_MATTERS and is_free))


def _in_text(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    meaning, value, certain, mark = topic.heading
    meaning = meaning if certain or _is_telling(topic, outer.meaning) else None
    here = Passage(meaning, topic, [], None, certain, outer.earlier)
    is_open = meaning in (None, Meaning.PLAN) and topic.form == Form.HEADING and outer.meaning not in _NO_WORK
    if is_open and mark:
        here = here._replace(meaning=_BY_MARK.get(mark, Meaning.REMAINING))
        is_checklist = any(starts_with_mark(block.text) for block in topic.blocks)
        yield from _in_list(topic, here, depth) if is_checklist else _one_item(topic, topic.lead.text, here, depth)
    elif is_open and names_one(topic):
        kind = Meaning.DECISIONS if topic.title.upper().startswith(("ADR", "DECISION")) else Meaning.ISSUES
        yield from _one_item(topic, topic.lead.text, here._replace(meaning=kind), depth)
    elif topic.form == Form.CAPTION and meaning == outer.meaning == Meaning.NEXT_ACTION and not value:
        yield from _passages(topic, outer, depth)
    elif topic.form == Form.CAPTION and meaning not in _LABELLED and not (certain and meaning in _INHERITED):
        yield outer._replace(blocks=[topic.lead])
        yield from _passages(topic, outer, depth)
    elif meaning in LISTS:
        yield from _list(topic, here, depth)
    elif meaning != Meaning.IGNORED:
        inherited = (
            Meaning.SUMMARY if outer.meaning in STATE else outer.meaning if outer.meaning in _INHERITED else None
        )
        if meaning in STATE and len(value) > _LONGEST_GROUP * (meaning == Meaning.STATUS):
            yield here._replace(blocks=[paragraph(value, topic.lead.line)])
        yield from _passages(topic, here._replace(meaning=meaning or inherited), depth)


def _is_telling(topic: Topic, within: Meaning | None) -> bool:
    """Whether a mere word in its title can be trusted. `### 2. Colours of the todo list` is no todo list."""
    if topic.form == Form.CAPTION:
        return is_brief(topic.title, _LONGEST_CAPTION.get(topic.heading.meaning, 5))
    is_subject = topic.level > 2 and _NUMBER.match(topic.title) and not is_brief(topic.title, 2)
    return not is_subject and within not in (Meaning.REFERENCE, Meaning.VERIFY, Meaning.RESUME)


def _list(topic: Topic, here: Passage, depth: int) -> Iterator[Passage]:
    """`## Blocker: no ledger` is one item; `## Next steps: billing` heads a list."""
    _, value, _, mark = topic.heading
    if mark == Mark.DONE and here.meaning in OPEN_MATTERS - {Meaning.DECISIONS} and not starts_with_mark(topic.title):
        here = here._replace(meaning=Meaning.COMPLETED)  # A tick in front of `Next steps` is only an ornament.
    is_list = topic.topics or any(block.kind in ("item", "row") for block in topic.blocks)
    # `The old driver problem` and `Duplex — BLOCKED` have their details under them.
    words = topic.title.lower().split()
    is_subject = here.meaning in WARNINGS and len(words) > 2 and is_a("one", words[-1]) and not here.certain
    value = "" if here.meaning in CHECKS else value
    is_report = here.meaning in CHECKS and topic.form == Form.CAPTION and shows("report", topic.title)
    if (value and (names_one(topic) or not is_list)) or (is_subject and topic.form == Form.HEADING) or is_report:
        yield from _one_item(topic, value or topic.lead.text, here, depth)
    elif len(value) > _LONGEST_GROUP:
        yield here._replace(blocks=[topic.lead.saying(value)])
        yield from _passages(topic, here, depth)
    else:
        group = value if value and here.meaning in WORK else topic.title if value_of(topic.title) == "ban" else None
        yield from _passages(topic, here._replace(group=group), depth)


def _in_list(topic: Topic, outer: Passage, depth: int) -> Iterator[Passage]:
    """A sub-heading in a list starts another list, holds no items, is itself an item, or groups some."""
    title, (meaning, _, certain, mark) = topic.title, topic.heading
    if leaves_list(topic, outer.meaning):
        yield from _in_text(topic, outer._replace(meaning=None), depth)
    elif says_none(title):
        yield from _passages(topic, outer._replace(meaning=Meaning.NOTES, topic=topic), depth)
    elif not is_group(topic, outer.meaning):
        yield from _one_item(topic, topic.lead.text, outer, depth)
    else:
        is_sentence = topic.form == Form.CAPTION and not topic.is_bold and not is_brief(title, 2)
        is_lead_in = is_sentence or len(title) > _LONGEST_GROUP or value_of(title) == "lead_in"
        if is_lead_in and (not is_brief(title, 6) or shows("report", title)):
            yield outer._replace(meaning=Meaning.NOTES, blocks=[topic.lead])
        if mark and outer.meaning in WORK:
            outer = outer._replace(meaning=_BY_MARK.get(mark, Meaning.REMAINING))
        is_name = value_of(title) == "ban" or not (is_lead_in or (certain and meaning in LISTS))
        yield from _passages(topic, outer._replace(group=title) if is_name else outer, depth)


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
            if is_matter and sub.heading.meaning not in _DETAIL and leaves_list(sub, here.meaning):
                apart.append(sub)
            else:
                blocks += [sub.lead, *details(sub)]
        return sorted(blocks, key=lambda block: block.line)

    bare = re.sub(r"^\*\*([^*]+?)[:：]?\*\*$", r"\1", text.rstrip(":："))
    yield here._replace(blocks=[topic.lead.saying(_NUMBER.sub("", bare)).holding(details(topic))])
    for sub in apart:
        yield from _in_text(sub, here._replace(meaning=None), depth + 1)
