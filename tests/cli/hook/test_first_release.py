"""What the first release left behind still works: a waiting choice, a briefed session and a registered hook."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bearings.agents import claude, setup
from bearings.state import failures, pending
from bearings.state.folders import state_home
from bearings.state.records import stem_for
from tests.support.hook import deliveries, event
from tests.support.repo import write

RELEASED = Path(__file__).parents[2] / "fixtures/release-0.1"
DIRECTION = "Quote the fields that hold line breaks"
RISK = "The storage service counts retries against the quota"


@pytest.fixture
def now():
    """The real clock, which is the only one that another process has."""


def released(name, repo):
    """The file as it was written, moved to this test's project and Python."""
    text = (RELEASED / name).read_text()
    return text.replace("/srv/invoicer", str(repo.root)).replace("/opt/bearings/bin/python3", sys.executable)


def test_its_registered_hook_delivers_its_waiting_choice_once(repo):
    note = repo.write("HANDOFF.md", (RELEASED / "ignored-handoff.md").read_bytes())
    choice = {**json.loads(released("waiting.json", repo)), "at": note.stat().st_ctime}
    write(pending.folder(repo.project.key) / f"{stem_for(str(repo.root))}.json", json.dumps(choice))
    command = json.loads(released("settings.local.json", repo))["hooks"]["SessionStart"][0]["hooks"][0]["command"]

    first, second = (
        subprocess.check_output(command, shell=True, input=event(repo, session_id=session)).decode()
        for session in ("s-1", "s-2")
    )

    assert DIRECTION in first and RISK in first and "entry-changed" not in first
    assert DIRECTION not in second
    assert [record["session_id"] for record in deliveries(repo)] == ["s-1"] and failures.recent() == []


def test_a_session_that_it_briefed_gets_its_risks_after_a_compaction(repo, hook):
    write(state_home() / "briefed" / f"{stem_for('s-1')}.json", released("briefed.json", repo))
    assert RISK in hook(source="compact").context


def test_its_registration_is_up_to_date_and_can_be_removed(repo):
    settings = repo.write(".claude/settings.local.json", released("settings.local.json", repo))
    write(state_home() / "setup" / f"{stem_for(str(settings))}.json", released("setup-receipt.json", repo))
    assert settings not in [change.path for change in setup.install(repo.project, claude.AGENT, user=False)]
    setup.remove(repo.project, claude.AGENT, user=False)
    assert not settings.parent.exists()
