import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.model.errors import Unreadable
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.foxctl import SOURCE
from bearings.sources.foxctl_parts import database
from bearings.sources.foxctl_parts.workspace import path_hash, remote_id
from tests.support.clock import NOW
from tests.support.foxctl import Stores, snapshot_of
from tests.support.repo import Repo, write

REMOTE = "git@example.com:acme/billing.git"
REMOTE_ID = hashlib.sha256(b"example.com/acme/billing").hexdigest()[:32]
HANDOFF = {
    "task_id": "late-fees",
    "phase": "session_end",
    "outcome": "partial",
    "summary": "Fees are computed",
    "created_at": "2026-06-09T11:00:00Z",
    "next_actions": ["Show the fee on the invoice"],
    "tensions": ["Some countries cap the fee"],
    "observations": ["Rounding is half-even"],
}
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "title", "status", "sections", "gotchas", "ref", "type"]), inner)
    ),
    max_leaves=8,
)


@pytest.fixture
def stores(home):
    return Stores(home)


def entries(repo):
    found = {}
    for candidate in SOURCE.find(repo.project):
        if isinstance(candidate, Candidate):
            checkpoint = SOURCE.read(candidate, repo.project)
            SOURCE.complete(checkpoint, repo.project, NOW)
            found[checkpoint.id] = checkpoint
    return found


def problems(repo):
    return [problem.message for problem in Catalog(repo.project).scan().problems]


def sections(checkpoint):
    return {section.title: section.text for section in checkpoint.sections}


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


def test_a_snapshot_shows_its_plan_task_pending_work_and_gotchas(repo, stores):
    stores.add_snapshot(repo.root, at="2026-06-09T14:00:00.123456789Z", insights=["Most pay after one reminder"])

    snapshot = entries(repo)["snap-1"]

    assert (snapshot.title, snapshot.status, snapshot.next_action) == (
        "Send reminders",
        "in_progress",
        "Send reminders",
    )
    assert snapshot.saved_at == datetime(2026, 6, 9, 14, 0, 0, 123456, UTC)
    assert (snapshot.working_dir, snapshot.summary) == (str(repo.root), "Overdue invoices are found")
    assert [(task.text, task.state) for task in snapshot.remaining] == [
        ("Send reminders", "in_progress"),
        ("Add a late fee", "open"),
    ]
    assert snapshot.risks == ["**Send reminders**: Weekends do not count"]
    assert sections(snapshot) == {
        "Active Plan": "**Chase late payers** (`dunning.md`)\nSections:\n- Schedule\n- Wording",
        "Active Task": "**Send reminders** (ID: T1)\nOne email per overdue invoice\nNotes: The template is ready",
        "Gotchas & Learnings": "- Most pay after one reminder",
    }
    assert {"validation", "blockers"} <= set(snapshot.unrecorded)
    assert snapshot.problems == snapshot.findings == []


def test_a_snapshot_takes_branch_and_decisions_from_the_session_that_its_column_names(repo, stores):
    stores.add_snapshot(repo.root, session="s-2", session_id="as-the-caller-passed-it")
    stores.add_session(repo.root, "s-2", git_branch="dunning", decisions=["Email only"], gotchas="null", summary="Done")

    [snapshot] = entries(repo).values()

    assert (snapshot.id, snapshot.session_id, snapshot.branch) == ("snap-1", "s-2", "dunning")
    assert (snapshot.decisions, snapshot.summary) == (["Email only"], "Overdue invoices are found\n\nDone")


def test_a_session_is_an_entry_only_if_it_left_a_summary(repo, stores):
    stores.add_session(repo.root, "silent", accomplished="[]")
    stores.add_session(
        repo.root,
        "s-1",
        summary="Reminders go out. Fees are next.",
        ended_at="0001-01-01T00:00:00Z",
        updated_at="2026-06-09T13:00:00Z",
        accomplished=["Sent one"],
        key_files=["src/remind.py"],
        status="error",
        error_message="out of tokens",
    )

    [session] = entries(repo).values()

    assert (session.id, session.title, session.status) == ("s-1", "Reminders go out", "error")
    assert (session.saved_at.hour, session.completed, session.files) == (13, ["Sent one"], ["src/remind.py"])
    assert session.risks == ["The session ended with an error: out of tokens"]
    assert session.problems == []


def test_later_snapshots_of_a_chain_supersede_earlier_ones_by_their_parsed_times(repo, stores):
    stores.add_session(repo.root, "s-2", parent_session_id="s-1")
    stores.add_snapshot(repo.root, "snap-1", session="s-1", at="2026-06-09T14:00:00Z", active_task=None)
    stores.add_snapshot(repo.root, "snap-2", session="s-2", at="2026-06-09T14:00:00.5Z")

    rows = Catalog(repo.project).scan().rows

    assert [(row.id, row.history) for row in rows] == [("snap-2", None), ("snap-1", "superseded")]


def test_a_changed_row_is_read_again_despite_the_cache(repo, stores):
    stores.add_snapshot(repo.root, session="s-1")
    assert Catalog(repo.project).scan().rows[0].branch is None

    stores.add_session(repo.root, "s-1", git_branch="dunning")

    assert Catalog(repo.project).scan().rows[0].branch == "dunning"


@pytest.mark.parametrize(
    "refs",
    [
        {"files_touched": ["src/fee.py"], "evidence_refs": ["session:s-4"]},
        {"file_refs": [{"type": "path", "ref": "src/fee.py"}], "evidence_refs": [{"type": "session", "ref": "s-4"}]},
    ],
)
def test_a_handoff_file_is_read_in_its_older_and_newer_form(repo, refs):
    repo.write(".foxctl/runtime/handoffs/late-fees-20260609T110000Z.json", json.dumps(HANDOFF | refs))

    handoff = entries(repo)["late-fees-20260609T110000Z"]

    assert (handoff.title, handoff.status, handoff.saved_at.hour) == ("late-fees", "partial", 11)
    assert (handoff.next_action, handoff.risks) == ("Show the fee on the invoice", ["Some countries cap the fee"])
    assert (handoff.files, handoff.session_id, handoff.working_dir) == (["src/fee.py"], "s-4", str(repo.root))
    assert sections(handoff) == {"Observations": "- Rounding is half-even"}


def test_a_wrong_type_or_missing_key_costs_only_that_field(repo, stores):
    stores.add_snapshot(repo.root, at=None, active_plan=[7], pending_todos=[{"id": "T9"}], session="s-1")
    stores.add_session(repo.root, "s-1", decisions="{not json", accomplished=["Sent one"])

    snapshot = entries(repo)["snap-1"]

    assert (snapshot.title, snapshot.saved_at.hour, snapshot.completed) == ("Send reminders", 13, ["Sent one"])
    for lost in ("`active_plan`", "`timestamp`", "no title", "`decisions`"):
        assert any(lost in problem for problem in snapshot.problems)


def test_a_torn_snapshot_is_salvaged_and_a_ruined_one_hides_no_other(repo, stores):
    whole = json.dumps(snapshot_of(repo.root, "snap-1")).encode()
    stores.add_snapshot(repo.root, "snap-1", raw=whole[: whole.index(b"Add a late")])
    stores.add_snapshot(repo.root, "snap-2", raw=b"\xff\x00")
    stores.add_snapshot(repo.root, "snap-3", summary="x" * (2 << 20))
    catalog = Catalog(repo.project)

    [row] = catalog.scan().rows

    assert [finding.code for finding in catalog.load(row).findings] == ["salvaged"]
    ruined, oversized = sorted(problems(repo))
    assert "snap-2" in ruined
    assert "limit of 2 MB" in oversized


@pytest.mark.parametrize(
    "url",
    [
        REMOTE,
        "https://dev@Example.COM:8443/acme/billing.git/",
        "ssh://git@example.com/acme/billing",
        "example.com:/acme/billing",
    ],
)
def test_every_spelling_of_a_remote_has_one_id(url):
    assert remote_id(url) == REMOTE_ID


def test_only_this_projects_snapshots_appear(repo, stores, tmp_path):
    repo.git("remote", "add", "origin", REMOTE)
    clone, nested = Repo.init(tmp_path / "clone"), Repo.init(repo.root / "vendor/library")
    (repo.root / "api").mkdir()
    places = {
        "worktree": (repo.add_worktree("second", "fees").root, REMOTE_ID),
        "subfolder": (repo.root / "api", "ws-0123456789abcdef"),
        "before-the-move": ("/gone/invoicer", REMOTE_ID),
        "clone": (clone.root, REMOTE_ID),
        "nested": (nested.root, "f" * 32),
        "namesake": (f"{repo.root}-two", "e" * 32),
    }
    for name, (workspace, filed_under) in places.items():
        stores.add_snapshot(workspace, name, filed_under=filed_under)
        stores.add_session(workspace, f"{name}-session", workspace_id=filed_under, summary="Worked")

    ours = {"worktree", "subfolder", "before-the-move"}
    assert set(entries(repo)) == ours | {f"{name}-session" for name in ours}
    assert any(str(clone.root) in skipped.message for skipped in Catalog(repo.project).scan().skipped)


@pytest.mark.parametrize(
    ("variables", "config", "path"),
    [
        ({}, "", ".agentctl/cache/memory.db"),
        ({}, "", ".foxctl/cache/memory.libsql"),
        ({"FOXCTL_MEMORY_DB_PATH": "~/odd ?#%.db", "FOXCTL_PATHS_CACHE": "~/unused"}, "", "odd ?#%.db"),
        ({"AGENTCTL_PATHS_CACHE": "~/fast"}, "", "fast/memory.db"),
        ({"FOXCTL_HOME": "~/tools/fox"}, "", "tools/fox/cache/memory.db"),
        ({}, "api_key: hunter2\npaths:\n  cache: ~/fast\n", "fast/memory.db"),
        ({}, "home: ~/fox\n", "fox/cache/memory.db"),
    ],
)
def test_the_store_is_found_and_watched_wherever_it_was_moved(repo, home, stores, variables, config, path):
    os.environ.update(variables)
    write(home / ".foxctl/config.yaml", config)
    stores.memory = home / path
    stores.add_snapshot(repo.root)

    assert list(entries(repo)) == ["snap-1"]
    watched = [place.path / name for place in SOURCE.places(repo.project) for name in place.names]
    assert home / f"{path}-wal" in watched


def test_the_oldest_schema_has_no_session_column(repo, stores):
    stores.add_snapshot(repo.root, session_id="s-1")
    with closing(stores.connect()) as connection:
        connection.execute("ALTER TABLE named_memory DROP COLUMN session_id")

    assert entries(repo)["snap-1"].session_id == "s-1"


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

        assert entries(repo)["snap-1"].session_id == "only-in-the-wal"
        assert files_in(stores.memory.parent) == before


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
    monkeypatch.setattr(database, "TIME_LIMIT", 0.2)
    stores.memory.parent.mkdir(parents=True)
    make(stores.memory)
    stores.add_session(repo.root, "s-1", summary="Worked")

    listing = Catalog(repo.project).scan()

    assert [(problem.path, reason in problem.message) for problem in listing.problems] == [(str(stores.memory), True)]
    assert [row.id for row in listing.rows] == ["s-1"]


def test_a_store_in_postgres_is_said_to_be_out_of_reach(repo):
    os.environ["FOXCTL_MEMORY_DB_DRIVER"] = "postgres"

    assert ["PostgreSQL" in problem for problem in problems(repo)] == [True]


def test_the_lineage_runs_from_the_first_session_and_survives_a_loop(repo, stores):
    stores.add_snapshot(repo.root, session="s-3")
    for name, parent in {"s-3": "s-2", "s-2": "s-1", "s-1": "s-3"}.items():
        stores.add_session(repo.root, name, parent_session_id=parent)

    lines = sections(entries(repo)["snap-1"])["Lineage"].split("\n")

    assert [line.split()[1] for line in lines[1:]] == ["`s-1`", "`s-2`", "`s-3`"]
    assert "loops back" in lines[0]


def test_only_a_running_session_in_this_worktree_is_active(repo, stores):
    second = repo.add_worktree("second", "fees")
    stores.add_snapshot(repo.root, session="s-1")
    stores.add_session(repo.root, "s-1", status="ok")
    stores.add_session(second.root, "elsewhere", status="running")
    assert entries(repo)["snap-1"].findings == []
    assert SOURCE.active_sessions(repo.project, repo.root) == []

    stores.add_session(repo.root, "s-1", status="running")

    snapshot = entries(repo)["snap-1"]
    assert [finding.code for finding in snapshot.findings] == ["session-active"]
    assert snapshot.facts["Session"] == "s-1 (still active)"
    assert ["s-1" in line for line in SOURCE.active_sessions(repo.project, repo.root)] == [True]


def test_the_current_session_is_named_in_foxctls_own_order(repo, home, stores):
    stores.add_snapshot(repo.root)

    def current():
        return entries(repo)["snap-1"].facts["Current session"].split()[0]

    def identify(suffix, name, at=None):
        identity = json.dumps({"session_id": name})
        write(home / f".foxctl/sessions/active/{path_hash(repo.root)}{suffix}.json", identity, at)

    os.environ["TERM_SESSION_ID"] = "terminal"
    identify("-claude", "lapsed", NOW - timedelta(hours=2))
    identify("-foxctl", "")
    assert current() == "terminal"
    for suffix in ("", "-foxctl", "-claude"):
        identify(suffix, f"file{suffix}")
        assert current() == f"file{suffix}"
    for tool in ("CURSOR", "OPENCODE", "CLAUDE", "FOXCTL"):
        os.environ[f"{tool}_SESSION_ID"] = tool
        assert current() == tool


def test_git_is_not_asked_while_paths_decide(repo, home, stores, tmp_path):
    stores.add_snapshot(repo.root)
    stores.add_snapshot(tmp_path, "theirs", filed_under="f" * 32)
    (home / "bin/git").unlink()

    assert list(entries(repo)) == ["snap-1"]


def test_no_json_crashes_the_reader(repo, stores):
    keys = [*snapshot_of(""), "decisions", "insights", *HANDOFF, "file_refs", "evidence_refs"]

    @given(st.dictionaries(st.sampled_from(keys), JSON_VALUES).map(json.dumps).map(str.encode) | st.binary())
    def check(content):
        stores.add_snapshot(repo.root, raw=content, session="s-1")
        stores.add_session(repo.root, "s-1", decisions=content, key_files=content, started_at=content)
        repo.write(".foxctl/runtime/handoffs/a.json", content)
        for candidate in SOURCE.find(repo.project):
            with suppress(Unreadable, NotACheckpoint):
                assert SOURCE.read(candidate, repo.project).model_dump_json()

    check()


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
