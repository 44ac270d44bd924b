"""The few items that running text plainly holds. They stay in that text too.

Each rule was measured against labelled notes, and those that were wrong about as often as right are gone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, split_label, with_descendants
from bearings.formats.names import name_of
from bearings.model.item import Check, Item, Result, Section
from bearings.reader.checks import checks_in, commands_in, reported_check, row_check
from bearings.reader.items import entry_of
from bearings.reader.lists import work_items
from bearings.reader.marks import Mark, only_ticked, says_none, starts_with_mark, state_of
from bearings.reader.meaning import FILES, INSTRUCTIONS, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import command_in
from bearings.reader.results import has_happened, result_of
from bearings.reader.sentences import is_order, is_past, sentences_in, shows
from bearings.reader.topics import Form
from bearings.reader.words import column_of, named

_MOST = 10
"""For each section, so that a long essay does not bury what the file lists itself."""
_MOST_CHARACTERS = 60_000
_SHORTEST, _LONGEST = 5, 600
_WHOLE = 400
"""An item up to this long is taken whole, since its other sentences give the reason."""
_NOT_THE_PRESENT = FILES | {Meaning.REFERENCE, Meaning.VERIFY}
_STATE = (Meaning.DOCUMENT, Meaning.SUMMARY, Meaning.STATUS, Meaning.OBJECTIVE, Meaning.PROGRESS)


def marked_work(passage: Passage) -> Iterator[Item]:
    """The tasks outside any list of them: boxes anywhere, and signs and states in an account of where things stand."""
    meaning = passage.meaning
    if meaning == Meaning.VERIFY:
        unticked = (entry_of(block) for block in passage.blocks if block.text.startswith("[ ]"))
        yield from (entry.item(Section.REMAINING) for entry in unticked)
    if (
        meaning in _NOT_THE_PRESENT
        or meaning in INSTRUCTIONS
        or (meaning == Meaning.DETAILS and passage.topic.form == Form.KEY)
    ):
        return
    for block in passage.blocks:
        is_status = block.kind != "row" and block.label and column_of(block.label.name) == "state"
        if block.kind == "code" or is_status or _has_verdict(block) or shows("figure", block.text):
            continue
        entry = entry_of(block)
        if meaning == Meaning.PROGRESS and block.kind == "item" and not entry.mark:
            is_open = is_order(entry.text) or shows("partial", entry.text)
            mark = Mark.OPEN if is_open else Mark.DONE if is_past(entry.text) else None
            entry = entry._replace(mark=mark)
        if meaning == Meaning.OBJECTIVE and not entry.mark and _is_under_way(block, passage):
            yield entry._replace(mark=Mark.IN_PROGRESS).item(Section.REMAINING)
        is_box = block.text.startswith("[") and starts_with_mark(block.text)
        # A cross may only mean "no", and a tick "yes".
        is_sign = "❌" not in block.text and (meaning in _STATE or entry.mark != Mark.DONE)
        is_plain = block.kind == "row" or starts_with_mark(block.text) or meaning == Meaning.PROGRESS
        # `Tag: v2 (pending)` is a remark on a value.
        is_told = block.kind == "item" and (shows("task", block.text) or (meaning in _STATE and not _is_value(block)))
        is_prose = block.kind == "paragraph" and entry.mark == Mark.DONE and not starts_with_mark(block.text)
        if entry.mark and entry.text and (is_box or (is_sign and (is_plain or is_told) and not is_prose)):
            yield from work_items(entry)


def _is_under_way(block: Block, passage: Passage) -> bool:
    """Under `Current focus`, "Refining the prices" is work in hand."""
    return block.kind == "item" and shows("focus", passage.topic.title) and shows("doing", block.text)


def _is_value(block: Block) -> bool:
    label = block.label
    return bool(label and not any(map(str.isdigit, label.name)) and not state_of(label.name))


def inferred(passages: Iterable[Passage]) -> Iterator[Item]:
    """`passages` are the running text and the finished work."""
    room, found = _MOST_CHARACTERS, Counter[Section]()
    for passage in passages:
        for block in with_descendants(passage.blocks):
            if (room := room - len(block.text)) < 0:
                return
            for item in (item for rule in RULES for item in rule(block, passage)):
                found[item.section] += 1
                if found[item.section] <= _MOST:
                    yield item


def _expected_results(block: Block, passage: Passage) -> Iterable[Item]:
    """Of a recipe, only a step that is ticked, and a test with the outcome to expect: `make test  # 42 pass`."""
    is_labelled = bool(block.label and named(block.label.name) == Meaning.VERIFY)
    if passage.earlier or not (is_labelled or passage.meaning == Meaning.VERIFY):
        return ()
    if block.kind == "code" or (" #" in block.text and not is_labelled):
        return commands_in(block)
    if block.kind == "item" and starts_with_mark(block.text) and entry_of(block).mark == Mark.DONE:
        return checks_in(block, passage)
    command = command_in(block.text)
    if not (command and shows("test_command", command) and (is_labelled or result_of(block.text) == Result.PASS)):
        return ()
    check = Check(Result.PASS if has_happened(block.text) else Result.NOT_RUN, command=command)
    return [Item(Section.VALIDATION, command, check=check, line=block.line or None)]


def _stated_warnings(block: Block, passage: Passage) -> Iterable[Item]:
    """ "Never edit the schema", "Warning: …"."""
    is_history = passage.meaning == Meaning.COMPLETED and (block.kind == "row" or block.label)
    if passage.meaning in _NOT_THE_PRESENT or is_history:
        return ()
    said = [sentence for sentence in _sentences(block) if shows("warning", sentence) and not _is_empty(sentence)]
    if said and block.kind == "item" and len(block.text) <= _WHOLE and block.lines[0] != block.text:
        entry = entry_of(block)
        is_over = entry.mark == Mark.DONE
        return [] if is_over else [Item(Section.RISKS, entry.text, line=block.line or None, inferred=True)]
    return [Item(Section.RISKS, sentence, line=_line_of(sentence, block), inferred=True) for sentence in said]


def _cautions(block: Block, passage: Passage) -> Iterable[Item]:
    """Among lessons and notes, an item that tells what breaks or what must be."""
    is_note = bool(block.label and name_of(block.label.name).split()[-1:] == ["note"]) and not passage.earlier
    is_lesson = (
        is_note or passage.meaning == Meaning.LEARNINGS or (passage.meaning == Meaning.NOTES and not passage.earlier)
    )
    if not is_lesson or block.kind == "code" or not any(block is own for own in passage.blocks[:200]):
        return ()
    entry = entry_of(block)
    said = " ".join([entry.text, *block.below[:4]])
    if (
        (entry.mark and not only_ticked(block.text))
        or block.caption
        or says_none(entry.text)
        or not shows("caution", said)
        or shows("settled", entry.text)
    ):
        return ()
    return [replace(entry.item(Section.RISKS), inferred=True)]


def _reports(block: Block, passage: Passage) -> Iterator[Item]:
    """ "All 42 tests pass"."""
    is_manual = passage.meaning in _NOT_THE_PRESENT and not any(name_of(title) == "result" for title in block.cells)
    if is_manual or passage.meaning == Meaning.NEXT_ACTION or passage.earlier:
        return
    if _has_verdict(block):
        yield replace(row_check(block), inferred=True)
    elif passage.meaning != Meaning.OBJECTIVE and not block.text.startswith("[ ]") and len(block.cells) <= 2:
        checks = ((reported_check(sentence), sentence) for sentence in _sentences(block))
        yield from (replace(check, line=_line_of(sentence, block)) for check, sentence in checks if check)


def _has_verdict(row: Block) -> bool:
    """Whether it is a table's row with a cell such as `PASS` or `✅ Passing`."""
    return any(shows("verdict", cell) for cell in list(row.cells.values())[1:])


RULES = (_expected_results, _stated_warnings, _reports, _cautions)


def _is_empty(sentence: str) -> bool:
    label = split_label(sentence)
    return says_none(label.value if label else sentence)


def _sentences(block: Block) -> list[str]:
    if block.kind == "code":
        return []
    whole = (s for s in sentences_in(block.text) if _SHORTEST <= len(s) <= _LONGEST and s.rstrip("*")[-1:] not in ":：")
    return [sentence.replace("**", "") if sentence.count("**") % 2 else sentence for sentence in whole]


def _line_of(sentence: str, block: Block) -> int | None:
    """The line of a wrapped paragraph on which the sentence starts."""
    opening = sentence[:12]
    offset = next((offset for offset, line in enumerate(block.lines) if opening in line), 0)
    return block.line + (0 if block.kind == "row" else offset) if block.line else None
