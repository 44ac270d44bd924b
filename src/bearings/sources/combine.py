"""Combining two accounts of the same moment, saying each thing once and losing nothing."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import product, starmap
from typing import TYPE_CHECKING, TypeVar

from bearings.formats.patterns import lazy_regex
from bearings.formats.words import stem
from bearings.model.checkpoint import Content, Extra, References, Saved
from bearings.model.item import Item, Section, State

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Group = TypeVar("_Group", bound="DataclassInstance")
_Value = TypeVar("_Value")

_WORD = lazy_regex(r"[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:[.-]\d+)*|[^\W\d_]+")
# Few, since `option A` is not `option B`, and what is taken for said already is not shown.
_FILLER = frozenset({"an", "and", "for", "in", "is", "of", "on", "the", "to", "was", "with"})
# The names that an object's keys leave in its item.
_KEY = lazy_regex(r"\b(?:(?:commit|context|id|plan|progress|rationale|status|type): |task\b|human_action)")
_DETAIL_BORDER = lazy_regex(r" — |; (?=[a-z ]{2,20}: )")
_ID = lazy_regex(r"\W{0,4}(?i:plan |task )?([A-Z]{1,6}-?\d+|\d[\d.]{0,8}-\d\d)(?![\w-])")
_TASK_NUMBER = lazy_regex(r"(?i)\W{0,4}task (\d+)(?![\w.-])")
_TASKS = (Section.REMAINING, Section.COMPLETED)
_LISTS_OF_FILES = ("files", "uncommitted", "declared", "reading")
_ALIKE = 0.6
_RELATED = 0.5
_FEWEST_SHARED = 3
# Matching is quadratic. Past this many pairs, only equal items are taken for the same.
_MOST_PAIRS = 40_000
_MOST_BLOCKERS = 20


def combined(lead: Content, other: Content, *, retold: bool = False) -> Content:
    """All that either says. Where only one value fits, it is that of `lead`.

    `retold` says that one writer gave the same account twice, so that what differs only in wording is said once.
    """
    if retold:
        other = replace(other, items=_not_settled(other.items, lead))
    items = tuple(item for each in Section for item in merged(lead.items_in(each), other.items_in(each), retold=retold))
    next_action, reworded = _next_action(lead.overview.next_action, other.overview.next_action, retold=retold)
    summary, again = lead.overview.summary, other.overview.summary
    if retold and summary and again:
        reworded += (Extra("The summary in other words", again),) if adds_to(summary, again) else ()
    else:
        summary = _both(summary, again)
    has_work_left = any(item.section is Section.REMAINING for item in items)
    return replace(
        lead,
        title=lead.title or other.title,
        saved=_saved(lead.saved, other.saved),
        location=_filled(lead.location, other.location),
        overview=replace(_filled(lead.overview, other.overview), summary=summary, next_action=next_action),
        items=items,
        recorded=lead.recorded | other.recorded,
        references=_references(lead.references, other.references),
        facts={**other.facts, **lead.facts},
        extras=_union(lead.extras + reworded, other.extras),
        rank=replace(lead.rank, all_done=(lead.rank.all_done or other.rank.all_done) and not has_work_left),
        session=_filled(lead.session, other.session),
        findings=_union(lead.findings, other.findings),
        problems=_union(lead.problems, other.problems),
    )


def merged(items: Sequence[Item], others: Sequence[Item], *, retold: bool = False) -> tuple[Item, ...]:
    """`items`, then those of `others` that are new. One that rewords an item adds to it only what it lacks."""
    result = list(items)
    for other, twin in zip(others, _twins(items, others), strict=True):
        if twin is not None:
            result[twin] = _joined(result[twin], other, retold=retold)
        elif retold and (place := _same_blocker(items, other)) is not None:
            result[place] = _with_below(result[place], other, f"- {other.markdown}".split("\n"))
        else:
            result.append(other)
    return tuple(result)


def unsaid(items: Sequence[Item], known: Sequence[Item]) -> tuple[Item, ...]:
    """Those of `items` that none of `known` says already."""
    return tuple(item for item, twin in zip(items, _twins(known, items), strict=True) if twin is None)


def adds_to(known: str, text: str) -> bool:
    """Whether `text` has a word that `known` lacks, in any form."""
    return not _words(text) <= _words(known)


def shares_words(text: str, other: str) -> bool:
    return not _words(text).isdisjoint(_words(other))


def _filled(lead: _Group, other: _Group) -> _Group:
    """`lead`, with the values of `other` in its empty fields."""
    empty = (field.name for field in fields(lead) if not getattr(lead, field.name))
    return replace(lead, **{name: getattr(other, name) for name in empty})


def _union(values: tuple[_Value, ...], others: tuple[_Value, ...]) -> tuple[_Value, ...]:
    known = set(values)
    return values + tuple(value for value in others if value not in known)


def _not_settled(items: Sequence[Item], lead: Content) -> tuple[Item, ...]:
    """`items`, less the tasks whose id `lead` lists as completed. Often only one of two files is updated."""
    done, left = ({_id_of(item) for item in lead.items_in(each)} for each in (Section.COMPLETED, Section.REMAINING))
    settled = done - left - {None}
    return tuple(item for item in items if item.section is not Section.REMAINING or _id_of(item) not in settled)


def _saved(lead: Saved, other: Saved) -> Saved:
    is_other_better = other.at and (not lead.at or (other.precise and not lead.precise))
    return replace(other if is_other_better else lead, author=lead.author or other.author)


def _references(lead: References, other: References) -> References:
    lists = {name: _union(getattr(lead, name), getattr(other, name)) for name in _LISTS_OF_FILES}
    return References(**lists, hashes=lead.hashes, recorded=lead.recorded or other.recorded)


def _next_action(lead: str | None, other: str | None, *, retold: bool) -> tuple[str | None, tuple[Extra, ...]]:
    """It becomes the agent's direction, which must not say one thing twice. A second wording is set aside."""
    if not lead or not other or (not retold and _likeness(_words(lead), _words(other)) < _ALIKE):
        return _both(lead, other), ()
    kept, aside = sorted((lead, other), key=len, reverse=True)
    # A bare command says less than any sentence.
    if retold and len(lead.split()) > _FEWEST_SHARED and adds_to(other, lead):
        kept, aside = lead, other
    return kept, (Extra("The next action in other words", aside),) if adds_to(kept, aside) else ()


def _both(text: str | None, other: str | None) -> str | None:
    if not text or not other:
        return text or other
    return f"{text}\n\n{other}" if adds_to(text, other) else text


def _twins(items: Sequence[Item], others: Sequence[Item]) -> list[int | None]:
    """For each of `others`, the index of the item that says the same, if one does. The closest are paired first."""
    # Checks with nearly the same name are different checks.
    if len(items) * len(others) > _MOST_PAIRS or any(item.check for item in items):
        places = {(item.markdown, item.check): index for index, item in enumerate(items)}
        return [places.get((other.markdown, other.check)) for other in others]
    ours, theirs = list(map(_readings, items)), list(map(_readings, others))
    likeness = {
        (index, place): max(map(_likeness, one, another))
        for index, one in enumerate(ours)
        for place, another in enumerate(theirs)
    }
    our_ids, their_ids = list(map(_id_of, items)), list(map(_id_of, others))
    our_numbers, their_numbers = list(map(task_number, items)), list(map(task_number, others))
    for index, place in likeness:
        if our_numbers[index] and our_numbers[index] == their_numbers[place]:
            likeness[index, place] += _ALIKE / 2  # Not enough alone, since each plan numbers its tasks from 1.
        if not (our_ids[index] and their_ids[place]):
            continue
        if our_ids[index] != their_ids[place]:
            likeness[index, place] = 0
        else:
            # Two tasks with one id are the same task. Two decisions may only have been made in the same plan.
            likeness[index, place] += _ALIKE if items[index].section in _TASKS else _ALIKE / 3
    twins: dict[int, int] = {}
    for index, place in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[index, place] >= _ALIKE and place not in twins and index not in twins.values():
            twins[place] = index
    return [twins.get(place) for place in range(len(others))]


def _same_blocker(items: Sequence[Item], other: Item) -> int | None:
    """One obstacle is told as a fault and again as the way round it, so it takes fewer words in common than a twin."""
    if other.section is not Section.BLOCKERS or len(items) > _MOST_BLOCKERS:
        return None
    theirs, their_id = _readings(other), _id_of(other)
    likeness = {
        index: max(starmap(_likeness, product(_readings(item), theirs)))
        for index, item in enumerate(items)
        if their_id in (None, _id_of(item))
    }
    return max((index for index in likeness if likeness[index] >= _RELATED), key=likeness.__getitem__, default=None)


def _id_of(item: Item) -> str | None:
    found = _ID.match(item.text)
    return found[1] if found else None


def task_number(item: Item) -> str | None:
    found = _TASK_NUMBER.match(item.text)
    return found[1] if found else None


def _readings(item: Item) -> tuple[set[str], set[str]]:
    """The words of its headline, and of that without the details after a dash."""
    return _words(item.text), _words(item.text.partition(" — ")[0])


def _words(text: str) -> set[str]:
    """Without their endings or leading zeros: `exports` is `export`, and `03` is `3`."""
    found = _WORD.findall(_KEY.sub(" ", text.casefold()))
    return {stem(word).lstrip("0") for word in found if word not in _FILLER}


def _likeness(one: set[str], another: set[str]) -> float:
    """Mostly how much of the shorter is in the longer; among equals, the closer in length."""
    shared = len(one & another)
    if not shared or (shared < _FEWEST_SHARED and not (one <= another or another <= one)):
        return 0
    return shared / min(len(one), len(another)) + shared / len(one | another) / 100


def _joined(item: Item, twin: Item, *, retold: bool) -> Item:
    """One item from two wordings. What only the twin says becomes a sub-item."""
    name, *details = _DETAIL_BORDER.split(twin.text)
    words = _words(item.text)
    text = name if len(words) >= _FEWEST_SHARED and words < _words(name) else item.text
    known = "\n".join([text, *item.sub_items])
    news = "; ".join(
        part for part in (details if retold and len(words) > 1 else (name, *details)) if adds_to(known, part)
    )
    added = [f"- {news}"] if news else []
    added += (line for line in twin.sub_items if adds_to(known, line))
    return _with_below(replace(item, text=text), twin, added)


def _with_below(item: Item, twin: Item, lines: list[str]) -> Item:
    state = twin.state if item.state is State.OPEN else item.state
    needs_person = item.needs_person or twin.needs_person
    return replace(item, sub_items=(*item.sub_items, *lines), state=state, needs_person=needs_person)
