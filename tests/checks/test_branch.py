import os
import subprocess
from datetime import timedelta

import pytest

from tests.support import building
from tests.support.drift import AFTER, BEFORE, SAVED, clone, code, edit, finding, hours_ago, judge, save, seed, warnings

EXPORT = "src/export.py"


@pytest.fixture
def work(repo):
    """The branch csv, checked out, with two commits of its own. Gives its tip."""
    seed(repo, EXPORT, "src/other.py")
    repo.git("switch", "-c", "csv", at=BEFORE)
    edit(repo, EXPORT, at=hours_ago(160))
    return edit(repo, "src/quote.py", at=hours_ago(150))


@pytest.fixture
def paused(repo, work):
    return save(repo, branch="csv", files=[EXPORT])


def merge(repo, how, at=AFTER):
    repo.git("switch", "main")
    if how != "--ff-only":
        edit(repo, "src/other.py", at=at)
    if how == "rebase":
        repo.git("cherry-pick", "main..csv", at=at)
    else:
        repo.git("merge", how, "csv", at=at)
    if how == "--squash":
        repo.git("commit", "-m", "CSV export", at=at)


def test_it_is_judged_on_its_own_branch_from_another(repo, paused):
    repo.git("switch", "main")
    edit(repo, EXPORT, version=7)
    repo.write(EXPORT, "dirty on main")
    found = judge(repo, paused)
    assert (found.verdict, found.judged_on, found.findings) == ("current", "csv", ())


def test_it_is_judged_in_its_own_worktree_from_another(repo):
    seed(repo, EXPORT)
    other = repo.add_worktree("invoicer-csv", "csv")
    checkpoint = save(other, files=[EXPORT])
    edit(repo, EXPORT)
    assert judge(repo, checkpoint).verdict == "current"
    other.write(EXPORT, "changed", AFTER)
    assert finding(judge(repo, checkpoint), "files-changed").fix.startswith(f"git -C {other.root} diff ")


def test_a_deleted_branch_is_gone_and_the_fix_restores_it(repo, work, paused):
    paused = building.checkpoint(paused, commit=work)
    repo.git("switch", "main")
    repo.git("branch", "-D", "csv")
    found = judge(repo, paused)
    assert (found.verdict, "history-rewritten" in warnings(found)) == ("stale", False)
    subprocess.run(finding(found, "branch-gone").fix, shell=True, cwd=repo.root, check=True)
    assert judge(repo, paused).verdict == "current"


def test_a_branch_that_is_only_on_a_remote_is_not_gone(repo, paused):
    repo.git("switch", "main")
    found = judge(*clone(repo, checkpoint=paused))
    assert (found.verdict, found.judged_on) == ("current", "origin/csv")


def test_a_clone_of_one_branch_cannot_say_that_another_is_gone(repo, paused):
    repo.git("switch", "main")
    found = judge(*clone(repo, "--single-branch", checkpoint=paused))
    assert (warnings(found), finding(found, "branch-unseen").severity) == ([], "note")


@pytest.mark.parametrize("name", ["master", "HEAD", "(no branch)", "csv (2 files dirty)", "--all", "origin/csv", "c*"])
def test_what_never_was_a_branch_of_its_own_is_not_gone(repo, work, name):
    assert judge(repo, save(repo, branch=name)).findings == ()


@pytest.mark.parametrize("how", ["--no-ff", "--ff-only", "--squash", "rebase"])
def test_a_branch_is_merged_however_it_was_done(repo, paused, how):
    merge(repo, how)
    edit(repo, EXPORT, at=hours_ago(5), version=9)
    found = judge(repo, paused)
    assert (found.verdict, warnings(found)) == ("stale", ["branch-merged"])


@pytest.mark.parametrize("how", ["--no-ff", "--ff-only", "--squash", "rebase"])
def test_a_merge_from_before_the_save_is_no_news(repo, work, how):
    merge(repo, how, at=hours_ago(120))
    edit(repo, "src/later.py")
    repo.git("switch", "csv")
    assert judge(repo, save(repo, branch="csv")).findings == ()


def test_a_fast_forward_in_the_very_second_of_the_save_is_told_from_one_before_it(repo, work):
    merge(repo, "--ff-only", at=SAVED)
    moved = SAVED + timedelta(seconds=0.5)
    os.utime(repo.root / ".git/logs/refs/heads/main", (moved.timestamp(), moved.timestamp()))
    assert warnings(judge(repo, save(repo, branch="csv", at=SAVED + timedelta(seconds=0.2)))) == ["branch-merged"]
    assert warnings(judge(repo, save(repo, branch="csv", at=SAVED + timedelta(seconds=0.8)))) == []


def test_a_squash_is_found_though_the_default_branch_changed_the_same_file(repo, paused):
    repo.git("switch", "main")
    repo.commit("Add a header", {EXPORT: "header\n" + code(EXPORT)}, at=AFTER)
    merge(repo, "--squash")
    assert warnings(judge(repo, paused)) == ["branch-merged"]


def test_other_changes_to_the_same_files_are_no_squash(repo, paused):
    repo.git("switch", "main")
    edit(repo, EXPORT, "src/quote.py", version=5)
    assert judge(repo, paused).findings == ()


def test_a_branch_that_went_on_after_a_squash_is_not_merged(repo, paused):
    merge(repo, "--squash")
    repo.git("switch", "csv")
    edit(repo, "src/more.py", at=hours_ago(5))
    assert warnings(judge(repo, paused)) == []


def test_a_merge_that_only_the_remote_has_seen_counts(repo, paused):
    repo.git("switch", "main")
    copy, checkpoint = clone(repo, checkpoint=paused)
    merge(repo, "--no-ff")
    copy.git("fetch")
    assert finding(judge(copy, checkpoint), "branch-merged").message.endswith("into origin/main")


def test_a_new_branch_is_not_merged_as_the_default_moves_on(repo):
    repo.git("branch", "csv")
    checkpoint = save(repo, branch="csv")
    assert judge(repo, checkpoint).findings == ()
    edit(repo, EXPORT)
    assert judge(repo, checkpoint).findings == ()
    repo.git("rebase", "main", "csv")
    assert warnings(judge(repo, checkpoint)) == []


@pytest.mark.parametrize("branch", ["csv", None])
def test_a_recorded_commit_that_left_the_history_is_stale(repo, work, branch):
    checkpoint = save(repo, branch=branch, commit=work[:7])
    repo.git("reset", "--hard", "HEAD~", at=AFTER)
    found = judge(repo, checkpoint)
    assert (found.verdict, finding(found, "history-rewritten").evidence) == (
        "stale",
        (f"{work[:7]} Edit src/quote.py",),
    )


def test_the_recorded_commit_decides_even_when_the_checkpoint_is_committed(repo, work):
    checkpoint = save(repo, branch="csv", commit=work)
    repo.git("reset", "--hard", "HEAD~")
    repo.commit("Pause", at=SAVED)
    found = judge(repo, checkpoint)
    assert (found.baseline.origin, warnings(found)) == ("committed", ["history-rewritten"])


def test_a_renamed_branch_is_followed(repo, paused):
    repo.git("branch", "--move", "feature/export")
    repo.git("branch", "--move", "feature/csv")
    repo.git("switch", "main")
    found = judge(repo, paused)
    assert (found.verdict, found.judged_on) == ("current", "feature/csv")


@pytest.mark.parametrize(("theirs", "expected"), [(EXPORT, ["upstream-ahead"]), ("src/other.py", [])])
def test_fetched_commits_count_if_they_touch_its_files(repo, paused, theirs, expected):
    copy, checkpoint = clone(repo, checkpoint=paused)
    edit(repo, theirs, version=5)
    assert judge(copy, checkpoint).verdict == "current"
    copy.git("fetch")
    found = judge(copy, checkpoint)
    assert warnings(found) == expected
    for ahead in found.findings:
        assert f"Edit {theirs}" in subprocess.check_output(ahead.fix, shell=True, cwd=copy.root, text=True)


def test_the_old_copies_of_its_own_commits_are_not_ahead_of_it(repo, work):
    copy, _ = clone(repo, checkpoint=save(repo))
    copy.git("reset", "--soft", "HEAD~2")
    edit(copy, EXPORT, version=8, at=hours_ago(120))
    assert warnings(judge(copy, save(copy, branch="csv", files=[EXPORT], commit=copy.git("rev-parse", "HEAD")))) == []


def test_being_on_another_branch_rewrites_nothing(repo, work):
    checkpoint = save(repo, commit=work, files=[EXPORT, "src/quote.py"])
    repo.git("switch", "main")
    found = judge(repo, checkpoint)
    assert (found.judged_on, found.findings) == ("csv", ())


def test_a_branch_that_is_behind_its_remote_is_not_rewritten(repo, work):
    checkpoint = save(repo, branch="csv", files=[EXPORT])
    copy, checkpoint = clone(repo, checkpoint=checkpoint)
    checkpoint = building.checkpoint(checkpoint, commit=edit(repo, EXPORT, at=hours_ago(120), version=2))
    copy.git("fetch")
    assert "history-rewritten" not in warnings(judge(copy, checkpoint))


@pytest.mark.parametrize(
    ("command", "fix"),
    [
        (("merge", "main"), "git merge --continue"),
        (("rebase", "main"), "git rebase --continue"),
        (("rebase", "--apply", "main"), "git rebase --continue"),
        (("cherry-pick", "main"), "git cherry-pick --continue"),
        (("bisect", "start", "csv", "csv~2"), "git bisect reset"),
    ],
)
def test_an_operation_under_way_is_drift(repo, work, command, fix):
    checkpoint = save(repo, branch="csv")
    repo.git("switch", "main")
    edit(repo, EXPORT, version=5)
    repo.git("switch", "csv")
    subprocess.run(["git", *command], cwd=repo.root, capture_output=True)
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found), found.findings[0].fix) == ("drifted", ["git-operation"], fix)


def test_an_operation_in_an_unrelated_worktree_is_not_its_concern(repo, paused):
    repo.add_worktree("invoicer-hunt", "hunt").git("bisect", "start")
    assert judge(repo, paused).findings == ()
