import hashlib
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.drift import AFTER, PASSED, SAVED, clone, edit, finding, hours_ago, judge, save, seed, warnings
from tests.support.repo import Repo

EXPORT = "src/export.py"
JUST_BEFORE = SAVED - timedelta(minutes=10)
GONE = "uncommitted-work-gone"


@pytest.fixture
def paused(repo):
    """Saved on a branch, with one file modified and one untracked."""
    seed(repo, EXPORT)
    repo.git("switch", "-c", "csv")
    repo.write(EXPORT, "half done", JUST_BEFORE)
    repo.write("src/quote.py", "new", JUST_BEFORE)
    return save(repo, branch="csv", uncommitted=[EXPORT, "src/quote.py"])


def test_work_that_is_still_there_is_quiet(repo, paused):
    assert judge(repo, paused).findings == ()


def test_discarded_work_is_a_danger(repo, paused):
    repo.git("restore", EXPORT)
    (repo.root / "src/quote.py").unlink()
    found = judge(repo, paused)
    gone = finding(found, GONE)
    assert (found.verdict, gone.severity, gone.fix) == ("drifted", "danger", None)
    assert gone.message.endswith("src/export.py, src/quote.py")


def test_the_fix_applies_the_stash_that_has_the_work(repo, paused):
    repo.git("stash", "push", "--include-untracked", "--", "src", at=AFTER)
    repo.write("README.md", "unrelated")
    repo.git("stash", at=AFTER)
    gone = finding(judge(repo, paused), GONE)
    assert (gone.fix, gone.evidence[1]) == ("git stash apply 'stash@{1}'", "src/quote.py is in stash@{1}")
    subprocess.run(gone.fix, shell=True, cwd=repo.root, check=True, capture_output=True)
    assert GONE not in warnings(judge(repo, paused))


def test_a_stash_is_found_from_another_branch(repo, paused):
    repo.git("stash", at=AFTER)
    repo.git("switch", "main")
    gone = finding(judge(repo, paused), GONE)
    assert (gone.evidence, gone.advice) == (("src/export.py is in stash@{0}",), "Switch to csv first.")


def test_a_stash_from_before_the_save_is_not_the_work(repo, paused):
    repo.git("stash", at=hours_ago(150))
    assert finding(judge(repo, paused), GONE).fix is None


def test_work_carried_to_another_branch_and_committed_there_is_not_gone(repo, paused):
    repo.git("switch", "-c", "csv-2")
    assert judge(repo, paused).findings == ()
    repo.git("add", "src")
    repo.git("commit", "-m", "Keep", at=AFTER)
    assert judge(repo, paused).findings == ()


def test_work_committed_with_the_checkpoint_is_not_gone(repo, paused):
    repo.commit("Pause", at=SAVED)
    repo.git("switch", "main")
    repo.git("switch", "csv")
    assert judge(repo, paused).findings == ()


def test_a_listed_file_that_had_already_been_committed_is_not_gone(repo):
    edit(repo, EXPORT, at=JUST_BEFORE)
    assert judge(repo, save(repo, uncommitted=[EXPORT])).findings == ()


def test_a_wrong_year_does_not_make_committed_work_look_discarded(repo):
    edit(repo, EXPORT, at=JUST_BEFORE)
    checkpoint = save(repo, uncommitted=[EXPORT], saved_at=SAVED - timedelta(days=365))
    repo.commit("Pause", at=SAVED)
    assert judge(repo, checkpoint).findings == ()


def test_work_left_out_of_the_checkpoints_commit_and_then_discarded_is_gone(repo, paused):
    repo.git("add", ".claude")
    repo.git("commit", "-m", "Pause", at=SAVED)
    repo.git("restore", EXPORT)
    assert finding(judge(repo, paused), GONE).evidence == (f"{EXPORT} is not changed, committed or stashed",)


def test_a_hash_shows_that_work_is_gone_whatever_the_files_time(repo):
    seed(repo, EXPORT)
    checkpoint = save(repo, hashes={EXPORT: hashlib.sha256(b"half done").hexdigest()})
    assert warnings(judge(repo, checkpoint)) == [GONE]


def test_a_clone_never_had_the_work_to_lose(repo, paused):
    repo.commit("Pause", {".claude/checkpoints/export.md": "Paused"}, at=SAVED)
    found = judge(*clone(repo, checkpoint=paused))
    assert (found.verdict, finding(found, "file-unseen").evidence) == ("current", ("src/quote.py",))


@pytest.fixture
def unlisted(repo):
    """Saved over an uncommitted edit, which it does not list as one."""
    seed(repo, EXPORT)
    repo.write(EXPORT, "half done", JUST_BEFORE)
    return save(repo, remaining=[f"Finish {EXPORT}"], validation=PASSED)


def git_now(repo, *args):
    """Dated by the clock that files are dated by, which the tests' own clock is not."""
    (repo.root / ".git/now").touch()
    repo.git(*args, at=datetime.fromtimestamp((repo.root / ".git/now").stat().st_mtime, UTC))


def test_work_that_it_does_not_list_is_missed_once_stashed_and_not_once_popped(repo, unlisted):
    git_now(repo, "stash")
    assert finding(judge(repo, unlisted), GONE).fix == "git stash apply 'stash@{0}'"
    git_now(repo, "stash", "pop")
    assert judge(repo, unlisted).findings == ()
    (repo.root / EXPORT).write_text("more done")
    assert "files-changed" in warnings(judge(repo, unlisted))


def test_work_that_it_does_not_list_is_missed_after_a_hard_reset(repo, unlisted):
    git_now(repo, "reset", "--hard")
    assert finding(judge(repo, unlisted), GONE).evidence == (EXPORT,)


def test_a_reset_that_discards_nothing_is_no_drift(repo, unlisted):
    git_now(repo, "reset")
    assert judge(repo, unlisted).findings == ()


def test_the_reset_that_fills_a_new_worktree_discards_nothing(repo):
    seed(repo, EXPORT)
    git_now(repo, "worktree", "add", "-b", "csv", "../csv")
    tree = Repo(repo.root.parent / "csv")
    assert judge(tree, save(tree, remaining=[f"Finish {EXPORT}"])).findings == ()
