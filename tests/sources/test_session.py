import json
import os
import subprocess
import sys
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.model.errors import Unreadable
from bearings.restore.assess import Assessor
from bearings.restore.brief import brief
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session import SOURCE
from bearings.sources.session_parts import records
from tests.support.repo import Repo, write
from tests.support.transcripts import Claude, Codex, ordinary_session

either_agent = pytest.mark.parametrize("agent", [Claude, Codex])


def entries(repo):
    catalog = Catalog(repo.project)
    return [catalog.load(row) for row in catalog.scan().rows]


def only(repo, transcript):
    transcript.write()
    (checkpoint,) = entries(repo)
    return checkpoint


def sections(checkpoint):
    return {section.title: section.text for section in checkpoint.sections}


def tasks(checkpoint):
    return [(task.text, task.state) for task in checkpoint.remaining]


def mark_running(home, session_id, cwd, pid=None):
    record = {"pid": pid or os.getpid(), "sessionId": session_id, "cwd": str(cwd)}
    return write(home / f".claude/sessions/{session_id}.json", json.dumps(record))


@either_agent
def test_a_session_gives_its_goal_prompts_work_files_and_checks(repo, agent):
    session = agent(repo.root, "s-1", branch="feature/tax").prompt("Add tax lines\nfor every country")
    session.todos({"Model": "completed", "Docs": "pending", "Totals": "in_progress"}).edit("src/tax.py")
    session.bash("pytest -q", "1 failed", 1).bash("ls").bash("ruff check .", "Found 2 errors.", 1)
    checkpoint = only(repo, session.prompt("Mend the test").bash("pytest -q | tail -3", "4 passed").reply("Mended."))

    assert (checkpoint.id, checkpoint.source, checkpoint.hint) == ("s-1", "session", True)
    assert (checkpoint.title, checkpoint.objective) == ("Add tax lines", "Add tax lines\nfor every country")
    assert (checkpoint.branch, checkpoint.working_dir) == ("feature/tax", str(repo.root))
    assert (checkpoint.saved_at, checkpoint.summary, checkpoint.status) == (session.at, "Mended.", None)
    assert (checkpoint.completed, tasks(checkpoint)) == (["Model"], [("Docs", "open"), ("Totals", "in_progress")])
    assert (checkpoint.next_action, checkpoint.progress.label) == ("Totals", "1 of 3 tasks done")
    assert checkpoint.files == ["src/tax.py"]
    assert [(run.check, run.result, run.detail) for run in checkpoint.validation] == [
        ("ruff check .", "fail", "Found 2 errors."),
        ("pytest -q", "pass", "4 passed"),
    ]
    assert sections(checkpoint) == {"Last prompts": "- Add tax lines\n  for every country\n- Mend the test"}
    assert checkpoint.unrecorded == ["decisions", "blockers", "risks"]
    assert "Mend the test" in checkpoint.text


@pytest.mark.parametrize(("agent", "name", "command"), [(Claude, "claude", "--resume"), (Codex, "codex", "resume")])
def test_a_session_can_be_resumed_natively(repo, agent, name, command):
    checkpoint = only(repo, agent(repo.root, "s-1").prompt("Go"))
    assert (checkpoint.resumes_with, checkpoint.session_id) == (name, "s-1")
    assert checkpoint.next_command == f"{name} {command} s-1"


@either_agent
def test_sessions_of_worktrees_and_subfolders_are_listed_and_no_others(repo, agent):
    worktree = repo.add_worktree("elsewhere", "fix/a")
    nested = Repo.init(repo.root / "vendor/library")
    ours = {"top": repo.root, "below": repo.root / "src/api", "worktree": worktree.root}
    others = {"sibling": f"{repo.root}-old", "same-name": f"{repo.root}.src", "nested": nested.root}
    for name, cwd in (ours | others).items():
        agent(cwd, name).prompt("Go").write()
    assert {entry.id: entry.working_dir for entry in entries(repo)} == {name: str(cwd) for name, cwd in ours.items()}


@either_agent
def test_a_session_that_ended_in_a_tool_call_is_flagged(repo, agent):
    checkpoint = only(repo, agent(repo.root).prompt("Go").bash("pytest", "1 passed").call("Bash", command="pytest"))
    (finding,) = checkpoint.findings
    assert (checkpoint.status, finding.code, finding.evidence) == (
        "interrupted",
        "session-interrupted",
        ["Bash: pytest"],
    )
    assert [run.result for run in checkpoint.validation] == ["unknown"]


@either_agent
def test_a_call_that_the_session_went_on_from_is_not_flagged(repo, agent):
    assert not only(repo, agent(repo.root).prompt("Go").call("Bash", command="ls").prompt("Never mind")).findings


@either_agent
def test_a_check_says_when_files_were_edited_after_it(repo, agent):
    checkpoint = only(repo, agent(repo.root).prompt("Go").bash("mypy").bash("pytest").edit("a.py").bash("mypy"))
    assert [(run.check, run.detail) for run in checkpoint.validation] == [
        ("pytest", "files were edited after this run"),
        ("mypy", None),
    ]


@either_agent
def test_unknown_records_and_a_torn_last_line_are_ordinary_and_a_damaged_line_is_reported(repo, agent):
    session = agent(repo.root).prompt("Go").add({"type": "from-the-future", "message": 3, "payload": []})
    session.lines += ["{broken\n"]
    session.edit("a.py").lines += ['{"type":"user","mess']
    checkpoint = only(repo, session)
    assert (checkpoint.files, checkpoint.problems) == (["a.py"], ["1 line of the transcript could not be read."])


@either_agent
def test_a_long_session_is_kept_within_bounds(repo, agent):
    session = agent(repo.root).prompt("First " + "x" * 50_000)
    for number in range(300):
        session.prompt(f"Prompt {number}").edit(f"f{number}.py").bash(f"pytest t{number}.py")
    checkpoint = only(repo, session)
    assert (len(checkpoint.files), checkpoint.files[-1], len(checkpoint.validation)) == (200, "f299.py", 20)
    assert sections(checkpoint)["Last prompts"].splitlines()[0] == "- Prompt 295"
    assert (len(checkpoint.title), len(checkpoint.objective)) == (80, 2000)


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


class TestClaude:
    def test_the_last_title_wins_and_the_persons_own_beats_the_agents(self, repo):
        session = Claude(repo.root).title("Old").prompt("Go").title("New").add({"type": "ai-title", "aiTitle": "Guess"})
        assert only(repo, session).title == "New"

    def test_only_what_the_person_typed_is_a_prompt(self, repo):
        session = Claude(repo.root).prompt("Caveat", isMeta=True).prompt("<command-name>/clear</command-name>")
        session.prompt("<local-command-stdout></local-command-stdout>").prompt("For a subagent", isSidechain=True)
        session.prompt([{"type": "text", "text": "<ide_opened_file>a</ide_opened_file>"}, {"text": "Typed"}])
        session.reply("Yes").prompt("[Request interrupted by user]").attachment("queued_command", prompt="Queued")
        session.prompt("<system-reminder>Hush</system-reminder>Last")
        assert sections(only(repo, session))["Last prompts"] == "- Typed\n- Queued\n- Last"

    def test_a_slash_command_that_is_answered_is_a_prompt(self, repo):
        command = (
            "<command-message>x</command-message><command-name>/review</command-name><command-args>7</command-args>"
        )
        assert only(repo, Claude(repo.root).prompt(command).reply("Looking")).title == "/review 7"

    def test_the_summary_is_the_last_compactions_without_its_stock_paragraphs(self, repo):
        session = Claude(repo.root).prompt("Go").compact("First").compact("Tax is done.\n\nRounding is not.")
        checkpoint = only(repo, session.reply("On to rounding."))
        assert checkpoint.summary == "Tax is done.\n\nRounding is not."
        assert sections(checkpoint) == {"Last prompts": "- Go", "Last reply": "On to rounding."}

    def test_tasks_follow_their_updates(self, repo):
        session = Claude(repo.root).prompt("Go").task("7", "Model", "In cents").task("8", "Totals").task("9", "Docs")
        session.task("10", "Dropped").update("10", status="deleted").update("7", status="completed")
        checkpoint = only(repo, session.update("8", addBlockedBy=["7"]).update("9", addBlockedBy=["8"]))
        assert checkpoint.completed == ["Model\n  In cents"]
        assert tasks(checkpoint) == [("Totals", "open"), ("Docs", "blocked")]
        assert checkpoint.blockers == ["“Docs” waits for: Totals"]

    def test_task_files_tell_what_a_teammate_finished(self, repo, home):
        write(home / ".claude/tasks/s-1/1.json", '{"id": "1", "subject": "Model", "status": "completed"}')
        write(home / ".claude/tasks/s-1/2.json", "{half")
        checkpoint = only(repo, Claude(repo.root, "s-1").prompt("Go").task("1", "Model"))
        assert (checkpoint.completed, checkpoint.all_done) == (["Model"], True)

    def test_what_was_refused_did_not_happen(self, repo):
        session = Claude(repo.root).prompt("Go").bash("pytest", "2 passed")
        session.call("Edit", file_path="/a.py").result("<tool_use_error>No match</tool_use_error>", error=True)
        session.call("TodoWrite", todos=[{"content": "Never"}]).result("Denied", error=True)
        checkpoint = only(repo, session.call("Bash", command="pytest").result("Denied", error=True))
        assert (checkpoint.files, checkpoint.remaining, checkpoint.validation[0].result) == ([], [], "pass")

    def test_a_check_left_in_the_background_has_not_passed(self, repo):
        session = Claude(repo.root).prompt("Go").call("Bash", command="pytest").result("", {"backgroundTaskId": "b1"})
        assert only(repo, session).validation[0].result == "unknown"

    def test_a_subagents_edits_count(self, repo):
        session = Claude(repo.root, "s-1").prompt("Go")
        Claude(repo.root).prompt("Help").edit("b.py").write(session.default_path().parent / "s-1/subagents/a.jsonl")
        assert only(repo, session.edit("a.py")).files == ["a.py", "b.py"]

    def test_an_edit_of_an_enormous_file_counts_and_is_finished(self, repo):
        session = (
            Claude(repo.root).prompt("Go").call("Write", file_path=f"{repo.root}/big.csv", content="1,2\n" * 10**6)
        )
        checkpoint = only(repo, session.result("Done", {"structuredPatch": [{"lines": ["+1,2"] * 10**5}]}))
        assert (checkpoint.files, checkpoint.findings, checkpoint.problems) == (["big.csv"], [], [])

    def test_the_plan_is_read_from_the_clients_folder(self, repo, home):
        plan = write(home / ".claude/plans/tax.md", "# Tax\n1. Model it\n")
        session = Claude(repo.root).prompt("Go").attachment("plan_mode", planFilePath=str(plan)).edit(plan)
        checkpoint = only(repo, session)
        section = checkpoint.sections[0]
        assert (section.role, section.text, section.path) == ("plan", "# Tax\n1. Model it", str(plan))
        assert checkpoint.files == []

    def test_a_plan_that_lies_elsewhere_is_not_opened(self, repo, home):
        write(home / "diary.md", "Private")
        (home / ".claude/plans").mkdir(parents=True)
        session = (
            Claude(repo.root).prompt("Go").attachment("plan_mode", planFilePath=f"{home}/.claude/plans/../../diary.md")
        )
        assert "Private" not in only(repo, session).text

    def test_a_plan_put_to_the_person_needs_no_file(self, repo):
        session = Claude(repo.root).prompt("Go").call("ExitPlanMode", plan="1. Model it").result("Approved")
        assert sections(only(repo, session))["Plan"] == "1. Model it"

    def test_a_detached_head_is_no_branch(self, repo):
        assert only(repo, Claude(repo.root, branch="HEAD").prompt("Go")).branch is None

    def test_a_session_that_began_with_a_brief_is_named_after_its_entry(self, repo):
        Claude(repo.root, "first").prompt("Add tax lines").write()
        catalog = Catalog(repo.project)
        Claude(repo.root, "second").prompt(brief(Assessor(catalog).assess(catalog.scan().rows[0]), "Totals")).write()
        assert {entry.id: entry.title for entry in entries(repo)}["second"] == "Continue: Add tax lines"


class TestCodex:
    def test_a_refused_plan_is_not_taken(self, repo):
        session = Codex(repo.root).prompt("Go").todos({"Kept": "pending"}, "Why")
        checkpoint = only(repo, session.todos({"Refused": "pending"}, "Why not", answer="unsupported call"))
        assert (tasks(checkpoint), checkpoint.summary) == ([("Kept", "open")], "Why")

    def test_a_compaction_gives_the_summary(self, repo):
        assert only(repo, Codex(repo.root).prompt("Go").record("compacted", message="So far")).summary == "So far"

    def test_the_older_shell_tool_is_understood(self, repo):
        session = Codex(repo.root).prompt("Go").call("shell", command=["bash", "-lc", "cargo test"])
        session.result(json.dumps({"output": "test result: FAILED", "metadata": {"exit_code": 101}}))
        assert [(run.check, run.result) for run in only(repo, session).validation] == [("cargo test", "fail")]

    def test_a_slow_check_gets_the_result_that_is_fetched_later(self, repo):
        session = Codex(repo.root).prompt("Go").call("exec_command", cmd="pytest")
        session.result("Process running with session ID 12\nOutput:\n..").call("write_stdin", session_id=12, chars="")
        session.result("Process exited with code 0\nOutput:\n9 passed")
        assert [(run.result, run.detail) for run in only(repo, session).validation] == [("pass", "9 passed")]

    def test_a_subagents_rollout_is_no_entry(self, repo):
        session = Codex(repo.root).prompt("Review this")
        session.lines[0] = session.lines[0].replace('"cwd"', '"source":{"subagent":"review"},"cwd"')
        session.write()
        assert entries(repo) == []

    def test_another_projects_rollout_is_rejected_from_its_first_line(self, repo, monkeypatch):
        parsed, parse = [], records.parse_record
        monkeypatch.setattr(records, "parse_record", lambda line: parsed.append(line) or parse(line))
        path = Codex("/srv/other").prompt("Go").bash("pytest").write()
        with pytest.raises(NotACheckpoint, match="another project"):
            SOURCE.read(Candidate(str(path)), repo.project)
        assert len(parsed) == 1


class TestRunning:
    def test_a_live_session_is_active_in_its_own_worktree_only(self, repo, home):
        worktree = repo.add_worktree("elsewhere", "fix/a")
        mark_running(home, "s-1", repo.root / "src")
        assert list(SOURCE.active_sessions(repo.project, repo.root)) == [
            f"Claude Code session s-1 (process {os.getpid()})"
        ]
        assert list(SOURCE.active_sessions(repo.project, worktree.root)) == []

    def test_a_killed_session_and_a_nonsense_file_are_not_active(self, repo, home):
        with subprocess.Popen([sys.executable, "-c", ""]) as gone:
            gone.wait()
        for name, pid in {"killed": gone.pid, "group": -1, "huge": 10**30, "text": "1", "flag": True}.items():
            mark_running(home, name, repo.root, pid)
        write(home / ".claude/sessions/torn.json", '{"pid": ')
        assert list(SOURCE.active_sessions(repo.project, repo.root)) == []

    def test_a_call_under_way_is_an_interruption_only_once_the_session_is_gone(self, repo, home):
        marker = mark_running(home, "s-1", repo.root)
        checkpoint = only(repo, Claude(repo.root, "s-1").prompt("Go").call("Bash", command="sleep 9"))
        assert (checkpoint.status, [finding.code for finding in checkpoint.findings]) == ("active", ["session-active"])
        marker.unlink()
        assert [row.status for row in Catalog(repo.project).scan().rows] == ["interrupted"]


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


@either_agent
@given(data=st.data())
def test_no_value_of_the_wrong_type_crashes_the_reader(repo, agent, data):
    if agent is Claude:
        session = ordinary_session(repo.root, "Go", "s-1", rounds=1).task("1", "A").update("1", addBlockedBy=["1"])
        session.attachment("plan_mode", planFilePath="/plan.md").compact("So far")
    else:
        session = Codex(repo.root, "s-1").prompt("Go").todos({"A": "pending"}).bash("pytest").edit("a.py").reply("Done")
    session.lines = [
        json.dumps(spoil(json.loads(line), data)) + "\n" if data.draw(st.booleans()) else line for line in session.lines
    ]
    try:
        assert SOURCE.read(Candidate(str(session.write())), repo.project).text.encode()
    except (NotACheckpoint, Unreadable) as refusal:
        assert str(refusal)
