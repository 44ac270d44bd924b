"""The tolerant reader: an outline to a checkpoint, by what the vocabulary makes of its headings and labels."""

import re

from bearings.formats.blocks import Block, Label, parse_blocks
from bearings.formats.outline import Outline, Part, parse_outline
from bearings.formats.tree import Tree
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint
from bearings.reader.branches import branch_labelled, branch_mentioned, branch_worked_on
from bearings.reader.captions import captioned, labels_in, nested, unfenced_ledgers, with_code_attached, written
from bearings.reader.checks import has_results
from bearings.reader.excerpt import Excerpt
from bearings.reader.fields import Fields, fall_back_on_labelled_time
from bearings.reader.headings import (
    CAPTION_LEVEL,
    INSTRUCTIONS,
    has_own_place,
    is_about_checks,
    is_group,
    is_numbered_topic,
    is_one_check,
    is_partly_done,
    is_title,
    meaning_in_list,
    meaning_of_group,
    names_one,
    read_heading,
    stands_apart,
)
from bearings.reader.inference import glean
from bearings.reader.items import Item, forbids, with_sub_items
from bearings.reader.keyed import read_keys
from bearings.reader.lists import CHECKS, FILES, LISTS, WORK, Lists
from bearings.reader.marks import is_placeholder, says_none, split_state, state_of
from bearings.reader.paths import is_path, quoted_paths
from bearings.reader.scalars import plain
from bearings.reader.sentences import list_said
from bearings.reader.sessions import split_sessions
from bearings.reader.words import is_brief, name_of, named

_TEXTS = INSTRUCTIONS | {"objective", "summary", "status"}
_STATES = ("summary", "status")
_LABELLED_LISTS = LISTS - {"progress"}
_DEEPEST = 12
_LONGEST_GROUP = 60
_MOST_MENTIONS = 100
_OPENING = 1000
_NUMBER = re.compile(r"^\d+[.)] ")
_NO_ITEM = re.compile(r"[*` ]*(?:\d+[*` ]*$|https?://\S+$)")


def read_prose(document: str | Outline) -> Checkpoint:
    """All that a Markdown handoff says. Its source adds the identity, `text`, and a title if it has none."""
    outline = parse_outline(document) if isinstance(document, str) else document
    reader = _Reader()
    reader.keys(outline.front, None)
    body = reader.excerpt.of_part(outline.body)
    reader.body(body)
    checkpoint = reader.close()
    text = "\n".join(line for part in body.walk() for line in part.lines)
    checkpoint.branch = (
        checkpoint.branch
        or branch_labelled(body.labels())
        or branch_mentioned(text[:_OPENING])
        or branch_worked_on(body.text)
    )
    fall_back_on_labelled_time(checkpoint, text)
    mentioned = dict.fromkeys(quoted_paths(text))
    checkpoint.files = list(dict.fromkeys([*checkpoint.files, *list(mentioned)[:_MOST_MENTIONS]]))
    if outline.lost:
        checkpoint.findings.append(salvaged(outline.lost))
    return checkpoint


def read_fields(tree: Tree) -> Checkpoint:
    """All that a JSON or YAML handoff says. Unknown keys become extra sections."""
    reader = _Reader()
    reader.keys(tree if isinstance(tree, dict) else {"notes": tree}, "Details")
    return reader.close()


def salvaged(lost: str) -> Finding:
    return Finding(
        code="salvaged",
        severity="warning",
        message=f"The file is damaged and was read only in part. Lost: {lost}.",
        advice="Look at the file itself, or resume from an earlier checkpoint.",
    )


class _Reader:
    """Each part is either running text, from which labelled lines are sifted, or a list."""

    def __init__(self) -> None:
        self.checkpoint = Checkpoint()
        self.fields = Fields(self.checkpoint)
        self.lists = Lists(self.checkpoint, self.fields.keep)
        self.excerpt = Excerpt()

    def close(self) -> Checkpoint:
        self.lists.close()
        self.fields.close()
        glean(self.checkpoint, self.lists.lessons)
        self.checkpoint.problems += self.excerpt.notes
        return self.checkpoint

    def keys(self, keys: dict[str, Tree], title: str | None) -> None:
        read_keys(self.excerpt.of_keys(keys), self.fields, self.lists, title)

    def body(self, body: Part) -> None:
        self.fields.add_opening(self._sift(body, "document", 0))
        parts, earlier = split_sessions(body.parts)
        for part in parts:
            if is_title(part, parts):
                self.fields.offer_title(part.title)
                self.fields.add_opening(self._sift(part, "document", 0))
                subs, before = split_sessions(part.parts)
                earlier += before
                for sub in subs:
                    self._part(sub, 1)
            else:
                self._part(part, 0)
        for session in earlier:
            self.fields.keep(f"Earlier: {session.title}", session.text)

    def _part(self, part: Part, depth: int) -> None:
        meaning, value, certain, by_state = read_heading(part.title)
        if meaning == "next_action" and self.checkpoint.next_action:
            meaning = "remaining"
        if meaning not in ("remaining", "next_action"):  # A date there is a deadline.
            self.fields.offer_dated_heading(part.title)
        if depth > _DEEPEST:
            self.fields.keep(part.title, part.text)
        elif meaning in CHECKS and not (certain or is_about_checks(part.title) or has_results(meaning, part)):
            self._text(None, part, "", depth)
        elif meaning and by_state:
            self._sub_list(meaning, part, depth)
        elif meaning in LISTS:
            self._headed_list(meaning, part, value, depth)
        elif meaning != "ignored":
            self._text(meaning, part, value, depth)

    def _text(self, meaning: str | None, part: Part, value: str, depth: int) -> None:
        if meaning in _TEXTS - {"objective", "status"} and value:
            part = Part(part.title, part.level, [value, "", *part.lines], part.parts)
        elif value and self.fields.offer(meaning, value):
            meaning = "summary" if meaning in ("status", "objective") else "details"
        texts, others = [self._sift(part, meaning, depth)], []
        for sub in part.parts:
            if meaning in _TEXTS and not has_own_place(sub):
                rest = Part(sub.title, sub.level, self._sift(sub, meaning, depth + 1).split("\n"), sub.parts)
                texts.append(rest.text and f"**{plain(sub.title)}**\n{rest.text}")
            else:
                others.append(sub)
        text = "\n\n".join(filter(None, texts)).strip()
        if not self.fields.offer_text(meaning, text):
            self.fields.keep(part.title, text or value)
        for sub in others:
            if meaning in (None, "objective") and is_numbered_topic(sub):
                self._text(None, sub, "", depth + 1)
            else:
                self._part(sub, depth + 1)

    def _sift(self, part: Part, meaning: str | None, depth: int) -> str:
        """Take the labelled lines and lists out of running text, and give back the rest."""
        kept: list[Block] = []
        for entry, blocks in captioned(unfenced_ledgers(part.blocks) if meaning in _STATES else part.blocks):
            if not (entry and meaning not in INSTRUCTIONS and self._take_captioned(entry, meaning, depth)):
                kept += [block for block in blocks if not self._take(block, meaning, depth)]
        return written(kept)

    def _take_captioned(self, entry: Part, within: str | None, depth: int) -> bool:
        """Whether the caption names a field or a list, which then has what stands under it."""
        meaning, _, certain, by_state = read_heading(entry.title)
        if certain and meaning in INSTRUCTIONS:
            return self.fields.offer_text(meaning, entry.text)
        opening = " ".join(name_of(entry.title).split()[:2])  # "Known issues from May:", but not "Issues we fixed:".
        certain |= meaning == "issues" and opening in ("known issues", "open questions", "open issues")
        if list_said(entry.title) == "remaining":
            self._list("remaining", entry, depth + 1)
            return True
        is_sure = certain or (is_brief(entry.title, 8) and not by_state and meaning not in ("validation", "issues"))
        if meaning not in _LABELLED_LISTS or not is_sure or (within in ("objective", "reference") and not certain):
            return False
        listed = len(self.checkpoint.remaining)
        self._part(entry, depth + 1)
        if within == "summary" and not certain:
            self.lists.put_last(listed)
        return True

    def _take(self, block: Block, within: str | None, depth: int) -> bool:
        """Whether the block has found a better place than the text that it stands in."""
        if block.kind != "code" and is_placeholder(block.text):
            return True
        if (entry := nested(block)) and within not in INSTRUCTIONS and self._take_nested(entry, within, depth):
            return True
        taken = [self._take_label(label, block, within, depth) for label in labels_in(block)]
        if within in INSTRUCTIONS:
            self.lists.glean_warning(block)
        elif not any(taken):
            self.lists.glean(block, within)
        # A table stays whole, and so does an instruction.
        return bool(taken) and all(taken) and block.kind != "row" and within not in ("next_action", "resume")

    def _take_nested(self, entry: Part, within: str | None, depth: int) -> bool:
        """A ledger may have no headings at all: `- State:`, with `- Done:` and `- Next:` indented under it."""
        if within == "document" and named(entry.title) in ("summary", "details"):
            self._part(entry, depth + 1)
            return True
        is_state = within in ("document", "summary", "objective", "details")
        return (is_state or named(entry.title) == "next_action") and self._take_captioned(entry, within, depth)

    def _take_label(self, label: Label, block: Block, within: str | None, depth: int) -> bool:
        meaning = named(label.name)
        if meaning == within == "next_action":
            return False
        if meaning not in _LABELLED_LISTS:
            value = label.value or " ".join(sub.text for sub in parse_blocks(block.below[:3])[:1])
            return self.fields.offer_label(meaning, label.name, value, within) and len(block.below) <= (not label.value)
        if depth > _DEEPEST or within in INSTRUCTIONS | {"reference"} or _NO_ITEM.match(label.value):
            return False
        self.lists.open(meaning)
        if meaning in CHECKS:
            self.lists.add_block(meaning, block)
        elif label.value:
            box = block.text[: block.text.find("]") + 2] if block.text.startswith("[") else ""
            self.lists.add_block(meaning, Block("item", box + label.value, [], block.below))
        else:
            self._list(meaning, Part(label.name, CAPTION_LEVEL, block.below), depth + 1)
        return meaning not in FILES or (within is not None and is_path(label.value.strip("`")))

    def _headed_list(self, meaning: str, part: Part, value: str, depth: int) -> None:
        """`## Blocker: no ledger` is one item; `## Next steps: billing` heads a list."""
        self.lists.open(meaning)
        if meaning == "completed":
            self.lists.add_reports(part.title.partition("(")[2].removesuffix(")"))
        is_list = part.parts or any(block.kind in ("item", "row") for block in part.blocks)
        if value and not is_list and meaning not in FILES:
            self.lists.add_block(meaning, Block("item", value, [], part.lines))
        elif meaning == "risks" and forbids(part.title):
            self._list(meaning, part, depth, plain(part.title).rstrip(":："))
        elif meaning not in FILES and (len(value) > _LONGEST_GROUP or names_one(part.title)):
            self.lists.add_block(meaning, Block("item", value, []))
            self._list(meaning, part, depth)
        else:
            self._list(meaning, part, depth, plain(value) if meaning in WORK else "")
        if meaning in FILES and any(map(self.lists.says_more_than_paths, part.walk())):
            self.fields.keep(part.title, part.text)
            self.lists.add_reports(part.text)

    def _list(self, meaning: str, part: Part, depth: int, group: str = "") -> None:
        for entry, blocks in captioned(part.blocks):
            if entry and not says_none(entry.title):
                self._sub_list(meaning, entry, depth + 1, group)
                continue
            for block in blocks if meaning in CHECKS | FILES else with_code_attached(blocks):
                if not self._moves(meaning, block, depth):
                    self.lists.add_block(meaning, block, group)
        for sub in part.parts:
            if stands_apart(meaning, part, sub):
                self._part(sub, depth + 1)
            else:
                self._sub_list(meaning, sub, depth + 1, group)

    def _moves(self, meaning: str, block: Block, depth: int) -> bool:
        """A labelled line between the items, such as `Next: …` or a closing `Last updated: …`, is not one of them."""
        label = block.label if block.kind == "paragraph" or meaning == "progress" else None
        if not label or block.kind == "row":
            return False
        inner = named(label.name)
        stays = inner == meaning or (inner in LISTS and not meaning_in_list(meaning, Part(label.name, CAPTION_LEVEL)))
        return not stays and self._take_label(label, block, "details" if meaning == "progress" else None, depth)

    def _sub_list(self, meaning: str, part: Part, depth: int, group: str = "") -> None:
        """A sub-heading in a list starts another list, groups some items, or is itself an item."""
        inner, title = meaning_in_list(meaning, part), plain(part.title).rstrip(":：")
        if depth > _DEEPEST:
            self.fields.keep(part.title, part.text)
        elif (meaning, inner) == ("learnings", "issues"):  # They were overcome, and block nothing now.
            self._list("risks", part, depth)
        elif inner and inner != meaning:
            self._part(part, depth)
        elif meaning in CHECKS and not inner and is_one_check(part):
            self.lists.add_block(meaning, Block("item", title, [], part.lines))
        elif not names_one(part.title) and (inner or meaning in CHECKS | FILES or is_group(meaning, part)):
            if len(title) > _LONGEST_GROUP and meaning not in FILES:
                self.lists.add_lead_in(meaning, title)
            is_silent = (inner and named(title) and not forbids(title)) or len(title) > _LONGEST_GROUP
            self._list(meaning_of_group(meaning, title), part, depth, group if is_silent else title)
        elif meaning == "in_progress" and is_partly_done(part):
            self.lists.add(meaning, _entry(title, Part(title, part.level, part.lines), finished=False))
            for sub in part.parts:
                self._part(sub, depth + 1)
        else:
            self.lists.add(meaning, _entry(title, part, finished=meaning == "completed"))


def _entry(title: str, part: Part, *, finished: bool) -> Item:
    """A sub-heading as an item, with all that stands under it as its sub-items."""
    state, text = split_state(_NUMBER.sub("", title))
    if not state and not finished:
        state = state_of(part.label("status") or "")
    return Item(with_sub_items(text, part.text.split("\n")), state)
