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
