import json

import pytest

from tests.support.repo import write
from tests.support.sessions import entries, only
from tests.support.transcripts import Gemini
from tests.support.views import extras, results


def test_only_what_the_person_typed_is_a_prompt(repo):
    session = (
        Gemini(repo.root)
        .prompt("<hook_context>A brief</hook_context>\n\nFirst")
        .prompt("/model")
        .prompt("Please continue.")
    )
    session.message("user", [{"text": "The file's content"}], displayContent=[{"text": "Read @a.py"}])
    session.prompt("/src/a.py is slow\n--- Content from referenced files ---\nx = 1")
    assert extras(only(repo, session))["Last prompts"] == "- First\n- Read @a.py\n- /src/a.py is slow"


def test_the_clients_label_is_the_title(repo):
    assert only(repo, Gemini(repo.root).prompt("Go").add({"$set": {"summary": "Tax lines"}})).title == "Tax lines"


def test_a_summary_loses_its_tags_and_a_copied_prompt_is_the_same_turn(repo):
    summary = "<state_snapshot>\n  <overall_goal>Add tax</overall_goal>\n</state_snapshot>"
    session = Gemini(repo.root).prompt("Go").prompt("More").edit("a.py").compact(summary, kept=["More"])
    checkpoint = only(repo, session)
    assert (checkpoint.overview.summary, extras(checkpoint)["Last prompts"]) == (
        "**Overall goal:** Add tax",
        "- Go\n- More",
    )
    assert only(repo, session.rewind()).references.files == ()


@pytest.mark.parametrize(
    ("output", "status", "result"),
    [
        ("Output: Exit Code: 3\n4 passed\nProcess Group PGID: 7", "success", "pass"),
        ("Output: (empty)\nExit Code: 2\nSignal: (none)\nProcess Group PGID: 7", "success", "fail"),
        ("Output: ..\nSignal: 9\nProcess Group PGID: 7", "success", "unknown"),
        ("<untrusted_context>\nCommand moved to background (PID: 7).\n</untrusted_context>", "success", "unknown"),
        ("Command was cancelled by user before it could complete.", "cancelled", "unknown"),
        ("Denied", "cancelled", None),
        ("Not allowed", "error", None),
    ],
)
def test_a_checks_result_is_its_real_exit_status(repo, output, status, result):
    session = Gemini(repo.root).prompt("Go").call("run_shell_command", command="pytest").result(output, status)
    assert results(only(repo, session)) == ([("pytest", result)] if result else [])


def test_a_failed_edit_does_not_count_and_a_subagents_does(repo):
    session = Gemini(repo.root, "s-1").prompt("Go").call("replace", file_path="a.py").result("No match", "error")
    Gemini(repo.root).prompt("Help").edit("b.py").write(session.store / "chats/s-1/helper.jsonl")
    assert only(repo, session).references.files == ("b.py",)
    session.prompt("Delegate").call("invoke_agent").last["toolCalls"][0]["agentId"] = "helper"
    assert only(repo, session.result().rewind()).references.files == ()


def test_a_tools_result_that_the_model_never_answered_is_an_interruption(repo):
    session = Gemini(repo.root).prompt("Go").bash("ls").message("user", [{"functionResponse": {}}])
    assert only(repo, session).overview.status == "interrupted"
    assert only(repo, session.reply("Done")).overview.status is None


def test_the_clients_list_of_projects_serves_where_a_folder_has_no_marker(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path))
    session = Gemini(repo.root).prompt("Go")
    session.write()
    (session.store / ".project_root").unlink()
    write(tmp_path / ".gemini/projects.json", json.dumps({"projects": {str(repo.root): session.store.name, "/a": 3}}))
    assert [entry.location.working_dir for entry in entries(repo)] == [str(repo.root)]
