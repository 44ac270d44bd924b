import shutil
from pathlib import Path

import pytest

from bearings.model.errors import BearingsError
from bearings.repo.project import Project, locate
from tests.support.repo import Repo


def test_a_subfolder_belongs_to_its_repository_with_no_git_on_path(repo, home):
    folder = repo.write("src/deep/a.py", "").parent
    (home / "bin/git").unlink()
    project = locate(folder)
    assert (project.cwd, project.root, project.name, project.branch) == (folder, repo.root, "invoicer", "main")


def test_every_worktree_is_one_project_with_its_own_first(repo):
    other = repo.add_worktree("invoicer-csv", "feature/csv")
    assert (other.project.key, other.project.name) == (repo.project.key, "invoicer")
    assert [(tree.path, tree.branch) for tree in other.project.worktrees] == [
        (other.root, "feature/csv"),
        (repo.root, "main"),
    ]


def test_a_deleted_worktree_is_left_out(repo):
    shutil.rmtree(repo.add_worktree("invoicer-csv", "csv").root)
    assert repo.project.roots == (repo.root,)


def test_a_path_belongs_to_the_innermost_worktree(repo):
    inner = repo.add_worktree("invoicer/.worktrees/csv", "csv")
    roots = [repo.project.root_of(path) for path in (inner.root / "a.py", repo.root / "a.py", f"{repo.root}-2/a.py")]
    assert roots == [inner.root, repo.root, None]


def test_a_detached_head_has_a_commit_and_no_branch(repo):
    repo.git("switch", "--detach")
    assert (repo.project.branch, repo.project.worktrees[0].detached_at) == (None, repo.git("rev-parse", "HEAD"))


@pytest.mark.parametrize("name", ["billing.git", "billing/.bare"])
def test_a_bare_repository_names_its_worktrees(repo, name):
    bare = Repo(repo.root.parent / name)
    repo.git("clone", "--bare", ".", str(bare.root))
    tree = bare.add_worktree("tree", "csv")
    assert (tree.project.name, tree.project.roots) == ("billing", (tree.root,))


def test_a_link_leads_to_the_same_project(repo, home):
    (home / "shortcut").symlink_to(repo.root)
    assert locate(home / "shortcut") == repo.project


@pytest.mark.parametrize("pointer", [None, "gitdir: /nowhere", "\0garbage"])
def test_a_folder_outside_git_is_its_own_project(tmp_path, pointer):
    if pointer:
        (tmp_path / ".git").write_text(pointer)
    project = locate(tmp_path)
    assert (project.is_git, project.branch, project.roots) == (False, None, (tmp_path.resolve(),))


def test_what_is_no_folder_is_an_error_with_a_way_out(tmp_path):
    with pytest.raises(BearingsError, match=r"missing is not a folder.*-C"):
        locate(tmp_path / "missing")


def test_the_key_that_stored_logs_depend_on_stays_the_same():
    folder = Path("/home/dev/my invoicer")
    assert Project(folder, folder, folder).key == "my-invoicer-731db9ea98b1"


def test_a_current_folder_that_has_been_deleted_is_a_clear_error(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    with pytest.raises(BearingsError, match="no longer exists"):
        locate(".")
