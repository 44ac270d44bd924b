"""A waiting choice reaches the next session, and no other."""

import os
from datetime import timedelta

import pytest
import time_machine

from bearings.state import failures, log
from tests.support.clock import NOW
from tests.support.hook import DIRECTION, ENTRY, RISK, RULE, deliveries, keep_a_rule, press_continue, save
from tests.support.repo import write


@pytest.mark.parametrize("source", ["startup", "clear", "resume", "fork"])
def test_the_next_session_gets_the_choice_and_later_ones_do_not(repo, hook, source):
    keep_a_rule(repo)
    press_continue(repo)
    first = hook(source=source)
    assert all(text in first.context for text in (DIRECTION, RISK, RULE)) and DIRECTION in first.notice
    later = hook(session_id="s-2")
    assert DIRECTION not in later.context and RISK not in later.context
    assert [(record["session_id"], record["direction"]) for record in deliveries(repo)] == [("s-1", DIRECTION)]
    assert failures.recent() == []


def test_a_compaction_is_no_new_session_and_takes_no_choice(repo, hook):
    press_continue(repo)
    assert hook(source="compact") is None
    assert DIRECTION in hook(session_id="s-2").context


@pytest.mark.parametrize("here", [False, True])
def test_the_choice_goes_to_the_entrys_own_worktree_unless_the_person_says_here(repo, hook, here):
    other = repo.add_worktree("csv", "feature/csv")
    press_continue(repo, save(other, "feature/csv"), here=here)
    chosen, passed = (repo, other) if here else (other, repo)
    assert DIRECTION not in hook(cwd=passed.root).context
    (chosen.root / "src").mkdir()
    context = hook(cwd=chosen.root / "src").context
    assert DIRECTION in context and f"- Directory: `{chosen.root}" in context
    assert ("branch-mismatch" in context) == here


def test_a_control_folder_stands_for_its_repository(repo, hook, home):
    control = write(home / "agent-control/billing/.project-path", f"{repo.root}\n").parent
    press_continue(repo)
    assert DIRECTION in hook(cwd=control).context


def test_the_entry_is_checked_against_the_repository_again(repo, hook):
    press_continue(repo)
    repo.commit("Rewrite the README", {"README.md": "# Billing\n"})
    answer = hook()
    assert "(files-changed)" in answer.context and "files-changed" in answer.notice
    assert "files-changed" in deliveries(repo)[0]["findings"]


def test_an_entry_edited_since_the_choice_is_given_as_it_is_now_and_says_so(repo, hook):
    press_continue(repo)
    save(repo, more="- A later risk\n")
    answer = hook()
    assert "A later risk" in answer.context and "edited after" in answer.context and "entry-changed" in answer.notice


@pytest.mark.parametrize("spoil", [os.unlink, lambda path: path.write_bytes(b"\0\1\2" * 99)])
def test_without_its_entry_the_direction_comes_with_a_warning(repo, hook, spoil):
    keep_a_rule(repo)
    press_continue(repo)
    spoil(repo.root / ENTRY)
    answer = hook()
    assert DIRECTION in answer.context and RULE in answer.context and "entry-gone" in answer.notice
    assert "Not recorded" not in answer.context


def test_a_choice_lapses_after_a_day(repo, hook):
    press_continue(repo)
    with time_machine.travel(NOW + timedelta(hours=25)):
        assert DIRECTION not in hook().context


def test_a_log_that_cannot_be_written_is_reported_and_the_brief_goes_out_once(repo, hook):
    press_continue(repo)
    log.log_path(repo.project.key).unlink()
    log.log_path(repo.project.key).mkdir()
    assert DIRECTION in hook().context
    assert "cannot write the restore log" in failures.recent()[0]
    assert DIRECTION not in hook(session_id="s-2").context


@pytest.mark.parametrize("later_one", ["before the choice", "after the choice", "never"])
def test_the_brief_says_whether_a_later_entry_of_the_same_work_exists(repo, hook, later_one):
    def add_later_one():
        text = path.read_text().replace("T15:", "T16:")
        repo.write(ENTRY.replace("-150000-", "-160000-"), text)

    path = save(repo)
    if later_one == "before the choice":
        add_later_one()
    # A folder's ctime follows the system's clock, which no test can move.
    with time_machine.travel(path.stat().st_ctime + (-60 if later_one == "after the choice" else 60)):
        press_continue(repo, path)
        if later_one == "after the choice":
            add_later_one()
        assert ("superseded" in hook().notice) == (later_one != "never")
