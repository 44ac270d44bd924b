import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.model.errors import Unreadable
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session.source import SOURCE
from tests.support.repo import Repo, write
from tests.support.sessions import entries, only
from tests.support.transcripts import Claude, Codex, CodexWithScripts, Gemini, OpenCode, ordinary_session
from tests.support.views import extras, results, states, texts

every_agent = pytest.mark.parametrize("agent", [Claude, Codex, CodexWithScripts, Gemini, OpenCode])
those_with_files = pytest.mark.parametrize("agent", [Claude, Codex, CodexWithScripts, Gemini])


@every_agent
def test_a_session_gives_its_goal_prompts_work_files_and_checks(repo, agent):
    session = agent(repo.root, "s-1", branch="feature/tax").prompt("Add tax lines\nfor every country")
    session.todos({"Model": "completed", "Docs": "pending", "Totals": "in_progress"}).edit("src/tax.py")
    session.bash("pytest -q", "1 failed", 1).bash("ls").bash("ruff check .", "Found 2 errors.", 1)
    checkpoint = only(repo, session.prompt("Mend the test").bash("pytest -q | tail -3", "4 passed").reply("Mended."))

    assert (checkpoint.id, checkpoint.source, checkpoint.rank.hint) == ("s-1", "session", True)
    assert (checkpoint.title, checkpoint.overview.objective) == ("Add tax lines", "Add tax lines\nfor every country")
    assert (checkpoint.location.branch, checkpoint.location.working_dir) == (
        None if agent in (Gemini, OpenCode) else "feature/tax",
        str(repo.root),
    )
    assert (checkpoint.saved.at, checkpoint.overview.summary, checkpoint.overview.status) == (
        session.at,
        "Mended.",
        None,
    )
    assert (texts(checkpoint, "completed"), states(checkpoint)) == (
        ["Model"],
        [("Docs", "open"), ("Totals", "in_progress")],
    )
    assert (checkpoint.overview.next_action, checkpoint.overview.progress.label) == ("Totals", "1 of 3 tasks done")
    assert checkpoint.references.files == ("src/tax.py",)
    assert [(run.text, run.check.result, run.check.detail) for run in checkpoint.items_in("validation")] == [
        ("ruff check .", "fail", "Found 2 errors."),
        ("pytest -q", "pass", "4 passed"),
    ]
    assert extras(checkpoint) == {"Last prompts": "- Add tax lines\n  for every country\n- Mend the test"}
    assert [section for section in ("decisions", "blockers", "risks") if not checkpoint.records(section)] == [
        "decisions",
        "blockers",
        "risks",
    ]
    assert "Mend the test" in checkpoint.original.text


@pytest.mark.parametrize(
    ("agent", "name", "command"),
    [
        (Claude, "claude", "--resume"),
        (Codex, "codex", "resume"),
        (Gemini, "gemini", "--resume"),
        (OpenCode, "opencode", "-s"),
    ],
)
def test_a_session_can_be_resumed_natively(repo, agent, name, command):
    checkpoint = only(repo, agent(repo.root, "s-1").prompt("Go"))
    assert (checkpoint.session.agent, checkpoint.session.id) == (name, "s-1")
    assert checkpoint.overview.next_command == f"{name} {command} s-1"


@every_agent
def test_sessions_of_worktrees_and_subfolders_are_listed_and_no_others(repo, agent):
    worktree = repo.add_worktree("elsewhere", "fix/a")
    nested = Repo.init(repo.root / "vendor/library")
    ours = {"top": repo.root, "below": repo.root / "src/api", "worktree": worktree.root}
    others = {"sibling": f"{repo.root}-old", "same-name": f"{repo.root}.src", "nested": nested.root}
    for name, cwd in (ours | others).items():
        agent(cwd, name).prompt("Go").write()
    assert {entry.id: entry.location.working_dir for entry in entries(repo)} == {
        name: str(cwd) for name, cwd in ours.items()
    }


@every_agent
def test_a_session_that_ended_in_a_tool_call_is_flagged(repo, agent):
    checkpoint = only(repo, agent(repo.root).prompt("Go").bash("pytest", "1 passed").call("Bash", command="pytest"))
    (finding,) = checkpoint.findings
    assert (checkpoint.overview.status, finding.code, finding.evidence) == (
        "interrupted",
        "session-interrupted",
        ("Bash: pytest",),
    )
    assert [run.check.result for run in checkpoint.items_in("validation")] == ["unknown"]


@every_agent
def test_a_call_that_the_session_went_on_from_is_not_flagged(repo, agent):
    assert not only(repo, agent(repo.root).prompt("Go").call("Bash", command="ls").prompt("Never mind")).findings


@every_agent
def test_a_check_says_when_files_were_edited_after_it(repo, agent):
    checkpoint = only(repo, agent(repo.root).prompt("Go").bash("mypy").bash("pytest").edit("a.py").bash("mypy"))
    assert [(run.text, run.check.detail) for run in checkpoint.items_in("validation")] == [
        ("pytest", "files were edited after this run"),
        ("mypy", None),
    ]


@those_with_files
def test_unknown_records_and_a_torn_last_line_are_ordinary_and_a_damaged_line_is_reported(repo, agent):
    session = agent(repo.root).prompt("Go").add({"type": "from-the-future", "message": 3, "payload": []})
    session.lines += ["{broken\n"]
    session.edit("a.py").lines += ['{"type":"user","mess']
    checkpoint = only(repo, session)
    assert (checkpoint.references.files, checkpoint.problems) == (
        ("a.py",),
        ("1 line of the transcript could not be read.",),
    )


@every_agent
def test_a_long_session_is_kept_within_bounds(repo, agent):
    session = agent(repo.root).prompt("First " + "x" * 50_000)
    for number in range(300):
        session.prompt(f"Prompt {number}").edit(f"f{number}.py").bash(f"pytest t{number}.py")
    checkpoint = only(repo, session)
    assert (len(checkpoint.references.files), checkpoint.references.files[-1], len(results(checkpoint))) == (
        200,
        "f299.py",
        20,
    )
    assert extras(checkpoint)["Last prompts"].splitlines()[0] == "- Prompt 295"
    assert (len(checkpoint.title), len(checkpoint.overview.objective)) == (80, 2000)


def test_an_empty_session_is_no_entry_and_no_problem(repo):
    Claude(repo.root).prompt("<command-name>/model</command-name>").write()
    Claude(repo.root).title("Never used").write()
    Codex(repo.root).write()
    listing = Catalog(repo.project).scan()
    assert (listing.rows, listing.problems, len(listing.skipped)) == ([], [], 3)


def test_a_file_that_is_no_transcript_is_a_problem_that_hides_no_other(repo):
    damaged = write(Claude(repo.root, "junk").default_path(), b"\x00\x01\x02\n" * 9)
    Claude(repo.root, "fine").prompt("Go").write()
    listing = Catalog(repo.project).scan()
    assert [row.id for row in listing.rows] == ["fine"]
    assert [problem.path for problem in listing.problems] == [str(damaged)]


def test_a_session_with_two_transcripts_is_one_entry(repo, now):
    Claude(repo.root, "s-1").prompt("Earlier").write()
    assert (
        only(repo, Claude(repo.root / "src", "s-1", start=now - timedelta(minutes=5)).prompt("Later")).title == "Later"
    )


def test_the_variables_that_move_the_folders_are_followed(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "chosen")
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    Claude(repo.root).prompt("Go").write(tmp_path / "claude/projects/chosen/a.jsonl")
    Codex(repo.root, "b").prompt("Go").write()
    assert {entry.id for entry in entries(repo)} == {"a", "b"}


ANY_JSON = st.sampled_from(
    [None, True, -1, 1.5, "", "\0", "\ud800", "9999-12-31T23:59:59-23:00", [], [[]], [{}], {}, {"id": []}]
)


def spoil(value, data):
    """`value` with one part of it, at any depth, replaced by something of another type."""
    if not value or not isinstance(value, dict | list) or not data.draw(st.integers(0, 5)):
        return data.draw(ANY_JSON)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = spoil(value[key], data)
    return value


@every_agent
@given(data=st.data())
def test_no_value_of_the_wrong_type_crashes_the_reader(repo, agent, data):
    def maybe_spoil(value):
        return spoil(value, data) if data.draw(st.booleans()) else value

    if agent is Claude:
        session = ordinary_session(repo.root, "Go", "s-1", rounds=1).task("1", "A").update("1", addBlockedBy=["1"])
        session.attachment("plan_mode", planFilePath="/plan.md").compact("So far")
    else:
        session = agent(repo.root, "s-1").prompt("Go").todos({"A": "pending"}).bash("pytest").edit("a.py").reply("Done")
    session.propose("# Plan", "No").compact("So far").fail("Limit").prompt("Again").rewind()
    if agent is OpenCode:
        session.messages = [
            (at, maybe_spoil(said), list(map(maybe_spoil, parts))) for at, said, parts in session.messages
        ]
    session.lines = [json.dumps(maybe_spoil(json.loads(line))) + "\n" for line in session.lines]
    try:
        assert SOURCE.read(Candidate(str(session.write()), part="s-1"), repo.project).original.text.encode()
    except (NotACheckpoint, Unreadable) as refusal:
        assert str(refusal)
