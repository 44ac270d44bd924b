"""What really stands at the end of a session, whichever agent ran it."""

from datetime import timedelta

import pytest

from bearings.agents.snapshot import take_snapshot
from bearings.catalog.catalog import Catalog
from bearings.catalog.projects import open_project
from bearings.sources.session.source import SOURCE
from tests.support.asking import ask, run
from tests.support.repo import Repo
from tests.support.sessions import entries, only
from tests.support.transcripts import Claude, Codex, CodexWithScripts, Gemini, OpenCode
from tests.support.views import extras, results, states, texts

every_agent = pytest.mark.parametrize("agent", [Claude, Codex, CodexWithScripts, Gemini, OpenCode])


@every_agent
def test_rewound_turns_are_not_its_work(repo, agent):
    session = agent(repo.root).prompt("Speed it up").todos({"Profile": "pending"}).edit("a.py").bash("pytest")
    session.prompt("Port it").todos({"Port": "pending"}).edit("b.rs").bash("pytest", "1 failed", 1).reply("Porting")
    checkpoint = only(repo, session.prompt("Port more").edit("c.rs").rewind().rewind().prompt("Only buffer"))
    assert (states(checkpoint), results(checkpoint)) == ([("Profile", "open")], [("pytest", "pass")])
    assert (checkpoint.references.files, "Port" in checkpoint.original.text) == (("a.py",), False)
    assert extras(checkpoint)["Last prompts"] == "- Speed it up\n- Only buffer"


@every_agent
def test_a_rewound_first_prompt_is_not_its_goal(repo, agent):
    assert only(repo, agent(repo.root).prompt("Wrong").reply("Yes").rewind().prompt("Right")).title == "Right"


@every_agent
def test_work_from_before_a_compaction_still_counts(repo, agent):
    session = agent(repo.root).prompt("Go").edit("a.py").bash("pytest").compact("Half way").prompt("More").reply("Yes")
    checkpoint = only(repo, session)
    assert (checkpoint.title, checkpoint.overview.summary, checkpoint.references.files) == ("Go", "Half way", ("a.py",))
    assert extras(checkpoint)["Last prompts"] == "- Go\n- More"


@every_agent
def test_a_cancelled_task_is_neither_done_nor_left(repo, agent):
    checkpoint = only(repo, agent(repo.root).prompt("Go").todos({"Kept": "pending", "Dropped": "cancelled"}))
    assert [item.text for item in checkpoint.items] == ["Kept"]


@every_agent
def test_a_rejected_plan_is_not_the_active_one_and_its_reason_is_kept(repo, agent):
    checkpoint = only(
        repo, agent(repo.root).prompt("Plan it").propose("# Clean-up\n1. Drop the table", "Auditors need it")
    )
    assert texts(checkpoint, "decisions") == ["The plan “Clean-up” was rejected: Auditors need it"]
    assert ("Plan" in extras(checkpoint), checkpoint.references.files) == (False, ())
    brief = run(repo, "show", "--brief").stdout
    assert "Auditors need it" in brief
    assert "Drop the table" not in brief


@every_agent
def test_the_active_plan_is_the_last_that_was_accepted(repo, agent):
    session = agent(repo.root).prompt("Plan it").propose("First", "No").propose("Second").propose("Third", "No")
    assert extras(only(repo, session))["Plan"] == "Second"


@every_agent
def test_a_stop_by_a_usage_limit_is_flagged_until_the_agent_goes_on(repo, agent):
    session = agent(repo.root).prompt("Go").reply("Working").fail("Out of tokens")
    checkpoint = only(repo, session)
    assert (checkpoint.overview.status, checkpoint.overview.summary) == ("interrupted", "Working")
    assert [("Out of tokens" in found.message, found.code) for found in checkpoint.findings] == [
        (True, "session-interrupted")
    ]
    assert only(repo, session.prompt("Again").reply("Done")).findings == ()


@pytest.mark.parametrize("agent", [Claude, Codex, OpenCode])
def test_a_scripts_run_is_history_and_the_default_only_when_it_is_alone(repo, now, agent):
    agent(repo.root, "script", scripted=True, start=now - timedelta(minutes=5)).prompt("Go").reply("4").write()
    assert ask(repo, "show")["checkpoint"]["id"] == "script"
    agent(repo.root, "person").prompt("Go").write()
    assert ask(repo, "show")["checkpoint"]["id"] == "person"
    assert {row.id: row.history for row in Catalog(repo.project).scan().rows} == {"script": "scripted", "person": None}


@every_agent
def test_every_prompt_is_searched_whole_even_once_only_the_snapshot_is_left(repo, agent):
    session = agent(repo.root, "ses_1").prompt("Go").prompt("Mind the aardvark")
    for number in range(9):
        session.prompt(f"Step {number}")
    path = session.prompt("padding " * 500 + "zebra").reply("Done").write()
    take_snapshot(repo.project, "ses_1", None, "SessionEnd")
    assert [row["id"] for row in ask(repo, "list", "zebra", "aardvark")["checkpoints"]] == ["ses_1"]
    path.unlink()
    assert [row["id"] for row in ask(repo, "list", "zebra", "aardvark")["checkpoints"]] == ["ses_1"]


@every_agent
def test_a_snapshot_and_its_transcript_are_one_entry_that_knows_its_commit(repo, agent):
    agent(repo.root, "ses_1").prompt("Go").edit("a.py").write()
    take_snapshot(repo.project, "ses_1", None, "SessionEnd")
    assert [entry.location.commit for entry in entries(repo)] == [repo.git("rev-parse", "HEAD").strip()]


def test_the_folders_that_any_agent_worked_in_are_known_last_used_first(now):
    for hours, agent in enumerate([Codex, OpenCode, Claude, Gemini], start=1):
        agent(f"/srv/{agent.__name__} é", start=now - timedelta(hours=hours)).prompt("Go").write()
    assert SOURCE.known_folders() == ["/srv/Codex é", "/srv/OpenCode é", "/srv/Claude é", "/srv/Gemini é"]


@every_agent
def test_sessions_and_snapshots_follow_a_project_that_is_renamed(repo, agent):
    agent(repo.root, "ses_1").prompt("First").edit("src/a.py").write()
    agent(repo.root, "ses_2").prompt("Second").edit("src/a.py").write()
    take_snapshot(repo.project, "ses_2", None, "SessionEnd")
    open_project(repo.root)
    moved = Repo(repo.root.rename(repo.root.with_name("ledger")))
    open_project(moved.root)
    found = {(entry.id, entry.location.worktree, entry.references.files) for entry in entries(moved)}
    assert found == {(name, str(moved.root), ("src/a.py",)) for name in ("ses_1", "ses_2")}
