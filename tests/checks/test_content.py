from datetime import timedelta

import pytest

from bearings.checks.content import content_findings
from tests.support import building
from tests.support.clock import NOW


def content(superseded_by=None, now=NOW, **fields):
    checkpoint = building.checkpoint(**{"id": "export", "at": NOW} | fields)
    return {finding.code: finding for finding in content_findings(checkpoint, now, superseded_by=superseded_by)}


def test_a_fresh_checkpoint_is_quiet_even_with_blockers_and_unrun_checks():
    checks = [building.check(result, result=result) for result in ("pass", "not_run", "blocked", "unknown")]
    assert content(status="unblocked", blockers=["Waiting for a sample"], validation=checks) == {}


def test_a_blocked_one_leads_with_its_first_blocker():
    blocked = content(status="Blocked on review", blockers=["No sample\n  - ask finance", "No key"])["blocked"]
    assert (blocked.message, blocked.evidence) == ("Saved as blocked: No sample", ("No key",))


def test_finished_work_offers_ignore_with_its_id_quoted():
    assert content(all_done=True, id="-my notes.md")["all-done"].fix == "bearings ignore -- '-my notes.md'"


def test_a_failed_check_is_named():
    checks = [building.check("Lint", result="pass"), building.check("Tests", result="fail", detail="2 totals")]
    assert content(validation=checks)["validation-failing"].evidence == ("Tests: 2 totals",)


@pytest.mark.parametrize(
    ("days", "precise", "old"),
    [(7, True, False), (7.1, True, True), (7.9, False, False), (8.1, False, True), (-9, True, False)],
)
def test_it_is_old_only_when_surely_over_seven_days(days, precise, old):
    assert ("old" in content(at=NOW - timedelta(days=days), precise=precise)) is old


def test_being_old_reads_the_same_on_any_later_day():
    assert content(now=NOW + timedelta(days=10))["old"] == content(now=NOW + timedelta(days=99))["old"]


def test_a_superseded_one_points_at_the_later():
    superseded = content(superseded_by=("export-2", "Credit notes"))["superseded"]
    assert (superseded.fix, "Credit notes" in superseded.message) == ("bearings open export-2", True)
