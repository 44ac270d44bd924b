"""The structure that people give to text without headings: captions, labels in a row, code under a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from bearings.formats.blocks import Block, Label, parse_blocks, split_label
from bearings.formats.outline import Part
from bearings.reader.headings import CAPTION_LEVEL
from bearings.reader.marks import split_state
from bearings.reader.sentences import last_sentence
from bearings.reader.words import cued, is_brief, named

_LONGEST_ROW_OF_LABELS = 400
_LABEL_BORDER = re.compile(r" [|·•] (?=\W{0,4}\w[\w ]{0,20}+\W{0,2}[:：])| (?=\*\*\w[\w ]{0,20}+(?::\*\*|\*\*:))")


def captioned(blocks: list[Block]) -> Iterator[tuple[Part | None, list[Block]]]:
    """The blocks in runs. A run under a caption such as `**Done:**` also comes as a part of its own."""
    runs: list[tuple[str | None, list[Block]]] = [(None, [])]
    for block in chain.from_iterable(map(_with_lead_in_apart, blocks)):
        above, run = runs[-1]
        caption = block.caption
        if caption and above and len(run) == 1 and above.endswith("**") and not caption.endswith("**"):
            run.append(block)  # A sentence that leads in to a list belongs to the bold caption above it.
            continue
        if caption or (above and block.kind == "paragraph" and (len(run) > 1 or block.label)):
            runs.append((caption, []))
        runs[-1][1].append(block)
    for caption, run in runs:
        if caption and len(run) > 1:
            part = Part(caption, CAPTION_LEVEL, written(run[1:]).split("\n"))
            part.blocks = run[1:]
            yield part, run
        elif run:
            yield None, run


def _with_lead_in_apart(block: Block) -> list[Block]:
    """Of "The writer is in. Still open:", only the last sentence is a caption."""
    lead_in = last_sentence(block.text) if block.caption else block.text
    is_whole = len(lead_in) == len(block.text) or lead_in.count("**") % 2
    if is_whole or not is_brief(lead_in, 8) or not (named(lead_in) or cued(lead_in)):
        return [block]
    return [Block("paragraph", text, [text]) for text in (block.text.removesuffix(lead_in).rstrip(), lead_in)]


def unfenced_ledgers(blocks: list[Block]) -> list[Block]:
    """A fence around `Done: …` and `Next: …` holds no code. It only keeps them aligned."""
    return [inner for block in blocks for inner in _ledger(block) or [block]]


def _ledger(block: Block) -> list[Block]:
    inside = parse_blocks(block.text.split("\n")) if block.kind == "code" and ":" in block.text else []
    meanings = {named(label.name) for line in inside if (label := line.label)}
    return inside if len(meanings & {"completed", "in_progress", "remaining"}) > 1 else []


def nested(block: Block) -> Part | None:
    """An item that only names what is indented under it, as a part."""
    if block.kind != "item" or not block.below:
        return None
    label = block.label
    title = label.name if label and not label.value else Block("paragraph", block.text, []).caption
    return Part(title, CAPTION_LEVEL, block.below) if title else None


def with_code_attached(blocks: list[Block]) -> list[Block]:
    """Code belongs to the item above it, even when it is not indented."""
    attached: list[Block] = []
    for block in blocks:
        if block.kind == "code" and attached and attached[-1].kind != "code":
            attached[-1].below += block.lines
        else:
            attached.append(replace(block, below=list(block.below)))
    return attached


def labels_in(block: Block) -> list[Label]:
    """One line may hold several: `**Date:** 9 June | **Branch:** main`."""
    if block.kind in ("row", "code") or len(block.text) > _LONGEST_ROW_OF_LABELS:
        return [label] if (label := block.label) else []
    if ":" not in block.text and "：" not in block.text:
        return []
    text = split_state(block.text)[1] if block.text.startswith("[") else block.text
    return [label for piece in _LABEL_BORDER.split(text) if (label := split_label(piece))]


def written(blocks: list[Block]) -> str:
    """The blocks as Markdown again."""
    lines: list[str] = []
    for previous, block in zip([None, *blocks], blocks, strict=False):
        if previous and not (previous.kind == block.kind and block.kind in ("item", "row")) and not previous.caption:
            lines.append("")
        lines += block.lines
    return "\n".join(lines)
