"""The top of the summary that comes from running text: where things stand, how far, and what to do next."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bearings.formats.blocks import Block, written
from bearings.formats.dates import parse_time
from bearings.model.checkpoint import Progress
from bearings.reader.head import SINGLE_VALUES, labels_in
from bearings.reader.items import entry_of
from bearings.reader.marks import Mark, says_none, split_state, starts_with_mark
from bearings.reader.meaning import Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import agent_command_in, is_command
from bearings.reader.sentences import shows
from bearings.reader.topics import Form, Topic
from bearings.reader.words import cued, is_brief, named, value_of

_LONGEST_SUMMARY = 1500
_DATE_LINE = 90
_BOOKKEEPING = SINGLE_VALUES - {Meaning.STATUS, Meaning.OBJECTIVE}


def summary_blocks(passages: list[Passage]) -> list[Block]:
    """The prose of the sections that tell the state or, without any, of the opening."""
    current = [passage for passage in passages if not passage.earlier]
    states = [passage for passage in current if passage.meaning in (Meaning.SUMMARY, Meaning.STATUS)]
    goals = [passage for passage in current if passage.meaning == Meaning.OBJECTIVE and passage.certain]
    blocks: list[Block] = []
    for passage in [passage for passage in states if passage.certain] + goals:
        if sum(len(line) for block in blocks for line in block.lines) < _LONGEST_SUMMARY:
            blocks += _prose(passage)
    # A state's sub-heading, or a heading such as `Deployment status`, speaks only if nothing else does.
    others = [p for p in states if not p.certain] + [p for p in current if p.meaning == Meaning.DOCUMENT]
    return blocks or next(filter(None, map(_prose, others)), [])


def _prose(passage: Passage) -> list[Block]:
    blocks = [block for block in passage.blocks if block.kind in ("paragraph", "item") and _says_something(block)]
    while blocks and blocks[-1].caption:
        blocks.pop()
    is_name = passage.meaning == Meaning.DOCUMENT and passage.topic.form == Form.KEY
    return [] if is_name else blocks


def _says_something(block: Block) -> bool:
    """`Duration: 2 hours` and `9 June · main @ 1a2b3c4` sum nothing up, nor do a check box and "This file is for …"."""
    text = block.text.strip("*_ ")
    if shows("preamble", text[:80]) or value_of(text) == "none" or (text.startswith("[") and starts_with_mark(text)):
        return False
    if labels := labels_in(block):
        name, value = labels[0]
        if named(name) in _BOOKKEEPING or value_of(value) == "none":
            return False
        return named(name) in (Meaning.SUMMARY, Meaning.STATUS) or not is_brief(value, 3) or bool(block.below)
    return not (len(text) <= _DATE_LINE and text[:1].isdigit() and parse_time(text[:24]) and text[-1] not in ".。")


def as_summary(blocks: list[Block]) -> str | None:
    unquoted = (
        line.lstrip("> ") if line.startswith(">") else line for line in written(map(_as_prose, blocks)).split("\n")
    )
    return "\n".join(unquoted).strip() or None


def _as_prose(block: Block) -> Block:
    """`- Current state: it prints` is the sentence "it prints". `Stop point:` adds something, and stays."""
    label = block.label
    if not label or not label.value or block.below or named(label.name) not in (Meaning.SUMMARY, Meaning.STATUS):
        return block
    text = label.value if cued(label.name) == Meaning.SUMMARY else block.text
    return Block("paragraph", text, [text], block.line)


def open_steps(blocks: Iterable[Block]) -> list[Block]:
    """Those that are still to be done: neither ticked nor "Nothing queued"."""
    return [block for block in blocks if block.kind == "code" or not _is_over(block.text)]


def _is_over(text: str) -> bool:
    return split_state(text)[0] == Mark.DONE or (says_none(text) and len(text) < 120)


def as_instruction(blocks: list[Block]) -> str | None:
    if blocks and (label := blocks[0].label) and label.value and named(label.name) == Meaning.NEXT_ACTION:
        blocks = [replace(blocks[0], text=label.value, lines=[label.value, *blocks[0].below]), *blocks[1:]]
    if len(blocks) == 1 and not blocks[0].below and blocks[0].kind != "row":
        return split_state(blocks[0].text)[1].strip() or None
    return written(blocks) or None


def next_command(texts: list[Passage]) -> str | None:
    """An agent's slash command, or a shell command that is all there is."""
    blocks = _blocks_of(texts, Meaning.NEXT_ACTION) + _blocks_of(texts, Meaning.NEXT_COMMAND, Meaning.RESUME)
    lines = [line.strip("` ") for block in blocks for line in block.text.split("\n") if line.strip()]
    is_alone = len(lines) == 1 and is_command(lines[0]) and "`" not in lines[0]
    text = "\n".join(line for block in blocks for line in (block.text, *block.below))
    return agent_command_in(text) or (lines[0] if is_alone and blocks[0].kind == "code" else None)


def action_blocks(texts: list[Passage], *, has_work: bool) -> list[Block]:
    """How to resume is the next action only if the file names no other, and no work."""
    for meaning in (Meaning.NEXT_ACTION,) if has_work else (Meaning.NEXT_ACTION, Meaning.RESUME):
        by_topic: dict[Topic, list[Passage]] = defaultdict(list)
        for passage in texts:
            by_topic[passage.topic] += [passage] if passage.meaning == meaning and not passage.earlier else []
        for topic, passages in by_topic.items():
            value = [Block("item", topic.heading.value, [topic.heading.value])] if topic.heading.value else []
            blocks = open_steps(value + _blocks_of(passages, meaning)) if passages else []
            if any(block.kind != "code" or meaning == Meaning.NEXT_ACTION for block in blocks):
                return blocks
    return []


def _blocks_of(texts: list[Passage], *meanings: Meaning) -> list[Block]:
    passages = [passage for passage in texts if passage.meaning in meanings and not passage.earlier]
    return sorted((block for passage in passages for block in passage.blocks), key=lambda block: block.line)


def progress_of(passages: list[Passage]) -> Progress | None:
    counted = (p for p in passages if p.meaning in (Meaning.PROGRESS, Meaning.PROGRESS_TABLE) and not p.earlier)
    marks = [mark for passage in counted for block in passage.blocks if (mark := entry_of(block).mark)]
    done = marks.count(Mark.DONE)
    return Progress(done, len(marks), f"{done} of {len(marks)} done") if 0 < done < len(marks) else None
