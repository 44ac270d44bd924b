"""Matching words against titles, ids and branches: exactly where that finds anything, else with typos forgiven."""

from bearings.catalog.row import Row

_TYPO = 80
_RESEMBLANCE = 55
_SHORTEST_FORGIVEN = 4


def by_title(rows: list[Row], words: str) -> list[Row]:
    """The rows that match every word, in their order."""
    return containing(rows, words) or _resembling(rows, words)


def containing(rows: list[Row], words: str) -> list[Row]:
    for word in words.casefold().split():
        rows = [row for row in rows if word in row.labels]
    return rows


def nearest(rows: list[Row], words: str, limit: int = 3) -> list[Row]:
    """What the person may have meant."""
    from rapidfuzz import fuzz, process

    names = [f"{row.title} {row.id}".casefold() for row in rows]
    near = process.extract(words.casefold(), names, scorer=fuzz.partial_ratio, score_cutoff=_RESEMBLANCE, limit=limit)
    return [rows[index] for _, _, index in near]


def _resembling(rows: list[Row], words: str) -> list[Row]:
    from rapidfuzz import fuzz, process

    for word in words.casefold().split():
        if len(word) < _SHORTEST_FORGIVEN or not word.isalpha():
            rows = containing(rows, word)
        else:
            labels = [row.labels for row in rows]
            near = process.extract_iter(word, labels, scorer=fuzz.partial_ratio, score_cutoff=_TYPO)
            rows = [rows[index] for _, _, index in near]
    return rows
