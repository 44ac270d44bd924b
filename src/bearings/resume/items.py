"""An assessment's items as they are shown, from the checkpoint, the evidence and the person's marks.

Nothing here reads a file or asks git, so a mark shows at once.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from bearings.formats.words import stems
from bearings.model.assessment import AssessedItem, Assessment, Mark, Marking
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import squash
from bearings.model.drift import Since
from bearings.model.item import Check, Item, Section, keys_of, parse_item

_ALIKE = 0.7


def apply_marks(assessment: Assessment) -> Assessment:
    """The assessment with its items, its dropped items and its next action worked out afresh."""
    by_item = _by_item(assessment.markings)
    items, omitted = _unmarked(assessment, by_item)
    items = _with_lapses([_marked(each, by_item.pop(each.fingerprint, [])) for each in items], by_item.values())
    items.sort(key=lambda each: (list(Section).index(each.item.section), each.is_settled, each.is_probably_done))
    dropped = tuple(
        _marked(each, by_item[each.fingerprint])
        for each in omitted
        if not _was_answered([marking for marking in by_item[each.fingerprint] if marking.inherited], items)
    )
    assessment = replace(assessment, items=tuple(items), dropped=dropped)
    return replace(assessment, next_action=_next_action(assessment))


def reviewed(assessment: Assessment) -> Checkpoint:
    """The checkpoint as it would be had the marks been made in its file."""
    checkpoint, items = assessment.checkpoint, []
    for each in sorted(assessment.items, key=lambda each: each.is_settled):
        if each.mark == Mark.DONE and each.item.section in (Section.REMAINING, Section.COMPLETED):
            items.append(Item(Section.COMPLETED, each.item.text, each.item.sub_items))
        elif not each.is_settled:
            items.append(each.item)
    # Evidence only proposes, so work that is probably done keeps its place.
    order = {each.item: each.number for each in assessment.items_in(Section.REMAINING) if each.number}
    items.sort(key=lambda item: order.get(item, len(checkpoint.items) + 1))
    recorded = checkpoint.recorded | {item.section for item in checkpoint.items}
    return replace(checkpoint, items=tuple(items), recorded=recorded)


def fingerprints(items: Iterable[Item]) -> list[str]:
    """What a mark holds on to: an item's section and words, a check's outcome, and which repeat of those it is."""
    found, seen = [], Counter[str]()
    for item in items:
        outcome = f"{item.check.result} {squash(item.check.detail or '')}" if item.check else ""
        words = f"{item.section} {squash(item.text) or item.text} {outcome}"
        found.append(hashlib.sha256(f"{words} {seen[words]}".encode("utf-8", "surrogatepass")).hexdigest()[:16])
        seen[words] += 1
    return found


def added_items(markings: Iterable[Marking]) -> tuple[Item, ...]:
    return tuple(filter(None, map(_added, _by_item(markings).values())))


def alike(one: str, other: str) -> bool:
    """Whether the longer text holds most of the words of the shorter."""
    few, many = sorted((set(stems(text)) or {text} for text in (one, other)), key=len)
    return few == many or (len(few) > 1 and len(few & many) >= _ALIKE * len(few))


def in_section(item: Item, section: Section) -> Item:
    return replace(item, section=section, check=(item.check or Check()) if section == Section.VALIDATION else None)


def _by_item(markings: Iterable[Marking]) -> defaultdict[str, list[Marking]]:
    by_item = defaultdict(list)
    for marking in markings:
        by_item[marking.fingerprint].append(marking)
    return by_item


def _unmarked(
    assessment: Assessment, by_item: dict[str, list[Marking]]
) -> tuple[list[AssessedItem], list[AssessedItem]]:
    """Its own items with the added ones, and those that it omits. All share one set of keys."""
    own = assessment.checkpoint.items_in(*Section)
    listed = dict(zip(fingerprints(own), own, strict=True))
    added = {name: item for name, each in by_item.items() if name not in listed and (item := _added(each))}
    omitted = dict(zip(fingerprints(assessment.omitted), assessment.omitted, strict=True))
    every = listed | added | {name: item for name, item in omitted.items() if name not in listed and name not in added}
    traces = assessment.drift.traces if assessment.drift else {}
    found = [
        AssessedItem(
            key,
            item,
            number=number if name in listed and item.section == Section.REMAINING else None,
            trace=traces.get(item) if name in listed else None,
            mark=Mark.ADDED if name in added else None,
            original=None if name in added else item,
            fingerprint=name,
        )
        for number, (key, (name, item)) in enumerate(zip(keys_of(every.values()), every.items(), strict=True), 1)
    ]
    shown = len(listed) + len(added)
    return found[:shown], found[shown:]


def _standing(markings: Iterable[Marking]) -> list[Marking]:
    """Those that no undo has taken back. An item is ticked or dropped at most once, and that comes last."""
    standing: list[Marking] = []
    for marking in markings:
        settled = standing.pop() if standing and standing[-1].mark in (Mark.DONE, Mark.DROPPED) else None
        if marking.mark:
            standing += [marking, settled] if settled and marking.mark == Mark.EDITED else [marking]
        elif standing and not settled:
            standing.pop()
    return standing


def _settled_mark(markings: Iterable[Marking]) -> Mark | None:
    return next((each.mark for each in _standing(markings) if each.mark in (Mark.DONE, Mark.DROPPED)), None)


def _was_answered(markings: list[Marking], items: Sequence[AssessedItem]) -> bool:
    return _settled_mark(markings) is not None or _was_adopted(markings, items)


def _was_adopted(markings: list[Marking], items: Sequence[AssessedItem]) -> bool:
    """Whether the note now has the item in the person's own words, as it will once an agent has been given those."""
    wordings = {squash(marking.text) for marking in _standing(markings) if marking.text}
    return bool(wordings) and any(each.original and squash(each.original.text) in wordings for each in items)


def _added(markings: list[Marking]) -> Item | None:
    return next((each.item for each in _standing(markings) if each.mark == Mark.ADDED and not each.inherited), None)


def _marked(assessed: AssessedItem, markings: list[Marking]) -> AssessedItem:
    if not markings:
        return assessed
    item, mark = assessed.item, assessed.mark
    for marking in _standing(markings):
        if marking.text:
            typed = parse_item(item.section, marking.text)
            item = replace(item, text=typed.text, sub_items=typed.sub_items or item.sub_items, inferred=False)
        if marking.section:
            item = replace(in_section(item, marking.section), group=None, inferred=False)
        if marking.mark == Mark.EDITED:
            mark = mark or Mark.EDITED
    # The evidence was found for the item as the note has it.
    trace = assessed.trace if item.section == assessed.item.section else None
    return replace(assessed, item=item, mark=_settled_mark(markings) or mark, trace=trace)


def _with_lapses(items: list[AssessedItem], orphans: Iterable[list[Marking]]) -> list[AssessedItem]:
    """A mark whose item is gone has lapsed if a new item reads like it, or stands on its line."""
    for markings in orphans:
        last = next((each for each in reversed(_standing(markings)) if each.mark != Mark.ADDED), None)
        if last and not _was_adopted(markings, items) and (index := _successor(last, items)) is not None:
            items[index] = replace(items[index], lapsed=last.mark)
    return items


def _successor(marking: Marking, items: Sequence[AssessedItem]) -> int | None:
    was = marking.item
    new = {
        index: each.item
        for index, each in enumerate(items)
        if each.item.section == was.section and not (each.mark or each.lapsed or each.key in marking.neighbours)
    }
    reworded = [index for index, item in new.items() if alike(item.text, was.text)]
    # In a file that was written anew, some other item stands on that line.
    same_file = not marking.inherited and any(each.key in marking.neighbours for each in items)
    replaced = [index for index, item in new.items() if same_file and was.line and item.line == was.line]
    return next(iter(reworded + replaced), None)


def _meant_by(next_action: str, items: Sequence[AssessedItem]) -> list[AssessedItem]:
    """The tasks that it repeats. Failing that, the only one that shares a phrase with it."""
    tasks = [(each, each.original.text) for each in items if each.original and each.number]
    phrases = set(pairwise(stems(next_action)))
    sharing = [each for each, text in tasks if not phrases.isdisjoint(pairwise(stems(text)))]
    return [each for each, text in tasks if alike(text, next_action)] or (sharing if len(sharing) == 1 else [])


def _next_action(assessment: Assessment) -> str | None:
    recorded, left = assessment.checkpoint.overview.next_action, {each.key: each for each in assessment.left}
    if not recorded:
        return None
    meant = _meant_by(recorded, assessment.items)
    trace = assessment.drift and assessment.drift.next_trace
    if meant:
        stands = all(each.key in left and not each.mark for each in meant)
    else:
        finished = bool(assessment.items_in(Section.REMAINING)) and not left
        stands = not finished and not (trace and trace.since == Since.LIKELY_DONE)
    if stands:
        return recorded
    return next((each.item.text for each in (*meant, *left.values()) if each.key in left), None)
