"""Passages put together as the content of a checkpoint. What finds no place is kept as an extra section."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, written
from bearings.model.checkpoint import (
    AgentSession,
    Content,
    Extra,
    Location,
    Overview,
    Progress,
    Rank,
    References,
    Saved,
)
from bearings.model.item import Item, Section
from bearings.reader.head import Head
from bearings.reader.inference import inferred, marked_work
from bearings.reader.items import entry_of
from bearings.reader.lists import read_list
from bearings.reader.marks import NOT_RECORDED, Mark, is_placeholder, says_none
from bearings.reader.meaning import CHECKS, FILES, LISTS, OPEN_WORK, WARNINGS, Meaning
from bearings.reader.overview import as_instruction, as_summary, command_among, open_steps, summary_blocks
from bearings.reader.passages import Passage
from bearings.reader.paths import is_path, listed_paths, quoted_paths
from bearings.reader.plans import Found, agenda, planned_work
from bearings.reader.repeats import without_repeats
from bearings.reader.sentences import shows
from bearings.reader.topics import TITLE, Form, Topic
from bearings.reader.words import cued, value_of

_MOST_MENTIONS = 100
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
    listed = _with_blockers(listed, recorded)
    steps = [(p, item) for p in texts for item in marked_work(p) if not p.earlier or item.section == Section.COMPLETED]
    is_silent = Section.REMAINING not in recorded and not _open(listed + steps)
    is_agenda = any(p.meaning == Meaning.DOCUMENT and cued(p.topic.title) == Meaning.REMAINING for p in passages)
    planned = (planned_work(texts) if is_silent else []) or (agenda(texts) if is_agenda else [])
    finished = [passage for passage in passages if passage.meaning == Meaning.COMPLETED]
    finished += {p.topic: p._replace(blocks=[p.topic.lead]) for p in finished if "(" in p.topic.title}.values()
    told = inferred(texts + finished)
    found = [(id(passage.topic), item) for passage, item in listed + steps + planned]
    items = without_repeats([*found, *((0, item) for item in told)])
    items.sort(key=lambda item: list(Section).index(item.section))

    has_work = any(item.section == Section.REMAINING for item in items)
    summary, action = summary_blocks(texts), _next_action(texts, has_work=has_work)
    placed = {id(block) for block in (*summary, *action)} | _only_steps(steps, texts)
    values, moment = head.values.get, head.moment
    ticked = any(p.meaning == Meaning.REMAINING and item.section == Section.COMPLETED for p, item in listed)
    instructions = _blocks_of(texts, Meaning.NEXT_ACTION) + _blocks_of(texts, Meaning.NEXT_COMMAND, Meaning.RESUME)
    return Content(
        title=values(Meaning.TITLE, ""),
        saved=Saved(moment and moment.at, precise=not moment or moment.precise, author=values(Meaning.AUTHOR)),
        location=Location(
            values(Meaning.PROJECT),
            values(Meaning.BRANCH),
            values(Meaning.WORKTREE),
            values(Meaning.WORKING_DIR),
            values(Meaning.COMMIT),
        ),
        overview=Overview(
            values(Meaning.STATUS),
            values(Meaning.OBJECTIVE),
            as_summary(summary),
            as_instruction(action),
            values(Meaning.NEXT_COMMAND) or command_among(instructions),
            values(Meaning.NEXT_COMMAND_REASON),
            values(Meaning.NEXT_COMMAND_PRECONDITIONS),
            _progress(passages),
        ),
        items=tuple(items),
        recorded=recorded,
        references=_references(passages),
        extras=tuple(_extras(texts, placed)),
        rank=Rank(all_done=ticked and not has_work),
        session=AgentSession(values(Meaning.SESSION_ID)),
        problems=(*head.problems, *([moment.note] if moment and moment.note else [])),
    )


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
            read += [
                b for b in passage.blocks if b.kind == "row" and entry_of(b).mark != Mark.DONE and not passage.earlier
            ]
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
        if item.section != Section.RISKS or any(
            shows("advisory", said or "") for said in (passage.topic.title, item.group, item.text)
        ):
            return False
        is_rule = passage.meaning == Meaning.CONSTRAINTS or "severity: blocking" in item.text.lower()
        return not is_clear if is_rule else passage.meaning == Meaning.ISSUES and passage.certain and not says_which

    return [(p, replace(item, section=Section.BLOCKERS) if blocks(p, item) else item) for p, item in listed]


def _open(found: Found) -> bool:
    return any(item.section == Section.REMAINING for _, item in found)


def _blocks_of(texts: list[Passage], *meanings: Meaning) -> list[Block]:
    passages = [passage for passage in texts if passage.meaning in meanings and not passage.earlier]
    return sorted((block for passage in passages for block in passage.blocks), key=lambda block: block.line)


def _next_action(texts: list[Passage], *, has_work: bool) -> list[Block]:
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


def _only_steps(steps: Found, texts: list[Passage]) -> set[int]:
    """The blocks of a checklist that have become items. A table stays whole."""
    lines = {item.line for _, item in steps}
    checklists = (passage for passage in texts if passage.meaning == Meaning.PROGRESS)
    return {id(block) for passage in checklists for block in passage.blocks if block.line in lines and block.line}


def _progress(passages: list[Passage]) -> Progress | None:
    counted = (p for p in passages if p.meaning in (Meaning.PROGRESS, Meaning.PROGRESS_TABLE) and not p.earlier)
    marks = [mark for passage in counted for block in passage.blocks if (mark := entry_of(block).mark)]
    done = marks.count(Mark.DONE)
    return Progress(done, len(marks), f"{done} of {len(marks)} done") if 0 < done < len(marks) else None


def _references(passages: list[Passage]) -> References:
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


def _extras(texts: list[Passage], placed: set[int]) -> Iterator[Extra]:
    """One for each heading, and one for each earlier session."""
    sections: dict[Topic, dict[int, Block]] = defaultdict(dict)
    for passage in texts:
        topic = passage.earlier or passage.topic
        blocks = [block for block in passage.blocks if id(block) not in placed and not _says_nothing(block, passage)]
        blocks[:0] = [passage.topic.lead] if blocks and passage.topic is not topic else []
        sections[topic].update((id(block), block) for block in blocks)
    for topic, kept in sorted(sections.items(), key=lambda section: section[0].lead.line):
        if blocks := sorted(kept.values(), key=lambda block: block.line):
            title = (
                f"Earlier: {topic.title}"
                if topic.earlier
                else "Introduction"
                if topic.heading == TITLE
                else topic.title
            )
            yield Extra(title, written(blocks), line=topic.lead.line or blocks[0].line or None)


def _says_nothing(block: Block, passage: Passage) -> bool:
    if passage.meaning in FILES and (passage.topic.form == Form.KEY or is_path(block.text.strip("`"))):
        return not block.below
    return block.kind != "code" and value_of(block.text) == "none"
