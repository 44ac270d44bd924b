"""A session gets its own snapshot back, and any other start at most a hint."""

from datetime import timedelta

import pytest
import time_machine

from bearings.state import failures, log, snapshots
from tests.support.clock import NOW
from tests.support.hook import DIRECTION, ENTRY, RISK, RULE, deliveries, keep_a_rule, press_continue, save, work
from tests.support.repo import write
from tests.support.transcripts import Claude


@pytest.mark.parametrize(("saving", "source"), [("PreCompact", "compact"), ("SessionEnd", "resume")])
def test_a_session_gets_its_own_snapshot_back_and_no_other(repo, hook, saving, source):
    assert hook(saving, transcript_path=work(repo)) is None
    hook(saving, session_id="s-2", transcript_path=work(repo, "s-2", "Another matter"))
    context = hook(source=source).context
    assert all(text in context for text in ("Stream the export", "Cover credit notes", "src/quoting.py"))
    assert "Another matter" not in context and "Direction" not in context
    assert [record["session_id"] for record in deliveries(repo)] == ["s-1"]
    assert hook(source=source, session_id="s-3") is None


@pytest.mark.parametrize("days", [0, 30])
def test_a_resumed_session_is_given_the_same_words_whenever_it_asks(repo, hook, days):
    hook("SessionEnd", transcript_path=work(repo))
    with time_machine.travel(NOW + timedelta(days=days, hours=1)):
        first = hook(source="resume")
    with time_machine.travel(NOW + timedelta(days=days + 2)):
        assert hook(source="resume") == first


def test_outside_git_a_snapshot_follows_the_session_not_its_last_cd(repo, hook, tmp_path, monkeypatch):
    plain = write(tmp_path / "notes/deep/todo.txt", "").parents[1]
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(plain))
    hook(
        "SessionEnd",
        cwd=plain / "deep",
        transcript_path=Claude(plain, "s-1").prompt("Sort the notes").reply("Yes").write(),
    )
    assert "Sort the notes" in hook(source="resume", cwd=plain).context


def test_a_session_that_began_from_a_brief_is_reminded_of_it_with_its_snapshot(repo, hook):
    keep_a_rule(repo)
    press_continue(repo)
    hook()
    (repo.root / ENTRY).unlink()
    hook("PreCompact", transcript_path=work(repo))
    own, _, first = hook(source="compact").context.partition("## From the brief that began this session")
    assert "src/quoting.py" in own and RISK not in own
    assert all(text in first for text in (RISK, RULE, f"it may be done by now:\n> {DIRECTION}"))


def test_a_damaged_snapshot_is_reported_and_the_reminder_still_comes(repo, hook):
    press_continue(repo)
    hook()
    write(snapshots.path_for(repo.project.key, "s-1"), '{"schema": 1, "ses')
    assert RISK in hook(source="compact").context
    assert "damaged" in failures.recent()[0]


def test_an_empty_session_saves_nothing(repo, hook):
    hook("SessionEnd", transcript_path=Claude(repo.root, "s-1").title("Nothing yet").write())
    hook("SessionEnd", transcript_path=repo.root / "never-written.jsonl")
    assert snapshots.newest(repo.project.key) is None and failures.recent() == []


def test_any_other_start_gets_one_line_at_most_and_nothing_is_picked(repo, hook):
    assert hook() is None
    save(repo)
    answer = hook()
    assert "something to resume" in answer.notice and "\n" not in answer.context and RISK not in answer.context
    assert log.read(repo.project.key).records == []


def test_after_clear_the_hint_is_the_session_just_ended(repo, hook):
    save(repo)
    hook("SessionEnd", reason="clear", transcript_path=work(repo))
    answer = hook(source="clear", session_id="s-2")
    assert "Stream the export" in answer.notice and "bearings open s-1" in answer.notice
    assert "\n" not in answer.context and "credit notes" not in answer.context
    with time_machine.travel(NOW + timedelta(hours=1)):
        assert "Stream the export" not in hook(source="clear", session_id="s-3").notice
