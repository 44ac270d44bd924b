"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from dataclasses import replace
from itertools import zip_longest

from bearings.model.item import Section
from bearings.reader.branches import branch_mentioned
from bearings.reader.read import read_markdown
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
