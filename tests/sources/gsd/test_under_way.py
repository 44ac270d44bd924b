import json

import pytest

from tests.support import gsd
from tests.support.asking import ask, findings, rows, sections, shown, tasks


def test_every_phases_plans_without_a_summary_remain(repo):
    repo.write(gsd.STATE, gsd.state())
    repo.write(".planning/phases/02-ledger/02-03-PLAN.md", gsd.plan("Close the month"))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", "Done")
    repo.write(f"{gsd.PHASE}/03-02-PLAN.md", gsd.plan("Export refunds", files_modified="[src/refunds.py]"))
    found = shown(repo)
    assert tasks(found) == [("Plan 02-03: Close the month", "open"), ("Plan 03-02: Export refunds", "open")]
    assert (found["next_action"], found["files"]) == ("Carry out plan 03-02: Export refunds", ["src/refunds.py"])


@pytest.mark.parametrize(
    ("plan", "summary"),
    [
        ("03-01-PLAN.md", "03-01-SUMMARY.md"),
        ("PLAN.md", "SUMMARY.md"),
        ("03-01-header-PLAN.md", "03-01-SUMMARY.md"),
        ("plans/PLAN-01-header.md", "plans/SUMMARY-01-header.md"),
    ],
)
def test_a_plan_is_an_entry_until_it_has_its_summary(repo, plan, summary):
    repo.write(f"{gsd.PHASE}/{plan}", gsd.plan("Write the header"))
    assert [(row["title"], row["status"]) for row in rows(repo)] == [("Phase 3: csv export", "incomplete")]
    repo.write(f"{gsd.PHASE}/{summary}", "Done")
    assert rows(repo) == []


@pytest.mark.parametrize("name", ["03-01-PLAN-OUTLINE.md", "03-01-PLAN.pre-bounce.md", "03-01-PLAN-REVIEW.md"])
def test_a_plans_drafts_and_reviews_are_no_plans(repo, name):
    repo.write(f"{gsd.PHASE}/{name}", gsd.plan("Write the header"))
    assert rows(repo) == []


def test_superseded_and_shipped_plans_do_not_remain(repo):
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Old idea", status="superseded"))
    repo.write(".planning/milestones/v1.0-phases/01-start/01-01-PLAN.md", gsd.plan("Set up"))
    assert rows(repo) == []


@pytest.mark.parametrize("plan", [2, "03-02"])
def test_a_pause_has_the_objective_of_its_plan_and_lists_the_others(repo, plan):
    repo.write(gsd.HANDOFF, gsd.handoff(plan=plan))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    repo.write(f"{gsd.PHASE}/03-02-PLAN.md", gsd.plan("Get refunds into the file"))
    found = shown(repo)
    assert found["objective"] == "Get refunds into the file"
    assert sections(found)["Incomplete plans"].startswith("- Plan 03-01: Write the header")


@pytest.mark.parametrize(
    ("status", "result"), [("passed", "pass"), ("gaps_found", "fail"), ("human_needed", "not_run")]
)
def test_the_phases_verification_report_is_its_check(repo, status, result):
    repo.write(gsd.NOTE, gsd.note())
    repo.write(f"{gsd.PHASE}/03-VERIFICATION.md", gsd.front(status=status, score="4/5"))
    repo.write(".planning/phases/02-ledger/02-VERIFICATION.md", gsd.front(status="passed"))
    [check] = shown(repo)["validation"]
    assert (check["check"], check["result"]) == ("Phase 3 verification", result)
    assert "4/5" in check["detail"]
    assert bool(findings(repo, "validation-failing")) == (result == "fail")


def test_a_job_then_an_interrupted_agent_come_before_the_pauses_own_work(repo):
    repo.write(gsd.NOTE, gsd.note())
    repo.write(".planning/current-agent-id.txt", "agent-7\n")
    history = {"entries": [{"agent_id": "agent-7", "task_description": "Backfill"}]}
    repo.write(".planning/agent-history.json", json.dumps(history))
    repo.write(".planning/async-jobs/a.json", '{"job_id": "88", "status": "running"}')
    repo.write(".planning/async-jobs/b.json", '{"job_id": "87", "status": "completed"}')
    found = shown(repo)
    assert [text for text, _ in tasks(found)][:3] == [
        "Wait for the external job 88 (running)",
        "Resume the interrupted agent agent-7: Backfill",
        "Task 2: Export refunds",
    ]
    assert found["next_action"].startswith("Wait for the external job 88")


def test_a_job_that_the_json_also_names_is_one_item(repo):
    job = {"job_id": "88", "status": "running"}
    repo.write(gsd.HANDOFF, gsd.handoff(async_jobs=[job]))
    repo.write(".planning/async-jobs/a.json", json.dumps(job))
    assert sum("job 88" in text for text, _ in tasks(shown(repo))) == 1


def test_a_plan_that_waits_for_a_job_is_not_to_be_carried_out_again(repo):
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Backfill"))
    repo.write(".planning/async-jobs/a.json", '{"job_id": "88", "status": "running", "plan_id": "03-01"}')
    assert [text.partition("\n")[0] for text, _ in tasks(shown(repo))] == ["Wait for the external job 88 (running)"]


def test_an_empty_agent_file_is_no_interruption(repo):
    repo.write(".planning/current-agent-id.txt", "\n")
    assert rows(repo) == []


def test_a_plan_that_cannot_be_read_is_reported_with_the_entry(repo):
    repo.write(gsd.STATE, gsd.state())
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", b"\x00\x01\x89" * 40)
    assert ask(repo, "show")["problems"][0]["message"].startswith("03-01-PLAN.md: ")


def test_a_plan_whose_summary_says_blocked_remains_and_is_not_next(repo):
    repo.write(gsd.STATE, gsd.state())
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", gsd.front(status="blocked # for now") + "# Summary\n\nNo ledger.\n")
    repo.write(f"{gsd.PHASE}/03-02-PLAN.md", gsd.plan("Export refunds"))
    found = shown(repo)
    assert tasks(found)[0] == ("Plan 03-01: Write the header\n  - Its summary says blocked: No ledger.", "blocked")
    assert found["next_action"] == "Carry out plan 03-02: Export refunds"


def test_an_earlier_phases_plan_remains_by_its_first_sentence_but_is_not_next(repo):
    repo.write(gsd.STATE, gsd.state())
    repo.write(".planning/phases/01-start/01-01-PLAN.md", gsd.plan("Set it up. All else needs this."))
    found = shown(repo)
    assert (tasks(found), found["next_action"]) == ([("Plan 01-01: Set it up.", "open")], None)


def test_a_halted_plan_blocks_those_that_depend_on_it(repo):
    repo.write(gsd.STATE, gsd.state())
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Try streaming"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", gsd.front(status="halted"))
    assert shown(repo)["risks"] == ["Plan 03-01 halted with tasks left"]
    for number, needs in ((2, "[03-01]"), (3, '["02"]'), (4, "[]")):
        repo.write(f"{gsd.PHASE}/03-0{number}-PLAN.md", gsd.plan("Go on", depends_on=needs))
    found = shown(repo)
    assert [state for _, state in tasks(found)] == ["blocked", "blocked", "open"]
    assert (found["blockers"], found["risks"]) == (["Plan 03-01 halted with tasks left"], [])


def test_a_status_in_a_summarys_body_stops_nothing(repo):
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Add the states"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", gsd.front(plan=1) + "A new value:\n\nstatus: blocked\n")
    assert rows(repo) == []


def test_a_todo_that_names_an_incomplete_plan_is_not_listed_again(repo):
    repo.write(gsd.STATE, gsd.state(more="## Pending Todos\n- Plan 03-01: the first row\n"))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    assert tasks(shown(repo)) == [("Plan 03-01: Write the header", "open")]


def test_a_verification_that_the_state_quotes_is_one_check(repo):
    repo.write(gsd.STATE, gsd.state().replace("wrote the header", "Phase 3 verified, 5/5 must-haves passed"))
    assert len(shown(repo)["validation"]) == 1
    repo.write(f"{gsd.PHASE}/03-VERIFICATION.md", gsd.front(status="passed", score="5/5"))
    assert [check["check"] for check in shown(repo)["validation"]] == ["Phase 3 verification"]
