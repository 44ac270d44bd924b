"""The note that a pause leaves: `.continue-here.md`, or GSD 2's `continue.md`."""

from dataclasses import replace

from bearings.formats.outline import Part
from bearings.model.checkpoint import Content
from bearings.model.item import Result, Section
from bearings.reader.branches import branch_mentioned
from bearings.reader.read import read_markdown
from bearings.reader.words import name_of
from bearings.sources.gsd.document import Document, checks_in, outline_of
from bearings.sources.gsd.layout import spot_of
from bearings.sources.gsd.position import Phase, phase_in, positioned, spoken, take_keys
from bearings.sources.labels import find_label


def read_note(text: str, path: str) -> Document:
    outline, spot = outline_of(text, path), spot_of(path)
    keys = take_keys(outline.front)
    content = read_markdown(outline)
    if infrastructure := outline.body.find("infrastructure state"):
        content = _with_infrastructure(content, infrastructure)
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


def _with_infrastructure(content: Content, infrastructure: Part) -> Content:
    """Its items are risks, except one that only reports a check that passed or only names the branch."""
    branch = content.location.branch or branch_mentioned(infrastructure.text)
    checks = {item.text: item for block in infrastructure.blocks for item in checks_in(block.text)}
    good_news = {text for text, item in checks.items() if item.check and item.check.result is Result.PASS}
    for block in infrastructure.blocks:
        if (label := block.label) and "branch" in name_of(label.name) and label.value.strip("`") == branch:
            good_news.add(block.text)
    known = {item.text for item in content.items_in(Section.VALIDATION)}
    kept = (item for item in content.items if item.section is not Section.RISKS or item.markdown not in good_news)
    items = (*kept, *(item for text, item in checks.items() if text not in known))
    return replace(content, items=items, location=replace(content.location, branch=branch))
