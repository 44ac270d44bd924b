import json

import pytest

from tests.support import gsd
from tests.support.asking import findings, sections, shown, tasks


def read(repo, **keys):
    return shown(repo, repo.write(gsd.HANDOFF, gsd.handoff(**keys)))


def test_the_position_and_the_texts_are_read(repo):
    found = read(repo, context_notes="Rows stream", uncommitted_files=["src/export.py (half done)"])
    assert (found["title"], found["status"], found["facts"]) == ("Phase 3: csv export", "paused", {"Plan": "1"})
    assert (found["summary"], found["next_action"]) == ("Rows stream", "the sign of a refund")
    assert found["decisions"] == ["Totals are whole cents — floats drift"]
    assert found["uncommitted"][0].startswith("src/export.py")


def test_the_unfinished_task_among_the_completed_ones_remains(repo):
    found = read(repo)
    assert found["completed"] == ["Write the header line"]
    assert tasks(found) == [("Export refunds", "in_progress"), ("Describe the columns", "open")]


@pytest.mark.parametrize(("status", "remains"), [("awaiting_human", True), ("complete-shipped", False)])
def test_an_invented_status_is_judged_by_its_words(repo, status, remains):
    found = read(repo, completed_tasks=[{"id": 1, "name": "Sign-off", "status": status}], remaining_tasks=[])
    assert (len(found["remaining"]), len(found["completed"])) == ((1, 0) if remains else (0, 1))


def test_a_task_in_both_lists_is_one_item_with_all_that_both_say(repo):
    first = {"id": 2, "name": "Refunds", "status": "in_progress", "progress": "signs are right"}
    found = read(repo, completed_tasks=[first], remaining_tasks=[{"id": 2, "name": "Export refunds"}])
    assert tasks(found) == [("Export refunds — progress: signs are right", "in_progress")]


def test_a_tasks_id_is_kept_if_it_is_more_than_a_count_or_the_next_action_refers_to_it(repo):
    listed = [{"id": name, "name": "Tax", "status": "not_started"} for name in ("T-6", 7, 8)]
    found = read(repo, completed_tasks=[], remaining_tasks=listed, next_action="Do task 7 first, in 8 steps")
    assert [text for text, _ in tasks(found)] == ["T-6: Tax", "7: Tax", "Tax"]


def test_a_blocker_keeps_its_type_and_workaround(repo):
    [blocker] = read(repo, blockers=[{"description": "No ledger", "type": "external", "workaround": "a stub"}])[
        "blockers"
    ]
    assert blocker == "No ledger — type: external; workaround: a stub"


def test_what_waits_on_a_person_is_marked_and_blocks_only_if_it_says_so(repo):
    actions = [
        {"action": "Approve the columns", "blocking": True},
        {"action": "Tell Sales", "blocking": False},
        "Tag it",
    ]
    found = read(repo, human_actions_pending=actions)
    assert found["blockers"] == ["Needs a person: Approve the columns"]
    assert found["risks"] == ["Needs a person: Tell Sales", "Needs a person: Tag it"]


def test_an_external_job_leads_the_remaining_work(repo):
    job = {"job_id": "8841", "status": "completed_unverified", "resume_command": "make collect"}
    text, state = tasks(read(repo, async_jobs=[job]))[0]
    assert (
        text == "Verify the results of the external job 8841 (completed-unverified)\n  - resume command: make collect"
    )
    assert state == "in_progress"


def test_substitute_keys_and_plain_strings_are_understood(repo):
    keys = {"phase": 7, "phase_slug": "late-fees", "paused_at": gsd.PAUSED, "completed_this_session": ["Rates"]}
    found = shown(repo, repo.write(gsd.HANDOFF, json.dumps(keys | {"remaining_work": ["Caps"], "mood": ["calm"]})))
    assert (found["title"], found["saved_at"]) == ("Phase 7: late fees", "2026-06-09T14:20:00+00:00")
    assert (found["completed"], tasks(found)) == (["Rates"], [("Caps", "open")])
    assert "calm" in sections(found)["Mood"]


def test_a_wrong_type_costs_only_its_field(repo):
    found = read(repo, task=None, total_tasks="many", phase=["3"], completed_tasks=7, decisions={"Cents": "exact"})
    assert found["progress"] is None
    assert found["title"] == "Phase 3: csv export"
    assert tasks(found) == [("Describe the columns", "open")]


def test_a_truncated_file_gives_what_stands_before_the_cut(repo):
    repo.write(gsd.HANDOFF, gsd.handoff().partition('"rationale"')[0])
    assert len(shown(repo)["remaining"]) == 2
    [finding] = findings(repo, "salvaged")
    assert "decisions" in finding["message"]


@pytest.mark.parametrize(
    ("line", "path"),
    [
        (" M Procfile", "Procfile"),
        ("R  old.py -> src/new.py", "src/new.py"),
        ("?? build/", "build/"),
        (r'AM "caf\303\251 menu.py"', "café menu.py"),
        ('R  "a b.py" -> "c d.py"', "c d.py"),
        ("M src/a.py (half done)", "src/a.py"),
        ("A draft of a.py", "A draft of a.py"),
    ],
)
def test_an_uncommitted_file_may_be_a_line_of_git_status(repo, line, path):
    assert read(repo, uncommitted_files=[line])["uncommitted"] == [path]
