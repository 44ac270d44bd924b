import os
import subprocess
import sys

import pytest

from bearings.repo import git as git_module
from bearings.repo.git import GitError, fields, git, stream


@pytest.fixture
def hanging_git(repo, home):
    git(repo.root, "version")
    (home / "bin/git").unlink()
    (home / "bin/git").write_text("#!/bin/sh\nprintf 'first\\0'\nexec sleep 60\n")
    (home / "bin/git").chmod(0o755)


def test_a_failure_gives_gits_own_reason(repo):
    with pytest.raises(GitError, match=r"^git rev-list failed: bad revision 'nowhere'$"):
        git(repo.root, "rev-list", "nowhere", "--")
    with pytest.raises(GitError, match=r"^git log failed: bad revision 'nowhere'$"):
        list(stream(repo.root, "log", "nowhere", "--"))


def test_an_expected_status_is_no_failure(repo):
    assert git(repo.root, "config", "no.such", ok=(0, 1)) == ""


def test_a_path_is_not_a_pattern(repo):
    assert fields(git(repo.root, "ls-files", "-z", "--", "*.md")) == []
    assert fields(git(repo.root, "ls-files", "-z", "--", "README.md")) == ["README.md"]


def test_git_is_stopped_at_the_time_limit(repo, hanging_git, monkeypatch):
    monkeypatch.setattr(git_module, "TIME_LIMIT", 0.1)
    with pytest.raises(GitError, match="git status took more than"):
        git(repo.root, "status")
    with pytest.raises(GitError, match="git log took more than"):
        list(stream(repo.root, "log"))


def test_a_stream_can_be_left_before_git_is_done(repo, hanging_git):
    parts = stream(repo.root, "log")
    assert next(parts) == "first"
    parts.close()


def test_a_folder_that_is_gone_is_not_mistaken_for_the_working_directory(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    with pytest.raises(GitError, match="is gone"):
        git(repo.root / "removed", "status")


def test_no_git_on_path_is_an_error_of_ours_from_the_first_import(repo):
    script = "from bearings.repo.git import *\ntry: git('.', 'status')\nexcept GitError as error: print(error)"
    done = subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "PATH": ""}, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("git is not on PATH\n", "")
