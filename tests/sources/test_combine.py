import pytest

from bearings.model.item import State
from bearings.sources.combine import combined, merged
from tests.support.building import check, checkpoint, item
from tests.support.views import extras, results, states


def merged_texts(texts, others):
    items, more = ([item("decisions", text) for text in each] for each in (texts, others))
    return [each.markdown for each in merged(items, more)]


@pytest.mark.parametrize(
    ("text", "twin", "joined"),
    [
        ("Task 2: Exported refunds", "Export the refund", "Task 2: Exported refunds"),
        ("Use cents (c93132d)", "Use cents — commit: c93132d", "Use cents (c93132d)"),
        ("Use cents", "Use cents — floats drift", "Use cents\n  - floats drift"),
        ("Quote every field", "Quote every field that has a comma", "Quote every field that has a comma"),
        ("Add unit tests for CSV", "Add unit tests for PDF", "Add unit tests for CSV\n  - Add unit tests for PDF"),
        ("Go with option A", "Go with option B", None),
        (
            "Use cents\n  - in the API",
            "Use cents\n  - in the API\n  - on disk",
            "Use cents\n  - in the API\n  - on disk",
        ),
        ("导出退款", "导出退款", "导出退款"),
    ],
)
def test_a_second_wording_adds_only_what_the_first_lacks(text, twin, joined):
    assert merged_texts([text], [twin]) == ([joined] if joined else [text, twin])


def test_each_item_is_paired_with_its_likest():
    items = ["Add unit tests for CSV export", "Add unit tests for PDF export"]
    assert merged_texts(items, items[::-1]) == items


def test_long_lists_still_drop_equal_items():
    items = [f"Step {number}" for number in range(300)]
    assert merged_texts(items, [*items, "Last"]) == [*items, "Last"]


def test_an_item_waits_on_a_person_if_either_wording_does():
    twin = item("blockers", "Approve columns", needs_person=True)
    [joined] = merged([item("blockers", "Approve the columns")], [twin])
    assert (joined.markdown, joined.needs_person) == ("Approve the columns", True)


def test_checks_are_one_only_when_equal():
    lead = checkpoint(validation=[check("unit tests for CSV", "pass")])
    other = checkpoint(validation=[check("unit tests for CSV", "pass"), check("unit tests for PDF", "fail")])
    assert results(combined(lead, other)) == [("unit tests for CSV", "pass"), ("unit tests for PDF", "fail")]


def test_the_lead_keeps_its_single_values_and_gains_the_others():
    lead = checkpoint(branch="csv", remaining=["Refunds"], summary="Rows stream.")
    blocked = item("remaining", "Refunds", state=State.BLOCKED)
    both = combined(lead, checkpoint(branch="main", status="paused", remaining=[blocked], summary="Slow."))
    assert (both.location.branch, both.overview.status) == ("csv", "paused")
    assert both.overview.summary == "Rows stream.\n\nSlow."
    assert states(both) == [("Refunds", "blocked")]


def test_of_two_wordings_of_the_next_action_the_fuller_leads_and_the_other_is_kept():
    fuller = checkpoint(next_action="Fix the refund sign, then run the export")
    both = combined(checkpoint(next_action="Fix the refund sign today"), fuller)
    assert both.overview.next_action == "Fix the refund sign, then run the export"
    assert list(extras(both).values()) == ["Fix the refund sign today"]


@pytest.mark.parametrize(
    ("again", "is_one"),
    [
        ("Renew the expired sandbox key before Friday — ask Finance for the portal login", True),
        ("The carrier's sandbox drops one test request after every deploy", False),
        ("The warehouse printer is offline", False),
        ("OPS-2: the carrier refuses the expired sandbox key", False),
    ],
)
def test_a_blocker_that_is_told_again_in_other_words_goes_whole_under_the_first(again, is_one):
    first = "OPS-1: Carrier sandbox key expired, so no label can be bought in any test"
    lead, other = checkpoint(blockers=[first]), checkpoint(blockers=[again])
    found = [each.markdown for each in combined(lead, other, retold=True).items]
    assert found == ([f"{first}\n  - {again}"] if is_one else [first, again])
