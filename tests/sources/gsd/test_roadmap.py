"""What the roadmap adds: names, goals, and the milestones that have shipped."""

import pytest

from tests.support import gsd
from tests.support.asking import rows, shown, tasks

ROADMAP = ".planning/ROADMAP.md"
MILESTONES = ".planning/MILESTONES.md"
SHIPPED = "## v1.0 Exports (Shipped: 2026-06-08)\n"


def state(status, updated, milestone="v1.0", step="/gsd-complete-milestone"):
    front = gsd.front(milestone=milestone, last_updated=updated)
    return f"{front}## Current Position\nPhase: 3\nStatus: {status}\n## Blockers\n- No key\n## Next Action\n{step}\n"


def test_it_names_a_phase_and_gives_its_goal(repo):
    repo.write(ROADMAP, "### Phase 2: Ledger\n**Goal**: Sums\n\n### Phase 3: CSV export\n\n**Goal:** A file to open\n")
    repo.write(gsd.NOTE, gsd.note())
    found = shown(repo)
    assert (found["title"], found["objective"]) == ("Phase 3: CSV export", "A file to open")


def test_a_number_that_two_milestones_use_names_nothing(repo):
    repo.write(ROADMAP, "### Phase 3: Ledger\n**Goal**: Sums\n\n### Phase 3: Reminders\n**Goal**: Mail\n")
    repo.write(gsd.NOTE, gsd.note())
    assert shown(repo)["title"] == "Phase 3: csv export"


@pytest.mark.parametrize(
    ("status", "updated"), [("Executing", "2026-06-07T10:00:00Z"), ("v1.0 milestone complete", gsd.PAUSED)]
)
def test_the_steps_of_a_shipped_milestone_are_not_offered(repo, status, updated):
    repo.write(MILESTONES, SHIPPED)
    repo.write(gsd.STATE, state(status, updated))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Write the header"))
    found = shown(repo)
    assert (found["next_action"], found["remaining"], found["next_command"]) == (None, [], "/gsd-resume-work")
    assert (found["blockers"], found["risks"]) == ([], ["No key"])
    assert "milestone has shipped" in found["summary"]


def test_a_pause_that_asks_to_close_a_milestone_is_over_on_the_day_that_it_ships(repo):
    repo.write(MILESTONES, SHIPPED)
    repo.write(gsd.STATE, state("Milestone complete", "2026-06-08", step="/gsd-new-milestone"))
    repo.write(gsd.NOTE, gsd.note("## Next Action\n/gsd-complete-milestone\n", last_updated="2026-06-08T15:00:00Z"))
    assert {row["id"]: row["history"] for row in rows(repo)}[gsd.NOTE] == "finished"


def test_the_step_after_a_shipped_milestone_is_offered(repo):
    repo.write(MILESTONES, SHIPPED)
    repo.write(gsd.STATE, state("Milestone complete", gsd.PAUSED, step="/gsd-new-milestone"))
    assert shown(repo)["next_command"] == "/gsd-new-milestone"


@pytest.mark.parametrize(("milestone", "status"), [("v1.1", "Milestone complete"), ("v1.0", "Executing")])
def test_work_after_the_last_shipment_keeps_its_steps(repo, milestone, status):
    repo.write(MILESTONES, SHIPPED)
    repo.write(gsd.STATE, state(status, gsd.PAUSED, milestone))
    assert shown(repo)["next_command"] == "/gsd-complete-milestone"


@pytest.mark.parametrize(("archived", "count"), [(False, 0), (True, 1)])
def test_a_shipped_phases_plan_does_not_remain_unless_its_number_is_used_again(repo, archived, count):
    repo.write(ROADMAP, "- ✅ **v1.0 Start** — Phases 1-2 (shipped 2026-06-01)\n")
    repo.write(gsd.STATE, gsd.state())
    repo.write(".planning/phases/02-ledger/02-01-PLAN.md", gsd.plan("Close the month"))
    if archived:
        repo.write(".planning/milestones/v1.0-phases/02-start/02-01-PLAN.md", gsd.plan("Set up"))
    assert len(tasks(shown(repo))) == count


@pytest.mark.parametrize(
    ("folder", "day", "history"),
    [(".planning", "07", "finished"), (".planning", "08", None), (".planning/spikes/01-queue", "07", None)],
)
def test_a_pause_from_before_a_shipment_is_history_unless_it_is_side_work(repo, folder, day, history):
    repo.write(MILESTONES, SHIPPED)
    repo.write(gsd.STATE, gsd.state(updated="2026-06-10T09:00:00Z"))
    path = f"{folder}/.continue-here.md"
    repo.write(path, gsd.note(phase=None, last_updated=f"2026-06-{day}T09:00:00Z"))
    assert {row["id"]: row["history"] for row in rows(repo)}[path] == history


def test_a_phase_of_that_number_with_quite_another_name_is_not_this_one(repo):
    repo.write(ROADMAP, "### Phase 3: Reminders\n**Goal**: Mail\n")
    repo.write(gsd.NOTE, gsd.note())
    assert shown(repo)["objective"] == "csv export"
