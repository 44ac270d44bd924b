import os
import subprocess
import sys

import pytest

from bearings.catalog.catalog import Catalog
from bearings.version import VERSION
from tests.support.entries import checkpoint, gsd_pause, journal
from tests.support.repo import Repo

COMMAND = [sys.executable, "-m", "bearings"]


def every_byte(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_version(bearings):
    assert bearings("--version").stdout == f"bearings {VERSION}\n"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("show",), 1),
        (("show", "nothing-like-it"), 1),
        (("-C", "no/such/folder", "list"), 1),
        (("list", "--source", "nonesuch"), 2),
        (("list", "--all", "--limit", "1"), 2),
        (("show", "--json", "--full"), 2),
        (("continue",), 2),
        (("nonesuch",), 2),
    ],
)
def test_failures_have_their_exit_status_and_leave_standard_output_empty(bearings, arguments, status):
    done = bearings(*arguments)
    assert (done.exit_code, done.stdout) == (status, "")
    assert done.stderr


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 1), (KeyboardInterrupt, 130)])
def test_nothing_ends_in_a_traceback(bearings, monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.delenv("BEARINGS_DEBUG")
    monkeypatch.setattr(Catalog, "scan", fail)
    assert bearings("list").exit_code == status


def test_an_unforeseen_failure_is_in_the_log_that_doctor_names(bearings, monkeypatch):
    with monkeypatch.context() as broken:
        broken.delenv("BEARINGS_DEBUG")
        broken.setattr(Catalog, "scan", lambda *_: 1 / 0)
        assert "bearings doctor" in bearings("list").stderr
    report = bearings("doctor").stdout
    assert "failures.jsonl" in report and "ZeroDivisionError" in report


def test_reading_and_deciding_change_no_byte_of_the_project(bearings, repo):
    checkpoint(repo, "Export", notes="See `README.md`.")
    gsd_pause(repo)
    repo.commit("Save")
    journal(repo, "Tenants")
    os.utime(repo.root / "README.md")
    before = every_byte(repo.root)
    for arguments in ("list", "show 1", "show 2 --recap", "continue 3 --item 1 --yes", "ignore 1", "doctor", "log"):
        assert bearings(*arguments.split()).exit_code == 0
    assert every_byte(repo.root) == before


@pytest.mark.parametrize("state", ["outside git", "no commits", "detached", "no git on PATH"])
def test_the_story_works_wherever_the_project_stands(bearings, repo, tmp_path, state):
    if state == "outside git":
        repo = Repo(tmp_path / "plain")
    elif state == "no commits":
        repo = Repo.init(tmp_path / "new")
    elif state == "detached":
        repo.git("switch", "--detach")
    checkpoint(repo, "Export")
    environment = {**os.environ, "PATH": ""} if state == "no git on PATH" else None
    arguments = ["-C", repo.root, "continue", "1", "--item", "1", "--yes"]
    done = subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(bearings("-C", repo.root, "log", "--json").json["records"]) == 1


def test_a_closed_pipe_ends_quietly(repo):
    checkpoint(repo, "Export")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "show"], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_a_failure_in_one_line(repo):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "list", "--json"], cwd=repo.root, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1) and b"Standard output" in done.stderr


@pytest.mark.parametrize(("arguments", "status"), [("--bogus hook", 0), ("--bogus list hook", 2), ("-C hook --x", 2)])
def test_only_the_hook_exits_0_on_a_usage_error(repo, arguments, status):
    assert subprocess.run([*COMMAND, *arguments.split()], input=b"", capture_output=True).returncode == status


def test_the_shell_completes_commands_and_ids(repo):
    path = checkpoint(repo, "Export")

    def complete(line):
        words = {"_BEARINGS_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return subprocess.run(COMMAND, cwd=repo.root, env=os.environ | words, capture_output=True, text=True).stdout

    assert complete("bearings con") == "plain,continue\n"
    assert complete("bearings show 2026") == f"plain,{path.stem}\n"


def test_a_warm_list_loads_neither_the_app_nor_git_nor_a_reader(repo):
    checkpoint(repo, "Export")
    for _ in range(3):  # A file is cached once it is no longer brand new.
        done = subprocess.run(
            [sys.executable, "-Ximporttime", *COMMAND[1:], "list", "--json"], cwd=repo.root, capture_output=True
        )
    imported = {line.rpartition(b"|")[2].strip() for line in done.stderr.splitlines()}
    assert b"click" in imported
    assert not imported & {b"textual", b"git", b"pydantic", b"rich"}
