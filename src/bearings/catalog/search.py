"""Searching the text of checkpoints. The cache holds it, so a search opens no file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.cache import Table, batches
from bearings.catalog.row import Row
from bearings.formats.patterns import lazy_regex
from bearings.model.errors import BearingsError

if TYPE_CHECKING:
    from bearings.model.checkpoint import Checkpoint
    from bearings.model.item import Item

_SNIPPET = 160
_LEAD = 40
_MOST_HITS = 12
_MARKUP = lazy_regex(r"^(?:[-*+>#|]+ |\d{1,3}[.)] |\[[ xX]\] )+")


class Match(NamedTuple):
    line: int
    """In the checkpoint's whole text, counted from 1."""
    text: str
    """That line, cut down to the part around the words."""


class Texts(Table[str]):
    """Each checkpoint's text by its digest, so that none goes out of date."""

    def search(self, words: str, rows: Iterable[Row], load: Callable[[Row], Checkpoint]) -> dict[str, Match]:
        """By key. A word that the text lacks may stand in the row's labels, as its branch does."""
        wanted = words.casefold().split()
        first: dict[str, Row] = {}
        copies: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if first.setdefault(row.digest, row) is not row:
                copies[row.digest].append(row)
        found = {}
        for one, text in self._texts(first, load):
            folded = text.casefold()
            for row in (one, *copies.get(one.digest, ())):
                if all(word in folded or word in row.labels for word in wanted) and (match := match_in(text, words)):
                    found[row.key] = match
        return found

    def _texts(self, missing: dict[str, Row], load: Callable[[Row], Checkpoint]) -> Iterator[tuple[Row, str]]:
        yield from ((row, text) for digest, text in self.items() if (row := missing.pop(digest, None)))
        for batch in batches(missing.values()):
            loaded = {}
            for row in batch:
                with suppress(BearingsError):
                    checkpoint = load(row)
                    loaded[checkpoint.digest] = checkpoint.original.text
                    yield row, checkpoint.original.text
            self.update(loaded.items())


def match_in(text: str, words: str) -> Match | None:
    """The line that has the most of the words, and of several such the first."""
    wanted, folded = words.casefold().split(), text.casefold()
    lines = dict(hit for word in wanted for hit in _lines_with(word, folded))
    if not lines:
        return None
    start = min(lines, key=lambda start: (-sum(word in lines[start] for word in wanted), start))
    number = folded.count("\n", 0, start)
    line = _MARKUP.sub("", " ".join(text.split("\n", number + 1)[number].split()))
    if len(line) > _SNIPPET:
        first = min((place for word in wanted if (place := line.casefold().find(word)) >= 0), default=0)
        begin = max(0, min(first - _LEAD, len(line) - _SNIPPET))
        line = "…" * bool(begin) + line[begin : begin + _SNIPPET] + "…" * (begin + _SNIPPET < len(line))
    return Match(number + 1, line)


def _lines_with(word: str, text: str) -> Iterator[tuple[int, str]]:
    """The first few, each with the place where it starts."""
    end = 0
    for _ in range(_MOST_HITS):
        if (place := text.find(word, end)) < 0:
            return
        start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place) % (len(text) + 1)
        yield start, text[start:end]


def item_at(checkpoint: Checkpoint, match: Match, words: str) -> Item | None:
    """The item to show for a match: of those that have the most of the words, the nearest to its line."""
    wanted = words.casefold().split()

    def fit(item: Item) -> tuple[int, int]:
        text = " ".join([item.markdown, *([item.check.detail or "", item.check.command or ""] if item.check else [])])
        return sum(word in text.casefold() for word in wanted), -abs((item.line or 0) - match.line)

    best = max(checkpoint.items, key=fit, default=None)
    on_the_line = max(1, sum(word in match.text.casefold() for word in wanted))
    return best if best and fit(best)[0] >= on_the_line else None
