"""Whether a sub-heading in a list is one item or a group of them."""

import pytest

from tests.support.reading import read


def tasks(text):
    return [(item.group, item.text) for item in read(f"# Ledger\n## Next steps\n{text}").items_in("remaining")]


@pytest.mark.parametrize(
    ("title", "under"),
    [
        ("Task 10: Paper sizes", "**Goal**: A5 too\n\n**Files**:\n- The writer\n- The preview"),
        ("Priority 3: Paper sizes", "**Why:** A4 is too big\n\n**What to build:**\n- A picker\n- A preview"),
        ("P2: Paper sizes", "Only A4 fits, so ask the printer:\n```\nlpstat -p\n```"),
        ("優先級 2：紙張大小", "#### 2.1 選單\n列出大小\n#### 2.2 預覽\n顯示邊界"),
        ("1️⃣ Paper sizes", "- A5\n- Letter"),
    ],
)
def test_a_numbered_sub_heading_with_its_details_is_one_task(title, under):
    assert tasks(f"### {title}\n{under}") == [(None, title)]


@pytest.mark.parametrize(
    ("title", "under"),
    [
        ("Phase 2: Paper", "7. Add A5\n8. Add Letter"),
        ("Phase 2: Paper", "- Add A5\n- Add Letter"),
        ("Phase 2: Paper", "**Scope:**\n- Add A5\n- Add Letter"),
        ("After 07-01 is reviewed", "- Add A5\n- Add Letter"),
    ],
)
def test_the_tasks_of_a_stage_are_items_of_their_own(title, under):
    assert tasks(f"### {title}\n{under}") == [(title, "Add A5"), (title, "Add Letter")]


def test_what_follows_a_condition_is_work_although_nothing_comes_before_it():
    assert tasks("1. Nothing until Sales replies. Then:\n   - Print") == [(None, "Nothing until Sales replies. Then:")]


@pytest.mark.parametrize(
    ("title", "under"),
    [
        ("### Phase 3: Paper sizes", "Agreed with Sales.\n- A picker\n- A preview"),
        ("### Helper 2: Paper sizes", "- Add a picker\n- Add a preview\n- Margins too"),
        ("**Task 2: Finish the dialog (in order):**", "1. A picker\n2. A preview"),
    ],
)
def test_the_tasks_of_a_phase_or_under_a_lead_in_are_items_of_their_own(title, under):
    found = tasks(f"{title}\n{under}")
    assert [text.removeprefix("Add ").lower() for _, text in found[:2]] == ["a picker", "a preview"]
    assert {group for group, _ in found} == {title.strip("#*: ")}


@pytest.mark.parametrize("aside", ["**Session 4 shipped (9 June):**", "Expected result:"])
def test_finished_work_and_an_expected_result_among_tasks_are_none(aside):
    assert tasks(f"- Add a footer\n\n{aside}\n- A bold header\n- Two columns") == [(None, "Add a footer")]


def test_a_rank_among_tasks_is_a_group():
    assert tasks("### Important\n- A footer") == [("Important", "A footer")]


def test_the_steps_of_the_next_action_are_tasks_beside_stray_ones():
    found = read("# Ledger\n## Next step\nShip it:\n1. Bump the version\n2. Tag it\n## Notes\n- [ ] Tell Sales")
    assert [item.text for item in found.items_in("remaining")] == ["Tell Sales", "Bump the version", "Tag it"]


def test_how_a_thing_is_now_belongs_to_the_fix_that_made_it_so():
    found = read("## Done\n### Bug 1: Pages began at 0\nBefore:\n- Page 0\n\nNow:\n- Page 1")
    assert [(item.section, item.text) for item in found.items] == [("completed", "Bug 1: Pages began at 0")]


def test_an_order_to_work_through_a_list_is_no_task_itself():
    assert [text for _, text in tasks("Write in this order:\n1. The header\n2. The footer")] == [
        "The header",
        "The footer",
    ]
