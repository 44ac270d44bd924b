"""What the files of one pause say together."""

import pytest

from tests.support import gsd
from tests.support.asking import ask, run, sections, shown, tasks


@pytest.fixture(autouse=True)
def pause(repo):
    repo.write(gsd.NOTE, gsd.note())
    repo.write(gsd.HANDOFF, gsd.handoff())
    repo.write(gsd.STATE, gsd.state())


def test_what_both_files_say_is_said_once(repo):
    found = shown(repo)
    assert tasks(found) == [("Task 2: Export refunds", "in_progress"), ("Task 3: Describe the columns", "open")]
    assert found["completed"] == ["Task 1: Write the header line"]
    assert found["next_action"].count("the sign of a refund") == 1


def test_what_only_the_json_says_is_added(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(blockers=[{"description": "No ledger"}], uncommitted_files=["README.md"]))
    found = shown(repo)
    assert found["decisions"] == ["Totals are whole cents\n  - floats drift"]
    assert (found["blockers"], found["uncommitted"]) == (["No ledger"], ["README.md"])


def test_the_state_fills_in_the_position_and_does_not_repeat_it(repo):
    found = shown(repo)
    assert (found["title"], found["facts"]) == ("Phase 3 of 4: CSV export", {"Plan": "1 of 2"})
    rest = sections(found)["Project state"]
    assert "Invoices that add up" in rest
    assert not [name for name in ("Phase:", "Plan:", "Focus:") if name in rest]


def test_a_state_that_disagrees_on_the_position_says_so(repo):
    repo.write(gsd.STATE, gsd.state(phase="2 of 4 (Ledger)"))
    found = shown(repo)
    assert found["title"] == "Phase 3: csv export"
    assert "- Phase: 2 of 4 (Ledger)" in sections(found)["Project state"]


def test_the_projects_concerns_and_todos_are_not_the_pauses_blockers_and_tasks(repo):
    repo.write(gsd.STATE, gsd.state(more="## Pending Todos\n- New logo\n## Blockers/Concerns\n- Tax law changes\n"))
    found = shown(repo)
    assert (found["blockers"], found["risks"], len(found["remaining"])) == ([], ["Tax law changes"], 2)
    assert "New logo" in sections(found)["Project state"]


def test_the_resume_command_is_not_shown_twice(repo):
    assert run(repo, "show").stdout.count("/gsd:resume-work") == 1


def test_the_full_text_and_the_search_cover_every_file(repo):
    text = run(repo, "show", "--full").stdout
    assert all(words in text for words in ("opens it in a spreadsheet", "floats drift", "Invoices that add up"))
    assert ask(repo, "list", "floats")["total"] == 1


def test_a_json_that_cannot_be_parsed_is_reported_and_the_note_still_shows(repo):
    repo.write(gsd.HANDOFF, f'phase: 03\ntimestamp: "{gsd.PAUSED}"\n')
    answer = ask(repo, "show")
    assert len(answer["checkpoint"]["remaining"]) == 2
    assert answer["problems"][0]["message"].startswith("HANDOFF.json: line 1: not valid JSON")
