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
    assert sections(found)["To do in the whole project"] == "- New logo"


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


def test_the_brief_points_to_second_wordings_and_to_the_projects_to_do_list(repo):
    repo.write(gsd.HANDOFF, text := gsd.handoff(context_notes='Each "row" is flushed at once'))
    repo.write(gsd.STATE, gsd.state(more="## Pending Todos\n- New logo\n"))
    brief = run(repo, "show", "--brief").stdout
    line = text.partition("Each ")[0].count("\n") + 1
    assert "flushed" not in brief and f"The summary in other words ({line})" in brief
    assert "New logo" not in brief and f"of {gsd.STATE}: To do in the whole project (" in brief


def test_a_task_with_one_number_and_some_words_in_both_files_is_said_once(repo):
    repo.write(gsd.NOTE, gsd.note("## Remaining Work\n- Task 2: Accounting must sign off the sample export by mail\n"))
    listed = [{"name": "Task 2 sample review, waiting for Accounting since Monday"}, {"name": "Task 2 of plan B: gzip"}]
    repo.write(gsd.HANDOFF, gsd.handoff(completed_tasks=[], remaining_tasks=listed))
    assert [text[:12] for text, _ in tasks(shown(repo))] == ["Task 2: Acco", "Task 2 of pl"]


def test_a_blocker_without_a_workaround_does_not_say_so(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(blockers=[{"description": "No ledger", "workaround": "none"}]))
    assert shown(repo)["blockers"] == ["No ledger"]


def test_a_status_that_names_what_blocks_the_task_is_blocked(repo):
    repo.write(gsd.HANDOFF, gsd.handoff(remaining_tasks=[{"name": "Ship it", "status": "blocked_on_legal_review"}]))
    text, state = tasks(shown(repo))[-1]
    assert state == "blocked" and text.endswith("legal review") and "blocked_on" not in text


@pytest.mark.parametrize(("begun", "count"), [("Task 2", 1), ("Task 1", 2)])
def test_the_task_under_way_is_one_item_though_the_note_has_it_in_both_lists(repo, begun, count):
    body = f"## Completed Work\n- {begun}: In progress — signs are mended\n## Remaining Work\n- Task 2: Get approval\n"
    repo.write(gsd.NOTE, gsd.note(body))
    repo.write(gsd.HANDOFF, gsd.handoff(completed_tasks=[], remaining_tasks=[]))
    listed = tasks(shown(repo))
    assert len(listed) == count and listed[0][0].startswith("Task 2: Get approval")
    assert [state for text, state in listed if "signs are mended" in text] == ["in_progress"]
