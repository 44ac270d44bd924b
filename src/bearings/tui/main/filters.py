"""What the list is narrowed to: words, a source, a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bearings.catalog.catalog import Catalog
from bearings.catalog.match import by_title, containing
from bearings.catalog.row import Row


@dataclass
class Narrowing:
    words: str = ""
    source: str | None = None
    verdict: str | None = None
    found: set[str] = field(default_factory=set)
    """Keys from the last `search`. They arrive a moment after the words do."""

    def __bool__(self) -> bool:
        return bool(self.words or self.source or self.verdict)

    def apply(self, rows: list[Row], verdict_of: Callable[[Row], str | None]) -> list[Row]:
        rows = self.candidates(rows)
        return [row for row in rows if verdict_of(row) == self.verdict] if self.verdict else rows

    def candidates(self, rows: list[Row]) -> list[Row]:
        """The rows that pass everything but the verdict. Titles outrank content."""
        if self.source:
            rows = [row for row in rows if row.source == self.source]
        if not self.words:
            return rows
        named = containing(rows, self.words)
        if self.found and (others := self.found.difference(row.key for row in named)):
            return named + [row for row in rows if row.key in others]
        return named


def search(catalog: Catalog, rows: list[Row], words: str) -> set[str]:
    """The keys of rows that have `words` in their content, or in their titles with typos forgiven. Slow."""
    return catalog.search(words, rows) | {row.key for row in by_title(rows, words)}


def after(current: str | None, choices: Sequence[str]) -> str | None:
    """The next of `choices`; after the last comes none of them."""
    ring = [None, *choices]
    return ring[(ring.index(current) + 1) % len(ring)] if current in ring else None
