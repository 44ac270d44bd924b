from pathlib import Path

import pytest

from tests.support.views import texts
from tests.support.yakos import CURRENT, PLAN, entries, minutes_ago, tasks


@pytest.mark.parametrize(
    "status",
    [
        "- [x] Find them\n- [~] Send reminders\n- [ ] Add a fee\n",
        "# Status\n## Completed\n- Find them\n## 🚧 In Progress (1)\n* [ ] Send reminders\n## Pending\n1. Add a fee\n",
        "| Task | Status |\n|---|---|\n| Find them | completed |\n| Send reminders | in_progress |\n"
        "| Add a fee | pending |",
    ],
)
def test_without_a_board_the_tasks_come_from_the_status_file(repo, control, status):
    control.write("plan.md", PLAN)
    control.write("status.md", status)

    pad = entries(repo)[CURRENT]

    assert (texts(pad, "completed"), tasks(pad)) == (
        ["Find them"],
        [("Send reminders", "in_progress"), ("Add a fee", "open")],
    )


def test_with_only_a_plan_its_tasks_remain_and_the_time_is_the_files(repo, control):
    control.write("plan.md", PLAN, 45)

    pad = entries(repo)[CURRENT]

    assert tasks(pad) == [("T-1: Find overdue invoices", "open"), ("T-2: Send reminders", "open")]
    assert (pad.saved.at, pad.saved.origin) == (minutes_ago(45), "mtime")
    assert not pad.records("decisions") and not pad.records("validation")


@pytest.mark.parametrize(
    "text",
    [
        "- Email only\n- No fee yet\n",
        "# Email only\n# No fee yet\n",
        "# Billing decisions\nKept by the lead.\n### **Email only**\n### No fee yet\n",
        "# Decisions\n## 2026-06-08\n- Email only\n## 2026-06-09\n- No fee yet\n",
        "## Decisions\nEmail only\n\nNo fee yet\n",
    ],
)
def test_decisions_are_free_text(repo, control, text):
    control.write("decisions.md", text)

    assert texts(entries(repo)[CURRENT], "decisions") == ["Email only", "No fee yet"]


def test_the_fields_that_the_cli_leaves_unset_are_not_shown(repo, control):
    fields = "  - assigned: unassigned\n  - blockers: none\n  - notes: \n  - steps:\n    - Ask legal\n"
    control.write("kanban.md", f"## TODO\n- [ ] K-1 — Add a fee\n{fields}")

    pad = entries(repo)[CURRENT]

    assert texts(pad, "remaining") == ["K-1 — Add a fee\n  - steps:\n    - Ask legal"]
    assert texts(pad, "blockers") == []


def test_each_item_knows_its_file_and_line(repo, control):
    control.fill()

    items = [item for item in entries(repo)[CURRENT].items if item.section != "validation"]

    assert {Path(item.path).name for item in items} == {"kanban.md", "plan.md", "decisions.md"}
    for item in items:
        assert item.text.partition(":")[0] in Path(item.path).read_text().split("\n")[item.line - 1]
