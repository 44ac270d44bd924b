"""Passages put together as the content of a checkpoint. What finds no place is kept as an extra section."""

from collections.abc import Iterable
from dataclasses import replace

from bearings.formats.blocks import Block
from bearings.model.checkpoint import Content, Rank
from bearings.model.item import Item, Section
from bearings.reader.extras import extras_in, references_in
from bearings.reader.head import Head
from bearings.reader.inference import inferred
from bearings.reader.items import entry_of
from bearings.reader.lists import read_list
from bearings.reader.marks import NOT_RECORDED, Mark, is_placeholder, says_none
from bearings.reader.meaning import CHECKS, INSTRUCTIONS, LISTS, WARNINGS, Meaning
from bearings.reader.overview import with_overview
from bearings.reader.passages import Passage
from bearings.reader.repeats import without_repeats
from bearings.reader.sentences import shows
from bearings.reader.topics import Form
from bearings.reader.words import cued
from bearings.reader.work import marked_work, planned_work

_Found = list[tuple[Passage, Item]]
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
_REMARKS = {**dict.fromkeys(WARNINGS, Meaning.NOTES), Meaning.PROGRESS_TABLE: Meaning.REFERENCE}


def assemble(head: Head, found: Iterable[Passage]) -> Content:
    passages = [p._replace(blocks=[block for block in p.blocks if not head.holds(block)]) for p in found]
    listed, texts = _extract(passages)
    current = [passage for passage in texts if not passage.earlier]
    recorded = _recorded([passage for passage in passages if not passage.earlier])
    marked = [(passage, item) for passage in current for item in marked_work(passage)]
    stated = _with_blockers(listed, recorded) + marked
    is_tracked = sum(item.section == Section.COMPLETED for _, item in marked) > 2
    has_list = any(p.meaning == Meaning.REMAINING and p.certain and p.blocks and not p.earlier for p in passages)
    is_agenda = any(p.meaning == Meaning.DOCUMENT and cued(p.topic.title) == Meaning.REMAINING for p in current)
    if is_agenda or not has_list:
        plans = (passage for passage in current if passage.meaning in INSTRUCTIONS or is_agenda or not is_tracked)
        stated += [(passage, item) for passage in plans for item in planned_work(passage)]
    finished = [passage for passage in passages if passage.meaning == Meaning.COMPLETED]
    told = inferred(texts + finished)
    items = without_repeats([*((passage.topic, item) for passage, item in stated), *((None, item) for item in told)])
    has_work = any(item.section == Section.REMAINING for item in items)
    is_ticked = any(p.meaning == Meaning.REMAINING and item.section == Section.COMPLETED for p, item in listed)
    content, shown = with_overview(head.content(), current, passages, has_work=has_work)
    # A line under `Progress` that has become an item leaves its text. Elsewhere, such a line stays.
    lines = {item.line for passage, item in marked if passage.meaning == Meaning.PROGRESS}
    shown += [block for passage in current for block in passage.blocks if block.line in lines]
    return replace(
        content,
        items=tuple(item for section in Section for item in items if item.section == section),
        recorded=recorded,
        references=references_in(passages),
        extras=tuple(extras_in(texts, set(map(id, shown)))),
        rank=Rank(all_done=is_ticked and not has_work),
    )


def _extract(passages: list[Passage]) -> tuple[_Found, list[Passage]]:
    """The items of the lists, and all that is running text."""
    listed: _Found = []
    texts: list[Passage] = []
    for passage in passages:
        if passage.meaning not in LISTS or (passage.earlier and passage.meaning not in _LASTING):
            texts.append(passage._replace(blocks=[block for block in passage.blocks if not is_placeholder(block.text)]))
            continue
        read = list(read_list(passage))
        if passage.earlier or passage.meaning == Meaning.PROGRESS_TABLE:
            # What such a table leaves open is in Remaining Work, in better words.
            read = [each for each in read if isinstance(each, Block) or each.section != Section.REMAINING]
            read += [row for row in passage.blocks if row.kind == "row" and entry_of(row).mark not in (None, Mark.DONE)]
        listed += [(passage, item) for item in read if isinstance(item, Item)]
        if remarks := [block for block in read if isinstance(block, Block)]:
            texts.append(passage._replace(meaning=_REMARKS.get(passage.meaning, Meaning.DETAILS), blocks=remarks))
    return sorted(listed, key=lambda pair: _place(*pair)), texts


def _place(passage: Passage, item: Item) -> tuple[bool, bool, int]:
    """The file's own list of work comes before any other. Keys keep their order, which a source may have set."""
    is_own = passage.meaning in (Meaning.REMAINING, Meaning.IN_PROGRESS) and (
        passage.certain or passage.topic.form != Form.CAPTION
    )
    is_aside = item.section == Section.REMAINING and not is_own
    return bool(passage.earlier), is_aside, 0 if passage.topic.form == Form.KEY else item.line or 0


def _recorded(passages: list[Passage]) -> frozenset[Section]:
    recorded = set()
    for passage in passages:
        meaning, opening = passage.meaning, "".join(block.text.lower() for block in passage.blocks[:1])
        if meaning == Meaning.ISSUES and "block" in opening and says_none(opening):
            recorded.add(Section.BLOCKERS)
        if meaning in _SPEAKS_FOR and (passage.certain or meaning not in CHECKS) and NOT_RECORDED not in opening[:20]:
            recorded.add(_SPEAKS_FOR[meaning])
    return frozenset(recorded)


def _with_blockers(listed: _Found, recorded: frozenset[Section]) -> _Found:
    """Known issues block only if the file does not say what does. Its rules block unless it says that nothing does."""
    says_which = Section.BLOCKERS in recorded
    is_clear = says_which and all(item.section != Section.BLOCKERS for _, item in listed)

    def blocks(passage: Passage, item: Item) -> bool:
        if item.section != Section.RISKS or shows("advisory", item.text) or shows("advisory", passage.topic.title):
            return False
        is_rule = passage.meaning == Meaning.CONSTRAINTS or "severity: blocking" in item.text.lower()
        return not is_clear if is_rule else passage.meaning == Meaning.ISSUES and passage.certain and not says_which

    return [(p, replace(item, section=Section.BLOCKERS) if blocks(p, item) else item) for p, item in listed]
