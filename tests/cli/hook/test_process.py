"""The hook as a process of its own."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bearings.state import failures
from bearings.state.folders import state_home
from tests.support.hook import DIRECTION, deliveries, event, press_continue
from tests.support.repo import write

HOOK = [sys.executable, "-m", "bearings", "hook"]


@pytest.fixture
def now():
    """The real clock, which is the only one that another process has."""


def test_of_sessions_that_start_at_once_one_takes_the_choice(repo):
    press_continue(repo)
    hooks = [subprocess.Popen(HOOK, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for number, running in enumerate(hooks):
        running.stdin.write(event(repo, session_id=f"s-{number}"))
    for running in hooks:
        running.stdin.close()
    assert sorted(DIRECTION.encode() in running.stdout.read() for running in hooks) == [False, False, True]
    assert [running.wait() for running in hooks] == [0, 0, 0] and len(deliveries(repo)) == 1


def test_a_closed_pipe_is_no_delivery(repo, hook):
    press_continue(repo)
    running = subprocess.Popen(HOOK, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    running.stdout.close()
    running.stdin.write(event(repo))
    running.stdin.close()
    assert running.wait() == 0
    assert deliveries(repo) == [] and "Broken pipe" in failures.recent()[0]
    assert DIRECTION in hook().context


def test_with_no_state_folder_a_usage_error_still_exits_0():
    write(state_home(), "in the way")
    done = subprocess.run([*HOOK, "--bogus"], input=b"", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"") and done.stderr.startswith(b"bearings hook: Unknown")


@pytest.mark.parametrize("source", ["startup", "resume"])
def test_with_nothing_to_deliver_nothing_slow_is_imported(repo, hook, source):
    repo.write(
        "HANDOFF.md", "# CSV export\n\n## Next steps\n- Quote fields\n", at=datetime.now(UTC) - timedelta(hours=1)
    )
    hook(source=source)
    timed = [sys.executable, "-X", "importtime", *HOOK[1:]]
    done = subprocess.run(timed, input=event(repo, source=source), capture_output=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "bearings.agents.hook" in imported and failures.recent() == []
    assert (b"something to resume" in done.stdout) == (source == "startup")
    assert not imported & {"pydantic", "git", "click", "yaml", "markdown_it", "rich", "textual", "rapidfuzz"}
