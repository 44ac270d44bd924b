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
