"""An assessment cut down to what a list shows, so that one can be kept for every row."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.row import Row
from bearings.model.item import Result, Section

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment


class Standing(NamedTuple):
    digest: str
    verdict: str = "unknown"
    left: int = 0
    probably_done: int = 0
    is_blocked: bool = False
    is_failing: bool = False
    is_finished: bool = False

    @classmethod
    def of(cls, row: Row, assessment: Assessment | None) -> Standing:
        if assessment is None:
            return cls(row.digest)
        is_blocked = assessment.is_blocked or bool(assessment.live(Section.BLOCKERS) and not assessment.all_done)
        checks = [each.item.check for each in assessment.live(Section.VALIDATION)]
        is_failing = any(check and check.result == Result.FAIL for check in checks)
        counts = len(assessment.left), len(assessment.probably_done)
        return cls(row.digest, assessment.verdict, *counts, is_blocked, is_failing, assessment.all_done)

    @property
    def attention(self) -> tuple[bool, ...]:
        """Lowest for what needs it most: blocked or failing, then with work left, then drifted. Stale comes last."""
        in_trouble = self.is_blocked or self.is_failing
        return self.verdict == "stale", not in_trouble, not self.left, self.verdict != "drifted"
