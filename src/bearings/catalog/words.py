"""Finding, among many texts, those that say the same in other words."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from bearings.formats.words import stems

T = TypeVar("T")

_LONGEST = 400
_MOST_USES = 60
_LONG = 5
"""Texts that share this many words may differ in half of theirs."""


class Wordings(Generic[T]):
    """Texts, each standing for a value, among which to find another way of saying the same."""

    def __init__(self, texts: Iterable[tuple[str, T]] = ()) -> None:
        self._known: list[tuple[frozenset[str], T]] = []
        self._having: dict[str | frozenset[str], list[int]] = defaultdict(list)
        for text, value in texts:
            self.add(text, value)

    def add(self, text: str, value: T) -> None:
        words = _word_set(text)
        self._having[words].append(len(self._known))
        for word in words:
            self._having[word].append(len(self._known))
        self._known.append((words, value))

    def like(self, text: str) -> list[tuple[float, T]]:
        """Those that say the same as `text`, with how nearly, from 0 to 1. The nearest come first."""
        words = _word_set(text)
        lists = [self._having.get(word, []) for word in words]
        # A word that very many have would make comparing two long lists quadratic, and tells little.
        places = {place for having in lists if len(having) <= _MOST_USES for place in having}
        known = (self._known[place] for place in sorted(places.union(self._having.get(words, [])[:_MOST_USES])))
        found = ((_likeness(words, others), value) for others, value in known)
        return sorted((each for each in found if each[0]), key=lambda each: -each[0])

    def holding(self, text: str) -> list[T]:
        """Those that have every word of `text`."""
        words = _word_set(text)
        places = min((self._having.get(word, []) for word in words), key=len)[:_MOST_USES]
        return [value for others, value in map(self._known.__getitem__, places) if words <= others]


def _word_set(text: str) -> frozenset[str]:
    return frozenset(stems(text[:_LONGEST]) or [text.strip()])


def _likeness(ones: frozenset[str], others: frozenset[str]) -> float:
    """0 unless one holds nearly all of the other, or they share most of their words."""
    shared, fewer = len(ones & others), min(len(ones), len(others))
    likeness = 2 * shared / (len(ones) + len(others))
    differing = [ones - others, others - ones]
    if all(differing) and all(any(map(str.isdigit, word)) for words in differing for word in words):
        return 0 if shared < _LONG else likeness  # `Fix BUG-1` and `Fix BUG-2`; a long item may have a new count.
    is_within = shared >= max(2, 0.8 * fewer) and likeness >= (0.15 if shared > 2 else 0.35)
    return likeness if is_within or likeness >= (0.5 if shared >= _LONG else 0.7) else 0
