import fcntl
import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from bearings.catalog.catalog import Catalog
from bearings.sources.session.source import SOURCE
from tests.support.repo import write
from tests.support.sessions import only
from tests.support.transcripts import Claude, Codex, Gemini, OpenCode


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


def statuses(repo):
    return {row.id: row.status for row in Catalog(repo.project).scan().rows}


def test_a_codex_thread_is_running_only_while_its_lock_is_held(repo, home):
    Codex(repo.root, "s-1").prompt("Go").call("exec_command", cmd="sleep 9").write()
    with write(home / ".codex/thread-writer-locks/s-1.lock", "").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert statuses(repo) == {"s-1": "active"}
        assert SOURCE.active_sessions(repo.project, repo.root) == ["Codex session s-1"]
    assert (statuses(repo), SOURCE.running()) == ({"s-1": "interrupted"}, [])


@pytest.mark.parametrize(("agent", "label"), [(Gemini, "Gemini CLI"), (OpenCode, "OpenCode")])
def test_a_process_in_the_folder_has_its_latest_session_open(repo, home, agent, label):
    stand_in = write(home / "bin" / agent.__name__.lower(), "print(); input()")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-Su", stand_in], cwd=repo.root, **pipes) as process:
        process.stdout.readline()
        started = datetime.fromtimestamp(psutil.Process(process.pid).create_time(), UTC)
        agent(repo.root, "before", start=started - timedelta(hours=1)).prompt("Earlier").call("bash").write()
        assert statuses(repo) == {"before": "interrupted"}
        agent(repo.root, "now", start=started).prompt("Go").call("bash").write()
        assert statuses(repo) == {"before": "interrupted", "now": "active"}
        assert SOURCE.active_sessions(repo.project, repo.root) == [f"{label} (process {process.pid})"]
        process.communicate(b"\n")
    assert statuses(repo)["now"] == "interrupted"
