"""The few checks, decisions and risks that running text plainly holds. They stay in that text too.

Each rule was measured against labelled notes, and those that were wrong about as often as right are gone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, with_descendants
from bearings.model.item import Check, Item, Result, Section
from bearings.reader.checks import commands_in, reported_check, row_check
from bearings.reader.items import entry_of
from bearings.reader.marks import Mark, only_ticked, says_none
from bearings.reader.meaning import FILES, MANUALS, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import command_in
from bearings.reader.results import has_happened, result_of
from bearings.reader.sentences import sentences_in, shows
from bearings.reader.topics import Form
from bearings.reader.words import named

_MOST = 10
"""For each section, so that a long essay does not bury what the file lists itself."""
_MOST_CHARACTERS = 60_000
_NO_WARNINGS = (Meaning.NEXT_ACTION, Meaning.COMPLETED)
_WHOLE = 400
"""An item up to this long is taken whole, since its other sentences give the reason."""


def inferred(passages: Iterable[Passage]) -> Iterator[Item]:
    """`passages` are the running text and the finished work."""
    room, found = _MOST_CHARACTERS, Counter[Section]()
    for passage in passages:
        for block in with_descendants(passage.blocks):
            if (room := room - len(block.text)) < 0:
                return
            for item in _stated(block, passage) + ([] if passage.earlier else _checks(block, passage)):
                found[item.section] += 1
                if found[item.section] <= _MOST:
                    yield replace(item, line=item.line or _line_of(item.text, block))


def _stated(block: Block, passage: Passage) -> list[Item]:
    """ "Decision: …" and "Never edit the schema". Among lessons and notes, also an item that tells what breaks."""
    entry, meaning = entry_of(block), passage.meaning
    is_over = entry.mark == Mark.DONE and not only_ticked(block.text)
    is_over |= meaning == Meaning.REFERENCE and passage.topic.form == Form.KEY  # A template, or an earlier session.
    if meaning in _NO_WARNINGS or block.kind == "code" or is_over or says_none(entry.text):
        return []
    if shows("decision", block.text):
        return [replace(entry.item(Section.DECISIONS), inferred=True)]
    is_lesson = meaning in (Meaning.LEARNINGS, Meaning.NOTES) or shows("note", block.text)
    is_own = not block.caption and any(block is own for own in passage.blocks[:200])
    if is_lesson and is_own and shows("caution", " ".join([entry.text, *block.below[:4]])):
        return [replace(entry.item(Section.RISKS), inferred=True)]
    said = [text for text in _sentences(block) if shows("warning", text) and not text.rstrip("*").endswith(":")]
    whole = [entry.text] if said and block.kind == "item" and len(block.text) <= _WHOLE else said
    return [Item(Section.RISKS, text, inferred=True) for text in whole]


def _checks(block: Block, passage: Passage) -> list[Item]:
    """ "All 42 tests pass". Of a recipe, only a test with the outcome to expect: `make test  # 42 pass`."""
    is_labelled = bool(block.label and named(block.label.name) == Meaning.VERIFY)
    if any(shows("verdict", cell) for cell in list(block.cells.values())[1:]):
        return [replace(row_check(block), inferred=True)]
    if (is_labelled or passage.meaning == Meaning.VERIFY) and (block.kind == "code" or not has_happened(block.text)):
        command = command_in(block.text) or ""
        is_test = shows("test_command", command) and (is_labelled or result_of(block.text) == Result.PASS)
        named_test = [Item(Section.VALIDATION, command, check=Check(Result.NOT_RUN, command=command))] * is_test
        return commands_in(block, is_recipe=True) if block.kind == "code" or " #" in block.text else named_test
    is_hoped = passage.meaning in MANUALS | {Meaning.NEXT_ACTION} and not has_happened(block.text)
    is_prose = (
        not is_hoped and passage.meaning not in FILES and len(block.cells) <= 2 and not block.text.startswith("[ ]")
    )
    return list(filter(None, map(reported_check, _sentences(block)))) if is_prose else []


def _sentences(block: Block) -> list[str]:
    whole = sentences_in(block.text.removeprefix("[x] ")) if block.kind != "code" else []
    return [sentence.replace("**", "") if sentence.count("**") % 2 else sentence for sentence in whole]


def _line_of(sentence: str, block: Block) -> int | None:
    """The line of a wrapped paragraph on which the sentence starts."""
    offset = next((offset for offset, line in enumerate(block.lines) if sentence[:12] in line), 0)
    return block.line + (0 if block.kind == "row" else offset) if block.line else None
