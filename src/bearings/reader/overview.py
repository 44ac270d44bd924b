"""The top of the summary that comes from running text: where things stand, how far, and what to do next."""

from dataclasses import replace
from itertools import pairwise

from bearings.formats.blocks import Block, paragraph, written
from bearings.model.checkpoint import Content, Progress
from bearings.reader.head import SINGLE_VALUES, labels_in
from bearings.reader.items import entry_of
from bearings.reader.marks import Mark, says_none, split_state, starts_with_mark
from bearings.reader.meaning import STATE, Meaning
from bearings.reader.passages import Passage
from bearings.reader.paths import agent_command_in, is_command
from bearings.reader.sentences import is_order, sentences_in, shows
from bearings.reader.titles import is_fact
from bearings.reader.topics import Form, Topic
from bearings.reader.words import is_brief, named, value_of

_BOOKKEEPING = (SINGLE_VALUES | {Meaning.DETAILS}) - {Meaning.STATUS, Meaning.OBJECTIVE}


def with_overview(
    content: Content, texts: list[Passage], passages: list[Passage], *, has_work: bool
) -> tuple[Content, list[Block]]:
    """`content` with what the current `texts` say, and the blocks of theirs that it now shows."""
    state, step = _state_blocks(texts), _action_blocks(texts, Meaning.NEXT_ACTION)
    action = step or ([] if has_work else _action_blocks(texts, Meaning.RESUME))
    overview = replace(
        content.overview,
        summary=_as_state(state),
        next_action=_as_instruction(action),
        next_command=content.overview.next_command or _next_command(texts),
        progress=_progress(passages),
        only_resumes=bool(action and not step),
    )
    return replace(content, overview=overview), state + action


def _state_blocks(texts: list[Passage]) -> list[Block]:
    """The prose of the sections that tell the state. Without any, the paragraphs of a lesser one or of the opening."""
    states = [passage for passage in texts if passage.meaning in STATE]
    goals = [passage for passage in texts if passage.meaning == Meaning.OBJECTIVE]
    if told := [block for kind in (states, goals) for block in _prose([each for each in kind if each.certain])]:
        return told
    openings = [p for p in texts if p.meaning == Meaning.DOCUMENT and p.topic.form != Form.KEY]
    paragraphs = (list(filter(_is_sentence, _prose([passage]))) for passage in states + openings)
    return next(filter(None, paragraphs), [])


def _prose(passages: list[Passage]) -> list[Block]:
    """A caption stays only with the list that it leads in to, and a mere name such as `Done:` does not come first."""
    blocks = sorted((block for passage in passages for block in passage.blocks), key=lambda block: block.line)
    led = {id(above) for above, block in pairwise(blocks) if block.kind == "item" and _says_something(block)}
    prose = (block for block in blocks if block.kind in ("paragraph", "item"))
    kept = [block for block in prose if (id(block) in led if block.caption else _says_something(block))]
    if kept and kept[0].caption and is_brief(kept[0].text, 3):
        opening = next((block for block in kept if block.kind == "paragraph" and not block.caption), None)
        return sorted(kept, key=lambda block: block is not opening) if opening else kept[1:]
    return kept


def _says_something(block: Block) -> bool:
    """`Duration: 2 hours` and `9 June · main @ 1a2b3c4` sum nothing up, nor do a check box and "This file is for …"."""
    text = block.text.strip("*_ ")
    if value_of(text) == "none" or shows("preamble", text[:200]) or (text.startswith("[") and starts_with_mark(text)):
        return False
    if not (labels := labels_in(block)):
        return True
    meaning = named(labels[0].name)
    is_said = meaning in STATE or not is_fact(labels[0]) or bool(block.below)
    return is_said and meaning not in _BOOKKEEPING and value_of(labels[0].value) != "none"


def _is_sentence(block: Block) -> bool:
    """`Model: the large one` is a fact about the session, a bullet is one of several, and a word or two a name."""
    is_name = block.text[-1:].isalpha() and block.text.isascii() and is_brief(block.text, 2)
    return named(block.label.name) in STATE if block.label else block.kind == "paragraph" and not is_name


def _as_state(blocks: list[Block]) -> str | None:
    """It opens with a sentence: the first point loses its bullet, and `Current state:` goes."""
    if blocks:
        blocks = [paragraph(_without_label(blocks[0], *STATE)), *blocks[0].children, *blocks[1:]]
    blocks = [paragraph(b.text) if b.label and named(b.label.name) in STATE and not b.below else b for b in blocks]
    lines = (line.lstrip("> ") if line.startswith(">") else line for line in written(blocks).split("\n"))
    return "\n".join(lines).strip() or None


def _without_label(block: Block, *meanings: Meaning) -> str:
    """`Stop point:` adds something to what follows it, and stays."""
    name, value = block.label or ("", "")
    return value if value and named(name) in meanings and "stop" not in name.lower() else block.text


def _action_blocks(texts: list[Passage], meaning: Meaning) -> list[Block]:
    """The steps still to do under the first heading with this meaning."""
    sections: dict[Topic, list[Block]] = {}
    for passage in (passage for passage in texts if passage.meaning == meaning):
        topic = passage.topic
        sections.setdefault(topic, [paragraph(topic.heading.value, topic.lead.line)]).extend(passage.blocks)
    for blocks in sections.values():
        steps = [b for b in blocks if split_state(b.text)[0] != Mark.DONE and not says_none(b.text)]
        steps.sort(key=lambda step: step.line)
        is_idle = steps and shows("idle", _without_report(steps[0].text))
        if not is_idle and any(step.kind != "code" or meaning == Meaning.NEXT_ACTION for step in steps):
            return steps
    return []


def _without_report(text: str) -> str:
    """Of "Phase 3 is done. Plan the import.", only the second sentence is a step."""
    first = sentences_in(text)[0]
    return text.removeprefix(first).lstrip() if shows("over", first) and not is_order(first) else text


def _as_instruction(blocks: list[Block]) -> str | None:
    if not blocks:
        return None
    first, text = blocks[0], _without_report(_without_label(blocks[0], Meaning.NEXT_ACTION))
    if len(blocks) == 1 and not first.below and first.kind != "row":
        return split_state(text)[1].strip() or None
    return written(blocks if text == first.text else [paragraph(text), *first.children, *blocks[1:]]).strip() or None


def _next_command(texts: list[Passage]) -> str | None:
    """An agent's slash command, or a shell command that is all there is."""
    kinds = (Meaning.NEXT_ACTION, Meaning.NEXT_COMMAND, Meaning.RESUME)
    blocks = [block for kind in kinds for passage in texts if passage.meaning == kind for block in passage.blocks]
    text = "\n".join(line for block in blocks for line in (block.text, *block.below)).strip()
    is_alone = is_command(text) and "\n" not in text and blocks[0].kind == "code"
    return agent_command_in(text) or (text if is_alone else None)


def _progress(passages: list[Passage]) -> Progress | None:
    counted = (p for p in passages if p.meaning in (Meaning.PROGRESS, Meaning.PROGRESS_TABLE) and not p.earlier)
    marks = [mark for passage in counted for block in passage.blocks if (mark := entry_of(block).mark)]
    done = marks.count(Mark.DONE)
    return Progress(done, len(marks), f"{done} of {len(marks)} done") if 0 < done < len(marks) else None
