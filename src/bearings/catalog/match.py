"""Matching words against titles, ids and branches: exactly where that finds anything, else with typos forgiven."""

from bearings.catalog.row import Row

_TYPO = 80
_RESEMBLANCE = 55
_SHORTEST_FORGIVEN = 4


def by_title(rows: list[Row], words: str) -> list[Row]:
    """The rows that match every word, in their order."""
    if exact := containing(rows, words):
        return exact
    for word in words.casefold().split():
        if len(word) < _SHORTEST_FORGIVEN or not word.isalpha():
            rows = containing(rows, word)
        else:
            rows = [rows[index] for index in sorted(_similar(word, [row.labels for row in rows], _TYPO))]
    return rows


def containing(rows: list[Row], words: str) -> list[Row]:
    for word in words.casefold().split():
        rows = [row for row in rows if word in row.labels]
    return rows


def nearest(rows: list[Row], words: str, limit: int = 3) -> list[Row]:
    """What the person may have meant."""
    names = [f"{row.title} {row.id}".casefold() for row in rows]
    return [rows[index] for index in _similar(words.casefold(), names, _RESEMBLANCE)[:limit]]


def _similar(words: str, texts: list[str], cutoff: int) -> list[int]:
    """The places of the texts that hold something like `words`, best first."""
    from rapidfuzz import fuzz, process

    found = process.extract(words, texts, scorer=fuzz.partial_ratio, score_cutoff=cutoff, limit=None)
    return [index for _, _, index in found]
