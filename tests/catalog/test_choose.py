from datetime import timedelta

import pytest

from bearings.catalog.choose import choose
from bearings.catalog.row import History, Listing
from bearings.resume import resolve
from tests.support.entries import checkpoint, gsd_pause, journal

DAY = 24


@pytest.fixture
def choice(repo, scan, now):
    return lambda: choose(scan(), repo.project, now)


def test_with_nothing_there_nothing_is_chosen(choice):
    assert (choice().row, choice().options) == (None, [])


def test_the_newest_is_chosen(repo, choice):
    checkpoint(repo, "Older", hours=5)
    checkpoint(repo, "Newer", hours=2)
    assert (choice().row.title, choice().notes) == ("Newer", [])


def test_gsd_state_and_a_recent_journal_handoff_are_put_to_the_person(repo, choice):
    gsd_pause(repo, hours=30 * DAY)
    journal(repo, "Tenants", hours=2 * DAY)
    assert choice().row is None
    assert [row.source for row in choice().options] == ["gsd", "journal"]


def test_a_journal_handoff_over_three_days_old_is_no_rival(repo, choice):
    gsd_pause(repo, hours=1)
    journal(repo, "Tenants", hours=4 * DAY)
    assert choice().row.source == "gsd"


def test_of_several_journal_handoffs_three_are_offered_this_branch_first(repo, choice):
    for hours, branch in enumerate(["a", "b", "c", "main"], 1):
        journal(repo, f"Work on {branch}", hours=hours, branch=branch)
    assert [row.branch for row in choice().options] == ["main", "a", "b"]


def test_this_branch_is_preferred_within_a_week_and_the_newer_one_is_named(repo, choice):
    checkpoint(repo, "Ours", hours=6 * DAY)
    checkpoint(repo, "Elsewhere", hours=1, branch="feature/pdf")
    assert choice().row.title == "Ours"
    assert choice().notes == ["Passed over “Elsewhere”: it was saved on another branch."]


def test_an_entry_that_records_no_branch_competes_by_time_alone(repo, choice):
    checkpoint(repo, "Elsewhere", hours=1, branch="feature/pdf")
    gsd_pause(repo, hours=2)
    assert choice().row.title == "Elsewhere"
    checkpoint(repo, "Ours", hours=3)
    assert choice().row.source == "gsd"


def test_past_a_week_this_branch_has_no_advantage(repo, choice):
    checkpoint(repo, "Ours", hours=9 * DAY)
    checkpoint(repo, "Elsewhere", hours=8 * DAY, branch="feature/pdf")
    assert choice().row.title == "Elsewhere"


def test_this_worktree_is_preferred(repo, choice):
    checkpoint(repo.add_worktree("pdf", "feature/pdf"), "Elsewhere", hours=1)
    checkpoint(repo, "Ours", hours=5)
    assert choice().row.title == "Ours"


def test_a_blocked_entry_gives_way_only_to_the_same_work(repo, choice):
    checkpoint(repo, "Export", hours=1, status="blocked")
    checkpoint(repo, "Unrelated", hours=2)
    assert choice().row.status == "blocked"
    checkpoint(repo, "Export", hours=1.5)
    assert (choice().row.title, choice().row.status) == ("Export", "paused")
    assert "blocked" in choice().notes[0]


def test_ignored_and_unreadable_entries_are_passed_over_and_named(repo, scan, choice):
    checkpoint(repo, "Older", hours=5)
    checkpoint(repo, "Newer", hours=2)
    resolve.ignore_many(repo.project, scan().rows[:1])
    repo.write(".claude/checkpoints/20260609-155900-bad.md", b"\0" * 99)
    assert choice().row.title == "Older"
    assert choice().notes == [
        "Passed over “Newer”: it is ignored.",
        "Passed over 20260609-155900-bad.md: a binary file, not text.",
    ]


def test_an_unreadable_file_older_than_the_default_was_never_its_rival(repo, choice, now):
    checkpoint(repo, "Export", hours=2)
    repo.write(".claude/checkpoints/bad.md", b"\0" * 99, at=now - timedelta(days=9))
    assert choice().notes == []


def test_a_namesake_that_is_passed_over_is_told_apart_by_its_id(repo, choice):
    checkpoint(repo, "Export", hours=5)
    blocked = checkpoint(repo, "Export", hours=2, status="blocked")
    assert choice().notes[0].startswith(f"Passed over “Export” ({blocked.stem}): it is blocked")


def test_a_hint_is_the_default_only_when_nothing_else_exists(repo, scan, now):
    checkpoint(repo, "Hint", hours=1)
    checkpoint(repo, "Old handoff", hours=30 * DAY)
    listing = scan()
    listing.rows[0] = listing.rows[0]._replace(hint=True)
    assert choose(listing, repo.project, now).row.title == "Old handoff"
    del listing.rows[1]
    assert choose(listing, repo.project, now).row.title == "Hint"


def test_a_tools_own_pointer_decides_among_its_entries(repo, choice):
    for name, day in (("checkpoint_a", "07"), ("checkpoint_b", "08")):
        repo.write(f".serena/memories/{name}.md", f"timestamp: 2026-06-{day}T10:00:00Z\npending_tasks: [{name}]\n")
    repo.write(".serena/memories/latest_checkpoint.md", "checkpoint_a")
    assert choice().row.id == "checkpoint_a"


@pytest.mark.parametrize(
    ("newer", "older", "offered"),
    [
        ({"history": History.FINISHED}, {}, "Older"),
        ({"history": History.FINISHED}, {"hint": True, "is_plan": True}, "Older"),
        ({"history": History.FINISHED}, {"hint": True}, "Newer"),
        ({"hint": True, "is_plan": True}, {}, "Older"),
        ({"hint": True, "history": History.SCRIPTED}, {"hint": True}, "Older"),
    ],
)
def test_live_work_is_offered_before_finished_work_and_hints(repo, scan, now, newer, older, offered):
    checkpoint(repo, "Newer", hours=1)
    checkpoint(repo, "Older", hours=2)
    rows = [row._replace(**fields) for row, fields in zip(scan().rows, (newer, older), strict=True)]
    assert choose(Listing(rows), repo.project, now).row.title == offered
