"""The files that a note names: in its lists of files, and in backticks anywhere."""

from collections import defaultdict

from bearings.model.checkpoint import (
    References,
)
from bearings.reader.marks import says_none
from bearings.reader.meaning import FILES, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import listed_paths, quoted_paths
from bearings.reader.topics import Form

_MOST_MENTIONS = 100


def references_in(passages: list[Passage]) -> References:
    listed: dict[Meaning | None, list[str]] = defaultdict(list)
    for passage in passages:
        for block in passage.blocks if passage.meaning in FILES and not passage.earlier else ():
            is_exact = passage.topic.form == Form.KEY and block.kind != "row" and not says_none(block.text)
            lines = block.text.split("\n") + block.below
            paths = [block.text] if is_exact else [path for line in lines for path in listed_paths(line)]
            listed[passage.meaning] += paths
            listed[None] += paths
    text = "\n".join(line for passage in passages for block in passage.blocks for line in block.lines)
    mentioned = list(dict.fromkeys(quoted_paths(text)))[:_MOST_MENTIONS]
    files, uncommitted, declared, reading = (
        tuple(dict.fromkeys(paths))
        for paths in (
            listed[None] + mentioned,
            *map(listed.__getitem__, (Meaning.UNCOMMITTED, Meaning.DECLARED, Meaning.READING)),
        )
    )
    is_recorded = any(passage.meaning == Meaning.FILES for passage in passages)
    return References(files, uncommitted, declared, reading, recorded=is_recorded)
