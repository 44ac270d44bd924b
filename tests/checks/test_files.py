import hashlib
import os
import subprocess
from datetime import timedelta

import pytest

from tests.support import building
from tests.support.drift import (
    AFTER,
    BEFORE,
    PASSED,
    SAVED,
    code,
    edit,
    finding,
    hours_ago,
    judge,
    save,
    seed,
    warnings,
)

EXPORT = "src/export.py"
JUST_BEFORE = SAVED - timedelta(minutes=10)


@pytest.fixture(autouse=True)
def start(repo):
    return seed(repo, EXPORT, "src/other.py")


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def run(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_a_commit_to_a_named_file_is_drift_and_the_fix_shows_it(repo):
    checkpoint = save(repo, files=[EXPORT, "src/other.py"])
    edit(repo, EXPORT)
    found = judge(repo, checkpoint)
    changed = finding(found, "files-changed")
    assert (found.verdict, changed.evidence) == ("drifted", ("src/export.py (committed)",))
    assert "+version 1" in run(changed.fix, repo.root)


def test_commits_to_other_files_are_only_a_note(repo):
    checkpoint = save(repo, files=[EXPORT])
    later = edit(repo, "src/other.py")
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found), found.commit_count) == ("current", [], 1)
    assert finding(found, "commits-since").evidence == (f"{later[:7]} Edit src/other.py",)


def test_a_change_that_was_undone_is_no_change(repo):
    checkpoint = save(repo, files=[EXPORT], validation=PASSED)
    edit(repo, EXPORT)
    edit(repo, EXPORT, version=0)
    assert judge(repo, checkpoint).verdict == "current"


def test_later_commits_with_no_named_file_are_unknown(repo):
    checkpoint = save(repo, files=["never/existed.py"])
    edit(repo, EXPORT)
    assert judge(repo, checkpoint).verdict == "unknown"


def test_later_commits_of_notes_alone_leave_it_current(repo):
    checkpoint = save(repo)
    edit(repo, ".planning/STATE.md")
    assert judge(repo, checkpoint).verdict == "current"


def test_the_twentieth_commit_makes_it_stale(repo):
    checkpoint = save(repo, files=[EXPORT])
    for _ in range(19):
        repo.git("commit", "--allow-empty", "-m", "More", at=AFTER)
    assert judge(repo, checkpoint).verdict == "current"
    edit(repo, "src/other.py")
    found = judge(repo, checkpoint)
    assert (found.verdict, finding(found, "commits-since").evidence[-1]) == ("stale", "and 10 more")


def test_an_uncommitted_edit_after_the_save_is_drift(repo):
    checkpoint = save(repo, files=[EXPORT], uncommitted=[EXPORT])
    repo.write(EXPORT, "changed", AFTER)
    assert finding(judge(repo, checkpoint), "files-changed").evidence == ("src/export.py (uncommitted)",)


@pytest.mark.parametrize("listed", [[], [EXPORT]])
def test_an_edit_that_was_already_there_is_not_drift_even_once_committed(repo, listed):
    repo.write(EXPORT, "changed", JUST_BEFORE)
    checkpoint = save(repo, files=[EXPORT], uncommitted=listed, validation=PASSED, remaining=[f"Finish {EXPORT}"])
    assert judge(repo, checkpoint).findings == ()
    repo.git("commit", "--all", "-m", "Keep", at=AFTER)
    found = judge(repo, checkpoint)
    assert (found.verdict, found.task_commits) == ("current", {})


def test_a_file_whose_bytes_are_the_same_has_not_changed_though_git_lists_it(repo):
    repo.commit("Add files", {"run.sh": "true\n", "setup.bat": b"echo\r\n"}, at=BEFORE)
    repo.commit("Add attributes", {".gitattributes": "*.bat text\n"}, at=BEFORE)
    checkpoint = save(repo, files=["run.sh", "setup.bat"], validation=PASSED)
    repo.write("run.sh", "true\n").chmod(0o755)
    repo.write("setup.bat", b"echo\r\n")
    assert repo.git("diff", "--name-only").split() == ["run.sh", "setup.bat"]
    assert judge(repo, checkpoint).findings == ()


def test_a_staged_edit_is_drift(repo):
    seed(repo, "run.sh")
    checkpoint = save(repo, files=["run.sh"])
    repo.git("add", repo.write("run.sh", "false\n"))
    assert warnings(judge(repo, checkpoint)) == ["files-changed"]


def test_the_agents_own_settings_may_change(repo):
    settings = ".claude/settings.local.json"
    checkpoint = save(repo, uncommitted=[settings], hashes={settings: "0" * 64})
    repo.write(settings, '{"permissions": {}}')
    assert judge(repo, checkpoint).findings == ()


def test_a_deletion_that_was_already_there_is_not_drift(repo):
    (repo.root / EXPORT).unlink()
    os.utime(repo.root / "src", (JUST_BEFORE.timestamp(),) * 2)
    assert judge(repo, save(repo, files=[EXPORT], uncommitted=[EXPORT])).findings == ()


def test_a_hash_outranks_the_files_time_both_ways(repo):
    checkpoint = save(repo, uncommitted=[EXPORT], hashes={EXPORT: digest("as saved")})
    repo.write(EXPORT, "as saved", AFTER)
    assert judge(repo, checkpoint).findings == ()
    repo.write(EXPORT, "something else", JUST_BEFORE)
    assert warnings(judge(repo, checkpoint)) == ["files-changed"]


@pytest.mark.parametrize(("content", "expected"), [("as saved", []), ("and more", ["files-changed"])])
def test_a_hash_is_compared_on_a_branch_that_is_not_checked_out(repo, content, expected):
    repo.git("switch", "-c", "csv")
    checkpoint = save(repo, branch="csv", hashes={EXPORT: digest("as saved")})
    repo.commit("Keep", {EXPORT: content}, at=AFTER)
    repo.git("switch", "main")
    assert warnings(judge(repo, checkpoint)) == expected


@pytest.mark.parametrize("committed", [True, False])
def test_a_deleted_file_is_stale_and_the_fix_brings_it_back(repo, committed):
    checkpoint = save(repo, files=[EXPORT])
    (repo.root / EXPORT).unlink()
    if committed:
        repo.git("commit", "--all", "-m", "Drop", at=AFTER)
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found)) == ("stale", ["file-missing"])
    run(finding(found, "file-missing").fix, repo.root)
    assert (repo.root / EXPORT).read_text() == code(EXPORT)


def test_a_file_that_was_only_untracked_is_not_missing(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.git("rm", "--cached", EXPORT)
    repo.commit("Ignore it", {".gitignore": "export.py\n"}, at=AFTER)
    assert warnings(judge(repo, checkpoint)) == []


@pytest.mark.parametrize("how", ["committed", "staged", "moved by hand"])
def test_a_renamed_file_is_followed(repo, how):
    checkpoint = save(repo, files=[EXPORT])
    (repo.root / EXPORT).rename(repo.root / "src/csv.py")
    if how != "moved by hand":
        repo.git("add", "src")
    if how == "committed":
        repo.git("commit", "-m", "Rename", at=AFTER)
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found)) == ("drifted", ["file-renamed"])
    assert finding(found, "file-renamed").evidence == ("src/export.py → src/csv.py",)


def test_renames_are_followed_through_a_rewrite_and_into_the_working_tree(repo):
    checkpoint = save(repo, files=[EXPORT])
    for old, new in ((EXPORT, "src/a.py"), ("src/a.py", "src/b.py")):
        repo.git("mv", old, new)
        repo.git("commit", "-m", "Rename", at=AFTER)
    repo.commit("Rewrite", {"src/b.py": "nothing like before\n"}, at=AFTER)
    repo.git("mv", "src/b.py", "src/c.py")
    assert finding(judge(repo, checkpoint), "file-renamed").evidence == ("src/export.py → src/c.py",)


def test_a_file_that_was_renamed_and_then_deleted_is_missing(repo):
    checkpoint = save(repo, files=[EXPORT])
    for step in (("mv", EXPORT, "src/a.py"), ("rm", "src/a.py")):
        repo.git(*step)
        repo.git("commit", "-m", "Step", at=AFTER)
    assert warnings(judge(repo, checkpoint)) == ["file-missing"]


def test_a_declared_plan_must_exist_though_git_never_saw_it(repo):
    checkpoint = save(repo, declared=["`docs/plan.md` (the plan)"])
    assert finding(judge(repo, checkpoint), "file-missing").evidence == ("docs/plan.md",)
    repo.write("docs/plan.md", "Plan", JUST_BEFORE)
    assert judge(repo, checkpoint).findings == ()


@pytest.mark.parametrize(
    "path",
    ["build/out.js", "src/*.py", "../elsewhere/plan.md", "/etc/plan.conf", "src/", "src", "to be written", "N/A"],
)
def test_what_is_no_file_of_the_project_is_never_missing(repo, path):
    repo.commit("Ignore", {".gitignore": "build/\n"}, at=hours_ago(150))
    assert judge(repo, save(repo, declared=[path], uncommitted=[path])).findings == ()


def test_a_path_that_never_existed_is_not_missing(repo):
    assert judge(repo, save(repo, files=["src/planned.py"], remaining=["Write `tests/test_new.py`"])).findings == ()


def test_a_file_added_since_was_not_named_but_may_finish_an_item(repo):
    checkpoint = save(repo, files=[EXPORT], remaining=["Tidy up", "Write `tests/test_new.py`"])
    added = edit(repo, "tests/test_new.py")
    found = judge(repo, checkpoint)
    assert (warnings(found), found.task_files) == ([], {1: ("tests/test_new.py",)})
    assert [commit.sha for commit in found.task_commits[1]] == [added]


def test_an_item_lists_only_the_commits_that_touch_its_files(repo):
    checkpoint = save(repo, remaining=["Quote line breaks in export.py"])
    first, _, last = edit(repo, EXPORT), edit(repo, "src/other.py"), edit(repo, EXPORT, version=2)
    assert [commit.sha for commit in judge(repo, checkpoint).task_commits[0]] == [last, first]


def test_a_named_state_file_may_move_on_but_a_named_plan_may_not(repo):
    seed(repo, ".planning/STATE.md", ".planning/01-PLAN.md")
    checkpoint = save(repo, reading=[".planning/STATE.md", ".planning/01-PLAN.md"])
    edit(repo, ".planning/STATE.md", ".planning/01-PLAN.md")
    assert finding(judge(repo, checkpoint), "files-changed").evidence == (".planning/01-PLAN.md (committed)",)


@pytest.mark.parametrize("path", ["src/other.py", "requirements.txt", "src/docs/render.py", "src/checkpoints/save.py"])
def test_any_change_to_code_outdates_a_passed_check(repo, path):
    checkpoint = save(repo, validation=PASSED)
    edit(repo, path)
    found = judge(repo, checkpoint)
    assert (found.verdict, found.checks_outdated) == ("drifted", True)
    assert finding(found, "validation-stale").evidence == (
        "passed: Tests (pytest)",
        f"changed: {path}",
    )


def test_notes_documents_and_litter_outdate_nothing(repo):
    checkpoint = save(repo, validation=PASSED)
    edit(repo, "README.md", "docs/shot.png", ".planning/config.json", ".claude/checkpoints/later.yaml", "LICENSE")
    repo.write("coverage.xml", "<coverage/>", AFTER)
    assert not judge(repo, checkpoint).checks_outdated
    repo.write("src/new.py", "pass", AFTER)
    assert judge(repo, checkpoint).checks_outdated


def test_a_check_that_never_passed_cannot_be_outdated(repo):
    checkpoint = save(
        repo, validation=[building.check(result, result=result) for result in ("fail", "not_run", "unknown")]
    )
    edit(repo, EXPORT)
    assert warnings(judge(repo, checkpoint)) == []


@pytest.mark.parametrize("name", ["--output=x.py", ":(top)a.py", "it's $x.py", "app/[id].py"])
def test_a_name_is_never_an_option_a_pattern_or_a_shell_word(repo, name):
    for version, at in ((0, hours_ago(150)), (1, AFTER)):
        for path in (name, "app/i.py"):
            repo.write(path, code(path, version), at)
        repo.commit("Odd names", at=at)
    changed = finding(judge(repo, save(repo, files=[name])), "files-changed")
    assert changed.evidence == (f"{name} (committed)",)
    assert run(changed.fix, repo.root).count("diff --git") == 1
