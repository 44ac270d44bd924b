from bearings.repo.project import locate
from bearings.repo.status import default_branch_commits, identity, working_tree
from tests.support.repo import Repo


def test_a_clean_tree_gives_its_branch_and_last_five_commits(repo):
    shas = [repo.commit(f"Step {number}") for number in range(6)]
    tree = working_tree(repo.root)
    assert (tree.branch, tree.head, tree.clean, tree.diff_stat) == ("main", shas[-1], True, "")
    assert [commit.subject for commit in tree.commits] == [f"Step {number}" for number in (5, 4, 3, 2, 1)]


def test_every_kind_of_change_is_listed_and_no_ignored_file(repo):
    repo.commit("Add", {".gitignore": "*.log\n", "old.py": "old\n", "gone.py": "gone\n"})
    repo.git("mv", "old.py", "new name.py")
    (repo.root / "gone.py").unlink()
    for name in ("README.md", "src/新.py", "debug.log"):
        repo.write(name, "changed\n")
    tree = working_tree(repo.root)
    assert tree.changed == ["README.md", "gone.py", "new name.py", "old.py", "src/新.py"]
    assert tree.diff_stat.startswith("4 files changed")


def test_an_unborn_branch_has_a_name_and_no_head(tmp_path):
    tree = working_tree(Repo.init(tmp_path / "new").root)
    assert (tree.branch, tree.head, tree.commits) == ("main", None, [])


def test_the_default_branch_is_the_remotes_else_a_usual_one(repo):
    repo.git("switch", "-c", "develop")
    repo.commit("Develop")
    assert default_branch_commits(repo.project, 1)[0] == "main"
    repo.git("update-ref", "refs/remotes/origin/develop", "HEAD")
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop")
    name, commits = default_branch_commits(repo.project, 1)
    assert (name, [commit.subject for commit in commits]) == ("develop", ["Develop"])


def test_outside_git_there_is_no_default_branch(tmp_path):
    assert default_branch_commits(locate(tmp_path), 5) == (None, [])


def test_the_identity_is_the_one_in_force(repo):
    repo.git("config", "user.email", "work@example.com")
    assert identity(repo.root) == ("Dev", "work@example.com")
