"""Lines, table rows and shell transcripts as checks. A recipe for checking is none."""

import re
from dataclasses import replace

from bearings.formats.blocks import Block, split_label
from bearings.model.item import Check, Item, Result, Section
from bearings.reader.items import state_column, sub_items_of
from bearings.reader.marks import split_state, starts_with_mark
from bearings.reader.meaning import Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import command_in, is_command, is_path
from bearings.reader.results import RESULTS, has_happened, result_of, says_not_run
from bearings.reader.sentences import is_order, sentences_in, shows
from bearings.reader.topics import Form
from bearings.reader.vocabulary.sentences import OUTCOMES
from bearings.reader.words import column_of, value_of

_LONGEST_PASSAGE = 10_000
_AFTER_COMMAND = re.compile(r"(?<! )( ++(?:#|→|[-=]>) *+| {3,}+)(?!.*\"$)")


def checks_in(block: Block, passage: Passage) -> list[Item]:
    """The checks in one block of a passage about them."""
    if block.kind == "code":
        return commands_in(block)
    item = row_check(block) if block.kind == "row" else _line_check(block)
    check = item.check or Check()
    is_owed = passage.meaning == Meaning.UNVERIFIED or shows("aim", block.text)
    if is_owed and not (starts_with_mark(block.text) and check.result == Result.PASS):
        check = replace(check, result=Result.NOT_RUN)
    elif check.result == Result.UNKNOWN or (check.result == Result.NOT_RUN and _is_only_hoped(block, passage)):
        is_aside = block.kind == "paragraph" and not any(map(str.isdigit, block.text))
        is_file = is_path(item.text.partition(" ")[0].strip("`*"))
        if is_aside or is_file or block.caption or is_order(block.text) or not _lists_results(passage):
            return []
    return [replace(item, check=check, group=passage.group, line=block.line or None)] if item.text else []


def _lists_results(passage: Passage) -> bool:
    """If so, an item in it is a check even with no result of its own."""
    topic, passed = passage.topic, [result_of(block.text) == Result.PASS for block in passage.blocks[:8]]
    is_plain = passage.certain and (any(passed) or (topic.form != Form.CAPTION and topic.level < 3))
    return is_plain or has_happened(topic.title) or 2 * sum(passed) >= len(passed)


def _is_only_hoped(block: Block, passage: Passage) -> bool:
    """An order, or a sentence with a mere "should" or "once" in it, names no check that is still to be run."""
    return is_order(block.text) or not (passage.certain or says_not_run(block.text))


def reported_checks(text: str) -> list[Item]:
    """The checks that running text reports in passing: "The writer is done. All 42 tests pass."."""
    lines = (line.strip().removeprefix("- ") for line in text[:_LONGEST_PASSAGE].split("\n"))
    return [check for line in lines for sentence in sentences_in(line) if (check := reported_check(sentence))]


def reported_check(sentence: str) -> Item | None:
    if sentence.isascii() and not any(map(sentence.lower().__contains__, OUTCOMES)):
        return None
    if not shows("report", sentence) or shows("wish", sentence):
        return None
    result = result_of(sentence)
    # "Wrote 3 failing tests" is progress, and a false alarm costs more than a line left in the summary.
    if result == Result.FAIL and shows("excuse", sentence):
        result = Result.UNKNOWN
    text = split_state(sentence)[1].rstrip(":：")
    return Item(Section.VALIDATION, text, check=Check(result, command=command_in(text)), inferred=True)


def _line_check(block: Block) -> Item:
    mark, text = split_state(block.text)
    label = split_label(text)
    name, said = label if label and label.value else (text, "")
    result = result_of(said if value_of(said) else block.text)
    if result == Result.UNKNOWN and block.below:
        result = result_of(" ".join(child.text for child in block.children[:20] if child.kind != "code"))
    if mark and (block.text.startswith("[") or result == Result.UNKNOWN) and (mark, result) != ("done", Result.FAIL):
        result = RESULTS.get(mark, Result.UNKNOWN)
    bare = next((words for words in (said, text) if is_command(words) and not has_happened(words)), None)
    if bare and (result == Result.UNKNOWN or " #" in bare):
        command, _, expected = bare.partition(" #")
        return Item(Section.VALIDATION, command.strip(), check=Check(Result.NOT_RUN, expected.strip() or None, command))
    return Item(Section.VALIDATION, name, sub_items_of(block), check=Check(result, said or None, command_in(text)))


def row_check(row: Block) -> Item:
    cells = {title: cell for title, cell in row.cells.items() if cell.strip("-–— ")}
    is_name = (title for title, cell in cells.items() if any(map(str.isalpha, cell)))
    name = cells.pop(next(is_name, ""), "")
    command = next((cell for title, cell in cells.items() if column_of(title) == "command"), "")
    if column := state_column(cells):
        result = result_of(cells[column].replace("`", ""))
        if value_of(cells[column]) and cells[column].replace("_", "").replace(" ", "").isalpha():
            del cells[column]
    else:
        result = result_of(", ".join(_titled(title, cell) for title, cell in cells.items()))
    command = command_in(f"{command} {row.text}") or (command if is_command(command) else "")
    others = ((title, cell) for title, cell in cells.items() if cell.strip("`") != command)
    detail = "; ".join(_titled(title, cell) if cell.isdigit() else cell for title, cell in others)
    return Item(Section.VALIDATION, name, check=Check(result, detail or None, command or None), line=row.line or None)


def _titled(title: str, cell: str) -> str:
    """A column's title is part of what its cell says: `0 Failed`, `Expected all pass`."""
    return f"{cell} {title}" if cell.isdigit() else f"{title} {cell}"


def commands_in(block: Block, *, is_recipe: bool = False) -> list[Item]:
    """The commands that were run, as their output shows, and the tests whose comment says what to expect of them."""
    first = block.line and block.line + (block.kind == "code")
    if recorded := re.search(r'command": ?"([^"\\]++)"(?:.{0,400}exit_code": ?(-?\d++))?', block.text, re.DOTALL):
        result = Result.UNKNOWN if not recorded[2] else Result.PASS if recorded[2] == "0" else Result.FAIL
        line = first and first + block.text.count("\n", 0, recorded.start())
        return [Item(Section.VALIDATION, recorded[1], check=Check(result, None, recorded[1]), line=line or None)]
    checks: list[Item] = []
    pending: Item | None = None
    for number, text in enumerate(map(str.strip, block.text.split("\n"))):
        command, divider, comment = (*_AFTER_COMMAND.split(text.removeprefix("$ "), maxsplit=1), "", "")[:3]
        here = Item(Section.VALIDATION, command, line=first + number if first else None)
        is_output = comment and "#" not in divider and not (is_recipe or is_path(comment) or shows("wish", comment))
        if is_command(command) and is_output and (result := result_of(comment)) != Result.UNKNOWN:
            checks.append(replace(here, check=Check(result, comment, command)))
        elif is_command(command):
            pending = replace(here, check=Check(Result.NOT_RUN, comment or None, command))
            if shows("test_command", command) and result_of(comment.replace("expect", "")) == Result.PASS:
                checks.append(pending)
                pending = None
        elif not text.startswith(("#", "//")) and (result := result_of(text)) in (Result.PASS, Result.FAIL):
            if pending:
                checks.append(replace(pending, check=Check(result, text, pending.text)))
            elif shows("verdict", text) or (any(map(str.isdigit, text)) and shows("report", text)):
                checks.append(replace(here, check=Check(result)))
            pending = None
    return checks
