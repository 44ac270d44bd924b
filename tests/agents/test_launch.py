import json
import os
import re
import sys
from pathlib import Path

import pytest

from bearings.agents.clients import installed_agents
from bearings.agents.launch import plan_launch, start
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import AgentSession
from bearings.model.errors import BearingsError, NeedsDecision
from bearings.resume import resolve
from bearings.resume.brief import brief
from bearings.resume.findings import arranged
from bearings.state import briefed, log, pending, settings
from bearings.state.folders import state_home
from tests.support.building import checkpoint
from tests.support.programs import StandIn
from tests.support.repo import write

DIRECTION = "Quote $(touch was-run) and {session}"


def assessed(repo, directory=None, **fields):
    identity = {"id": "csv", "source": "checkpoint", "path": str(repo.root / "csv.md"), "title": "CSV export"}
    return arranged(Assessment(checkpoint=checkpoint(**identity, **fields), directory=str(directory or repo.root)))


def planned(repo, assessment, agent=None, **options):
    return plan_launch(repo.project, assessment, agent, direction=DIRECTION, **options)


@pytest.mark.parametrize(
    ("agent", "flags"), [("claude", []), ("codex", []), ("gemini", ["-i"]), ("opencode", ["--prompt"])]
)
def test_each_agent_starts_in_the_entrys_directory_with_the_brief_as_one_word(repo, home, agent, flags):
    program, other = StandIn(home, agent, status=7), repo.add_worktree("my csv", "feature/csv")
    assessment = assessed(repo, other.root)
    with pytest.raises(BearingsError, match=f"{agent} ended with status 7"):
        start(planned(repo, assessment, agent))
    (call,) = program.calls
    assert (call["args"], call["cwd"]) == ([*flags, brief(assessment, DIRECTION)], str(other.root))
    assert not (other.root / "was-run").exists()
    (record,) = log.read(repo.project.key).records
    assert (record["resolution"], record["direction"]) == ("delivered", DIRECTION)


def test_planning_changes_nothing(repo, home):
    program = StandIn(home, "claude")
    planned(repo, assessed(repo))
    assert program.calls == [] and not state_home().exists()


def test_the_last_agent_used_comes_first(repo, home):
    for name in ("gemini", "claude"):
        StandIn(home, name)
    assert [agent.label for agent in installed_agents()] == ["Claude Code", "Gemini CLI"]
    start(planned(repo, assessed(repo), "gemini"))
    assert planned(repo, assessed(repo)).agent.name == "gemini"


@pytest.mark.parametrize(("words", "before"), [(["--say={brief}"], "--say="), ([], "")])
def test_a_configured_command_is_the_persons_own_never_the_projects(repo, home, words, before):
    program = StandIn(home, "mine")
    repo.write(".bearings.toml", 'agent = ["mine"]')
    assert installed_agents() == []
    write(settings.user_file(), f"agent = {json.dumps(['mine', '--fast', *words])}")
    start(planned(repo, assessed(repo)))
    assert program.calls[0]["args"] == ["--fast", before + brief(assessed(repo), DIRECTION)]


def test_the_hook_of_a_launched_session_says_nothing_and_no_choice_is_left_waiting(repo, home):
    event = json.dumps({"hook_event_name": "SessionStart", "source": "startup", "session_id": "s-1"})
    hook = f"subprocess.check_output([{sys.executable!r}, '-m', 'bearings', 'hook'], input={event!r}, text=True)"
    program = StandIn(home, "claude", then=f"call['hook'] = {hook}")
    repo.write("HANDOFF.md", "# CSV export\n\n## Next steps\n- Quote fields\n")
    assessment = assessed(repo, risks=["Keep the column order"])
    resolve.proceed(repo.project, assessment, DIRECTION)
    start(planned(repo, assessment))
    assert program.calls[0]["hook"] == ""
    assert list(pending.folder(repo.project.key).iterdir()) == []
    assert briefed.recall("s-1").risks == ["Keep the column order"]


def test_a_launch_replaces_the_choice_that_waited_for_that_worktree_alone(repo, home, now):
    StandIn(home, "claude")
    other = repo.add_worktree("pdf", "pdf")
    for name, tree in (("tax", repo), ("pdf", other)):
        pending.put(repo.project.key, pending.Waiting(*[name] * 7, str(tree.root), now.timestamp()))
    start(planned(repo, assessed(repo)))
    assert [choice.title for choice in pending.waiting(repo.project.key, now.timestamp())] == ["pdf"]


def test_a_very_long_brief_is_shortened_and_left_whole_in_a_private_file(repo, home):
    program = StandIn(home, "claude")
    assessment = assessed(repo, risks=["Keep the column order"], summary="发票 " * 100_000)
    start(planned(repo, assessment))
    (prompt,) = program.calls[0]["args"]
    assert DIRECTION in prompt and "Keep the column order" in prompt and len(prompt.encode()) < 100_000
    whole = Path(re.search(r"whole brief for this session is in `(.+)`", prompt)[1])
    assert whole.read_text() == brief(assessment, DIRECTION) and whole.stat().st_mode & 0o777 == 0o600


def test_a_batch_file_is_given_none_of_the_checkpoints_text(repo, home):
    program = StandIn(home, "mine.cmd")
    write(settings.user_file(), 'agent = ["mine.cmd"]')
    start(planned(repo, assessed(repo)))
    assert re.fullmatch(r"The whole brief for this session is in `.+`\.", program.calls[0]["args"][0])


@pytest.mark.parametrize(
    ("agent", "recorded", "spelled"),
    [
        ("claude", "/gsd-core:resume-work", "/gsd-core:resume-work"),
        ("claude", "$gsd-resume-work", "/gsd-resume-work"),
        ("codex", "/gsd:resume-work", "$gsd-resume-work"),
        ("gemini", "/gsd-resume-work", "/gsd:resume-work"),
        ("opencode", "/gsd-core:resume-work", "/gsd-resume-work"),
        ("codex", "/gsd", "/gsd"),
    ],
)
def test_a_tools_resume_command_comes_first_as_the_agent_spells_it(repo, home, agent, recorded, spelled):
    program = StandIn(home, agent)
    start(planned(repo, assessed(repo, session=AgentSession(resume_prompt=recorded), risks=["Try !`make clean`"])))
    prompt = program.calls[0]["args"][-1]
    assert prompt.startswith(f"{spelled} ## Session Continuity Context") and DIRECTION in prompt
    assert "!`" not in prompt


@pytest.mark.parametrize(("agent", "flag"), [("claude", "--resume"), ("codex", "resume")])
def test_a_transcript_is_resumed_by_its_own_agent(repo, home, agent, flag):
    StandIn(home, "opencode")
    program = StandIn(home, agent)
    start(planned(repo, assessed(repo, session=AgentSession("s-81", agent)), "opencode", native=True))
    assert program.calls[0]["args"][:2] == [flag, "s-81"] and DIRECTION in program.calls[0]["args"][-1]


@pytest.mark.parametrize("fields", [{}, {"session": AgentSession("--help", "claude")}])
def test_only_a_real_session_is_resumed_natively(repo, home, fields):
    StandIn(home, "claude")
    with pytest.raises(BearingsError, match="no session that an agent can reopen"):
        planned(repo, assessed(repo, **fields), native=True)


def test_an_active_session_in_that_worktree_needs_force(repo, home, now):
    StandIn(home, "claude")
    running = {"pid": os.getpid(), "sessionId": "s-81", "cwd": str(repo.root), "startedAt": now.timestamp() * 1000}
    write(home / f".claude/sessions/{os.getpid()}.json", json.dumps(running))
    with pytest.raises(NeedsDecision, match="--force"):
        planned(repo, assessed(repo))
    assert planned(repo, assessed(repo), force=True).agent.name == "claude"
    assert planned(repo, assessed(repo, repo.add_worktree("pdf", "pdf").root)).agent.name == "claude"


def test_what_is_missing_is_named(repo, home):
    with pytest.raises(BearingsError, match=r"No agent is on PATH.*config\.toml"):
        planned(repo, assessed(repo))
    write(settings.user_file(), 'agent = ["mine"]')
    with pytest.raises(BearingsError, match="mine is not a program on PATH"):
        planned(repo, assessed(repo))
    with pytest.raises(BearingsError, match="codex is not installed"):
        planned(repo, assessed(repo), "codex")
    with pytest.raises(BearingsError, match="removed is gone"):
        planned(repo, assessed(repo, repo.root / "removed"))


def test_an_agent_that_cannot_start_is_no_delivery(repo, home):
    StandIn(home, "claude").path.write_text("#!/no/such/interpreter\n")
    with pytest.raises(BearingsError, match="could not be started"):
        start(planned(repo, assessed(repo)))
    assert log.read(repo.project.key).records == []


@pytest.mark.parametrize("agent", ["gemini", "opencode"])
def test_an_agent_that_would_lose_the_brief_or_the_history_is_not_reopened(repo, home, agent):
    StandIn(home, agent)
    with pytest.raises(BearingsError, match="Continue without launching"):
        planned(repo, assessed(repo, session=AgentSession("s-81", agent)), native=True)


@pytest.mark.parametrize(
    ("agent", "written", "sent"),
    [
        (
            "gemini",
            "Keep @.env and (@keys/a.txt), pin left-pad@1.2",
            r"Keep \@.env and (\@keys/a.txt), pin left-pad\@1.2",
        ),
        (
            "claude",
            'Keep @.env, 见。@"a b.txt", ask dev@example.com',
            r'Keep \@.env, 见。\@"a b.txt", ask dev@example.com',
        ),
        (
            "codex",
            "Never $deploy-now, $3d or [$ship](a/SKILL.md)",
            "Never ${deploy}-now, ${3d} or [${ship}](a/SKILL.md)",
        ),
        ("codex", "It costs $5, see [@mail](plugin://mail)", r"It costs $5, see [\@mail](plugin://mail)"),
        ("configured", "Keep @.env, never $deploy", r"Keep \@.env, never ${deploy}"),
    ],
)
def test_a_mention_in_a_note_is_escaped_as_its_agent_needs(repo, home, agent, written, sent):
    program = StandIn(home, agent)
    if agent == "configured":
        write(settings.user_file(), 'agent = ["configured"]')
    start(planned(repo, assessed(repo, risks=[written]), agent))
    assert sent in program.calls[0]["args"][-1]


def test_a_commands_arguments_include_no_file(repo, home):
    program = StandIn(home, "opencode")
    entry = assessed(
        repo, session=AgentSession(resume_prompt="/gsd:resume-work"), risks=[r"Keep \@.env, é@.env, a@{b}"]
    )
    start(planned(repo, entry))
    assert "@" not in program.calls[0]["args"][-1]


def test_escapes_count_towards_the_length_of_a_command_line(repo, home):
    program = StandIn(home, "gemini")
    start(planned(repo, assessed(repo, risks=[f"{number} {'@a ' * 50}" for number in range(140)])))
    prompt = program.calls[0]["args"][-1]
    assert len(prompt) < 24_500 and prompt.count("@") == prompt.count(r"\@") > 1000
