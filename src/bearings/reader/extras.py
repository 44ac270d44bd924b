"""What a note holds beside its lists: the files that it names, and the text that has found no other place."""

from collections import defaultdict
from collections.abc import Iterator

from bearings.formats.blocks import Block, written
from bearings.model.checkpoint import Extra, References
from bearings.reader.marks import says_none
from bearings.reader.meaning import FILES, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import is_path, listed_paths, quoted_paths
from bearings.reader.topics import TITLE, Form, Topic
from bearings.reader.words import value_of

_MOST_MENTIONS = 100


def references_in(passages: list[Passage]) -> References:
    """The files in its lists of them, and those in backticks anywhere."""
    listed: list[tuple[Meaning | None, str]] = []
    for passage in passages:
        for block in passage.blocks if passage.meaning in FILES and not passage.earlier else ():
            is_exact = passage.topic.form == Form.KEY and block.kind != "row" and not says_none(block.text)
            paths = (path for line in (*block.text.split("\n"), *block.below) for path in listed_paths(line))
            listed += [(passage.meaning, path) for path in ([block.text] if is_exact else paths)]
    text = "\n".join(line for passage in passages for block in passage.blocks for line in block.lines)
    listed += [(Meaning.FILES, path) for path in list(dict.fromkeys(quoted_paths(text)))[:_MOST_MENTIONS]]
    kinds = (FILES, {Meaning.UNCOMMITTED}, {Meaning.DECLARED}, {Meaning.READING})
    files, uncommitted, declared, reading = (tuple({p: None for of, p in listed if of in kind}) for kind in kinds)
    return References(files, uncommitted, declared, reading, recorded=any(p.meaning == Meaning.FILES for p in passages))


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
            title = "Introduction" if topic.heading == TITLE else topic.title
            line = topic.lead.line or blocks[0].line or None
            yield Extra(f"Earlier: {topic.title}" if topic.earlier else title, written(blocks), line=line)


def _says_nothing(block: Block, passage: Passage) -> bool:
    if passage.meaning in FILES and (passage.topic.form == Form.KEY or is_path(block.text.strip("`"))):
        return not block.below
    return value_of(block.text) == "none"
