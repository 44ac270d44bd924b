"""What a plan says besides its tasks: its decisions, risks and checks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, with_descendants
from bearings.formats.names import name_of
from bearings.formats.outline import Outline, Part
from bearings.model.item import Item, Section
from bearings.reader.headings import read_heading
from bearings.reader.marks import is_placeholder, says_none
from bearings.reader.meaning import Meaning
from bearings.reader.read import read_markdown
from bearings.sources.plan.layouts import Layout, Lookup

_MEANINGS = {
    Section.DECISIONS: Meaning.DECISIONS,
    Section.RISKS: Meaning.RISKS,
    Section.VALIDATION: Meaning.VALIDATION,
}
_GIST = ("decision", "choice", "chosen", "risk")
_REASONS = ("rationale", "reason", "why", "mitigation")
_UNSETTLED = re.compile(r"\[NEEDS CLARIFICATION: ")
_RESOLVED = ("resolution", "solution", "fix")


def looked_up(body: Part, lookup: Lookup, layout: Layout) -> Iterator[Item]:
    """Only main headings count: further down, "Decisions" belongs to some detail of the design."""
    wanted = set(map(name_of, lookup.headings))
    for block in (block for part in (body, *body.parts[:1]) if part.level < 2 for block in part.blocks):
        if (label := block.label) and label.value and name_of(label.name) in wanted:
            yield Item(lookup.section, label.value, line=block.line)
    yield from _under(_pruned(body, layout), lookup, wanted)


def _pruned(part: Part, layout: Layout) -> Part:
    """Without the tasks, which may stand under any heading, and without what is shown apart."""
    own = (it for it in part.parts if not (layout.unit and re.match(layout.unit, it.title)))
    return replace(part, parts=[_pruned(inner, layout) for inner in own if inner.title not in layout.extras])


def _under(above: Part, lookup: Lookup, wanted: set[str]) -> Iterator[Item]:
    for part in above.parts:
        is_known = read_heading(part.title).meaning == _MEANINGS[lookup.section]
        if part.level > 1 and (is_known or name_of(part.title) in wanted):
            yield from _items(part, lookup.section, None if is_known else part.title)
        elif part.level < 2 or (part.level == 2 and read_heading(part.title).meaning == Meaning.SUMMARY):
            yield from _under(part, lookup, wanted)


def _items(part: Part, section: Section, group: str | None) -> Iterator[Item]:
    """A list is read as under the section's plain name. A sub-heading with prose under it is one item."""
    listed = Part(section.capitalize(), 2, part.line, runs=part.runs)
    listed.blocks = [block for block in part.blocks if not _is_resolved(block)]
    sections = (section, Section.BLOCKERS) if section == Section.RISKS else (section,)
    for item in read_markdown(Outline({}, Part("", 0, parts=[listed]))).items_in(*sections):
        yield replace(item, group=item.group or group)
    for inner in part.parts:
        first = inner.blocks[0] if inner.blocks else None
        is_list = not first or first.kind == "row" or (first.kind == "item" and read_heading(inner.title).meaning)
        if is_list or section == Section.VALIDATION:
            yield from _items(inner, section, group)
        else:
            yield _headed(inner, section, group)


def _is_resolved(block: Block) -> bool:
    return any(name_of(title) in _RESOLVED and not says_none(cell) for title, cell in block.cells.items())


def _headed(part: Part, section: Section, group: str | None) -> Item:
    told = [block for block in part.blocks if block.label and name_of(block.label.name) in (*_GIST, *_REASONS)]
    prose = [block for block in part.blocks if block.kind != "code" and not block.caption]
    return Item(section, part.title, tuple(f"- {block.text}" for block in told or prose[:1]), group, line=part.line)


def labelled_decisions(body: Part) -> Iterator[Item]:
    for part in body.walk():
        labels = [(block, name_of(label.name), label.value) for block in part.blocks if (label := block.label)]
        for index, (block, name, value) in enumerate(labels):
            if name == "decision" and not is_placeholder(value):
                reason = (f"- {it.text}" for it, name, _ in labels[index + 1 : index + 2] if name in _REASONS)
                text = value if value and not value.endswith(":") else f"{part.title}: {value}".rstrip(": ")
                yield Item(Section.DECISIONS, text, tuple(reason), line=block.line)


def unsettled(body: Part) -> Iterator[Item]:
    """The questions that spec-kit marks in the text. One in backticks only speaks of the marker."""
    for block in with_descendants(block for part in body.walk() for block in part.blocks):
        if block.kind != "code" and _UNSETTLED.search(re.sub(r"`[^`]*+`", "", block.text)):
            yield Item(Section.RISKS, block.text, needs_person=True, line=block.line)


def open_checklist(body: Part, name: str) -> Iterator[Item]:
    """These boxes are no tasks, but spec-kit asks before it goes on while any is open."""
    blocks = with_descendants(block for part in body.walk() for block in part.blocks)
    if lines := [block.line for block in blocks if block.kind == "item" and block.text.startswith("[ ]")]:
        yield Item(Section.RISKS, f"The checklist {name} has {len(lines)} unticked", line=lines[0])
