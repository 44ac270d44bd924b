import pytest

from bearings.model.legacy import Checkpoint, Task
from bearings.sources.combine import absorb, merged


@pytest.mark.parametrize(
    ("item", "twin", "joined"),
    [
        ("Task 2: Exported refunds", "Export the refund", "Task 2: Exported refunds"),
        ("Use cents (c93132d)", "Use cents — commit: c93132d", "Use cents (c93132d)"),
        ("Use cents", "Use cents — floats drift", "Use cents\n  - floats drift"),
        ("Quote every field", "Quote every field that has a comma", "Quote every field that has a comma"),
        ("Add unit tests for CSV", "Add unit tests for PDF", "Add unit tests for CSV\n  - Add unit tests for PDF"),
        ("Go with option A", "Go with option B", None),
        ("Approve the columns", "Needs a person: Approve columns", "Needs a person: Approve the columns"),
        (
            "Use cents\n  - in the API",
            "Use cents\n  - in the API\n  - on disk",
            "Use cents\n  - in the API\n  - on disk",
        ),
        ("导出退款", "导出退款", "导出退款"),
    ],
)
def test_a_second_wording_adds_only_what_the_first_lacks(item, twin, joined):
    assert merged([item], [twin]) == ([joined] if joined else [item, twin])


def test_each_item_is_paired_with_its_likest():
    items = ["Add unit tests for CSV export", "Add unit tests for PDF export"]
    assert merged(items, items[::-1]) == items


def test_long_lists_still_drop_equal_items():
    items = [f"Step {number}" for number in range(300)]
    assert merged(items, [*items, "Last"]) == [*items, "Last"]


def test_the_lead_keeps_its_single_values_and_gains_the_others():
    lead = Checkpoint(branch="csv", remaining=[Task(text="Refunds")], summary="Rows stream.")
    other = Checkpoint(
        branch="main", status="paused", remaining=[Task(text="Refunds", state="blocked")], summary="Slow."
    )
    absorb(lead, other)
    assert (lead.branch, lead.status, lead.summary) == ("csv", "paused", "Rows stream.\n\nSlow.")
    assert lead.remaining == [Task(text="Refunds", state="blocked")]


def test_of_two_wordings_of_the_next_action_the_fuller_leads_and_the_other_is_kept():
    lead = Checkpoint(next_action="Fix the refund sign today")
    absorb(lead, Checkpoint(next_action="Fix the refund sign, then run the export"))
    assert lead.next_action == "Fix the refund sign, then run the export"
    assert [section.text for section in lead.sections] == ["Fix the refund sign today"]
