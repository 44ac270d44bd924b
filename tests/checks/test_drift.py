"""Drift in awkward repositories, and what it must never do to one."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from bearings.checks.changes import changed_files, file_diff
from bearings.checks.drift import drift
from bearings.repo.checkout import Checkout
from tests.bench.big_repo import build
from tests.support.clock import NOW
from tests.support.drift import AFTER, PASSED, SAVED, clone, code, edit, hours_ago, judge, save, seed, warnings
from tests.support.repo import Repo

EXPORT = "src/export.py"


@pytest.fixture
def eventful(repo):
    """A checkpoint after which a little of everything has happened."""
    seed(repo, EXPORT, "src/old.py", "src/stashed.py", "src/touched.py")
    repo.git("switch", "-c", "csv")
    recorded = edit(repo, "src/quote.py", at=hours_ago(150))
    named = {"files": [EXPORT, "src/old.py", "src/touched.py"], "uncommitted": ["src/stashed.py"]}
    checkpoint = save(repo, branch="csv", commit=recorded, validation=PASSED, remaining=[f"Mend {EXPORT}"], **named)
    repo.write("src/stashed.py", "half done")
    repo.git("stash", at=AFTER)
    repo.git("mv", "src/old.py", "src/né.py")
    edit(repo, EXPORT)
    repo.git("switch", "main")
    repo.commit("Add a header", {EXPORT: "header\n" + code(EXPORT)}, at=AFTER)
    repo.git("merge", "--squash", "csv")
    repo.git("commit", "-m", "CSV", at=AFTER)
    repo.git("switch", "csv")
    repo.write("src/untracked.py", "new")
    os.utime(repo.root / "src/touched.py")
    return checkpoint


def everything(repo, checkpoint):
    checkout = Checkout(repo.project)
    found = drift(checkpoint, checkout, NOW)
    changes = changed_files(checkout, checkpoint, found)
    return found, changes, [file_diff(checkout, checkpoint, found, change) for change in changes]


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


@pytest.fixture
def git_calls(home):
    """Puts a counting git on PATH. Calling it gives the commands run since the last call."""
    real, log = (home / "bin/git").resolve(), home / "calls"
    (home / "bin/git").unlink()
    (home / "bin/git").write_text(f'#!/bin/sh\necho "$*" >> {log}\nexec {real} "$@"\n')
    (home / "bin/git").chmod(0o755)

    def taken():
        log.touch()
        calls = log.read_text().splitlines()
        log.unlink()
        return [call for call in calls if call != "version"]

    return taken


def test_reading_changes_nothing_not_even_a_time(repo, eventful):
    before = contents(repo.root)
    found, _, _ = everything(repo, eventful)
    assert warnings(found) == [
        "branch-merged",
        "file-renamed",
        "files-changed",
        "uncommitted-work-gone",
        "validation-stale",
    ]
    assert contents(repo.root) == before


def test_the_persons_git_settings_change_no_answer(repo, eventful, home):
    expected = everything(repo, eventful)
    with (home / ".gitconfig").open("a") as config:
        config.write(
            "[color]\nui = always\ndiff = always\nstatus = always\n[core]\nabbrev = 20\nquotePath = true\n"
            "[diff]\nrenames = copies\nnoprefix = true\nmnemonicPrefix = true\norderFile = /missing\ncontext = 9\n"
            "[log]\nfollow = true\nshowRoot = false\ndate = relative\ndecorate = full\nabbrevCommit = true\n"
            "[status]\nshowUntrackedFiles = no\nrenames = false\nbranch = true\nshowStash = true\n"
            "[format]\npretty = oneline\n[i18n]\nlogOutputEncoding = UTF-16\n"
        )
    assert everything(repo, eventful) == expected


def test_variables_inherited_from_a_git_hook_change_no_answer(repo, eventful):
    expected = judge(repo, eventful)
    other = Repo.init(repo.root.parent / "other").root
    os.environ.update(GIT_DIR=f"{other}/.git", GIT_WORK_TREE=str(other), GIT_INDEX_FILE=f"{other}/index")
    os.environ.update(GIT_GLOB_PATHSPECS="1")
    inherited = dict(os.environ)
    assert (judge(repo, eventful), os.environ) == (expected, inherited)


def test_no_program_that_the_repository_configures_is_run(repo, eventful, home):
    expected = warnings(judge(repo, eventful))
    program = f"sh -c 'echo ran > {home}/ran'"
    for setting in ("core.fsmonitor", "diff.external", "diff.py.textconv", "filter.py.clean", "filter.py.process"):
        repo.git("config", setting, program)
    repo.git("config", "filter.py.required", "true")
    repo.write(".git/info/attributes", "*.py diff=py filter=py\n")
    assert warnings(everything(repo, eventful)[0]) == expected
    assert not (home / "ran").exists()


def test_a_filtered_file_that_was_only_touched_has_not_changed(repo):
    repo.git("config", "filter.large.clean", "echo pointer")
    repo.write(".gitattributes", "*.bin filter=large\n")
    seed(repo, "model.bin")
    checkpoint = save(repo, files=["model.bin"])
    os.utime(repo.root / "model.bin", (AFTER.timestamp(),) * 2)
    assert judge(repo, checkpoint).findings == ()


def test_a_partial_clone_is_read_without_a_fetch(repo):
    seed(repo, EXPORT, "src/old.py")
    checkpoint = save(repo, files=[EXPORT, "src/old.py"])
    repo.commit("Pause", at=SAVED)
    repo.git("mv", "src/old.py", "src/new.py")
    repo.git("mv", EXPORT, "src/csv.py")
    repo.commit("Rename", {"src/csv.py": code(EXPORT, 1)}, at=AFTER)
    repo.git("config", "uploadpack.allowFilter", "true")
    copy, checkpoint = clone(repo, "--filter=blob:none", checkpoint=checkpoint)
    before = contents(copy.root)
    found = judge(copy, checkpoint)
    assert (found.commit_count, warnings(found)) == (1, ["file-missing", "file-renamed"])
    assert "src/new.py" in [change.path for change in changed_files(Checkout(copy.project), checkpoint, found)]
    assert contents(copy.root) == before


@pytest.mark.parametrize("edited_in_place", [True, False])
def test_a_shallow_clone_that_stops_short_is_unknown(repo, edited_in_place):
    recorded = seed(repo, EXPORT)
    checkpoint = save(repo, files=[EXPORT], commit=recorded, edited_in_place=edited_in_place)
    repo.commit("Pause", at=SAVED)
    edit(repo, EXPORT)
    found = judge(*clone(repo, "--depth=1", checkpoint=checkpoint))
    assert (found.verdict, found.findings, "shallow" in found.reason) == ("unknown", (), True)


@pytest.mark.parametrize(("depth", "verdict"), [(1, "unknown"), (2, "drifted"), (3, "drifted")])
def test_a_shallow_clone_claims_only_what_it_can_see_however_soon_the_work_went_on(repo, depth, verdict):
    seed(repo, EXPORT)
    checkpoint = save(repo, files=[EXPORT])
    repo.commit("Pause", at=SAVED)
    edit(repo, EXPORT, at=hours_ago(99))
    found = judge(*clone(repo, f"--depth={depth}", checkpoint=checkpoint))
    assert (found.verdict, "shallow" in found.reason) == (verdict, depth < 3)


def test_twenty_later_commits_are_stale_though_a_shallow_clone_lacks_the_saving_commit(repo):
    checkpoint = save(repo, "HANDOFF.md", edited_in_place=True)
    repo.commit("Pause", at=SAVED)
    for version in range(23):
        edit(repo, EXPORT, version=version)
    found = judge(*clone(repo, "--depth=21", checkpoint=checkpoint))
    assert (found.verdict, found.commit_count, "shallow" in found.reason) == ("stale", 20, True)


def test_a_clone_without_old_trees_is_unknown_and_fetches_nothing(repo):
    checkpoint = save(repo, files=[EXPORT])
    repo.commit("Pause", at=SAVED)
    edit(repo, EXPORT)
    repo.git("config", "uploadpack.allowFilter", "true")
    copy, checkpoint = clone(repo, "--filter=tree:0", checkpoint=checkpoint)
    before = contents(copy.root)
    found = judge(copy, checkpoint)
    assert (found.verdict, "partial clone" in found.reason, contents(copy.root)) == ("unknown", True, before)


def test_a_bare_repositorys_worktree_is_judged_like_any_other(repo):
    seed(repo, EXPORT)
    bare = Repo(repo.root.parent / "bare.git")
    repo.git("clone", "--bare", ".", str(bare.root))
    tree = bare.add_worktree("tree", "csv")
    checkpoint = save(tree, branch="csv", files=[EXPORT])
    assert judge(tree, checkpoint).verdict == "current"
    edit(tree, EXPORT)
    assert warnings(judge(tree, checkpoint)) == ["files-changed"]


def test_a_submodule_is_a_project_of_its_own(repo):
    library = Repo.init(repo.root.parent / "library")
    seed(library, "core.py")
    repo.git("-c", "protocol.file.allow=always", "submodule--helper", "add", str(library.root), "vendor")
    repo.commit("Add the library", at=hours_ago(150))
    inner = Repo(repo.root / "vendor")
    outer_checkpoint = save(repo, files=["vendor/core.py"], declared=["vendor/core.py"], uncommitted=["vendor/core.py"])
    inner_checkpoint = save(inner, files=["core.py"])
    inner.write("core.py", "changed", AFTER)
    assert judge(repo, outer_checkpoint).findings == ()
    assert warnings(judge(inner, inner_checkpoint)) == ["files-changed"]


def test_an_unborn_branch_is_unknown(tmp_path, now):
    repo = Repo.init(tmp_path.resolve() / "new")
    found = judge(repo, save(repo, branch="main", files=["a.py"]))
    assert (found.verdict, found.findings, found.reason) == ("unknown", (), "This branch has no commits yet.")


def test_outside_git_only_declared_files_are_checked(tmp_path, now):
    folder = Repo(tmp_path.resolve())
    checkpoint = save(folder, branch="main", files=["a.py"], declared=["plan.md"])
    assert warnings(judge(folder, checkpoint)) == ["file-missing"]
    folder.write("plan.md", "Plan")
    found = judge(folder, checkpoint)
    assert (found.verdict, found.reason) == ("unknown", "This folder is not in a git repository.")


def test_a_repository_that_git_distrusts_is_unknown(repo):
    os.environ["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    found = judge(repo, save(repo))
    assert (found.verdict, "safe.directory" in found.reason) == ("unknown", True)


def test_no_git_on_path_is_unknown(repo, home):
    (home / "bin/git").unlink()
    found = judge(repo, save(repo))
    assert (found.verdict, found.reason) == ("unknown", "The history cannot be read: git is not on PATH.")


def test_lost_objects_are_unknown(repo):
    for folder in (repo.root / ".git/objects").glob("??"):
        shutil.rmtree(folder)
    found = judge(repo, save(repo))
    assert (found.verdict, found.reason.startswith("The history cannot be read")) == ("unknown", True)


def test_a_name_that_is_not_utf8_does_no_harm(repo):
    checkpoint = save(repo, validation=PASSED)
    subprocess.run([b"sh", b"-c", b"echo x > caf\xe9.py"], cwd=repo.root)
    repo.commit("Latin-1", at=AFTER)
    assert "caf\ufffd.py" in repr(judge(repo, checkpoint))


def test_the_number_of_git_calls_does_not_grow_with_the_repository(tmp_path, now, git_calls):
    counts = []
    for size in (30, 600):
        repo = Repo(build(tmp_path.resolve() / str(size), files=size, commits=size))
        files = repo.git("ls-files").split()
        checkpoint = save(repo, at=hours_ago(size / 8), remaining=files, validation=PASSED)
        git_calls()
        assert "touched" in [trace.since for trace in judge(repo, checkpoint).traces.values()]
        counts.append(len(git_calls()))
    assert counts[0] == counts[1]


def test_the_checkouts_facts_are_gathered_once_for_all_entries_and_threads(repo, git_calls):
    checkpoints = [save(repo, f"notes/{number}.md", at=hours_ago(number)) for number in range(6)]
    checkout = Checkout(repo.project)
    with ThreadPoolExecutor(6) as pool:
        assert {found.verdict for found in pool.map(lambda each: drift(each, checkout, NOW), checkpoints)} == {
            "current"
        }
    calls = git_calls()
    assert [sum(f" {command} " in call for call in calls) for command in ("status", "for-each-ref", "config")] == [
        1,
        1,
        1,
    ]


def test_the_number_of_git_calls_does_not_grow_with_the_items(repo, git_calls):
    seed(repo, EXPORT)
    for number in range(20):
        repo.commit("Tidy", {f"src/part{number}.py": f"def build_{number}():\n    return {number}\n"}, at=AFTER)
    edit(repo, EXPORT)
    counts = []
    for size in (1, 20):
        tasks = [text for n in range(size) for text in (f"Create src/part{n}.py", f"Add `build_{n}()`")]
        checkpoint = save(repo, remaining=tasks, risks=[f"Keep {EXPORT}:{n + 1}" for n in range(size)])
        git_calls()
        assert [trace.since for trace in judge(repo, checkpoint).traces.values()].count("likely_done") == 2 * size
        counts.append(len(git_calls()))
    assert counts[0] == counts[1]


class Store(dict):
    put = dict.__setitem__


@pytest.mark.parametrize(
    "event",
    [
        lambda repo: edit(repo, EXPORT, version=9),
        lambda repo: repo.write(EXPORT, "edited"),
        lambda repo: repo.write("src/né.py", "edited again"),
        lambda repo: repo.git("stash", "drop"),
        lambda repo: repo.git("branch", "--force", "main", "main~2"),
        lambda repo: repo.git("bisect", "start"),
    ],
)
def test_a_kept_result_serves_until_something_that_it_rests_on_changes(repo, eventful, git_calls, event):
    def kept():
        return drift(eventful, Checkout(repo.project), NOW, store=store)

    store = Store()
    repo.write("src/né.py", "edited", SAVED)
    first = kept()
    git_calls()
    assert (kept(), len(git_calls())) == (first, 3)
    (before,) = store.values()
    event(repo)
    assert kept() == drift(eventful, Checkout(repo.project), NOW)
    assert list(store.values()) != [before]


def test_a_failure_of_git_is_not_kept(repo, home):
    store, checkpoint = Store(), save(repo)
    (home / "bin/git").unlink()
    assert (drift(checkpoint, Checkout(repo.project), NOW, store=store).verdict, store) == ("unknown", {})
