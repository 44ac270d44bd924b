"""The items of a passage that is a list. An item's own words may say better than its heading where it belongs."""

from collections.abc import Iterator

from bearings.formats.blocks import Block
from bearings.model.item import Item, Section
from bearings.reader.checks import checks_in
from bearings.reader.headings import halves_of
from bearings.reader.items import Entry, entry_of, is_tracked, work_items
from bearings.reader.marks import Mark, first_clause, is_placeholder, only_ticked, says_none
from bearings.reader.meaning import CHECKS, OPEN_WORK, WARNINGS, WORK, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import is_path
from bearings.reader.sentences import is_order, is_past, sentences_in, shows
from bearings.reader.words import value_of


def read_list(passage: Passage) -> Iterator[Item | Block]:
    """Its items, and the blocks in it that are none."""
    meaning, topic = passage.meaning, passage.topic
    has_list = topic.has_list
    for block in passage.blocks if meaning in CHECKS else _with_code_attached(passage.blocks):
        entry = entry_of(block)
        if is_placeholder(entry.text) or shows("boilerplate", entry.text[:60]):
            continue
        # `External: none` names no blocker, but `Access: no, ask Sales` does.
        value = block.label.value if block.label and meaning in WARNINGS | OPEN_WORK else ""
        if says_none(said := value if value and not value.lower().startswith("no,") else entry.text):
            has_list = True
            yield from _after_none(entry, said, passage)
        elif meaning in CHECKS and not ("checklist" in topic.title.lower() and entry.mark == Mark.OPEN):
            checks = checks_in(block, passage)
            yield from checks
            yield from [] if checks and block.kind != "code" else [block]
        elif _is_remark(block, entry, passage, has_list=has_list):
            yield block
        elif meaning in WARNINGS or (meaning == Meaning.LOOSE_ENDS and _is_trouble(entry, passage)):
            yield _warning(entry, passage)
        elif meaning in WORK or meaning in CHECKS:
            yield from _work(entry, passage)
        else:
            is_warning = Meaning.RISKS in halves_of(topic.title) and shows("warning", first_clause(entry.text))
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


def _after_none(entry: Entry, said: str, passage: Passage) -> Iterator[Item | Block]:
    """`None, but mind the cache` is a risk, and `Nothing queued. One candidate is …` goes on to name a task."""
    rest = said.partition(first_clause(said) or said or " ")[2].strip("*_.。,;:)）—–-! ")
    if passage.meaning in WARNINGS and shows("reservation", rest):
        yield entry.item(Section.RISKS, passage.group)
    elif passage.meaning in OPEN_WORK and (len(rest) > 80 or entry.block.below or shows("task", rest)):
        yield (entry if entry.block.below else entry._replace(text=rest)).item(Section.REMAINING, passage.group)
    elif len(rest) > 12:
        yield entry.block


def _is_remark(block: Block, entry: Entry, passage: Passage, *, has_list: bool) -> bool:
    is_work = passage.meaning in OPEN_WORK
    if block.kind == "code":
        return not (passage.certain and is_work)
    if block.kind == "paragraph":
        is_title = block.text.startswith("**") and not block.text.endswith("**") and not block.label
        said = (*sentences_in(entry.text), block.label.value if block.label else "")
        is_aim = any(map(is_order, said)) or shows("task", entry.text)
        is_item = not has_list or passage.meaning == Meaning.COMPLETED or is_title or (is_work and is_aim)
        return not entry.mark and (bool(block.caption) or not is_item)
    # Under `Important tree notes`, a path with its description is a map of the files.
    first, _, rest = entry.text.partition(" ")
    is_map = is_path(first.strip("*`:")) and (":" in first or not rest[:1].isalpha())
    is_map &= passage.meaning in WARNINGS and not (passage.certain or shows("negation", passage.topic.title))
    return is_map or shows("pointer", block.text) or (is_work and shows("figure", block.text))


def _is_trouble(entry: Entry, passage: Passage) -> bool:
    """Under `Risks and follow-ups`, what is no order is a risk. Under `Next steps and risks`, it must say so."""
    is_risk = OPEN_WORK.isdisjoint(halves_of(passage.topic.title)[:1]) or shows("trouble", entry.text)
    return is_risk and not entry.mark and not is_order(entry.text)


def _work(entry: Entry, passage: Passage) -> Iterator[Item]:
    meaning, block, group = passage.meaning, entry.block, passage.group
    if block.below and block.text.rstrip("*_").endswith(":") and _only_leads_in(block, meaning):
        # The tasks under a bullet that is only their label, such as `**Wave 1:**`.
        for task in block.children:
            yield from _work(entry_of(task), passage._replace(group=block.text.strip("*_: ")[:80]))
        return
    # A tool may fill in "Now" with what was just done: "Wrote the header; added totals".
    is_account = meaning == Meaning.IN_PROGRESS and "; " in entry.text and is_past(entry.text)
    implied = Mark.DONE if meaning == Meaning.COMPLETED or is_account else None
    mark = entry.mark or implied or (Mark.IN_PROGRESS if meaning == Meaning.IN_PROGRESS else None)
    yield from work_items(entry._replace(mark=mark), group, for_person=meaning == Meaning.NEEDS_PERSON)


def _only_leads_in(block: Block, meaning: Meaning | None) -> bool:
    """Whether it gives no order itself, while all that is under it does or has an id."""
    is_label = meaning in OPEN_WORK and not (is_order(block.text) or block.is_numbered or block.text.startswith("["))
    return all(
        is_tracked(task) or (is_label and task.kind == "item" and is_order(task.text)) for task in block.children
    )


def _warning(entry: Entry, passage: Passage) -> Item:
    """Known issues and rules to work by come as risks. Whether they block depends on the rest of the file."""
    text, meaning, group = entry.text, passage.meaning, passage.group
    is_rule = meaning in (Meaning.RISKS, Meaning.CONSTRAINTS)
    if entry.mark == Mark.DONE and not (is_rule and only_ticked(entry.block.text)):
        return entry.item(Section.COMPLETED, group)
    if group and value_of(group) == "ban":
        # Wherever it is shown without its heading, "Edit the schema" would say the opposite of what is meant.
        return entry._replace(text=text if shows("negation", text) else f"{group}: {text}").item(Section.RISKS)
    blocks = (meaning == Meaning.BLOCKERS or shows("blocking", text)) and not shows("advisory", text)
    return entry.item(Section.BLOCKERS if blocks else Section.RISKS, group, needs_person=shows("person", text))
