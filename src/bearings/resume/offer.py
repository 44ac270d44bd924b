"""The entry to offer, past the plans that only look open. Most plans are never ticked, so the repository is asked."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import Choice, choose
from bearings.catalog.row import History, Listing, Row

if TYPE_CHECKING:
    from bearings.resume.assess import Assessor

_MOST_PLANS = 10
"""After so many finished ones, the older ones are not worth the wait."""


class Offer:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def assessor(self) -> "Assessor":
        from bearings.resume.assess import Assessor  # Without a plan, nothing is asked of git.

        return Assessor(self._catalog)

    def choose(self, listing: Listing, now: datetime) -> Choice:
        first = choice = choose(listing, self._catalog.project, now)
        for _ in range(_MOST_PLANS):
            if not choice.row or not self.is_finished_plan(choice.row):
                return first if choice.row and choice.row.is_plan and choice.row.history else choice
            finished = choice.row._replace(history=History.FINISHED, latest=False)
            listing = replace(listing, rows=[finished if row is choice.row else row for row in listing.rows])
            choice = choose(listing, self._catalog.project, now)
        return first

    def is_finished_plan(self, row: Row) -> bool:
        """Whether it is a plan whose open tasks are all probably done."""
        if not row.is_plan or row.history:
            return False
        checked, _ = self.assessor.check_all([row])
        return any(assessment.all_done for assessment in checked.values())
