import subprocess

import pytest

from bearings.checks.place import place_findings
from bearings.repo.project import locate
from tests.support import building
from tests.support.repo import Repo


def place(folder, foreign_author=False, **fields):
    found = place_findings(
        building.checkpoint(**{"branch": "main"} | fields), locate(folder), foreign_author=foreign_author
    )
    return {finding.code: finding for finding in found}


def test_the_right_place_has_no_finding(repo):
    assert place(repo.root, worktree=f"{repo.root}/", working_dir=".", project="invoicer") == {}


def test_another_branch_gives_both_sides_and_the_switch(repo):
    repo.git("branch", "feature/csv")
    mismatch = place(repo.root, branch="feature/csv")["branch-mismatch"]
    assert (mismatch.severity, mismatch.saved, mismatch.present) == ("warning", "feature/csv", "main")
    assert mismatch.fix == "git switch feature/csv"


def test_a_branch_stays_one_word_in_the_fix(repo):
    repo.git("branch", "a;b$(c)")
    assert place(repo.root, branch="a;b$(c)")["branch-mismatch"].fix == "git switch 'a;b$(c)'"


@pytest.mark.parametrize("branch", ["feature/csv", "--force"])
def test_there_is_no_switch_to_a_branch_that_is_nowhere(repo, branch):
    mismatch = place(repo.root, branch=branch)["branch-mismatch"]
    assert (mismatch.fix, "no such branch" in mismatch.advice) == (None, True)


def test_the_switch_to_a_branch_that_only_a_remote_has_works(repo):
    repo.git("branch", "csv")
    clone = repo.root.parent / "second"
    repo.git("clone", "--quiet", ".", str(clone))
    subprocess.run(place(clone, branch="csv")["branch-mismatch"].fix, shell=True, cwd=clone, check=True)
    assert place(clone, branch="csv") == {}


def test_a_renamed_branch_is_still_its_branch(repo):
    repo.git("switch", "-c", "csv")
    repo.git("branch", "--move", "feature/csv")
    assert place(repo.root, branch="csv") == {}


def test_the_fix_goes_to_the_worktree_that_has_the_branch(repo):
    other = repo.add_worktree("csv work", "csv")
    assert place(repo.root, branch="csv")["branch-mismatch"].fix == f"cd '{other.root}'"


@pytest.mark.parametrize(
    "spelling", ["origin/main", "refs/heads/main", "remotes/fork/main", "refs/remotes/origin/main"]
)
def test_a_prefix_does_not_make_another_branch(repo, spelling):
    repo.git("remote", "add", "fork", "https://example.com/dev/invoicer.git")
    assert place(repo.root, branch=spelling) == {}


def test_a_local_branch_may_be_named_like_a_remote_one(repo):
    repo.git("branch", "origin/main")
    assert place(repo.root, branch="origin/main")["branch-mismatch"].saved == "origin/main"


@pytest.mark.parametrize("branch", [None, "", "HEAD", "(no branch)", "none"])
def test_no_branch_is_only_a_note(repo, branch):
    assert {code: found.severity for code, found in place(repo.root, branch=branch).items()} == {
        "branch-unknown": "note"
    }


@pytest.mark.parametrize("packed", [False, True])
def test_a_detached_head_mismatches_only_elsewhere(repo, packed):
    first = repo.git("rev-parse", "HEAD")
    repo.commit("More")
    if packed:
        repo.git("pack-refs", "--all")
    repo.git("switch", "--detach")
    assert place(repo.root) == {}
    repo.git("switch", "--detach", first)
    assert place(repo.root)["branch-mismatch"].present == f"a detached HEAD at {first[:7]}"
    assert place(repo.root, commit=first[:7]) == {}


def test_a_rebase_of_its_branch_is_still_its_branch(repo):
    repo.commit("More", {"a.py": "a"})
    repo.commit("And more", {"b.py": "b"})
    subprocess.run(["git", "rebase", "--exec", "exit 1", "HEAD~2"], cwd=repo.root, capture_output=True)
    assert repo.project.branch is None
    assert place(repo.root) == {}


def test_another_worktree_is_a_warning_with_its_cd(repo):
    other = repo.add_worktree("invoicer-csv", "csv")
    found = place(repo.root, worktree=str(other.root), working_dir=str(other.root))
    assert [(finding.code, finding.severity, finding.fix) for finding in found.values()] == [
        ("worktree-mismatch", "warning", f"cd {other.root}"),
        ("workdir-mismatch", "warning", f"cd {other.root}"),
    ]


def test_a_file_that_records_no_place_belongs_to_the_worktree_that_holds_it(repo):
    other = repo.add_worktree("invoicer-csv", "csv")
    assert place(repo.root, branch=None, root=str(other.root))["worktree-mismatch"].saved == str(other.root)


@pytest.mark.parametrize("name", ["../invoicer-csv", ".worktrees/csv"])
def test_a_removed_worktree_is_said_to_be_gone(repo, name):
    mismatch = place(repo.root, worktree=str(repo.root / name))["worktree-mismatch"]
    assert (mismatch.severity, mismatch.fix, "gone" in mismatch.message) == ("warning", None, True)


def test_another_folder_of_this_worktree_is_a_highlighted_note(repo):
    folder = repo.write("web/index.ts", "").parent
    mismatch = place(repo.root, working_dir=str(folder))["workdir-mismatch"]
    assert (mismatch.severity, mismatch.saved, mismatch.present) == ("note", str(folder), str(repo.root))


def test_links_are_resolved(repo, home):
    (home / "shortcut").symlink_to(repo.root)
    assert place(repo.root, worktree="~/shortcut", working_dir=str(home / "shortcut")) == {}


def test_another_authors_path_is_a_note(repo):
    assert place(repo.root, foreign_author=True, working_dir="/srv/gone")["workdir-mismatch"].severity == "note"


@pytest.mark.parametrize("path", ["/Users/nobody-here/code/invoicer/web", "C:\\Users\\dev\\Invoicer"])
def test_this_project_on_another_machine_is_a_note(repo, path):
    (mismatch,) = place(repo.root, working_dir=path).values()
    assert (mismatch.severity, "another machine" in mismatch.message) == ("note", True)


def test_a_path_that_cannot_exist_is_only_a_mismatch(repo):
    assert list(place(repo.root, working_dir="/a\0b", worktree="/" + "x" * 5000)) == [
        "worktree-mismatch",
        "workdir-mismatch",
    ]


def test_another_projects_name_is_a_warning(repo):
    other = place(repo.root, project="payroll")["other-project"]
    assert (other.severity, other.saved, other.present) == ("warning", "payroll", "invoicer")


@pytest.mark.parametrize("spelling", ["", "/.", "/.git"])
def test_another_clone_is_the_same_project(repo, spelling):
    clone = repo.root.parent / "second"
    repo.git("clone", "--quiet", f"{repo.root}{spelling}", str(clone))
    assert "other-project" not in place(clone, working_dir=str(repo.root)) | place(repo.root, working_dir=str(clone))


def test_a_folder_in_another_repository_is_another_project(repo):
    payroll = Repo.init(repo.root.parent / "payroll")
    assert place(repo.root, working_dir=str(payroll.root))["other-project"].fix == f"cd {payroll.root}"


@pytest.mark.parametrize(
    "name",
    [
        "INVOICER",
        "Invoicer v2",
        "Billing_Tool",
        "shop/billing-tool.git",
        "/Users/dev/invoicer/web",
        "Ledgerly",
        "a tool that sends what is owed",
    ],
)
def test_a_loose_name_for_this_project_is_not_another(repo, name):
    repo.git("remote", "add", "origin", "git@example.com:shop/billing-tool.git")
    repo.write("package.json", '{"name": "ledgerly"}')
    assert place(repo.root, project=name) == {}


def test_a_package_of_this_repository_is_not_another_project(repo):
    path = repo.write("packages/mailer/HANDOFF.md", "")
    assert place(repo.root, project="mailer", path=str(path), root=str(repo.root)) == {}


def test_outside_git_no_branch_is_compared(tmp_path):
    assert place(tmp_path, branch="feature/csv") == {}
