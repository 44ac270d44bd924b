"""A file to which each session appends."""

import pytest

from tests.support.reading import read
from tests.support.views import extras, remaining, results, texts

MONDAY = """## Session of 2026-06-08
### Next steps
- Header
### Blockers
- No paper
### Tests
- Lint: failed
### Decisions
- Cents
"""
TUESDAY = "## Session of 2026-06-09\n### Next steps\n- Totals\n### Decisions\n- One file a month\n"


@pytest.mark.parametrize("title", ["", "# Handoff\n"])
@pytest.mark.parametrize("log", [MONDAY + TUESDAY, TUESDAY + MONDAY])
def test_only_the_newest_session_says_what_is_open(title, log):
    found = read(title + log)
    assert (remaining(found), texts(found, "blockers"), results(found)) == (["Totals"], [], [])
    assert texts(found, "decisions") == ["One file a month", "Cents"]
    assert "No paper" in extras(found)["Earlier: Session of 2026-06-08"]


def test_sessions_of_one_day_cannot_be_ordered_and_are_joined():
    assert remaining(read(MONDAY + TUESDAY.replace("09", "08"))) == ["Header", "Totals"]


def test_a_later_entry_without_plans_does_not_end_the_earlier_ones():
    assert remaining(read(f"{MONDAY}## Session of 2026-06-09\nRead the mail.")) == ["Header"]


def stacked(*titles, level="###"):
    return "".join(f"## {title}\n{level} Next\n- After {title}\n" for title in titles)


@pytest.mark.parametrize(
    ("titles", "newest"),
    [
        (("Session 2", "Session 10", "Session 11"), "Session 11"),
        (("Session 3 (2026-06-09)", "Session 2 (2026-06-09)"), "Session 3 (2026-06-09)"),
        (("2026-06-09 09:00", "2026-06-09 17:00"), "2026-06-09 17:00"),
        (("2026-06-09 totals", "2026-06-09 rows", "2026-06-08 header"), "2026-06-09 totals"),
        (("2026-06-08 header", "2026-06-09 rows", "2026-06-09 totals"), "2026-06-09 totals"),
        (("Previous session", "Latest session"), "Latest session"),
        (("The ledger", "The printer (archived)"), "The ledger"),
    ],
)
def test_the_newest_is_told_by_date_number_direction_or_name(titles, newest):
    assert remaining(read(f"# Log\n{stacked(*titles)}")) == [f"After {newest}"]


def test_a_session_s_sections_may_stand_beside_its_heading():
    assert remaining(read(f"# Log\n{stacked('Session 1', 'Session 2', level='##')}")) == ["After Session 2"]


def test_of_two_dated_lists_the_later_holds():
    assert remaining(read("## Next (2026-06-01)\n- Header\n## Next (2026-06-09)\n- Totals")) == ["Totals"]


def test_a_whole_later_session_ends_the_plans_before_it():
    assert remaining(read(f"{MONDAY}## Session of 2026-06-09\n### Done\n- Header")) == []


def test_the_title_time_and_branch_are_the_newest_session_s():
    found = read(
        "## Session 2026-06-08: header\nBranch: one\n\nNext: rows\n"
        "## Session 2026-06-09: totals\nBranch: two\n\nNext: tax"
    )
    assert (found.title, found.saved.at.day, found.location.branch) == ("totals", 9, "two")
