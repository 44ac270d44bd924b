"""What a note lists twice."""

import pytest

from tests.support.reading import read
from tests.support.views import remaining, results


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("**Totals** — not written yet", "**Totals** — about 100 lines"),
        ("BUG-06: the footer is blank", "BUG-06 — low"),
        ("Print the yearly totals on the last page", "Print yearly totals on last page (small)"),
    ],
)
def test_a_second_mention_of_a_task_goes_under_the_first(first, second):
    assert remaining(read(f"## Remaining\n- {first}\n## Next steps\n1. {second}")) == [f"{first}\n  - {second}"]


@pytest.mark.parametrize(
    "text",
    [
        "## Remaining\n- Plan 2: print the yearly totals\n## Next steps\n- Plan 3: print the yearly totals",
        "## Remaining\n- **Cleanup**: the old tray\n- **Cleanup**: the spare ink",
        "## Remaining\n### Header\n- Write tests\n### Footer\n- Write tests",
    ],
)
def test_tasks_that_only_look_alike_stay_apart(text):
    assert len(read(text).items) == 2


def test_a_check_that_the_summary_repeats_is_listed_once():
    assert results(read("## Summary\nAll 12 tests pass.\n## Tests\n- All 12 tests pass")) == [
        ("All 12 tests pass", "pass")
    ]


def test_of_two_mentions_of_a_task_the_order_is_the_headline():
    found = read("## Pending\n- A footer for each printed page\n## Next steps\n- Add a footer to each printed page")
    assert [item.text for item in found.items] == ["Add a footer to each printed page"]


def test_a_second_mention_that_adds_nothing_is_left_out():
    found = read("## In progress\n- Round the monthly totals, then print\n## Next steps\n- Round the monthly totals")
    assert [item.markdown for item in found.items] == ["Round the monthly totals, then print"]


def test_a_plan_that_two_lists_name_by_its_number_is_one_task():
    found = read("## Remaining\n- **01-02**: Paste the schema\n## Next steps\n- 01-02: A person sets up the tables")
    assert [item.text for item in found.items] == ["**01-02**: Paste the schema"]
