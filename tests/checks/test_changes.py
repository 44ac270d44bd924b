import os

import pytest

from bearings.checks.changes import changed_files, commit_diff, file_diff
from bearings.repo.checkout import Checkout
from bearings.repo.git import GitError
from tests.support.drift import AFTER, edit, judge, save, seed


@pytest.fixture
def paused(repo):
    seed(repo, "a.py", "old.py", "touched.py", "src/export.py")
    checkpoint = save(repo, branch="main", files=["src/export.py", "old.py"])
    repo.git("mv", "old.py", "renamed.py")
    edit(repo, "a.py")
    return checkpoint


def look(repo, checkpoint):
    checkout, found = Checkout(repo.project), judge(repo, checkpoint)
    return {
        change.path: (change, file_diff(checkout, checkpoint, found, change))
        for change in changed_files(checkout, checkpoint, found)
    }


def test_commits_and_the_working_tree_are_shown_together_with_its_own_files_first(repo, paused):
    repo.write("src/export.py", "one line\n", AFTER)
    repo.write("-new.py", "one\ntwo\n")
    repo.write("logo.png", b"\x89\0")
    os.utime(repo.root / "touched.py")
    seen = look(repo, paused)
    assert [(c.path, c.status, c.added, c.removed, c.named) for c, _ in seen.values()] == [
        ("renamed.py", "renamed", 0, 0, True),
        ("src/export.py", "modified", 1, 21, True),
        ("-new.py", "added", 2, 0, False),
        ("a.py", "modified", 1, 1, False),
        ("logo.png", "added", None, None, False),
    ]
    assert "rename from old.py" in seen["renamed.py"][1]
    assert "+one line" in seen["src/export.py"][1]
    assert "+two" in seen["-new.py"][1]


def test_from_another_branch_only_its_own_branch_is_shown(repo, paused):
    repo.git("switch", "-c", "other")
    edit(repo, "touched.py")
    repo.write("src/export.py", "dirty")
    seen = look(repo, paused)
    assert list(seen) == ["renamed.py", "a.py"]
    assert "+version 1" in seen["a.py"][1]


def test_with_no_baseline_there_is_nothing_to_show(repo):
    assert look(repo, save(repo, saved_at=AFTER.replace(year=2020))) == {}


def test_a_commits_diff_has_its_message_and_patch_even_for_a_merge(repo):
    repo.git("switch", "-c", "csv")
    added = repo.commit("Add the writer", {"writer.py": "rows = []\n"})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "-m", "Take the writer", "csv")
    for sha, subject in ((added, "Add the writer"), (repo.git("rev-parse", "HEAD"), "Take the writer")):
        shown = commit_diff(Checkout(repo.project), sha)
        assert (subject in shown, "+rows = []" in shown) == (True, True)


def test_a_huge_diff_is_cut_short_and_says_where_the_rest_is(repo):
    sha = repo.commit("Add data", {"data.csv": "a,b,c\n" * 400_000})
    shown = commit_diff(Checkout(repo.project), sha)
    assert (len(shown) < 1_100_000, shown.endswith(f"git show {sha[:12]}\n")) == (True, True)


@pytest.mark.parametrize("sha", ["0" * 40, "--all"])
def test_the_diff_of_what_is_no_commit_is_an_error(repo, sha):
    with pytest.raises(GitError, match="no longer in this repository"):
        commit_diff(Checkout(repo.project), sha)
