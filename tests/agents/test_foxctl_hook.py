import os
from datetime import timedelta

import pytest

from bearings.agents.foxctl_hook import restore_output, session_snapshot
from bearings.model.errors import Unreadable
from bearings.state import failures, log
from tests.support.clock import NOW
from tests.support.foxctl import Stores
from tests.support.repo import write


@pytest.fixture
def stores(home):
    return Stores(home)


def restored(repo, **event):
    return restore_output({"workspace": str(repo.root), **event}, NOW)


@pytest.mark.parametrize("trigger", ["compact", "resume", "startup"])
def test_every_trigger_gets_foxctls_whole_object(repo, stores, trigger):
    stores.add_snapshot(repo.root)

    output = restored(repo, trigger=trigger)

    context = output["hook_output"].pop("context")
    assert context.startswith(f"## Session Continuity Context\n\n_Restored after {trigger} (snapshot from 2h ago)_")
    assert output == {
        "hook_output": {
            "decision": "approve",
            "reason": "Restored session snapshot from 2h ago",
            "env": {"FOXCTL_SESSION_RESTORED": "true", "FOXCTL_SNAPSHOT_ID": "snap-1"},
        },
        "snapshot_id": "snap-1",
        "snapshot_age": "2h",
        "items_restored": 4,
    }


def test_the_context_has_each_of_foxctls_parts_and_no_warning_about_the_session_that_asks(repo, stores):
    stores.add_snapshot(repo.root, session="s-1")
    stores.add_session(repo.root, "s-1", status="running", decisions=["Email only"])

    context = restored(repo)["hook_output"]["context"]

    parts = dict(part.split("\n", 1) for part in context.split("\n### ")[1:])
    for title, text in {
        "Active Plan": "Chase late payers",
        "Active Task": "One email per overdue invoice",
        "Pending Work": "Add a late fee",
        "Gotchas & Learnings": "Weekends do not count",
        "Handoff Risks": "See Gotchas & Learnings",
        "Key Decisions": "Email only",
        "Session Summary": "Overdue invoices are found",
    }.items():
        assert text in parts[title]
    assert "session-active" not in context


@pytest.mark.parametrize(("seconds", "age"), [(-99, "just now"), (59, "just now"), (3599, "59m"), (200_000, "2d")])
def test_the_age_is_rounded_down_in_foxctls_spelling(repo, stores, seconds, age):
    stores.add_snapshot(repo.root, at=(NOW - timedelta(seconds=seconds)).isoformat())

    assert restored(repo)["snapshot_age"] == age


def test_the_newest_of_this_worktree_is_restored_and_logged(repo, stores, tmp_path):
    stores.add_snapshot(repo.root, "snap-1", at="2026-06-09T14:00:00.5Z")
    stores.add_snapshot(repo.root, "snap-2", at="2026-06-09T14:00:00Z")
    stores.add_snapshot(repo.add_worktree("second", "fees").root, "snap-3", at="2026-06-09T15:00:00Z")
    stores.add_snapshot(tmp_path, "snap-4", at="2026-06-09T15:00:00Z")

    assert restored(repo)["snapshot_id"] == "snap-1"
    records, _ = log.read(repo.project.key)
    assert [(record["resolution"], record["checkpoint_id"]) for record in records] == [("delivered", "snap-1")]


@pytest.mark.parametrize("variable", ["FOXCTL_WORKSPACE", "CLAUDE_PROJECT_DIR", None])
def test_input_that_is_missing_or_of_the_wrong_type_has_foxctls_defaults(repo, stores, monkeypatch, variable):
    stores.add_snapshot(repo.root)
    monkeypatch.chdir(repo.root.parent if variable else repo.root)
    if variable:
        os.environ[variable] = str(repo.root)

    output = restore_output({"workspace": 7, "trigger": ["resume"]}, NOW)

    assert "Restored after compact" in output["hook_output"]["context"]


def test_a_huge_snapshot_fits_the_hooks_cap(repo, stores):
    stores.add_snapshot(repo.root, summary="🧾 Overdue.\n" * 5000)

    assert len(restored(repo)["hook_output"]["context"].encode("utf-16-le")) // 2 <= 10_000


def test_with_nothing_to_restore_it_approves_and_logs_nothing(repo, stores, tmp_path):
    assert restored(repo) == {"hook_output": {"decision": "approve", "reason": "no memory store"}, "items_restored": 0}

    stores.add_snapshot(tmp_path)

    assert restored(repo)["hook_output"] == {"decision": "approve", "reason": "no snapshots found"}
    assert log.read(repo.project.key)[0] == []


def test_a_damaged_store_still_approves_and_is_kept_for_doctor(repo, stores):
    write(stores.memory, "not a database, only some text")

    output = restored(repo)

    assert (output["hook_output"]["decision"], output["items_restored"]) == ("approve", 0)
    assert "not a SQLite database" in output["hook_output"]["reason"]
    assert ["not a SQLite database" in line for line in failures.recent()] == [True]
    with pytest.raises(Unreadable):
        session_snapshot(repo.project, "s-1")


def test_a_ruined_snapshot_gives_way_to_the_one_before_it_and_is_named(repo, stores):
    stores.add_snapshot(repo.root, "snap-1", at="2026-06-09T12:00:00Z")
    stores.add_snapshot(repo.root, "snap-2", raw=b"\xff")

    output = restored(repo)

    assert output["snapshot_id"] == "snap-1"
    assert "snap-2" in output["hook_output"]["context"]


def test_a_session_gets_its_own_snapshot_though_another_is_newer(repo, stores):
    stores.add_snapshot(repo.root, "snap-1", session="s-1")
    stores.add_snapshot(repo.root, "snap-2", session="s-2", at="2026-06-09T15:00:00Z")

    assert session_snapshot(repo.project, "s-1").id == "snap-1"
    assert session_snapshot(repo.project, "s-3") is None
