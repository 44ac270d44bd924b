"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

from bearings.model.item import Item, Section, State
from bearings.reader.branches import branch_mentioned
from bearings.reader.read import read_markdown
from bearings.sources.combine import task_number
from bearings.sources.gsd.document import Document, outline_of
from bearings.sources.gsd.layout import ids_in_path, spot_of, unit_ids, unit_in
from bearings.sources.gsd.position import Phase, phase_in, positioned, spoken, take_keys
from bearings.sources.labels import find_label

# What gsd-pi's headings hold, in the reader's words.
_HEADINGS = {"Confirmed Context": "Summary", "Unresolved": "Remaining Work"}


def read_note(text: str, path: str) -> Document:
    outline, spot = outline_of(text, path), spot_of(path)
    keys = take_keys(outline.front)
    for part in outline.body.walk() if spot.is_gsd2 else ():
        part.title = _HEADINGS.get(part.title, part.title)
    content = read_markdown(outline)
    if any(not item.inferred for item in content.items_in(Section.REMAINING)):
        # The template has the model tell the same work again in prose.
        listed = (item for item in content.items if not (item.inferred and item.section is Section.REMAINING))
        content = replace(content, items=tuple(listed))
    content = replace(content, items=_with_progress_folded(content.items))
    if not content.location.branch and (infrastructure := outline.body.find("infrastructure state")):
        content = replace(content, location=replace(content.location, branch=branch_mentioned(infrastructure.text)))
    if spot.is_gsd2:
        content, position = positioned(content, keys, Phase())
        heading = next((part.title for part in outline.body.parts if part.title.startswith("Work Checkpoint")), None)
        names = ("milestone", "slice", "task")
        ids = unit_ids(unit_in(*map(keys.get, names), heading, ids_in_path(path)))
        milestone, piece, task = (keys.get(name) or found for name, found in zip_longest(names, ids))
        position = replace(position, phase=phase_in(spot.phase_folder)._replace(number=None))
        content = replace(content, title="") if heading else content
        return Document(content, replace(position, milestone=milestone, slice=piece, task=task))
    if spot.side_work:
        phase = Phase(name=spoken(spot.side_work))
    else:
        labelled = find_label(outline.body.walk(), ("phase", "current phase", "active phase"))
        phase = phase_in(spot.phase_folder, keys.get("phase"), labelled, name=keys.get("phase_name"))
    return Document(*positioned(content, keys, phase))


def _with_progress_folded(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """The template has the task under way twice: how far it has come, and then what is left of it."""
    by_number = defaultdict(list)
    for item in items:
        if item.section is Section.REMAINING and (number := task_number(item)):
            by_number[number].append(item)
    changed: dict[Item, Item | None] = {}
    for pair in (pair for pair in by_number.values() if len(pair) == 2):
        begun, left = sorted(pair, key=lambda item: item.line or 0)
        if begun.state is State.IN_PROGRESS and not (begun.group and left.group and begun.group != left.group):
            so_far = f"- {begun.markdown}".split("\n")
            state = State.IN_PROGRESS if left.state is State.OPEN else left.state
            changed |= {begun: None, left: replace(left, state=state, sub_items=(*left.sub_items, *so_far))}
    return tuple(filter(None, (changed.get(item, item) for item in items)))
