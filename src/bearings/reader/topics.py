"""A note as a tree of topics, each classified once. Headings, tags, captions and keys all make topics."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import zip_longest

from bearings.formats.blocks import Block, paragraph
from bearings.formats.outline import Part
from bearings.reader.headings import Heading, is_title, read_heading
from bearings.reader.meaning import FILES, LISTS, Meaning
from bearings.reader.scalars import plain
from bearings.reader.sentences import sentences_in
from bearings.reader.words import cued, is_brief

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

    @property
    def is_bold(self) -> bool:
        return self.lead.text.startswith("**") or "**" in self.lead.text[-4:]

    @property
    def leads_in(self) -> bool:
        return self.lead.text.rstrip("*").endswith((":", "："))

    def walk(self) -> Iterator["Topic"]:
        yield self
        for topic in self.topics:
            yield from topic.walk()


def topic_of_outline(body: Part) -> Topic:
    root = _topic(body, TITLE)
    for part, topic in zip(body.parts, [topic for topic in root.topics if topic.form == Form.HEADING], strict=True):
        if is_title(part, body.parts):
            topic.heading = TITLE
    return root


def _topic(part: Part, heading: Heading) -> Topic:
    lead = paragraph(part.title, part.line, is_title=True)
    topic = with_captions(Topic(lead, Form.HEADING, heading, level=part.level), part.blocks)
    topic.topics += [_topic(sub, read_heading(sub.title)) for sub in part.parts]
    return topic


def with_captions(topic: Topic, blocks: list[Block]) -> Topic:
    """`topic` with these blocks, those under a caption as a topic of their own."""
    caption: Topic | None = None
    blocks = [part for block in blocks for part in _with_lead_in_apart(block)]
    for block, below in zip_longest(blocks, blocks[1:]):
        if block.caption and caption and caption.is_bold and not caption.blocks and "**" not in block.text:
            caption.blocks.append(block)  # A sentence that leads in to a list belongs to the bold caption above it.
        elif block.caption or (below and below.kind == "item" and _is_bare_title(block)):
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


def _is_bare_title(block: Block) -> bool:
    """Plain text has headings too: `Best next steps`, on a line of its own above a list."""
    is_name = block.kind == "paragraph" and not block.label and block.text[-1] not in ".。!" and is_brief(block.text, 5)
    return is_name and read_heading(block.text).meaning in LISTS | FILES


def _ends_caption(caption: Topic, text: Block) -> bool:
    """A bold title holds all up to the next, as a heading does. A lead-in holds only what it leads in to."""
    if caption.is_bold and not caption.leads_in:
        return bool(caption.blocks) and caption.blocks[-1].kind != "paragraph" and not text.label
    return bool(caption.blocks or text.label)


def _with_lead_in_apart(block: Block) -> list[Block]:
    """Of "The writer is in. Still open:", only the last sentence is a caption."""
    lead_in = sentences_in(block.text)[-1] if block.caption else block.text
    before = block.text.removesuffix(lead_in).rstrip()
    if not before or before.count("**") % 2 or not cued(lead_in):
        return [block]
    return [paragraph(before, block.line), paragraph(lead_in, block.line and block.line + len(block.lines) - 1)]
