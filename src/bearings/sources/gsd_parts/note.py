"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from bearings.parsing.outline import parse_outline
from bearings.parsing.prose import read_prose
from bearings.sources.gsd_parts.layout import spot_of
from bearings.sources.gsd_parts.position import NO_PHASE, Document, phase_in, set_task, spoken, take_position


def read_note(text: str, path: str) -> Document:
    outline, spot = parse_outline(text, path), spot_of(path)
    lookup = take_position(outline.front)
    checkpoint = read_prose(outline)
    set_task(checkpoint, lookup)
    if spot.is_gsd2:
        folders = dict(zip(("milestone", "slice"), spot.below[1::2], strict=False))
        units = {unit: lookup(unit) or folders.get(unit) for unit in ("milestone", "slice", "task")}
        checkpoint.facts |= {unit.capitalize(): name for unit, name in units.items() if name}
        return Document(checkpoint, NO_PHASE)
    # A quick task or a spike is not a phase, though its folder names it as well.
    side_work = spot.below[1] if len(spot.below) > 1 and not spot.phase_folder else None
    labelled = outline.body.label("phase", "current phase")
    phase = phase_in(spot.phase_folder, lookup("phase"), labelled, name=lookup("phase_name"))
    return Document(checkpoint, NO_PHASE._replace(name=spoken(side_work)) if side_work else phase)
