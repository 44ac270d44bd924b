"""A checkpoint written as Markdown, which is what models write in practice."""

import re

from bearings.model.checkpoint import Checkpoint, Section
from bearings.parsing.outline import Part, parse_outline
from bearings.parsing.prose import read_prose
from bearings.sources.labels import find_label
from bearings.sources.shannon_parts import integrity
from bearings.sources.shannon_parts.shapes import Needs

Labels = dict[str, tuple[str, ...]]

# Further down, these labels are those of some task or feature.
_AT_THE_TOP: Labels = {
    "Type": ("checkpoint type", "type"),
    "Phase": ("phase", "current phase"),
    "Wave": ("wave", "current wave"),
}
_ANYWHERE: Labels = {
    "Checkpoint ID": ("checkpoint id",),
    "Version": ("shannon version",),
    "Retention": ("retention",),
    "Expires": ("expires",),
}
_CITED = re.compile(r"""(?<![\w-])mem:([\w./:-]*\w)|read_memory\(["']([^"'\n]{1,200})["']""")


def read_markdown(text: str, path: str) -> tuple[Checkpoint, Needs]:
    outline = parse_outline(text, path)
    facts = _take(_AT_THE_TOP, _top(outline.body)) | _take(_ANYWHERE, list(outline.body.walk()))
    checkpoint = read_prose(outline)
    checkpoint.facts |= facts
    by_shannon = "Checkpoint ID" in facts or "Version" in facts or "/shannon:" in text
    if by_shannon:
        recorded = find_label(outline.body.walk(), ("integrity hash",))
        integrity.check_integrity(checkpoint, recorded and recorded.strip("`"), None)
    _set_restoring_aside(checkpoint)
    cited = [linked or called for linked, called in _CITED.findall(text)]
    return checkpoint, Needs(cited, [], by_shannon)


def _set_restoring_aside(checkpoint: Checkpoint) -> None:
    """How to restore the checkpoint is no direction for the work, though it reads like one."""
    if checkpoint.next_action and "/shannon:restore" in checkpoint.next_action and checkpoint.remaining:
        checkpoint.sections.append(Section(title="How to restore", text=checkpoint.next_action))
        checkpoint.next_action = None


def _top(body: Part) -> list[Part]:
    """What stands above the title, under it, and in the first section."""
    title = body.parts[:1]
    return [body, *title, *(title[0].parts[:1] if title else [])]


def _take(labels: Labels, parts: list[Part]) -> dict[str, str]:
    found = {title: find_label(parts, names, remove=True) for title, names in labels.items()}
    return {title: value.strip("`") for title, value in found.items() if value}
