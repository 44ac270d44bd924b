"""A task or a check that a note lists twice is one item."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bearings.model.display import squash
from bearings.model.item import Item, Section
from bearings.reader.sentences import is_order

_COMPARED = 60
"""Each item is compared with at most so many before it, which keeps the time linear."""
_ALIKE, _CONTAINED = 0.75, 0.9
_FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W_]++(?>(?:[./-]\d++)*)")
_NAME = re.compile(r"[*`]*+([A-Z]{1,8}+-?\d{2,}+|\d\d-\d\d(?=\**:))(?![\w.-])|\*\*([^*]{4,80}+)\*\*(?: ?[—–(:-]|$)")
_SMALL_WORDS = frozenset({"the", "a", "an", "to", "in", "of", "for", "and", "on", "with", "all", "is", "are"})
_POOLS = {Section.BLOCKERS: Section.RISKS, Section.DECISIONS: Section.RISKS}


class _Mention(NamedTuple):
    place: int
    source: object
    words: frozenset[str]
    name: str
    """The id or the bold words that a task starts with."""


def without_repeats(items: list[tuple[object, Item]]) -> list[Item]:
    """Each item comes with the list that it stood in, since no writer repeats one inside a list.

    The first mention stays. A task's second goes under it, so that nothing is lost.
    """
    finished = {item.text for _, item in items if item.section == Section.COMPLETED}
    tasks = {(item.line, item.text) for _, item in items if item.section == Section.REMAINING}
    kept: list[Item] = []
    exact: set[tuple[object, ...]] = set()
    mentions: dict[Section, list[_Mention]] = defaultdict(list)
    for source, item in items:
        said = f"{item.text} {item.check.detail or ''}" if item.check else item.text
        pool = _POOLS.get(item.section, item.section)
        # A short item such as "Write tests" may well stand in two groups.
        key = (pool, squash(said) or said, item.group if len(said) < 30 else None, item.sub_items)
        # A tool may fill in "Now" by joining all that is done.
        if key in exact or (pool == Section.REMAINING and "; " in said and finished.issuperset(said.split("; "))):
            continue
        exact.add(key)
        if item.inferred and (item.line, item.text) in tasks and pool != Section.REMAINING:
            continue
        if pool != Section.COMPLETED:
            name = squash(found[1] or found[2]) if pool == Section.REMAINING and (found := _NAME.match(said)) else ""
            mention = _Mention(len(kept), source, frozenset(_WORD.findall(said[:400].lower())) - _SMALL_WORDS, name)
            if first := next((each for each in mentions[pool][-_COMPARED:] if _is_same(each, mention, item)), None):
                if pool == Section.REMAINING and not item.inferred:
                    kept[first.place] = _with_mention(kept[first.place], item)
                continue
            mentions[pool].append(mention)
        kept.append(item)
    return kept


def _is_same(first: _Mention, second: _Mention, item: Item) -> bool:
    shared = first.words & second.words
    if item.inferred:
        return len(shared) >= max(2, _CONTAINED * len(second.words))
    if first.source is second.source or item.section not in (Section.REMAINING, Section.VALIDATION):
        return False
    if first.name and first.name == second.name:
        return True
    # "Plan 2: add the header" and "Plan 3: add the header" are two.
    shorter = min(first.words, second.words, key=len)
    is_renumbered = any(not word.isalpha() for word in shorter - shared)
    longer = max(len(first.words), len(second.words))
    return not is_renumbered and len(shared) >= max(_FEWEST_WORDS, _ALIKE * len(shorter), _ALIKE * longer / 2)


def _with_mention(first: Item, second: Item) -> Item:
    """Of the two, an order makes the better headline."""
    if is_order(second.text) and not is_order(first.text):
        first, second = second, first
    if not second.sub_items and squash(second.text) in squash(first.text):
        return first
    mention = [f"- {second.text}", *(f"  {line}" for line in second.sub_items)]
    return replace(first, sub_items=(*first.sub_items, *mention))
