"""A checkpoint written as Markdown, which is what models write in practice."""

import re
from collections.abc import Iterator

from bearings.formats.outline import Part, parse_outline
from bearings.model.legacy import Checkpoint, Section
from bearings.reader.prose import read_prose
from bearings.sources.labels import find_label
from bearings.sources.shannon import integrity
from bearings.sources.shannon.shapes import Needs
from bearings.sources.shannon.waves import Waves, add_position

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
_MEMORIES_TITLE = re.compile(r"(?!.*(?:delet|remov|obsolete)).*\bmemor(?:y keys|ies)\b", re.IGNORECASE)
# Not the first word of a sentence: in backticks, or joined as names are and set off from what is said of it.
_MEMORY_NAME = re.compile(r"[*\W]{0,4}?(?:`([\w./:-]{1,200})`|(\w+[_/-][\w./-]{0,200}\w)\**(?:$|:| [-–—(]))")
_POSITION = re.compile(r"(?:wave )?(\d{1,4}) ?(?:of|/) ?(\d{1,4})\b", re.IGNORECASE)


def read_markdown(text: str, path: str) -> tuple[Checkpoint, Needs]:
    outline = parse_outline(text, path)
    facts = _take(_AT_THE_TOP, _top(outline.body)) | _take(_ANYWHERE, list(outline.body.walk()))
    listed = [name for part in outline.body.walk() for name in _listed_memories(part)]
    checkpoint = read_prose(outline)
    wave = None
    if position := _POSITION.match(facts.get("Wave", "")):
        wave = int(position[1])
        add_position(checkpoint, Waves(wave, int(position[2]), [], [], []))
    checkpoint.facts |= facts
    by_shannon = "Checkpoint ID" in facts or "Version" in facts or "/shannon:" in text
    if by_shannon:
        recorded = find_label(outline.body.walk(), ("integrity hash",))
        integrity.check_integrity(checkpoint, recorded and recorded.strip("`"), None)
    _set_restoring_aside(checkpoint)
    cited = [linked or called for linked, called in _CITED.findall(text)]
    return checkpoint, Needs(listed + cited, [], by_shannon, wave=wave)


def _listed_memories(part: Part) -> Iterator[str]:
    """The names in a list or a table whose heading or caption says that they are memories."""
    title = part.title
    for block in part.blocks:
        title = block.caption or title
        if block.kind in ("item", "row") and _MEMORIES_TITLE.match(title[:200]):
            name = _MEMORY_NAME.match(next(iter(block.cells.values()), block.text))
            yield from [name[1] or name[2]] if name else []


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
