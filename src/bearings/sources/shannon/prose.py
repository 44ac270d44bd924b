"""A checkpoint written as Markdown, which is what models write in practice."""

import re
from collections.abc import Iterator

from bearings.formats.outline import Part, parse_outline
from bearings.model.checkpoint import Content
from bearings.reader.read import read_markdown
from bearings.sources.labels import find_label
from bearings.sources.shannon import integrity
from bearings.sources.shannon.shapes import Needs
from bearings.sources.shannon.waves import Waves, with_position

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


def read_prose(text: str, path: str) -> tuple[Content, Needs]:
    outline = parse_outline(text, path)
    labels = _take(_AT_THE_TOP, _top(outline.body)) | _take(_ANYWHERE, list(outline.body.walk()))
    listed = [name for part in outline.body.walk() for name in _listed_memories(part)]
    cited = [linked or called for linked, called in _CITED.findall(text)]
    content, wave = read_markdown(outline), None
    if position := _POSITION.match(labels.get("Wave", "")):
        wave = int(position[1])
        content = with_position(content, Waves(wave, int(position[2])))
    content = content.adding(facts=labels)
    by_shannon = "Checkpoint ID" in labels or "Version" in labels or "/shannon:" in text
    if by_shannon:
        recorded = find_label(outline.body.walk(), ("integrity hash",))
        content = integrity.with_integrity(content, recorded and recorded.strip("`"), None)
    is_wave_next = f"wave {wave}" in (content.overview.next_action or "")
    return content, Needs(listed + cited, [], by_shannon, False, wave, is_wave_next, labels.get("Version"))


def _listed_memories(part: Part) -> Iterator[str]:
    """The names in a list or a table whose heading or caption says that they are memories."""
    title = part.title
    for block in part.blocks:
        title = block.text if block.caption else title
        if block.kind in ("item", "row") and _MEMORIES_TITLE.match(title[:200]):
            name = _MEMORY_NAME.match(next(iter(block.cells.values()), block.text))
            yield from [name[1] or name[2]] if name else []


def _top(body: Part) -> list[Part]:
    """What stands above the title, under it, and in the first section."""
    title = body.parts[:1]
    return [body, *title, *(title[0].parts[:1] if title else [])]


def _take(labels: Labels, parts: list[Part]) -> dict[str, str]:
    found = {title: find_label(parts, names, remove=True) for title, names in labels.items()}
    return {title: value.strip("`") for title, value in found.items() if value}
