"""Which of GSD's files make one entry."""

import pytest

from tests.support import gsd
from tests.support.asking import ids, rows, shown

LAST_WEEK = "2026-06-02T10:00:00Z"


def groups(repo):
    paths = (shown(repo, row["path"])["paths"] for row in rows(repo))
    return sorted([path.removeprefix(f"{repo.root}/") for path in group] for group in paths)


def test_the_files_of_one_pause_are_one_entry_and_each_opens_it(repo):
    files = {gsd.NOTE: gsd.note(), gsd.HANDOFF: gsd.handoff(), gsd.STATE: gsd.state()}
    for path, text in files.items():
        repo.write(path, text)
    assert groups(repo) == [list(files)]
    assert {shown(repo, path)["id"] for path in files} == {gsd.NOTE}


def test_the_json_goes_with_the_note_of_its_phase(repo):
    other = ".planning/phases/02-ledger/.continue-here.md"
    repo.write(other, gsd.note(phase="02-ledger", last_updated="2026-06-09T14:19:00Z"))
    repo.write(gsd.NOTE, gsd.note(last_updated="2026-06-09"))
    repo.write(gsd.HANDOFF, gsd.handoff())
    assert groups(repo) == [[other], [gsd.NOTE, gsd.HANDOFF]]


def test_a_note_at_the_top_goes_with_the_json_of_its_time(repo):
    repo.write(".continue-here.md", gsd.note(phase=None))
    repo.write(gsd.HANDOFF, gsd.handoff())
    assert groups(repo) == [[".continue-here.md", gsd.HANDOFF]]


def test_an_earlier_pause_of_the_same_phase_stays_apart_and_is_superseded(repo):
    repo.write(gsd.NOTE, gsd.note(last_updated=LAST_WEEK))
    repo.write(gsd.HANDOFF, gsd.handoff())
    assert [(row["id"], row["history"]) for row in rows(repo)] == [(gsd.HANDOFF, None), (gsd.NOTE, "superseded")]


def test_a_state_that_has_moved_on_is_an_entry_of_its_own(repo):
    repo.write(gsd.NOTE, gsd.note(last_updated=LAST_WEEK))
    repo.write(gsd.STATE, gsd.state())
    assert ids(repo) == [gsd.STATE, gsd.NOTE]
    assert "work has gone on since 03-csv-export/.continue-here.md" in shown(repo)["summary"]


def test_a_state_that_names_the_note_stays_with_it_however_late(repo):
    repo.write(gsd.NOTE, gsd.note(last_updated=LAST_WEEK))
    repo.write(gsd.STATE, gsd.state(resume=gsd.NOTE))
    assert groups(repo) == [[gsd.NOTE, gsd.STATE]]


@pytest.mark.parametrize(("unfinished", "history"), [(False, "finished"), (True, None)])
def test_an_earlier_phases_note_is_finished_unless_a_plan_of_it_is_not(repo, unfinished, history):
    repo.write(".planning/phases/02.9-fix/.continue-here.md", gsd.note(phase="02.9-fix", last_updated=LAST_WEEK))
    repo.write(gsd.STATE, gsd.state(phase="2.10 of 4"))
    if unfinished:
        repo.write(".planning/phases/02.9-fix/02.9-01-PLAN.md", gsd.plan("Mend it"))
    assert [row["history"] for row in rows(repo)] == [None, history]


def test_the_entry_follows_its_files_as_they_change(repo):
    repo.write(gsd.NOTE, gsd.note())
    repo.write(gsd.STATE, gsd.state())
    assert ids(repo) == [gsd.NOTE]
    (repo.root / gsd.NOTE).unlink()
    assert ids(repo) == [gsd.STATE]


@pytest.mark.parametrize(
    ("earlier", "present", "phase"),
    [
        ("CK-01-cart", "CK-02-checkout", "2"),
        ("01-09-cart", "01-10-checkout", "1-10"),
        ("CK.01-01-cart", "CK.01-02-checkout", "[CK.01] 02"),
    ],
)
def test_a_phases_folder_may_start_with_a_project_code_or_a_milestone(repo, earlier, present, phase):
    for folder, time in ((earlier, LAST_WEEK), (present, gsd.PAUSED)):
        repo.write(f".planning/phases/{folder}/.continue-here.md", gsd.note(phase=folder, last_updated=time))
    repo.write(gsd.STATE, gsd.state(phase=f"{phase} (Checkout)"))
    assert [(row["title"].partition(": ")[2], row["history"]) for row in rows(repo)] == [
        ("Checkout", None),
        ("cart", "finished"),
    ]


def test_a_phase_whose_name_starts_with_a_number_is_still_the_states(repo):
    path = ".planning/phases/03-24-hour-clock/.continue-here.md"
    repo.write(path, gsd.note(phase=None))
    repo.write(gsd.STATE, gsd.state(phase="3 of 4 (24-hour clock)"))
    assert [(row["id"], row["title"]) for row in rows(repo)] == [(path, "Phase 3 of 4: 24-hour clock")]


@pytest.mark.parametrize(
    ("summary", "updated", "offered"),
    [
        ("complete", "2026-06-09T18:00:00Z", gsd.STATE),
        ("blocked", "2026-06-09T18:00:00Z", gsd.NOTE),
        ("complete", gsd.PAUSED, gsd.NOTE),
    ],
)
def test_a_pause_in_a_plan_is_over_once_that_has_been_carried_out(repo, summary, updated, offered):
    repo.write(gsd.NOTE, gsd.note("## Remaining Work\n### Plan 03-01 — BLOCKED\nPublish the package.\n"))
    repo.write(f"{gsd.PHASE}/03-01-PLAN.md", gsd.plan("Publish the package"))
    repo.write(f"{gsd.PHASE}/03-01-SUMMARY.md", gsd.front(status=summary))
    repo.write(gsd.STATE, gsd.state(updated=updated))
    assert shown(repo)["id"] == offered
