"""The text that has found no other place, as extra sections."""

from collections import defaultdict
from collections.abc import Iterator

from bearings.formats.blocks import Block, written
from bearings.model.checkpoint import (
    Extra,
)
from bearings.reader.meaning import FILES
from bearings.reader.passages import Passage
from bearings.reader.paths import is_path
from bearings.reader.topics import TITLE, Form, Topic
from bearings.reader.words import value_of


def extras_in(texts: list[Passage], placed: set[int]) -> Iterator[Extra]:
    """One for each heading, and one for each earlier session. `placed` has the ids of the blocks to leave out."""
    sections: dict[Topic, dict[int, Block]] = defaultdict(dict)
    for passage in texts:
        topic = passage.earlier or passage.topic
        blocks = [block for block in passage.blocks if id(block) not in placed and not _says_nothing(block, passage)]
        blocks[:0] = [passage.topic.lead] if blocks and passage.topic is not topic else []
        sections[topic].update((id(block), block) for block in blocks)
    for topic, kept in sorted(sections.items(), key=lambda section: section[0].lead.line):
        if blocks := sorted(kept.values(), key=lambda block: block.line):
            title = (
                f"Earlier: {topic.title}"
                if topic.earlier
                else "Introduction"
                if topic.heading == TITLE
                else topic.title
            )
            yield Extra(title, written(blocks), line=topic.lead.line or blocks[0].line or None)


def _says_nothing(block: Block, passage: Passage) -> bool:
    if passage.meaning in FILES and (passage.topic.form == Form.KEY or is_path(block.text.strip("`"))):
        return not block.below
    return block.kind != "code" and value_of(block.text) == "none"
