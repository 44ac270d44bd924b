import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.formats import sqlite
from bearings.sources.foxctl.source import SOURCE
from tests.support.foxctl import entries, problems
from tests.support.repo import write


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def foxctl_running(path, script):
    """Another process that has run `script` and keeps the database open."""
    code = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.executescript(sys.argv[2]); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-Suc", code, path, script], **pipes) as process:
        assert process.stdout.readline()
        try:
            yield process
        finally:
            process.kill()


def test_the_oldest_schema_has_no_session_column(repo, stores):
    stores.add_snapshot(repo.root, session_id="s-1")
    with closing(stores.connect()) as connection:
        connection.execute("ALTER TABLE named_memory DROP COLUMN session_id")

    assert entries(repo)["snap-1"].session.id == "s-1"


def test_reading_a_closed_store_leaves_no_new_file(repo, stores):
    stores.add_snapshot(repo.root)
    before = files_in(stores.memory.parent)

    assert list(entries(repo)) == ["snap-1"]
    assert files_in(stores.memory.parent) == before


@pytest.mark.parametrize("writer", ["running", "crashed", "copied without its index"])
def test_rows_still_in_the_wal_are_seen_and_no_byte_changes(repo, stores, writer):
    stores.add_snapshot(repo.root)
    with foxctl_running(stores.memory, "UPDATE named_memory SET session_id = 'only-in-the-wal'") as process:
        if writer != "running":
            process.kill()
            process.wait()
        if writer == "copied without its index":
            os.remove(f"{stores.memory}-shm")
        before = files_in(stores.memory.parent)

        assert entries(repo)["snap-1"].session.id == "only-in-the-wal"
        assert files_in(stores.memory.parent) == before


def test_a_store_in_use_is_opened_again_only_when_it_has_changed(repo, stores, monkeypatch):
    stores.add_snapshot(repo.root)

    def write_and_settle(session, at):
        foxctl.execute("UPDATE named_memory SET session_id = ?", [session])
        for path in stores.memory.parent.iterdir():
            os.utime(path, (at, at))

    with closing(stores.connect()) as foxctl:
        write_and_settle("first", at=1000)
        assert entries(repo)["snap-1"].session.id == "first"
        with monkeypatch.context() as patch:
            patch.delattr(sqlite3, "connect")
            assert entries(repo)["snap-1"].session.id == "first"

        write_and_settle("second", at=2000)

        assert entries(repo)["snap-1"].session.id == "second"


@pytest.mark.parametrize("mode", ["journal_mode=DELETE", "locking_mode=EXCLUSIVE"])
def test_a_locked_store_is_a_listed_problem(repo, stores, mode):
    stores.add_snapshot(repo.root)
    with foxctl_running(stores.memory, f"PRAGMA {mode}; BEGIN EXCLUSIVE; DELETE FROM named_memory;"):
        [problem] = problems(repo)

    assert "locked" in problem
    assert list(entries(repo)) == ["snap-1"]


def endless(path):
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
    view = f"CREATE VIEW named_memory AS {count} SELECT i name, i type, i workspace, i result FROM n"
    sqlite3.connect(path).execute(view).connection.close()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: path.write_text("not a database, only some text"), "not a SQLite database"),
        (lambda path: sqlite3.connect(path).execute("CREATE TABLE other (a)").connection.close(), "no table"),
        (lambda path: sqlite3.connect(path).execute("CREATE TABLE named_memory (a)").connection.close(), "no column"),
        (lambda path: path.symlink_to("nowhere"), "No such file"),
        (os.mkfifo, "not a regular file"),
        (endless, "took more than"),
    ],
)
def test_a_bad_store_is_a_listed_problem_and_hides_nothing_else(repo, stores, monkeypatch, make, reason):
    monkeypatch.setattr(sqlite, "TIME_LIMIT", 0.2)
    stores.memory.parent.mkdir(parents=True)
    make(stores.memory)
    stores.add_session(repo.root, "s-1", summary="Worked")

    listing = Catalog(repo.project).scan()

    assert [(problem.path, reason in problem.message) for problem in listing.problems] == [(str(stores.memory), True)]
    assert [row.id for row in listing.rows] == ["s-1"]


def test_no_damage_to_the_database_crashes_the_reader(repo, stores):
    stores.add_snapshot(repo.root)
    sound = stores.memory.read_bytes()
    occupied = [offset for offset, byte in enumerate(sound) if byte]

    @given(st.sampled_from(occupied), st.binary(min_size=1, max_size=40), st.booleans())
    def check(offset, junk, cut):
        shutil.rmtree(stores.memory.parent)
        write(stores.memory, sound[:offset] + junk + (b"" if cut else sound[offset + len(junk) :]))
        assert all(found.path == str(stores.memory) for found in SOURCE.find(repo.project))

    check()
