"""Passages put together as the content of a checkpoint. What finds no place is kept as an extra section."""

from collections.abc import Iterable
from dataclasses import replace

from bearings.formats.blocks import Block
from bearings.model.checkpoint import (
    Content,
    Rank,
)
from bearings.model.item import Item, Section
from bearings.reader.extras import extras_in
from bearings.reader.head import Head
from bearings.reader.inference import inferred, marked_work
from bearings.reader.items import entry_of
from bearings.reader.lists import read_list
from bearings.reader.marks import NOT_RECORDED, Mark, is_placeholder, says_none
from bearings.reader.meaning import CHECKS, LISTS, OPEN_WORK, WARNINGS, Meaning
from bearings.reader.overview import (
    action_blocks,
    as_instruction,
    as_summary,
    next_command,
    progress_of,
    summary_blocks,
)
from bearings.reader.passages import Passage
from bearings.reader.plans import Found, agenda, planned_work
from bearings.reader.references import references_in
from bearings.reader.repeats import without_repeats
from bearings.reader.sentences import shows
from bearings.reader.topics import Form
from bearings.reader.words import cued

_LASTING = (Meaning.COMPLETED, Meaning.DECISIONS, Meaning.RISKS)
"""What an earlier session still has to say."""
# The section that a heading speaks for, so that "none" under it means that the section is empty.
_SPEAKS_FOR: dict[Meaning | None, Section] = {
    **dict.fromkeys((Meaning.REMAINING, Meaning.LOOSE_ENDS), Section.REMAINING),
    **dict.fromkeys(CHECKS, Section.VALIDATION),
    **dict.fromkeys((Meaning.COMPLETED, Meaning.PROGRESS_TABLE), Section.COMPLETED),
    Meaning.DECISIONS: Section.DECISIONS,
    Meaning.BLOCKERS: Section.BLOCKERS,
    Meaning.RISKS: Section.RISKS,
}
# How much may still be inferred from what stands in a list without being an item of it.
_REMARKS: dict[Meaning | None, Meaning] = {
    **dict.fromkeys(WARNINGS, Meaning.NOTES),
    Meaning.PROGRESS_TABLE: Meaning.REFERENCE,
}


def assemble(head: Head, passages: Iterable[Passage]) -> Content:
    passages = [p._replace(blocks=[block for block in p.blocks if not head.holds(block)]) for p in passages]
    listed, texts = _extract(passages)
    recorded = _recorded(passages)
    marked = [(p, item) for p in texts for item in marked_work(p) if not p.earlier or item.section == Section.COMPLETED]
    items = _all_items(passages, texts, _with_blockers(listed, recorded) + marked, recorded)
    has_work = any(item.section == Section.REMAINING for item in items)
    is_ticked = any(p.meaning == Meaning.REMAINING and item.section == Section.COMPLETED for p, item in listed)
    summary, action = summary_blocks(texts), action_blocks(texts, has_work=has_work)
    placed = {id(block) for block in (*summary, *action, *_checklists(marked))}
    content = head.content()
    return replace(
        content,
        overview=replace(
            content.overview,
            summary=as_summary(summary),
            next_action=as_instruction(action),
            next_command=content.overview.next_command or next_command(texts),
            progress=progress_of(passages),
        ),
        items=items,
        recorded=recorded,
        references=references_in(passages),
        extras=tuple(extras_in(texts, placed)),
        rank=Rank(all_done=is_ticked and not has_work),
    )


def _all_items(
    passages: list[Passage], texts: list[Passage], found: Found, recorded: frozenset[Section]
) -> tuple[Item, ...]:
    """Those that were `found` as such, then those of a plan, then those told in passing. Each is there once."""
    is_silent = Section.REMAINING not in recorded and all(item.section != Section.REMAINING for _, item in found)
    is_agenda = any(p.meaning == Meaning.DOCUMENT and cued(p.topic.title) == Meaning.REMAINING for p in passages)
    planned = (planned_work(texts) if is_silent else []) or (agenda(texts) if is_agenda else [])
    finished = [passage for passage in passages if passage.meaning == Meaning.COMPLETED]
    # `## Done (all tests pass)`
    finished += {p.topic: p._replace(blocks=[p.topic.lead]) for p in finished if "(" in p.topic.title}.values()
    told = [(None, item) for item in inferred(texts + finished)]
    items = without_repeats([*((passage.topic, item) for passage, item in found + planned), *told])
    return tuple(item for section in Section for item in items if item.section == section)


def _extract(passages: list[Passage]) -> tuple[Found, list[Passage]]:
    """The items of the lists in the order of the file, and all that is running text."""
    listed: Found = []
    texts: list[Passage] = []
    for passage in passages:
        if passage.meaning not in LISTS or (passage.earlier and passage.meaning not in _LASTING):
            said = [block for block in passage.blocks if block.kind == "code" or not is_placeholder(block.text)]
            texts.append(passage._replace(blocks=said))
            continue
        read = list(read_list(passage))
        items = [item for item in read if isinstance(item, Item)]
        if passage.earlier or passage.meaning == Meaning.PROGRESS_TABLE:
            # What such a table leaves open is in Remaining Work, in better words.
            items = [item for item in items if item.section != Section.REMAINING]
            rows = [] if passage.earlier else [block for block in passage.blocks if block.kind == "row"]
            read += [row for row in rows if entry_of(row).mark != Mark.DONE]
        listed += [(passage, item) for item in items]
        if remarks := [block for block in read if isinstance(block, Block)]:
            texts.append(passage._replace(meaning=_REMARKS.get(passage.meaning, Meaning.DETAILS), blocks=remarks))
    return sorted(listed, key=lambda pair: _place(*pair)), texts


def _place(passage: Passage, item: Item) -> tuple[bool, bool, int]:
    """The file's own list of work comes before any other. Keys keep their order, which a source may have set."""
    is_own = passage.certain or (passage.topic.form != Form.CAPTION and "next" in passage.topic.title.lower())
    is_aside = item.section == Section.REMAINING and (not is_own or passage.meaning not in OPEN_WORK)
    return bool(passage.earlier), is_aside, 0 if passage.topic.form == Form.KEY else item.line or 0


def _recorded(passages: list[Passage]) -> frozenset[Section]:
    speaking = (passage for passage in passages if passage.meaning in _SPEAKS_FOR and not passage.earlier)
    issues = (block.text.lower() for p in passages if p.meaning == Meaning.ISSUES for block in p.blocks[:1])
    cleared = [Section.BLOCKERS for text in issues if says_none(text) and "block" in text]
    return frozenset(cleared) | frozenset(
        _SPEAKS_FOR[passage.meaning]
        for passage in speaking
        if (passage.certain or passage.meaning not in CHECKS)
        and not any(block.text.lower().lstrip("_*").startswith(NOT_RECORDED) for block in passage.blocks[:1])
    )


def _with_blockers(listed: Found, recorded: frozenset[Section]) -> Found:
    """Known issues block only if the file does not say what does. Its rules block unless it says that nothing does."""
    says_which = Section.BLOCKERS in recorded
    is_clear = says_which and all(item.section != Section.BLOCKERS for _, item in listed)

    def blocks(passage: Passage, item: Item) -> bool:
        words = (passage.topic.title, item.group or "", item.text)
        if item.section != Section.RISKS or any(shows("advisory", said) for said in words):
            return False
        is_rule = passage.meaning == Meaning.CONSTRAINTS or "severity: blocking" in item.text.lower()
        return not is_clear if is_rule else passage.meaning == Meaning.ISSUES and passage.certain and not says_which

    return [(p, replace(item, section=Section.BLOCKERS) if blocks(p, item) else item) for p, item in listed]


def _checklists(marked: Found) -> list[Block]:
    """The lines under `Progress` that have become items. Elsewhere, such a line also stays in its text."""
    lines = {item.line for _, item in marked}
    passages = {id(passage): passage for passage, _ in marked if passage.meaning == Meaning.PROGRESS}.values()
    return [block for passage in passages for block in passage.blocks if block.line in lines]
