"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from dataclasses import replace

from bearings.reader.branches import branch_mentioned
from bearings.reader.read import read_markdown
from bearings.sources.gsd.document import Document, outline_of
from bearings.sources.gsd.layout import spot_of
from bearings.sources.gsd.position import Phase, phase_in, positioned, spoken, take_keys
from bearings.sources.labels import find_label


def read_note(text: str, path: str) -> Document:
    outline, spot = outline_of(text, path), spot_of(path)
    keys = take_keys(outline.front)
    content = read_markdown(outline)
    if not content.location.branch and (infrastructure := outline.body.find("infrastructure state")):
        content = replace(content, location=replace(content.location, branch=branch_mentioned(infrastructure.text)))
    if spot.is_gsd2:
        content, position = positioned(content, keys, Phase())
        milestone, piece, task = (keys.get(unit) or spot.unit(unit) for unit in ("milestone", "slice", "task"))
        return Document(content, replace(position, milestone=milestone, slice=piece, task=task))
    if spot.side_work:
        phase = Phase(name=spoken(spot.side_work))
    else:
        labelled = find_label(outline.body.walk(), ("phase", "current phase"))
        phase = phase_in(spot.phase_folder, keys.get("phase"), labelled, name=keys.get("phase_name"))
    return Document(*positioned(content, keys, phase))
