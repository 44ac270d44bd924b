"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from bearings.formats.outline import Part, parse_outline
from bearings.model.legacy import Checkpoint
from bearings.reader.branches import branch_mentioned
from bearings.reader.checks import reported_checks
from bearings.reader.prose import read_prose
from bearings.reader.words import named
from bearings.sources.gsd.layout import spot_of
from bearings.sources.gsd.position import NO_PHASE, Document, phase_in, set_task, spoken, take_position
from bearings.sources.gsd.template import without_instructions
from bearings.sources.labels import find_label


def read_note(text: str, path: str) -> Document:
    outline, spot = parse_outline(without_instructions(text), path), spot_of(path)
    position = take_position(outline.front)
    checkpoint = read_prose(outline)
    set_task(checkpoint, position)
    if infrastructure := outline.body.find("infrastructure state"):
        checkpoint.branch = checkpoint.branch or branch_mentioned(infrastructure.text)
        _take_good_news(checkpoint, infrastructure)
    if spot.is_gsd2:
        for unit in ("milestone", "slice", "task"):
            if name := position.get(unit) or spot.unit(unit):
                checkpoint.facts[unit.capitalize()] = name
        return Document(checkpoint, NO_PHASE)
    if spot.side_work:
        return Document(checkpoint, NO_PHASE._replace(name=spoken(spot.side_work)))
    labelled = find_label(outline.body.walk(), ("phase", "current phase"))
    phase = phase_in(spot.phase_folder, position.get("phase"), labelled, name=position.get("phase_name"))
    return Document(checkpoint, phase)


def _take_good_news(checkpoint: Checkpoint, infrastructure: Part) -> None:
    """Its items are risks, except one that only reports a check that passed or only names the branch."""
    for block in infrastructure.blocks:
        checks = reported_checks(block.text)
        known = {check.check for check in checkpoint.validation}
        checkpoint.validation += [check for check in checks if check.check not in known]
        has_passed = [(check.check, check.result) for check in checks] == [(block.text, "pass")]
        label = block.label
        is_branch = label and named(label.name) == "branch" and label.value.strip("`") == checkpoint.branch
        if (has_passed or is_branch) and block.text in checkpoint.risks:
            checkpoint.risks.remove(block.text)
