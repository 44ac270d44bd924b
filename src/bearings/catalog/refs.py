"""What a REF stands for: a file's path, an id, a number from `list`, or words."""

import os
from typing import NamedTuple

from bearings.catalog.catalog import Catalog
from bearings.catalog.match import containing, nearest
from bearings.catalog.row import Listing, Row
from bearings.model.errors import BearingsError, NeedsDecision, Unreadable


class Found(NamedTuple):
    row: Row
    by_content: bool = False
    """The words are only somewhere in its text, so it may well not be what the person means."""


class NotFound(BearingsError):
    def __init__(self, ref: str, near: list[Row], *, has_problems: bool = False) -> None:
        way_out = "Did you mean one of these?" if near else "`bearings list` shows what there is."
        if has_problems:
            way_out = f"It may be in a file that cannot be read: see `bearings doctor`. {way_out}"
        super().__init__(f"Nothing matches “{ref}”. {way_out}")
        self.rows = near


class Ambiguous(NeedsDecision):
    def __init__(self, question: str, rows: list[Row]) -> None:
        super().__init__(question)
        self.rows = rows


def direct(catalog: Catalog, ref: str) -> Row | None:
    """The entry that `ref` names so plainly that no listing is needed."""
    path = catalog.project.cwd / os.path.expanduser(ref)
    looks_like_a_file = os.sep in ref or "." in ref
    if looks_like_a_file and os.path.lexists(path) and not os.path.isdir(path):
        return catalog.open_path(path)
    return catalog.open_id(ref)


def exact(catalog: Catalog, listing: Listing, ref: str) -> Row | None:
    """The entry with this path, id or number."""
    if row := direct(catalog, ref):
        return row
    if named := [row for row in listing.rows if row.id == ref]:
        here = [row for row in named if row.root == str(catalog.project.root)]
        if len(here or named) > 1:
            raise Ambiguous(f"Several entries have the id “{ref}”. Name one by its number or path.", here or named)
        return (here or named)[0]
    if ref.isdecimal() and len(ref) < 10 and 1 <= int(ref) <= len(listing.rows):
        return listing.rows[int(ref) - 1]
    for problem in listing.problems:
        if os.path.splitext(os.path.basename(problem.path))[0] == ref:
            raise Unreadable(problem.path, problem.cause, problem.advice)
    return None


def find(catalog: Catalog, listing: Listing, ref: str) -> Row:
    return look_up(catalog, listing, ref).row


def look_up(catalog: Catalog, listing: Listing, ref: str) -> Found:
    if not ref.strip():
        raise NotFound(ref, [])
    if row := exact(catalog, listing, ref):
        return Found(row)
    if ref.isdecimal() and len(ref) < 4:  # A number past the list's end, not a word: nearly any text holds it.
        raise NotFound(ref, [])
    titled = containing(listing.rows, ref)
    if matches := titled or matching(catalog, listing.rows, ref):
        return Found(next((row for row in matches if not row.ignored), matches[0]), by_content=not titled)
    raise NotFound(ref, nearest(listing.rows, ref), has_problems=bool(listing.problems))


def matching(catalog: Catalog, rows: list[Row], words: str) -> list[Row]:
    """The rows that have every word in their titles, then those that have them in their text."""
    titled = containing(rows, words)
    mentioning = set(catalog.search(words, rows)).difference(row.key for row in titled)
    return titled + [row for row in rows if row.key in mentioning]
