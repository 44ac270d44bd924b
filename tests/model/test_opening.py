import pytest

from bearings.model.checkpoint import Content, Overview
from bearings.model.opening import opening_of


@pytest.mark.parametrize(
    ("title", "goal", "state", "shown"),
    [
        ("Print the…", "Print the totals. Then rest.", "Half way", ("Print the totals", "Then rest.", "Half way")),
        ("The rows…", "", "**The rows print.** Totals do not.", ("**The rows print**", "", "Totals do not.")),
        ("Totals", "Totals.", "totals", ("Totals", "", "")),
        ("Unblocked importer", "", "Blocked", ("Unblocked importer", "", "Blocked")),
        ("Phase 1", "", "Phase 1 is over.", ("Phase 1", "", "Phase 1 is over.")),
        ("Ledger", "Mend two faults", "Mend two faults:\n- Rows", ("Ledger", "Mend two faults:\n- Rows", "")),
        ("Ledger", "Wide totals", "Wide totals print.", ("Ledger", "Wide totals", "Wide totals print.")),
        ("Run make…", "Run `make. Then` rest", "", ("Run make…", "Run `make. Then` rest", "")),
    ],
)
def test_each_line_says_only_what_those_above_it_have_not(title, goal, state, shown):
    assert opening_of(Content(title=title, overview=Overview(objective=goal, summary=state))) == shown
