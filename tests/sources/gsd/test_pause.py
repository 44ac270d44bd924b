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
    assert "Status: Executing" in rest
    assert "Invoices that add up" in "".join(sections(found).values())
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


def test_a_task_that_each_file_words_in_its_own_way_is_known_by_its_id(repo):
    repo.write(gsd.NOTE, gsd.note("## Completed Work\n- BUG-6: Rounding\n## Remaining Work\n- **BUG-7** Wrong sign\n"))
    listed = [{"id": "BUG-6", "name": "Sums are off"}, {"id": "BUG-7", "name": "Refunds count as income"}]
    repo.write(gsd.HANDOFF, gsd.handoff(completed_tasks=[], remaining_tasks=listed))
    assert tasks(shown(repo)) == [("**BUG-7** Wrong sign", "open")]


def test_there_is_one_next_action_and_the_other_wording_is_set_aside(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(next_action="Negate every credit before the totals are summed up"))
    found = shown(repo)
    assert "Negate" not in found["next_action"]
    assert sections(found)["The next action in other words"].startswith("Negate every")


def test_the_pauses_blocker_is_not_also_the_projects_risk(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(blockers=["The ledger service is down"]))
    repo.write(gsd.STATE, gsd.state(more="## Blockers/Concerns\n- Ledger service down since Monday\n"))
    assert shown(repo)["risks"] == []


def test_every_item_knows_its_file_and_line(repo):
    listed = [{"id": "T-9", "name": "Round the tax"}]
    jobs = [{"job_id": "8841", "status": "running"}]
    repo.write(gsd.HANDOFF, gsd.handoff(remaining_tasks=listed, async_jobs=jobs, human_actions_pending=["Tell Sales"]))
    repo.write(gsd.STATE, gsd.state(more="## Blockers/Concerns\n- Tax law changes\n"))
    repo.write(f"{gsd.PHASE}/03-VERIFICATION.md", gsd.front(score="4/5", status="gaps_found"))
    expected = {
        "Task 2: Export refunds": (gsd.NOTE, "Export refunds"),
        "T-9: Round the tax": (gsd.HANDOFF, "Round the tax"),
        "Wait for the external job 8841 (running)": (gsd.HANDOFF, "8841"),
        "Tell Sales": (gsd.HANDOFF, "Tell Sales"),
        "Tax law changes": (gsd.STATE, "Tax law"),
        "Phase 3 verification": (f"{gsd.PHASE}/03-VERIFICATION.md", "gaps_found"),
    }
    assert gsd.misplaced(repo, ask(repo, "show")["items"], expected) == []


def test_the_jsons_summary_is_set_aside_if_the_note_has_one(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(context_notes="Each row is flushed at once"))
    found = shown(repo)
    assert "flushed" not in found["summary"]
    assert sections(found)["The summary in other words"] == "Each row is flushed at once"
