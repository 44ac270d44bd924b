"""The tolerant reader: an outline to a checkpoint, by what the vocabulary makes of its headings and labels."""

import re
from collections.abc import Iterable, Iterator

from bearings.model.checkpoint import Checkpoint, Section
from bearings.model.finding import Finding
from bearings.parsing.blocks import Block, Label, parse_blocks
from bearings.parsing.fields import Fields
from bearings.parsing.items import Item, block_of, item_of, with_sub_items
from bearings.parsing.lists import CHECKS, FILES, LISTS, WORK, Lists
from bearings.parsing.marks import is_placeholder, says_none, split_state, starts_with_mark
from bearings.parsing.outline import Outline, Part, parse_outline
from bearings.parsing.paths import is_path, quoted_paths
from bearings.parsing.results import reported_checks
from bearings.parsing.scalars import plain
from bearings.parsing.tree import Tree, as_list, as_text
from bearings.parsing.words import cued, named, split_title, value_of

_TEXTS = frozenset({"objective", "summary", "status", "next_action", "next_command", "resume"})
_SINGLES = frozenset({"branch", "commit", "saved_at", "started", "worktree", "working_dir", "project", "author"})
_ABOUT_THE_SESSION = frozenset({"document", "details", "title"}) | _TEXTS | _SINGLES
# Under Next Steps, "Testing" is work to do; under Completed, "Overview" is not the summary.
_STAYS_IN = {"remaining": CHECKS | FILES | {"notes"}, "in_progress": CHECKS | FILES}
_DEEPEST = 12
_MOST_MENTIONS = 100
_LABEL_BORDER = re.compile(r" [|·•] (?=\W{0,4}\w[\w ]{0,20}+\W{0,2}[:：])| (?=\*\*\w[\w ]{0,20}+(?::\*\*|\*\*:))")


def read_prose(document: str | Outline) -> Checkpoint:
    """All that a Markdown handoff says. Its source adds the identity, `text`, and a title if it has none."""
    outline = parse_outline(document) if isinstance(document, str) else document
    reader = _Reader()
    reader.keys(outline.front, keep_unknown=False)
    reader.body(outline.body)
    checkpoint = reader.close()
    mentioned = quoted_paths("\n".join(line for part in outline.body.walk() for line in part.lines))
    checkpoint.files = list(dict.fromkeys(checkpoint.files + list(dict.fromkeys(mentioned))[:_MOST_MENTIONS]))
    if outline.lost:
        checkpoint.findings.append(salvaged(outline.lost))
    return checkpoint


def read_fields(tree: Tree) -> Checkpoint:
    """All that a JSON or YAML handoff says, its keys read as headings are. Unknown keys become extra sections."""
    reader = _Reader()
    reader.keys(tree if isinstance(tree, dict) else {"notes": tree}, keep_unknown=True)
    return reader.close()


def salvaged(lost: str) -> Finding:
    return Finding(
        code="salvaged",
        severity="warning",
        message=f"The file is damaged and was read only in part. Lost: {lost}.",
        advice="Look at the file itself, or resume from an earlier checkpoint.",
    )


def meaning_of(title: str) -> tuple[str | None, str]:
    """What a heading stands for, and the value that it carries, as in `Status: blocked`."""
    name, value = split_title(title)
    if value and (meaning := named(name)):
        return meaning, "" if named(title) or (meaning in LISTS and named(value)) else value
    return named(title) or (value and named(value) in LISTS and named(value)) or cued(name) or None, ""


class _Reader:
    def __init__(self) -> None:
        self.checkpoint = Checkpoint()
        self.fields = Fields(self.checkpoint)
        self.lists = Lists(self.checkpoint)

    def close(self) -> Checkpoint:
        self.lists.close()
        self.fields.close()
        return self.checkpoint

    def keys(self, tree: dict[str, Tree], *, keep_unknown: bool, within: str | None = None) -> None:
        unknown: list[str] = []
        for key, value in tree.items():
            meaning = named(key) or (within if within in LISTS else None if isinstance(value, str) else cued(key))
            if meaning == "ignored" or (meaning == "progress" and not isinstance(value, list) and not keep_unknown):
                continue
            if isinstance(value, dict) and meaning not in LISTS:
                self.keys(value, keep_unknown=keep_unknown)
            elif meaning in LISTS:
                self._keyed_list(meaning, key, value)
            elif not self.fields.offer_key(meaning, key, value) and (text := as_text(value)):
                if isinstance(value, list) or len(text) > 120:
                    lines = [line for entry in as_list(value) for line in block_of(entry).lines]
                    self._keep(_spoken(key), text if isinstance(value, str) else "\n".join(lines))
                elif keep_unknown:
                    unknown.append(f"- {_spoken(key)}: {text}")
        self._keep("Details", "\n".join(unknown))

    def _keyed_list(self, meaning: str, key: str, value: Tree) -> None:
        self.lists.open(meaning)
        if isinstance(value, dict) and not any(value_of(name) == "headline" for name in value):
            for name, entry in value.items():
                inner = named(name) if named(name) in LISTS and isinstance(entry, list) else meaning
                grouped = isinstance(entry, list) or meaning in FILES
                self._keyed_list(inner or meaning, name, entry if grouped else [{_spoken(name): entry}])
        elif isinstance(value, str) and "\n" in value.strip():
            self._list(meaning, Part(key, 0, value.split("\n")), 0)
        else:
            for entry in as_list(value):
                if meaning in FILES and isinstance(entry, str) and not says_none(entry):
                    self.lists.add_path(meaning, entry)
                    continue
                self.lists.add_block(meaning, block_of({key: entry} if meaning in CHECKS and entry is value else entry))

    def body(self, body: Part) -> None:
        first = body.parts[0] if body.parts else None
        self._keep_opening(self._sift(body, "document", 0))
        for part in body.parts:
            if _is_title(part, body, first=part is first):
                self.fields.offer_heading(part.title)
                self._keep_opening(self._sift(part, "document", 0))
                self._parts(part.parts, 1)
            else:
                self._part(part, 0)

    def _keep_opening(self, text: str) -> None:
        self.fields.opening(text)

    def _parts(self, parts: Iterable[Part], depth: int) -> None:
        for part in parts:
            self._part(part, depth)

    def _part(self, part: Part, depth: int) -> None:
        meaning, value = meaning_of(part.title)
        if meaning == "ignored":
            return
        if meaning in LISTS and depth < _DEEPEST:
            self.lists.open(meaning)
            self._headed_list(meaning, part, value, depth)
            return
        if value and self.fields.offer(meaning, value):
            meaning = "summary" if meaning == "status" else "details" if meaning in _SINGLES | {"title"} else meaning
        text = self._sift(part, meaning, depth)
        known = [sub for sub in part.parts if meaning not in _TEXTS or _has_meaning(sub)]
        for sub in part.parts:
            if meaning in _TEXTS and not _has_meaning(sub):
                inner = Part(sub.title, sub.level, self._sift(sub, None, depth + 1).split("\n"), sub.parts)
                text += f"\n\n**{plain(sub.title)}**\n{inner.text}"
        if not self.fields.offer_text(meaning, text.strip()):
            self._keep(part.title, text)
        self._parts(known, depth + 1)

    def _sift(self, part: Part, meaning: str | None, depth: int) -> str:
        """Take the labelled lines and lists out of running text, and give back the rest."""
        kept: list[Block] = []
        for entry, blocks in _captioned(part):
            if entry and depth < _DEEPEST and (inner := meaning_of(entry.title)[0]) in LISTS - {"progress"}:
                if meaning in ("next_action", "resume") or len(entry.title) > 50:
                    kept += blocks
                    continue
                self.lists.open(inner)
                self._headed_list(inner, entry, "", depth + 1)
            else:
                kept += [block for block in blocks if not self._take(block, meaning, depth)]
        return _written(kept)

    def _take(self, block: Block, meaning: str | None, depth: int) -> bool:
        """Whether the block has found a better place than the text that it stands in."""
        if block.kind == "code":
            return False
        if is_placeholder(block.text):
            return True
        taken = [self._take_label(label, block, meaning, depth) for label in _labels(block)]
        if taken and all(taken):
            return block.kind != "row" and meaning not in ("next_action", "resume")
        if meaning not in ("next_action", "resume", "objective"):
            self.checkpoint.validation += reported_checks(block.text) if not any(taken) else []
            item = item_of(block)
            marked = block.kind == "row" or starts_with_mark(block.text)
            if item.state and marked and (meaning in ("summary", "status") or block.text.startswith("[")):
                self.lists.add("progress", item)
        return False

    def _take_label(self, label: Label, block: Block, within: str | None, depth: int) -> bool:
        meaning = named(label.name)
        if meaning in LISTS - {"progress"} and depth < _DEEPEST and within not in ("next_action", "resume"):
            return self._labelled_list(meaning, label, block, depth)
        if within not in _ABOUT_THE_SESSION and meaning not in ("branch", "next_action", "next_command", "saved_at"):
            return False
        value = label.value or " ".join(sub.text for sub in parse_blocks(block.below)[:1])
        return self.fields.offer_label(meaning, label.name, value, within) and not block.below

    def _labelled_list(self, meaning: str, label: Label, block: Block, depth: int) -> bool:
        if label.value.strip("*` ").isdigit():
            return False
        self.lists.open(meaning)
        if meaning in CHECKS:
            self.lists.add_block(meaning, block)
        elif label.value:
            state = block.text[: block.text.index("]") + 2] if block.text.startswith("[") else ""
            self.lists.add_block(meaning, Block("item", state + label.value, [], block.below))
        else:
            self._list(meaning, Part(label.name, 0, block.below), depth + 1)
        return meaning not in FILES or is_path(label.value.strip("`"))

    def _headed_list(self, meaning: str, part: Part, value: str, depth: int) -> None:
        """`## Blocker: no ledger` is one item; `## Next steps: billing` heads a list."""
        is_list = any(block.kind in ("item", "row") for block in part.blocks) or part.parts
        if value and meaning not in FILES and not is_list:
            self.lists.add_block(meaning, Block("item", value, [], part.lines))
        else:
            self._list(meaning, part, depth, plain(value) if meaning in WORK and len(value) <= 60 else "")
        if meaning in FILES and any(not is_path(block.text.strip("`")) for sub in part.walk() for block in sub.blocks):
            self._keep(part.title, part.text)

    def _list(self, meaning: str, part: Part, depth: int, group: str = "") -> None:
        for entry, blocks in _captioned(part):
            if entry:
                self._sub_list(meaning, entry, depth + 1)
                continue
            for block in blocks if meaning in CHECKS | FILES else _with_code_attached(blocks):
                label = block.label if block.kind == "paragraph" or meaning == "progress" else None
                inner = named(label.name) if label else None
                moves = inner not in (None, meaning, "objective", "summary", "status", *_STAYS_IN.get(meaning, ()))
                if label and moves and self._take_label(label, block, "details", depth):
                    continue
                if meaning == "progress" and block.kind != "item" and not item_of(block).state:
                    self._keep(part.title, _written([block]))
                else:
                    self.lists.add_block(meaning, block, group)
        for sub in part.parts:
            self._sub_list(meaning, sub, depth + 1)

    def _sub_list(self, meaning: str, part: Part, depth: int) -> None:
        """A sub-heading in a list starts another list, groups some items, or is itself an item."""
        inner = _switch(meaning, part)
        title = plain(part.title).rstrip(":：")
        if inner and inner != meaning and depth < _DEEPEST:
            self._part(part, depth)
        elif depth < _DEEPEST and (inner or meaning in CHECKS | FILES or _is_group(part)):
            state = split_state(title)[0] if meaning in WORK else None
            within = {"done": "completed", "open": "remaining", "in_progress": "in_progress"}.get(state or "", meaning)
            self._list(within, part, depth, "" if named(title) or len(title) > 60 else title)
        else:
            state, text = split_state(re.sub(r"^\d+[.)] ", "", title))
            status = split_state(f"{part.label('status')}:")[0] if meaning != "completed" else None
            item = Item(with_sub_items(text, part.text.split("\n")), state or status)
            self.lists.add("completed" if meaning in CHECKS | FILES else meaning, item)

    def _keep(self, title: str, text: str) -> None:
        sections, title = self.checkpoint.sections, plain(title).rstrip(":：")
        if not text.strip() or value_of(text) == "none":
            return
        if sections and sections[-1].title == title and len(sections[-1].text) < 10_000:
            sections[-1].text += f"\n{text.strip()}"
        else:
            sections.append(Section(title=title, text=text.strip("\n")))


def _is_title(part: Part, body: Part, *, first: bool) -> bool:
    """A first heading is the document's title unless it is plainly one section among its like."""
    if part.tag:
        return False
    name, value = split_title(part.title)
    meaning = named(name)
    if not first:
        return part.level == 1 and meaning == "document"
    alone = not any(other.level <= part.level and not other.tag for other in body.parts[1:])
    if meaning in LISTS - {"progress"} and not (alone and part.parts and part.level == 1 and meaning != "blockers"):
        return False
    if meaning in ("document", "title") or (alone and (part.level == 1 or bool(part.parts))):
        return True
    return part.level == 1 and (meaning is None or bool(value))


def _has_meaning(part: Part) -> bool:
    return any(meaning_of(sub.title)[0] not in (None, "summary") for sub in part.walk())


def _switch(meaning: str, part: Part) -> str | None:
    name = split_title(part.title)[0]
    inner = named(name)
    if inner is None and len(name) <= 50 and not name[:1].isdigit():
        inner = (
            cued(name)
            if meaning == "progress" or cued(name) in ("remaining", "blockers", "decisions", meaning)
            else None
        )
    if inner in _STAYS_IN.get(meaning, ()) or inner not in LISTS | {"next_action", "next_command", "resume", "notes"}:
        return None
    return inner


def _is_group(part: Part) -> bool:
    blocks = part.blocks
    if value_of(split_title(part.title)[0]) == "group" or (part.parts and not blocks):
        return True
    if any(named(sub.title) in LISTS for sub in part.parts):
        return True
    is_lead_in = part.level == 0 and "**" not in part.title
    listed = [block for block in blocks if block.kind in ("item", "row")]
    return bool(listed) and (is_lead_in or all(b.kind == "row" or b.text.startswith("[") for b in listed))


def _captioned(part: Part) -> Iterator[tuple[Part | None, list[Block]]]:
    """The part's blocks in runs. A run under a caption such as `**Done:**` also comes as a part of its own."""
    runs: list[list[Block]] = [[]]
    for block in part.blocks:
        run = runs[-1]
        if block.caption or (block.kind == "paragraph" and run and run[0].caption and (len(run) > 1 or block.label)):
            runs.append([])
        runs[-1].append(block)
    for run in filter(None, runs):
        entry = None
        if len(run) > 1 and (caption := run[0].caption):
            entry = Part(caption, 0, _written(run[1:]).split("\n"))
            entry.blocks = run[1:]
        yield entry, run


def _with_code_attached(blocks: list[Block]) -> list[Block]:
    attached: list[Block] = []
    for block in blocks:
        if block.kind == "code" and attached and attached[-1].kind != "code":
            last = attached[-1]
            attached[-1] = Block(last.kind, last.text, last.lines, last.below + block.lines, last.cells)
        else:
            attached.append(block)
    return attached


def _labels(block: Block) -> list[Label]:
    """One line may hold several: `**Date:** 9 June | **Branch:** main`."""
    if block.kind == "row":
        return [block.label] if block.label else []
    pieces = _LABEL_BORDER.split(split_state(block.text)[1]) if len(block.text) < 400 else [block.text]
    labels = [Block("item", piece, []).label for piece in pieces]
    return [label for label in labels if label]


def _written(blocks: list[Block]) -> str:
    lines: list[str] = []
    for previous, block in zip([None, *blocks], blocks, strict=False):
        if previous and not (previous.kind == block.kind and block.kind in ("item", "row")) and not previous.caption:
            lines.append("")
        lines += block.lines
    return "\n".join(lines)


def _spoken(key: str) -> str:
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]
