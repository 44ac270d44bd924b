import os

import pytest

from bearings.checks.changes import changed_files, file_diff
from bearings.repo.checkout import Checkout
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
