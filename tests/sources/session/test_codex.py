import json
from datetime import timedelta

import pytest
import zstandard

from bearings.catalog.catalog import Catalog
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session import stream
from bearings.sources.session.source import SOURCE
from tests.support.repo import write
from tests.support.sessions import entries, only
from tests.support.transcripts import Codex, CodexWithScripts
from tests.support.views import extras, results, states


def test_a_refused_plan_is_not_taken(repo):
    session = Codex(repo.root).prompt("Go").todos({"Kept": "pending"}, "Why")
    checkpoint = only(repo, session.todos({"Refused": "pending"}, "Why not", answer="unsupported call"))
    assert (states(checkpoint), checkpoint.overview.summary) == ([("Kept", "open")], "Why")


def test_a_compaction_gives_the_summary(repo):
    assert only(repo, Codex(repo.root).prompt("Go").record("compacted", message="So far")).overview.summary == "So far"


def test_the_older_shell_tool_is_understood(repo):
    session = Codex(repo.root).prompt("Go").call("shell", command=["bash", "-lc", "cargo test"])
    session.result(json.dumps({"output": "test result: FAILED", "metadata": {"exit_code": 101}}))
    assert [(run.text, run.check.result) for run in only(repo, session).items_in("validation")] == [
        ("cargo test", "fail")
    ]


def test_a_slow_check_gets_the_result_that_is_fetched_later(repo):
    session = Codex(repo.root).prompt("Go").call("exec_command", cmd="pytest")
    session.result("Process running with session ID 12\nOutput:\n..").call("write_stdin", session_id=12, chars="")
    session.result("Process exited with code 0\nOutput:\n9 passed")
    assert [(run.check.result, run.check.detail) for run in only(repo, session).items_in("validation")] == [
        ("pass", "9 passed")
    ]


def test_a_subagents_rollout_is_no_entry(repo):
    session = Codex(repo.root).prompt("Review this")
    session.lines[0] = session.lines[0].replace('"cli"', '{"subagent":"review"}')
    session.write()
    assert entries(repo) == []


def test_another_projects_rollout_is_rejected_from_its_first_line(repo, monkeypatch):
    parsed, parse = [], stream.from_json
    monkeypatch.setattr(stream, "from_json", lambda line: parsed.append(line) or parse(line))
    path = Codex("/srv/other").prompt("Go").bash("pytest").write()
    with pytest.raises(NotACheckpoint, match="another project"):
        SOURCE.read(Candidate(str(path)), repo.project)
    assert len(parsed) == 1


@pytest.mark.parametrize(
    ("source", "ending", "printed", "expected"),
    [
        (
            r'tools.update_plan({"plan": [{"step": "Say \"caf\u00e9\"", "status": "pending"}]})',
            "completed",
            "",
            'Say "café"',
        ),
        ("const plan = [{status: 'pending', step: `A {b}`},];\ntools.update_plan({plan})", "completed", "", "A {b}"),
        (
            "; ".join(f"tools.update_plan({{plan: [{{step: '{n}', status: 'pending'}}]}})" for n in "AB"),
            "completed",
            "",
            "B",
        ),
        ("tools.update_plan({plan: [{step: 'A', status: 'pending'}]});\nboom()", "failed", "at main.mjs:2:1", "A"),
        ("boom();\ntools.update_plan({plan: [{step: 'A', status: 'pending'}]})", "failed", "at main.mjs:1:1", "Before"),
        (
            "tools.update_plan({plan: [{step: 'A', status: 'pending'}]})",
            "failed",
            "no function, main.mjs:1:7",
            "Before",
        ),
        ("""text("tools.update_plan({plan: [{step: 'A', status: 'pending'}]})")""", "completed", "", "Before"),
        ("// tools.update_plan({plan: [{step: 'A', status: 'pending'}]})", "completed", "", "Before"),
    ],
    ids=["json", "variable", "twice", "fails later", "fails first", "no such tool", "quoted", "comment"],
)
def test_the_plan_is_the_last_that_a_script_got_to_set(repo, source, ending, printed, expected):
    session = CodexWithScripts(repo.root).prompt("Go").todos({"Before": "pending"})
    assert states(only(repo, session.script(source, None, printed, ending))) == [(expected, "open")]


def test_a_scripts_check_that_was_killed_or_left_running_has_no_result(repo):
    session = CodexWithScripts(repo.root).prompt("Go").bash("mypy").bash("pytest").bash("mypy", status=-1)
    session.script('tools.exec_command({cmd: "pytest"})', printed='{"session_id":7,"output":""}')
    assert results(only(repo, session)) == [("mypy", "unknown"), ("pytest", "unknown")]


def test_only_a_patch_that_was_applied_counts_and_a_moved_file_goes_by_its_new_name(repo):
    session = CodexWithScripts(repo.root).prompt("Go")
    session.script("", {"type": "FileChange", "status": "declined", "changes": {"a.py": {}}})
    session.script("", {"type": "FileChange", "status": "completed", "changes": {"b.py": {"move_path": "c.py"}}})
    assert only(repo, session).references.files == ("c.py",)


def test_a_thread_in_two_files_is_one_entry_without_what_the_second_took_back(repo, now):
    first = Codex(repo.root).prompt("Tidy up").todos({"Kept": "pending"})
    second = Codex(repo.root, first.session_id, base=first.next_ordinal, start=now - timedelta(minutes=9))
    first.prompt("Taken back").edit("a.py").write()
    checkpoint = only(repo, second.prompt("Go on").edit("b.py"))
    assert (checkpoint.id, checkpoint.title, states(checkpoint)) == (first.session_id, "Tidy up", [("Kept", "open")])
    assert (checkpoint.references.files, "Taken back" in checkpoint.original.text) == (("b.py",), False)


def test_a_packed_rollout_is_read_once_and_a_ruined_one_is_a_problem(repo):
    plain = Codex(repo.root).prompt("Go").write()
    packed = write(plain.with_suffix(".jsonl.zst"), zstandard.compress(plain.read_bytes()))
    assert [extras(entry)["Last prompts"] for entry in entries(repo)] == ["- Go"]
    plain.unlink()
    assert [entry.title for entry in entries(repo)] == ["Go"]
    packed.write_bytes(b"not packed at all")
    assert ["cannot be unpacked" in problem.message for problem in Catalog(repo.project).scan().problems] == [True]


def test_the_title_is_the_threads_latest_name(repo, home):
    assert only(repo, Codex(repo.root, "ours").prompt("Look")).title == "Look"
    names = [
        {"id": thread, "thread_name": name} for thread, name in [("ours", "Old"), ("ours", "VAT"), ("theirs", "No")]
    ]
    write(home / ".codex/session_index.jsonl", "".join(json.dumps(name) + "\n" for name in names))
    assert [row.title for row in Catalog(repo.project).scan().rows] == ["VAT"]


def test_a_thread_belongs_to_the_folder_that_it_was_last_resumed_in(repo):
    Codex(repo.root, "left").prompt("Go").record("turn_context", cwd="/srv/other").prompt("There").write()
    checkpoint = only(
        repo, Codex("/srv/other", "came").prompt("Go").record("turn_context", cwd=str(repo.root)).edit("a.py")
    )
    assert (checkpoint.id, checkpoint.location.branch, checkpoint.references.files) == ("came", None, ("a.py",))


def test_after_a_rename_the_commit_that_it_began_on_tells_whose_it_is(repo, tmp_path):
    (repo.root / "api").mkdir()
    head = repo.git("rev-parse", "HEAD").strip()
    Codex(tmp_path / "gone", "unrelated", commit="f" * 40).prompt("Go").write()
    Codex(tmp_path, "another clone", commit=head).prompt("Go").write()
    checkpoint = only(repo, Codex(tmp_path / "former/api", commit=head).prompt("Go").edit("a.py"))
    assert (checkpoint.location.working_dir, checkpoint.references.files) == (str(repo.root / "api"), ("api/a.py",))
