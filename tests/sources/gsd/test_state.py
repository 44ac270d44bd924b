import pytest

from tests.support import gsd
from tests.support.asking import ask, run, sections, shown, tasks

CONTEXT = """
## Accumulated Context
### Decisions
Decisions are logged in PROJECT.md.
Recent decisions affecting this work:
- Phase 1: Totals are whole cents
### Pending Todos
- Rename the column
### Blockers/Concerns
None yet.
"""


def read(repo, text, path=gsd.STATE):
    return shown(repo, repo.write(path, text))


def test_alone_it_shows_phase_n_of_m_and_says_that_nothing_is_paused(repo):
    found = read(repo, gsd.state())
    assert (found["title"], found["objective"], found["status"]) == (
        "Phase 3 of 4: CSV export",
        "CSV export",
        "Executing",
    )
    assert found["summary"] == "Nothing is paused. Stopped at: refunds"
    assert found["progress"] == {"done": 2, "total": 4, "label": "phase 3 of 4"}
    assert found["facts"] == {"Plan": "1 of 2", "Last activity": "2026-06-09 — wrote the header", "Overall": "50%"}
    assert found["next_command"] == "/gsd:resume-work"
    assert "Invoices that add up" in run(repo, "show").stdout


def test_its_lists_are_read_without_the_templates_words(repo):
    found = read(repo, gsd.state(more=CONTEXT))
    assert found["decisions"] == ["Phase 1: Totals are whole cents"]
    assert (tasks(found), found["blockers"]) == ([("Rename the column", "open")], [])


def test_a_decision_that_starts_with_a_phase_is_not_taken_for_the_position(repo):
    found = read(repo, f"# Project State\n{CONTEXT}")
    assert (found["title"], found["decisions"]) == ("Project state", ["Phase 1: Totals are whole cents"])


def test_the_body_outranks_the_front_matter_that_is_derived_from_it(repo):
    text = gsd.front(status="planning", current_phase=2) + "## Current Position\nPhase: 3 of 4\nStatus: Verifying\n"
    found = read(repo, text)
    assert (found["title"], found["status"]) == ("Phase 3 of 4", "Verifying")


def test_the_front_matter_outranks_a_section_about_another_phase(repo):
    text = gsd.front(status="planning", current_phase=3) + "## Last Completed Phase\n**Status:** Shipped\n"
    assert read(repo, text)["status"] == "planning"


def test_the_first_releases_second_status_is_not_the_projects(repo):
    text = """
        ## Project Alignment
        Status: Aligned
        ## Current Position
        **Current Phase:** 02
        **Current Phase Name:** Ledger
        **Total Phases:** 5
        **Current Plan:** 1
        **Total Plans in Phase:** 3
        ## Decisions Made
        | Phase | Decision |
        |---|---|
        | 1 | Whole cents |
        ## Blockers/Concerns Carried Forward
        - The bank's sandbox is down
    """
    found = read(repo, text)
    assert (found["title"], found["status"], found["facts"]["Plan"]) == ("Phase 2 of 5: Ledger", None, "1 of 3")
    assert "Whole cents" in found["decisions"][0]
    assert found["blockers"] == ["The bank's sandbox is down"]


@pytest.mark.parametrize(
    ("phase", "title", "progress"),
    [
        ("3 — COMPLETE", "Phase 3 of 5", {"done": 3, "total": 5, "label": "phase 3 of 5"}),
        ("21", "Phase 21", {"done": 2, "total": 5, "label": "2 of 5 phases"}),
    ],
)
def test_the_count_of_phases_comes_from_the_front_matter_where_it_fits(repo, phase, title, progress):
    counts = "---\nprogress:\n  total_phases: 5\n  completed_phases: 2\n---\n"
    found = read(repo, f"{counts}## Current Position\nPhase: {phase}\n")
    assert (found["title"], found["progress"]) == (title, progress)


def test_between_phases_it_is_named_by_its_focus_and_its_milestone_is_shown(repo):
    text = (
        gsd.front(milestone="v2.0", milestone_name="Reminders") + "Phase: Not started\n\n**Current focus:** Dunning\n"
    )
    found = read(repo, text)
    assert (found["title"], found["facts"]) == ("Dunning", {"Phase": "Not started", "Milestone": "v2.0 Reminders"})


def test_a_result_in_the_last_activity_is_a_check(repo):
    found = read(repo, gsd.state().replace("wrote the header", "27/27 tests pass"))
    assert [check["result"] for check in found["validation"]] == ["pass"]


def test_the_last_session_dates_a_state_with_no_front_matter(repo):
    text = "## Current Position\r\nPhase: 1 of 2\r\n\r\n## Session Continuity\r\nLast session: 2026-06-07 09:30\r\n"
    assert read(repo, text.encode())["saved_at"] == "2026-06-07T09:30:00+00:00"


def test_its_next_action_is_the_command_and_the_resume_command_stands_beside_it(repo):
    found = read(repo, gsd.front(next_action="/gsd-plan-phase 4") + "## Current Position\nPhase: 3\n")
    assert (found["next_command"], found["facts"]["Resume with"]) == ("/gsd-plan-phase 4", "/gsd-resume-work")


def test_the_resume_file_is_among_its_files(repo):
    assert f"{gsd.PHASE}/03-CONTEXT.md" in read(repo, gsd.state(resume=f"{gsd.PHASE}/03-CONTEXT.md"))["files"]


def test_a_state_that_says_paused_does_not_claim_otherwise(repo):
    found = read(repo, gsd.state().replace("Status: Executing", "Status: Paused"))
    assert found["summary"].startswith("Nothing is paused in a checkpoint file, though STATE.md says paused.")


def test_a_states_ticked_todos_do_not_make_the_project_done(repo):
    repo.write(gsd.STATE, gsd.state(more="## Pending Todos\n- [x] Rename the column\n"))
    assert "all-done" not in [finding["code"] for finding in ask(repo, "show")["findings"]]


def test_gsd_2s_state_names_its_slice_and_its_stage(repo):
    text = """
        # GSD State
        **Active Milestone:** M001 — Billing
        **Active Slice:** S03 — Refunds
        **Phase:** planning
        ## Blockers
        - None
        ## Next Action
        Plan the slice.
    """
    found = read(repo, text, ".gsd/STATE.md")
    assert (found["title"], found["status"], found["blockers"]) == ("M001 S03: Refunds", "planning", [])
    assert (found["next_action"], found["next_command"]) == ("Plan the slice.", "/gsd")


def test_another_tools_state_in_that_folder_is_given_no_command(repo):
    assert read(repo, gsd.state(), ".gsd/STATE.md")["next_command"] is None


def test_the_next_step_may_be_told_where_it_stopped(repo):
    found = read(repo, "# Project State\n## Session Continuity\nStopped at: plan 2 is in. Next: the refunds\n")
    assert found["next_action"] == "the refunds"


def test_what_gsd_core_leaves_of_none_yet_is_no_blocker(repo):
    found = read(repo, gsd.state(more="### Blockers/Concerns\n\nyet.\n\n- No key\n"))
    assert (found["blockers"], found["risks"]) == (["No key"], [])


def test_a_concern_about_an_earlier_phase_is_a_risk(repo):
    found = read(repo, gsd.state(more="### Blockers/Concerns\n- [Phase 1]: Slow sums\n- [Phase 3]: No key\n"))
    assert (found["blockers"], found["risks"]) == (["[Phase 3]: No key"], ["[Phase 1]: Slow sums"])


@pytest.mark.parametrize(
    ("session", "title", "stop", "saved"),
    [("2026-06-02", "Phase 4", "the tax", "2026-06-09"), ("2026-06-10", "Phase 3 of 4", "refunds", "2026-06-10")],
)
def test_of_front_matter_and_body_the_fresher_wins(repo, session, title, stop, saved):
    front = gsd.front(current_phase=4, stopped_at="the tax", last_updated=gsd.PAUSED)
    body = f"## Current Position\nPhase: 3 of 4\n## Session Continuity\nLast session: {session}\nStopped at: refunds\n"
    found = read(repo, front + body)
    assert (found["title"], found["saved_at"][:10]) == (title, saved)
    assert found["summary"].endswith(f"Stopped at: {stop}")


@pytest.mark.parametrize(
    ("step", "is_kept"),
    [
        ("Execute plan 03-01", False),
        ("/gsd-plan-phase 2", False),
        ("Execute plan 03-02", True),
        ("Plan phase 4", True),
        ("/gsd-execute-phase 3", False),
        ("/gsd-plan-phase 3 --gaps", True),
    ],
)
def test_a_next_step_that_has_been_taken_is_dropped(repo, step, is_kept):
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", "Done")
    assert read(repo, gsd.state(more=f"## Next Action\n{step}\n"))["next_action"] == (step if is_kept else None)


def test_a_plan_and_a_check_in_passing_know_their_lines(repo):
    repo.write(gsd.STATE, gsd.state().replace("wrote the header", "`make` ran, 27/27 tests pass"))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    expected = {"Plan 03-01": (f"{gsd.PHASE}/03-01-PLAN.md", "Write the"), "27/27": (gsd.STATE, "Last activity")}
    assert gsd.misplaced(repo, ask(repo, "show")["items"], expected) == []


def test_the_roadmaps_history_is_a_section_and_no_risk(repo):
    found = read(repo, gsd.state(more="### Roadmap Evolution\n- Phase 2.1 inserted: sums must never be floats\n"))
    assert (found["risks"], sections(found)["Roadmap Evolution"][:11]) == ([], "- Phase 2.1")


def test_the_brief_gives_the_latest_of_a_long_record_of_decisions(repo):
    repo.write(gsd.STATE, gsd.state(more="## Decisions\n" + "".join(f"- Choice {number}.\n" for number in range(30))))
    brief = run(repo, "show", "--brief").stdout
    assert [number for number in range(30) if f"Choice {number}." in brief] == list(range(20, 30))
    assert "earlier decisions: " in brief
