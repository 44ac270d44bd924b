"""A note as a tree of topics, each classified once. Headings, tags, captions and keys all make topics."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import chain

from bearings.formats.blocks import Block, parse_blocks
from bearings.formats.outline import Part
from bearings.reader.headings import Heading, is_title, read_heading
from bearings.reader.meaning import WORK, Meaning
from bearings.reader.scalars import plain
from bearings.reader.sentences import sentences_in
from bearings.reader.words import cued, is_brief, named

TITLE = Heading(Meaning.DOCUMENT, "title", certain=True)
"""The heading of the note as a whole."""


class Form(Enum):
    HEADING = auto()
    CAPTION = auto()
    """A line that introduces what follows it: `**Done:**`."""
    KEY = auto()


@dataclass(eq=False)
class Topic:
    lead: Block
    """Its title, as the block that would stand for it inside another's text."""
    form: Form
    heading: Heading
    blocks: list[Block] = field(default_factory=list)
    topics: list["Topic"] = field(default_factory=list)
    level: int = 0
    earlier: bool = False
    """It belongs to a session that a later one has overtaken."""
    title: str = field(init=False)

    def __post_init__(self) -> None:
        self.title = plain(self.lead.text).rstrip(":： ")

    @cached_property
    def has_list(self) -> bool:
        """If so, a paragraph in it is only a remark."""
        has_items = any(block.kind in ("item", "row") for block in self.blocks)
        return has_items or any(topic.form == Form.HEADING or topic.has_list for topic in self.topics)

    def walk(self) -> Iterator["Topic"]:
        yield self
        for topic in self.topics:
            yield from topic.walk()


def topic_of_outline(body: Part) -> Topic:
    root = _topic(body, TITLE)
    for part, topic in zip(body.parts, [topic for topic in root.topics if topic.form == Form.HEADING], strict=True):
        if is_title(part, body.parts):
            topic.heading = TITLE
        elif part.level == 1 and topic.heading.meaning in (Meaning.BLOCKERS, Meaning.CONSTRAINTS):
            # `# Blockers` ends at `## Current state`, though Markdown has that inside it.
            is_rules = topic.heading.meaning == Meaning.CONSTRAINTS
            apart = (n for n, sub in enumerate(topic.topics) if sub.level == 2 and (is_rules or sub.heading.certain))
            end = next(apart, len(topic.topics))
            root.topics += topic.topics[end:]
            del topic.topics[end:]
    return root


def _topic(part: Part, heading: Heading) -> Topic:
    blocks = part.blocks
    if heading.meaning in (Meaning.SUMMARY, Meaning.STATUS):
        blocks = [inner for block in blocks for inner in _ledger(block) or [block]]
    lead = Block("paragraph", part.title, [f"**{plain(part.title)}**"], part.line)
    topic = with_captions(Topic(lead, Form.HEADING, heading, level=part.level), blocks)
    topic.topics += [_topic(sub, read_heading(sub.title)) for sub in part.parts]
    return topic


def _ledger(block: Block) -> list[Block]:
    """A fence around `Done: …` and `Next: …` holds no code. It only keeps them aligned."""
    inside = parse_blocks(block.text.split("\n"), block.line + 1) if block.kind == "code" else []
    return inside if len({named(label.name) for line in inside if (label := line.label)} & WORK) > 1 else []


def with_captions(topic: Topic, blocks: list[Block]) -> Topic:
    """`topic` with these blocks, those under a caption as a topic of their own."""
    caption: Topic | None = None
    for block in chain.from_iterable(map(_with_lead_in_apart, blocks)):
        is_caption = bool(block.caption)
        if caption and not caption.blocks and is_caption and _is_bold(caption.lead) and not _is_bold(block):
            caption.blocks.append(block)  # A sentence that leads in to a list belongs to the bold caption above it.
        elif is_caption:
            topic.topics.append(caption := Topic(block, Form.CAPTION, read_heading(block.text)))
        elif caption and not (block.kind == "paragraph" and _ends_caption(caption, block)):
            caption.blocks.append(block)
        else:
            caption = None
            topic.blocks.append(block)
    if empty := [caption.lead for caption in topic.topics if not caption.blocks]:
        topic.topics = [caption for caption in topic.topics if caption.blocks]
        topic.blocks = sorted(topic.blocks + empty, key=lambda block: block.line)
    return topic


def _ends_caption(caption: Topic, paragraph: Block) -> bool:
    """A bold title holds all up to the next, as a heading does. A lead-in holds only what it leads in to."""
    if _is_bold(caption.lead) and ":" not in caption.lead.text[-3:]:
        return bool(caption.blocks) and caption.blocks[-1].kind != "paragraph" and not paragraph.label
    return bool(caption.blocks or paragraph.label)


def _is_bold(block: Block) -> bool:
    return "**" in block.text[-4:] or block.text.startswith("**")


def _with_lead_in_apart(block: Block) -> list[Block]:
    """Of "The writer is in. Still open:", only the last sentence is a caption."""
    if not block.caption or ". " not in block.text:
        return [block]
    lead_in = sentences_in(block.text)[-1]
    before = block.text.removesuffix(lead_in).rstrip()
    if not before or before.count("**") % 2 or not is_brief(lead_in, 12) or not (named(lead_in) or cued(lead_in)):
        return [block]
    last = block.line and block.line + len(block.lines) - 1
    return [Block("paragraph", before, [before], block.line), Block("paragraph", lead_in, [lead_in], last)]
