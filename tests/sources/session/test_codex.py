import json

import pytest

from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session import records
from bearings.sources.session.source import SOURCE
from tests.support.sessions import entries, only
from tests.support.transcripts import Codex
from tests.support.views import states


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
    session.lines[0] = session.lines[0].replace('"cwd"', '"source":{"subagent":"review"},"cwd"')
    session.write()
    assert entries(repo) == []


def test_another_projects_rollout_is_rejected_from_its_first_line(repo, monkeypatch):
    parsed, parse = [], records.parse_record
    monkeypatch.setattr(records, "parse_record", lambda line: parsed.append(line) or parse(line))
    path = Codex("/srv/other").prompt("Go").bash("pytest").write()
    with pytest.raises(NotACheckpoint, match="another project"):
        SOURCE.read(Candidate(str(path)), repo.project)
    assert len(parsed) == 1
