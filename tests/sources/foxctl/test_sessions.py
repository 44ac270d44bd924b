import json
import os
from datetime import timedelta

from bearings.sources.foxctl.source import SOURCE
from bearings.sources.foxctl.workspace import path_hash
from tests.support.clock import NOW
from tests.support.foxctl import entries
from tests.support.repo import write
from tests.support.views import extras


def test_the_lineage_runs_from_the_first_session_and_survives_a_loop(repo, stores):
    stores.add_snapshot(repo.root, session="s-3")
    for name, parent in {"s-3": "s-2", "s-2": "s-1", "s-1": "s-3"}.items():
        stores.add_session(repo.root, name, parent_session_id=parent)

    lines = extras(entries(repo)["snap-1"])["Lineage"].split("\n")

    assert [line.split()[1] for line in lines[1:]] == ["`s-1`", "`s-2`", "`s-3`"]
    assert "loops back" in lines[0]


def test_only_a_running_session_in_this_worktree_is_active(repo, stores):
    second = repo.add_worktree("second", "fees")
    stores.add_snapshot(repo.root, session="s-1")
    stores.add_session(repo.root, "s-1", status="ok")
    stores.add_session(second.root, "elsewhere", status="running")
    assert entries(repo)["snap-1"].findings == ()
    assert SOURCE.active_sessions(repo.project, repo.root) == []

    stores.add_session(repo.root, "s-1", status="running")

    snapshot = entries(repo)["snap-1"]
    assert [finding.code for finding in snapshot.findings] == ["session-active"]
    assert snapshot.facts["Session"] == "s-1 (still active)"
    assert ["s-1" in line for line in SOURCE.active_sessions(repo.project, repo.root)] == [True]


def test_the_current_session_is_named_in_foxctls_own_order(repo, home, stores):
    stores.add_snapshot(repo.root)

    def current():
        return entries(repo)["snap-1"].facts["Current session"].split()[0]

    def identify(suffix, name, at=None):
        identity = json.dumps({"session_id": name})
        write(home / f".foxctl/sessions/active/{path_hash(repo.root)}{suffix}.json", identity, at)

    os.environ["TERM_SESSION_ID"] = "terminal"
    identify("-claude", "lapsed", NOW - timedelta(hours=2))
    identify("-foxctl", "")
    assert current() == "terminal"
    for suffix in ("", "-foxctl", "-claude"):
        identify(suffix, f"file{suffix}")
        assert current() == f"file{suffix}"
    for tool in ("CURSOR", "OPENCODE", "CLAUDE", "FOXCTL"):
        os.environ[f"{tool}_SESSION_ID"] = tool
        assert current() == tool


def test_a_sessions_store_that_cannot_be_read_is_not_taken_for_an_empty_one(repo, stores):
    stores.add_snapshot(repo.root, session="s-1")
    write(stores.sessions, "Not a database, though long enough for one.")
    os.environ["FOXCTL_SESSION_ID"] = "s-1"

    snapshot = entries(repo)["snap-1"]

    assert snapshot.facts["Current session"] == "s-1 (status unknown), from FOXCTL_SESSION_ID"
    assert snapshot.problems[0].startswith("Whether a session is still active is not known. sessions.db: not a SQLite")
