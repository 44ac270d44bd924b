"""The tasks that stand outside any list of them: boxes, signs and states, and the steps of a plan."""

from collections.abc import Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, parse_blocks
from bearings.model.item import Item, Section
from bearings.reader.items import entry_of, work_items
from bearings.reader.marks import Mark, starts_with_mark
from bearings.reader.meaning import INSTRUCTIONS, MANUALS, STATE, Meaning
from bearings.reader.nesting import NUMBERED
from bearings.reader.passages import Passage
from bearings.reader.sentences import is_order, is_past, is_task, sentences_in, shows

_ACCOUNTS = STATE | {Meaning.DOCUMENT, Meaning.OBJECTIVE, Meaning.PROGRESS}


def marked_work(passage: Passage) -> Iterator[Item]:
    """Boxes count anywhere but in a manual. Words and ticks count in an account of where things stand."""
    meaning, is_account = passage.meaning, passage.meaning in _ACCOUNTS
    for block in passage.blocks if meaning not in (MANUALS - {Meaning.VERIFY}) | INSTRUCTIONS else ():
        entry, is_item = entry_of(block), block.kind == "item"
        if is_item and not entry.mark and meaning == Meaning.PROGRESS:
            entry = entry._replace(
                mark=Mark.OPEN if is_order(entry.text) else Mark.DONE if is_past(entry.text) else None
            )
        # `Tag: v2 (pending)` is a remark on a value, and a cross may only mean "no".
        is_value = block.label and not any(map(str.isdigit, block.label.name)) and meaning != Meaning.PROGRESS
        is_told = block.kind == "row" or starts_with_mark(block.text) or (is_account and not is_value)
        is_told &= block.kind != "paragraph" or entry.mark != Mark.DONE or starts_with_mark(block.text)
        is_sign = is_told and (is_account or (entry.mark != Mark.DONE and "❌" not in block.text))
        is_check = shows("figure", block.text.replace(" — ", ": ")) or shows("verdict", block.text.rpartition(" — ")[2])
        if entry.mark and entry.text and (is_sign or block.text.startswith("[")) and not is_check:
            yield from work_items(entry)
        elif block.kind in ("item", "paragraph") and not block.caption and entry.mark != Mark.DONE:
            said = (sentence for sentence in sentences_in(block.text) if shows("task", sentence))
            yield from (Item(Section.REMAINING, text, line=block.line or None, inferred=True) for text in said)


def planned_work(passage: Passage) -> Iterator[Item]:
    """The steps that it gives, for a note that has no list of work or is all about what comes next."""
    meaning, topic = passage.meaning, passage.topic
    if meaning not in INSTRUCTIONS and any(is_past(block.text) for block in passage.blocks[:1]):
        return  # It tells how the steps were taken.
    steps = [step for step in _steps(passage) if entry_of(step).text and not shows("orientation", step.text)]
    is_next = meaning == Meaning.NEXT_ACTION and len(steps) > 1
    is_prompt = meaning == Meaning.RESUME and "prompt" in topic.title.lower()
    is_all = meaning == Meaning.DOCUMENT and not topic.topics and len(steps) == len(passage.blocks)
    is_plan = is_prompt or is_all or meaning == Meaning.NEXT_ACTION
    is_plan |= meaning == Meaning.PLAN and any(is_order(step.text) for step in steps)  # `Pricing plan` has none.
    stated = [step for step in steps if is_next or (is_plan and step.is_numbered) or step.text.startswith("[ ]")]
    if _is_a_step(passage):
        steps = [topic.lead.holding(passage.blocks)]
    elif stated:
        yield from (item for step in stated for item in work_items(entry_of(step)))
        return
    elif meaning in MANUALS or 2 * sum(is_task(step.text) for step in steps) < max(len(steps), 3):
        return
    yield from (replace(item, inferred=True) for step in steps for item in work_items(entry_of(step)))


def _is_a_step(passage: Passage) -> bool:
    """`### Task 2: Footer`, `### 2. Add the footer`, and in a plan `### Phase 2`."""
    topic = passage.topic
    is_in_plan = passage.meaning == Meaning.PLAN and not topic.heading.meaning
    is_work = is_in_plan or shows("step", topic.title) or is_task(topic.title)
    return is_work and topic.level > 1 and passage.meaning not in MANUALS and bool(NUMBERED.match(topic.title))


def _steps(passage: Passage) -> Iterator[Block]:
    """A prompt is often fenced, so that it can be copied."""
    for block in passage.blocks:
        if block.kind == "code" and passage.meaning in INSTRUCTIONS | {Meaning.PLAN}:
            inner = parse_blocks(block.text.split("\n"), block.line and block.line + 1)
            yield from (step for step in inner if step.is_numbered)
        elif block.kind == "item":
            yield block
