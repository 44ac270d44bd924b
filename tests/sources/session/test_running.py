import json
import os
import subprocess
import sys

from bearings.catalog.catalog import Catalog
from bearings.sources.session.source import SOURCE
from tests.support.repo import write
from tests.support.sessions import only
from tests.support.transcripts import Claude


def mark_running(home, session_id, cwd, pid=None):
    record = {"pid": pid or os.getpid(), "sessionId": session_id, "cwd": str(cwd)}
    return write(home / f".claude/sessions/{session_id}.json", json.dumps(record))


def test_a_live_session_is_active_in_its_own_worktree_only(repo, home):
    worktree = repo.add_worktree("elsewhere", "fix/a")
    mark_running(home, "s-1", repo.root / "src")
    assert list(SOURCE.active_sessions(repo.project, repo.root)) == [f"Claude Code session s-1 (process {os.getpid()})"]
    assert list(SOURCE.active_sessions(repo.project, worktree.root)) == []


def test_a_killed_session_and_a_nonsense_file_are_not_active(repo, home):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        gone.wait()
    for name, pid in {"killed": gone.pid, "group": -1, "huge": 10**30, "text": "1", "flag": True}.items():
        mark_running(home, name, repo.root, pid)
    write(home / ".claude/sessions/torn.json", '{"pid": ')
    assert list(SOURCE.active_sessions(repo.project, repo.root)) == []


def test_a_call_under_way_is_an_interruption_only_once_the_session_is_gone(repo, home):
    marker = mark_running(home, "s-1", repo.root)
    checkpoint = only(repo, Claude(repo.root, "s-1").prompt("Go").call("Bash", command="sleep 9"))
    assert (checkpoint.overview.status, [finding.code for finding in checkpoint.findings]) == (
        "active",
        ["session-active"],
    )
    marker.unlink()
    assert [row.status for row in Catalog(repo.project).scan().rows] == ["interrupted"]
