import pytest

from bearings.sources.ownership import worktree_of
from tests.support.repo import Repo


def test_a_folder_belongs_to_its_worktree_whether_or_not_it_still_exists(repo):
    other = repo.add_worktree("invoicer-pdf", "pdf")
    assert worktree_of(str(other.root), repo.project) == other.root
    assert worktree_of(str(repo.root / "gone"), repo.project) == repo.root


def test_a_link_to_the_project_is_the_project(repo, tmp_path):
    (tmp_path / "link").symlink_to(repo.root)
    assert worktree_of(str(tmp_path / "link"), repo.project) == repo.root


def test_a_nested_repository_and_a_namesake_are_not_part_of_it(repo):
    nested = Repo.init(repo.root / "theirs")
    assert worktree_of(str(nested.root), repo.project) is None
    assert worktree_of(f"{repo.root}-old", repo.project) is None


@pytest.mark.parametrize("recorded", [None, "", "src", "/tmp/\0"])
def test_what_is_no_absolute_path_belongs_nowhere(repo, recorded):
    assert worktree_of(recorded, repo.project) is None
