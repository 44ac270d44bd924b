"""The items of a passage that is a list. An item's own words may say better than its heading where it belongs."""

from collections.abc import Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, split_label
from bearings.model.item import Item, Section
from bearings.reader.checks import checks_in
from bearings.reader.headings import halves_of
from bearings.reader.items import Entry, entry_of, tracked_under
from bearings.reader.marks import (
    Mark,
    first_clause,
    is_placeholder,
    only_ticked,
    says_none,
    split_state,
    starts_with_mark,
)
from bearings.reader.meaning import CHECKS, OPEN_WORK, WARNINGS, WORK, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import is_path
from bearings.reader.sentences import is_order, is_past, sentences_in, shows
from bearings.reader.words import named, value_of

_LONGEST_GROUP = 80


def read_list(passage: Passage) -> Iterator[Item | Block]:
    """Its items, and the blocks in it that are none."""
    meaning, topic = passage.meaning, passage.topic
    blocks = passage.blocks if meaning in CHECKS else _with_code_attached(passage.blocks)
    said_none = False
    for block in blocks:
        entry = entry_of(block)
        if is_placeholder(entry.text) or shows("boilerplate", entry.text[:60]):
            continue
        if (rest := _after_none(entry.text, meaning)) is not None:
            said_none = True
            remark: list[Item | Block] = [block] if len(rest) > 12 else []
            yield from _reservation(entry._replace(text=rest), passage) or remark
        elif meaning in CHECKS and block.text.startswith("[ ]") and "checklist" in topic.title.lower():
            yield from work_items(entry, passage.group)
        elif meaning in CHECKS:
            checks = checks_in(block, passage)
            yield from checks
            yield from [] if checks and block.kind != "code" else [block]
        elif _is_remark(block, entry, passage, has_list=said_none or topic.has_list):
            yield block
        elif meaning in OPEN_WORK and not entry.mark and (tasks := tracked_under(block)):
            within = passage._replace(group=block.text.strip("*_: ")[:_LONGEST_GROUP])
            yield from (item for task in tasks for item in _work(entry_of(task), within))
        elif meaning in WORK:
            yield from _work(entry, passage)
        elif meaning in WARNINGS:
            yield _warning(entry, passage)
        else:
            is_warning = Meaning.RISKS in halves_of(topic.title) and (
                shows("warning", entry.text) or shows("caution", entry.text)
            )
            yield entry.item(Section.RISKS if is_warning else Section.DECISIONS, passage.group)


def _with_code_attached(blocks: list[Block]) -> list[Block]:
    """Code belongs to the item above it, even when it is not indented."""
    runs: list[list[Block]] = []
    for block in blocks:
        if block.kind == "code" and runs and runs[-1][0].kind != "code":
            runs[-1].append(block)
        else:
            runs.append([block])
    return [first.holding(first.children + code) if code else first for first, *code in runs]


def _after_none(text: str, meaning: Meaning | None) -> str | None:
    """If the item says "none", what else it says: `None, but mind the cache` gives `but mind the cache`."""
    label = split_label(text) if meaning in WARNINGS or meaning in CHECKS else None
    if label and label.value and (meaning in WARNINGS or named(label.name)) and says_none(label.value):
        text = label.value
        if first_clause(text).lower() == "no" and len(text) > 3:
            return None
    if not says_none(text):
        return None
    clause = first_clause(text)
    return text.partition(clause)[2].strip("*_.。,;:)）—–-! ") if clause else ""


def _reservation(rest: Entry, passage: Passage) -> list[Item]:
    if passage.meaning in WARNINGS and shows("reservation", rest.text) and not says_none(rest.text):
        return [rest._replace(text=entry_of(rest.block).text).item(Section.RISKS, passage.group)]
    # "Nothing queued. One candidate is …" goes on to name a task.
    if passage.meaning in OPEN_WORK and rest.block.kind == "item" and (len(rest.text) > 80 or rest.block.below):
        rest = rest if len(rest.text) > 80 else entry_of(rest.block)
        return [rest.item(Section.REMAINING, passage.group)]
    return []


def _is_remark(block: Block, entry: Entry, passage: Passage, *, has_list: bool) -> bool:
    if block.kind == "code":
        return has_list or not passage.certain or passage.meaning not in OPEN_WORK
    if block.kind == "paragraph":
        if (block.caption and not entry.mark) or (block.lines[0].startswith((">", "_")) and has_list):
            return True
        if passage.meaning == Meaning.COMPLETED or not has_list:
            return False
        is_entry = block.text.startswith("**") and not block.text.endswith("**") and not block.label
        is_aim = is_order(entry.text) or bool(block.label and named(block.label.name) == Meaning.OBJECTIVE)
        return not (is_entry or entry.mark or (passage.meaning in OPEN_WORK and is_aim))
    if shows("pointer", block.text) or (passage.meaning in OPEN_WORK and shows("figure", block.text)):
        return True
    # Under `Important tree notes`, a path with its description is a map of the files.
    first, _, rest = entry.text.partition(" ")
    is_subject = rest[:1].isalpha() and ":" not in first[-3:]
    is_mapped = is_path(first.strip("*`:")) and not is_subject and not shows("caution", entry.text)
    return is_mapped and not passage.certain and passage.meaning in WARNINGS


def _work(entry: Entry, passage: Passage) -> Iterator[Item]:
    meaning, mark = passage.meaning, entry.mark
    if (
        (label := entry.block.label)
        and label.value
        and entry.block.kind != "row"
        and named(label.name) == Meaning.OBJECTIVE
    ):
        entry = entry._replace(text=entry.text if any(map(str.isdigit, label.name)) else label.value)
    if meaning == Meaning.LOOSE_ENDS and not mark and not is_order(entry.text) and _is_trouble(entry, passage):
        yield _warning(entry, passage)
        return
    if mark is None and (meaning == Meaning.COMPLETED or (meaning == Meaning.IN_PROGRESS and _is_account(entry.text))):
        mark = Mark.DONE
    elif mark is None and meaning == Meaning.IN_PROGRESS:
        mark = Mark.IN_PROGRESS
    if meaning == Meaning.COMPLETED and entry.text.startswith("⚠") and mark == Mark.DONE:
        yield entry.item(Section.RISKS)
    else:
        yield from work_items(entry._replace(mark=mark), passage.group, for_person=meaning == Meaning.NEEDS_PERSON)


def _is_trouble(entry: Entry, passage: Passage) -> bool:
    """Under `Risks and follow-ups`, what is no order is a risk. Under `Open issues and next steps`, it must say so."""
    return halves_of(passage.topic.title)[:1] == (Meaning.RISKS,) or shows("trouble", entry.text)


def work_items(entry: Entry, group: str | None = None, *, for_person: bool = False) -> Iterator[Item]:
    """A ticked step of an open task is completed, and an unticked step of a finished one remains."""
    is_done = entry.mark == Mark.DONE
    odd = [child for child in entry.block.children if _is_odd(child, in_done=is_done)] if entry.block.below else []
    if odd:
        apart = set(map(id, odd))
        entry = entry._replace(block=entry.block.holding([c for c in entry.block.children if id(c) not in apart]))
    if is_done:
        yield entry.item(Section.COMPLETED, group)
    else:
        yield entry.item(Section.REMAINING, group, needs_person=for_person or shows("person", entry.text))
    for child in odd:
        yield entry_of(child).item(Section.REMAINING if is_done else Section.COMPLETED, entry.text[:_LONGEST_GROUP])


def _is_odd(step: Block, *, in_done: bool) -> bool:
    mark = split_state(step.text)[0] if step.kind == "item" else None
    if in_done:
        return mark not in (None, Mark.DONE) and step.text.startswith(("[", "⬜", "☐", "🔲", "⏳"))
    return mark == Mark.DONE and (starts_with_mark(step.text) or step.text.startswith("~~") or not step.label)


def _is_account(text: str) -> bool:
    """A tool may fill in "Now" with what was just done: "Wrote the header; added totals"."""
    clauses = [clause for sentence in sentences_in(text[:1000]) for clause in sentence.split("; ")]
    return len(clauses) > 1 and all(is_past(clause) or is_past(f"{clause.rpartition(' ')[2]} ") for clause in clauses)


def _warning(entry: Entry, passage: Passage) -> Item:
    """Known issues and rules to work by come as risks. Whether they block depends on the rest of the file."""
    text, meaning = entry.text, passage.meaning
    is_box = entry.block.text.startswith("[")
    is_ornament = meaning == Meaning.RISKS and (is_box or only_ticked(entry.block.text))
    is_settled = entry.mark == Mark.DONE and not is_ornament
    if (is_settled and not (is_box and meaning == Meaning.CONSTRAINTS)) or shows("settled", text):
        return entry.item(Section.COMPLETED, passage.group)
    blocks = (meaning == Meaning.BLOCKERS or shows("blocking", text)) and not shows("advisory", text)
    if passage.group and value_of(passage.group) == "ban":
        # Wherever it is shown without its heading, "Edit the schema" would say the opposite of what is meant.
        return entry._replace(text=text if shows("negation", text) else f"{passage.group}: {text}").item(Section.RISKS)
    item = entry.item(Section.BLOCKERS if blocks else Section.RISKS, passage.group)
    return replace(item, needs_person=True) if meaning != Meaning.RISKS and shows("person", text) else item
