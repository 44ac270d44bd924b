from datetime import timedelta

import pytest

from tests.support.clock import NOW
from tests.support.drift import (
    AFTER,
    BEFORE,
    PASSED,
    SAVED,
    also_read_from,
    clone,
    code,
    edit,
    hours_ago,
    judge,
    save,
    seed,
    warnings,
)

MINUTE = timedelta(minutes=1)


@pytest.fixture
def start(repo):
    return seed(repo, "src/export.py")


def baseline(found):
    return found.baseline.sha, found.baseline.origin


def test_work_committed_with_the_checkpoint_is_not_drift(repo, start):
    checkpoint = save(repo, files=["src/export.py"], validation=PASSED, commit=start)
    repo.write("src/export.py", code("export", 1), SAVED + MINUTE)
    saving = repo.commit("Pause", at=SAVED + timedelta(hours=20))
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict, found.findings) == ((saving, "committed"), "current", ())


def test_a_saved_time_later_than_its_commit_changes_nothing(repo, start):
    checkpoint = save(repo, saved_at=NOW + timedelta(days=90))
    saving = repo.commit("Pause", at=SAVED)
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict) == ((saving, "committed"), "current")
    assert "dated 2026-09-07, but this version was committed on 2026-06-05" in found.reason


def test_a_file_edited_in_place_is_as_old_as_its_last_commit(repo, start):
    checkpoint = save(repo, "HANDOFF.md", edited_in_place=True, files=["src/export.py"], saved_at=BEFORE)
    edit(repo, "src/export.py", at=SAVED)
    saving = repo.commit("Update the handoff", at=AFTER)
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict) == ((saving, "committed"), "current")
    assert "It is dated 2026-06-01" in found.reason


def test_any_file_of_a_memory_bank_renews_it(repo, start):
    checkpoint = save(repo, "memory-bank/activeContext.md", edited_in_place=True, files=["src/export.py"])
    checkpoint = also_read_from(checkpoint, repo.write("memory-bank/progress.md", "Begun"))
    repo.commit("Pause", at=SAVED)
    renewal = edit(repo, "src/export.py", "memory-bank/progress.md")
    assert baseline(judge(repo, checkpoint)) == (renewal, "committed")


def test_background_reading_does_not_renew_a_memory_bank(repo, start):
    background = "memory-bank/techContext.md"
    checkpoint = save(repo, "memory-bank/activeContext.md", edited_in_place=True, reading=[background])
    checkpoint = also_read_from(checkpoint, repo.write(background, "Python"))
    saving = repo.commit("Pause", at=SAVED)
    edit(repo, background)
    assert baseline(judge(repo, checkpoint)) == (saving, "committed")


def test_the_files_of_one_pause_may_be_committed_one_by_one(repo, start):
    checkpoint = save(repo, ".planning/.continue-here.md", files=["src/export.py"])
    repo.commit("Pause", at=SAVED)
    last = edit(repo, "src/export.py", ".planning/HANDOFF.json", at=SAVED + MINUTE)
    checkpoint = also_read_from(checkpoint, repo.root / ".planning/HANDOFF.json")
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict) == ((last, "committed"), "current")


@pytest.mark.parametrize("then", [SAVED + 30 * MINUTE, AFTER], ids=["the same day", "days later"])
def test_a_state_file_that_lives_on_does_not_renew_a_pause(repo, start, then):
    checkpoint = save(repo, ".planning/.continue-here.md", files=["src/export.py"])
    checkpoint = also_read_from(checkpoint, repo.write(".planning/STATE.md", "Paused"))
    saving = repo.commit("Pause", at=SAVED)
    edit(repo, "src/export.py", ".planning/STATE.md", at=then)
    found = judge(repo, checkpoint)
    assert (baseline(found), warnings(found)) == ((saving, "committed"), ["files-changed"])


def test_an_edited_copy_of_a_tracked_handoff_is_not_its_commit(repo, start):
    save(repo, "HANDOFF.md")
    repo.commit("Pause", at=SAVED)
    later = edit(repo, "src/export.py")
    checkpoint = save(repo, "HANDOFF.md", at=hours_ago(1), edited_in_place=True, files=["src/export.py"])
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict) == ((later, "inferred"), "current")


def test_a_recorded_commit_outranks_the_saved_time(repo, start):
    edit(repo, "src/export.py", at=hours_ago(150))
    found = judge(repo, save(repo, commit=start[:7].upper(), files=["src/export.py"]))
    assert (baseline(found), warnings(found)) == ((start, "recorded"), ["files-changed"])


@pytest.mark.parametrize("recorded", ["abcdef1", "pending", "HEAD", "--all", ":/Add"])
def test_a_commit_that_the_repository_lacks_falls_back_to_the_time(repo, start, recorded):
    checkpoint = save(repo, commit=recorded)
    edit(repo, "other.py")
    found = judge(repo, checkpoint)
    assert (baseline(found), warnings(found)) == ((start, "inferred"), [])
    assert "not in this repository" in found.reason
    assert "inferred" in found.reason


def test_the_inferred_commit_is_on_the_branch_itself_not_on_one_merged_later(repo, start):
    repo.git("switch", "-c", "side")
    edit(repo, "src/export.py", at=hours_ago(150))
    repo.git("switch", "main")
    checkpoint = save(repo, files=["src/export.py"])
    repo.git("merge", "--no-ff", "side", at=AFTER)
    found = judge(repo, checkpoint)
    assert (baseline(found), warnings(found)) == ((start, "inferred"), ["files-changed"])


def test_a_rebase_does_not_turn_its_own_earlier_commits_into_drift(repo, start):
    repo.git("switch", "-c", "csv", at=BEFORE)
    own = edit(repo, "src/export.py", at=hours_ago(150))
    checkpoint = save(repo, branch="csv", files=["src/export.py"])
    repo.git("switch", "main")
    edit(repo, "other.py")
    repo.git("rebase", "main", "csv", at=hours_ago(10))
    found = judge(repo, checkpoint)
    assert (baseline(found), found.verdict) == ((own, "inferred"), "current")


def test_with_only_a_day_its_file_tells_the_hour(repo, start):
    morning = edit(repo, "src/export.py", at=SAVED - timedelta(hours=2))
    checkpoint = save(repo, saved_at=SAVED.replace(hour=0), precise=False)
    edit(repo, "src/export.py", at=SAVED + timedelta(hours=2), version=2)
    assert baseline(judge(repo, checkpoint)) == (morning, "inferred")


def test_with_only_a_day_and_a_copied_file_the_whole_day_comes_before_it(repo, start):
    evening = edit(repo, "src/export.py", at=SAVED.replace(hour=23))
    checkpoint = save(repo, at=NOW, saved_at=SAVED.replace(hour=0))
    assert baseline(judge(repo, checkpoint)) == (evening, "inferred")


def test_a_commit_between_looking_up_the_time_and_writing_came_before(repo, start):
    last = edit(repo, "src/export.py", at=SAVED - MINUTE)
    found = judge(repo, save(repo, saved_at=SAVED - 2 * MINUTE, files=["src/export.py"]))
    assert (baseline(found), found.verdict) == ((last, "inferred"), "current")


def test_a_time_in_the_wrong_zone_gives_way_to_its_files(repo, start):
    found = judge(repo, save(repo, at=NOW, saved_at=NOW + timedelta(hours=7)))
    assert (baseline(found), found.verdict) == ((start, "inferred"), "current")
    assert "in the future" in found.reason


def test_a_time_far_in_the_future_is_unknown(repo, start):
    found = judge(repo, save(repo, saved_at=NOW + timedelta(days=3), files=["src/export.py"]))
    assert (found.verdict, found.baseline, found.findings) == ("unknown", None, ())
    assert "in the future" in found.reason


def test_a_time_in_the_future_is_named_when_the_recorded_commit_stands_in(repo, start):
    found = judge(repo, save(repo, saved_at=NOW + timedelta(days=90), commit=start))
    assert (baseline(found), "in the future" in found.reason) == ((start, "recorded"), True)


def test_a_time_before_the_first_commit_is_unknown_until_it_is_committed(repo, start):
    checkpoint = save(repo, saved_at=SAVED.replace(year=2020))
    assert "before the first commit of main" in judge(repo, checkpoint).reason
    saving = repo.commit("Pause", at=SAVED)
    assert baseline(judge(repo, checkpoint)) == (saving, "committed")


def test_committing_it_days_later_hides_no_drift(repo, start):
    checkpoint = save(repo, files=["src/export.py"])
    edit(repo, "src/export.py")
    repo.commit("Keep the notes", at=hours_ago(5))
    found = judge(repo, checkpoint)
    assert (baseline(found), warnings(found)) == ((start, "inferred"), ["files-changed"])


def test_work_left_uncommitted_with_it_for_days_is_not_drift(repo, start):
    repo.write("src/export.py", code("export", 1), SAVED - MINUTE)
    checkpoint = save(repo, files=["src/export.py"], validation=PASSED)
    repo.commit("Monday", at=hours_ago(5))
    assert judge(repo, checkpoint).verdict == "current"


def test_in_a_clone_a_date_long_before_its_commit_proves_no_drift(repo, start):
    checkpoint = save(repo, files=["src/export.py"], validation=PASSED)
    edit(repo, "src/export.py")
    repo.commit("Keep the notes", at=hours_ago(5))
    copy, checkpoint = clone(repo, checkpoint=checkpoint)
    found = judge(copy, checkpoint)
    assert (found.verdict, warnings(found)) == ("unknown", [])
    assert "not committed until 2026-06-09" in found.reason
    edit(copy, "src/export.py", at=hours_ago(1), version=2)
    assert warnings(judge(copy, checkpoint)) == ["files-changed", "validation-stale"]


@pytest.mark.parametrize("branch", [None, "main", "origin/main"])
def test_a_clone_is_quiet_at_the_saving_commit_and_stale_25_commits_later(repo, start, branch):
    checkpoint = save(
        repo,
        branch=branch,
        files=["src/export.py"],
        uncommitted=["src/export.py", "scratch.py"],
        declared=["docs/never-committed.md"],
        validation=PASSED,
    )
    saving = repo.commit("Pause", {".claude/checkpoints/export.md": "Paused"}, at=SAVED)
    for number in range(1, 26):
        edit(repo, "src/export.py", version=number)
    copy, checkpoint = clone(repo, checkpoint=checkpoint)
    assert judge(copy, checkpoint).verdict == "stale"
    copy.git("switch", "--detach", saving)
    found = judge(copy, checkpoint)
    assert (found.verdict, [finding.code for finding in found.findings]) == ("current", ["file-unseen"])
    assert found.findings[0].evidence == (
        "docs/never-committed.md",
        "scratch.py",
    )


def test_an_entry_kept_outside_the_project_is_judged_by_its_time(repo, start, home):
    checkpoint = save(repo, str(home / "notes/export.md"), root=None, files=["src/export.py"])
    edit(repo, "src/export.py")
    found = judge(repo, checkpoint)
    assert (baseline(found), warnings(found)) == ((start, "inferred"), ["files-changed"])
