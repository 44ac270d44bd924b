"""A line of `list` or `overview`, whether it is then printed as text or as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.row import Listing, Row
from bearings.catalog.search import Match

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment

DEFAULT_LIMIT = 20


class Entry(NamedTuple):
    number: int
    """Its place in the unfiltered list."""
    row: Row
    match: Match | None = None
    checked: Assessment | None = None
    is_finished_plan: bool = False


def numbered(rows: Sequence[Row], listing: Listing) -> list[Entry]:
    wanted = {row.key for row in rows}
    numbers = {row.key: number for number, row in enumerate(listing.rows, 1) if row.key in wanted}
    return [Entry(numbers[row.key], row) for row in rows if row.key in numbers]
