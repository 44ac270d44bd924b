import hashlib
import os
import subprocess
from datetime import timedelta

import pytest

from bearings.model.item import Check, Result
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
    assert (found.verdict, changed.evidence) == ("drifted", (EXPORT,))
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
    for version in range(19):
        edit(repo, "src/other.py", version=version + 2)
    assert judge(repo, checkpoint).verdict == "current"
    edit(repo, "src/other.py")
    found = judge(repo, checkpoint)
    assert (found.verdict, finding(found, "commits-since").first_evidence(5)[-1]) == ("stale", "and 15 more")


@pytest.mark.parametrize(
    ("named", "busy", "verdict"),
    [
        (EXPORT, "website/page.html", "current"),
        (EXPORT, ".planning/STATE.md", "current"),
        (EXPORT, "tests/test_export.py", "stale"),
        ("packages/api/lib/rows.js", "packages/web/tests/page.js", "current"),
        ("packages/api/lib/rows.js", "packages/api/bin/run.js", "stale"),
        ("README.md", "website/page.html", "stale"),
    ],
)
def test_only_commits_that_could_concern_it_make_it_stale(repo, named, busy, verdict):
    seed(repo, "packages/api/lib/rows.js")
    checkpoint = save(repo, files=[named])
    for version in range(20):
        edit(repo, busy, version=version)
    assert judge(repo, checkpoint).verdict == verdict


@pytest.mark.parametrize(("changed", "outdated"), [("web/page.js", False), ("api/run.js", True), ("Makefile", True)])
def test_work_in_another_package_outdates_no_check(repo, changed, outdated):
    seed(repo, "api/package.json", "api/rows.js", "web/package.json")
    checkpoint = save(repo, files=["api/rows.js"], validation=PASSED)
    edit(repo, changed)
    assert judge(repo, checkpoint).checks_outdated is outdated


@pytest.mark.parametrize(("ran", "outdated"), [(hours_ago(160), True), (hours_ago(140), False)])
def test_a_check_with_a_time_of_its_own_is_judged_from_then(repo, ran, outdated):
    edit(repo, EXPORT, at=hours_ago(150))
    check = building.item("validation", "Verified", check=Check(Result.PASS, at=ran))
    assert judge(repo, save(repo, validation=[check])).checks_outdated is outdated


def test_a_committed_report_is_judged_from_its_commit_whatever_time_it_gives(repo):
    edit(repo, EXPORT, at=hours_ago(150))
    edit(repo, "REPORT.md", at=hours_ago(140))
    check = building.item("validation", "Verified", check=Check(Result.PASS, at=BEFORE), path=f"{repo.root}/REPORT.md")
    assert not judge(repo, save(repo, validation=[check])).checks_outdated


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
    assert (found.verdict, [trace.since for trace in found.traces.values()]) == ("current", ["no_sign", "no_sign"])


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


@pytest.mark.parametrize("staged", [True, False])
def test_a_deleted_file_is_stale_and_the_fix_brings_it_back(repo, staged):
    checkpoint = save(repo, files=[EXPORT])
    edit(repo, EXPORT)
    (repo.root / EXPORT).unlink()
    if staged:
        repo.git("add", "src")
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found)) == ("stale", ["file-missing"])
    run(finding(found, "file-missing").fix, repo.root)
    assert (repo.root / EXPORT).read_text() == code(EXPORT, 1)


def test_restoring_a_deleted_file_keeps_an_edit_that_was_staged(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.write(EXPORT, "half done")
    repo.git("add", EXPORT)
    (repo.root / EXPORT).unlink()
    run(finding(judge(repo, checkpoint), "file-missing").fix, repo.root)
    assert (repo.root / EXPORT).read_text() == "half done"


@pytest.mark.parametrize("note", [".claude/handoff.yml", "NEXT_SESSION.md", ".claude/session-notes.md"])
def test_a_change_to_another_note_is_no_drift(repo, note):
    seed(repo, note)
    checkpoint = save(repo, files=[note, EXPORT])
    edit(repo, note)
    assert judge(repo, checkpoint).verdict == "current"


def test_a_committed_change_of_mode_is_no_drift(repo):
    checkpoint = save(repo, files=[EXPORT])
    (repo.root / EXPORT).chmod(0o755)
    repo.git("commit", "--all", "-m", "Make it executable", at=AFTER)
    assert judge(repo, checkpoint).verdict == "current"


def test_a_file_that_became_a_folder_is_missing(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.git("rm", EXPORT)
    repo.commit("Split it", {f"{EXPORT}/rows.py": "rows = []\n"}, at=AFTER)
    assert warnings(judge(repo, checkpoint)) == ["file-missing"]


def test_the_fix_finds_a_merge_that_removed_a_file(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.git("switch", "-c", "side")
    edit(repo, "src/side.py")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "side")
    repo.git("rm", EXPORT)
    repo.git("commit", "-m", "Merge the side", at=AFTER)
    assert "Merge the side" in run(finding(judge(repo, checkpoint), "file-missing").fix, repo.root)


def test_a_file_that_a_commit_removed_is_not_restored_but_explained(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.git("rm", EXPORT)
    sha = repo.commit("Split the exporter", {"src/rows.py": "rows = []\n"}, at=AFTER)
    missing = finding(judge(repo, checkpoint), "file-missing")
    assert missing.evidence == (f"{EXPORT}: removed by {sha[:7]} Split the exporter",)
    assert ("src/rows.py" in run(missing.fix, repo.root), (repo.root / EXPORT).exists()) == (True, False)


def test_a_long_list_of_files_is_cut_short_in_the_fix(repo):
    names = [f"src/part{number}.py" for number in range(30)]
    seed(repo, *names)
    checkpoint = save(repo, files=names)
    edit(repo, *names)
    changed = finding(judge(repo, checkpoint), "files-changed")
    assert (changed.fix.count(".py"), changed.advice) == (5, "The command names the first 5 files.")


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


def test_a_file_added_since_was_not_named(repo):
    checkpoint = save(repo, files=[EXPORT], remaining=["Write `tests/test_new.py`"])
    edit(repo, "tests/test_new.py")
    assert warnings(judge(repo, checkpoint)) == []


def test_a_named_state_file_may_move_on_but_a_named_plan_may_not(repo):
    seed(repo, ".planning/STATE.md", ".planning/01-PLAN.md")
    checkpoint = save(repo, reading=[".planning/STATE.md", ".planning/01-PLAN.md"])
    edit(repo, ".planning/STATE.md", ".planning/01-PLAN.md")
    assert finding(judge(repo, checkpoint), "files-changed").evidence == (".planning/01-PLAN.md",)


@pytest.mark.parametrize("path", ["src/other.py", "requirements.txt", "src/docs/render.py", "src/checkpoints/save.py"])
def test_any_change_to_code_outdates_a_passed_check(repo, path):
    checkpoint = save(repo, validation=PASSED)
    edit(repo, path)
    found = judge(repo, checkpoint)
    assert (found.verdict, found.checks_outdated) == ("drifted", True)
    assert finding(found, "validation-stale").evidence == (f"changed: {path}", "passed: Tests (pytest)")


def test_the_change_that_outdates_a_check_is_shown_by_the_source_that_the_note_names(repo):
    checkpoint = save(repo, files=["src/other.py"], validation=PASSED)
    edit(repo, "bun.lock", EXPORT, "src/other.py")
    outdated = finding(judge(repo, checkpoint), "validation-stale")
    assert outdated.evidence[:3] == ("changed: src/other.py", f"changed: {EXPORT}", "changed: bun.lock")


@pytest.mark.parametrize("files", [[], [EXPORT]])
def test_a_note_whose_work_has_since_been_done_is_drifted_though_its_files_are_unchanged(repo, files):
    checkpoint = save(repo, files=files, remaining=["Create `src/dialect.py`", "Tell support"])
    edit(repo, "src/dialect.py")
    found = judge(repo, checkpoint)
    assert (found.verdict, warnings(found)) == ("drifted", [])
    assert found.reason.startswith("1 item of its Remaining Work probably got done in 1 commit on main")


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
    assert changed.evidence == (name,)
    assert run(changed.fix, repo.root).count("diff --git") == 1
