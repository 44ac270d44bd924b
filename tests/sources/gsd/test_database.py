"""GSD 2 and gsd-pi: the database, the notes beside it, and worktrees."""

import json
import sqlite3

import pytest

from tests.support import gsd
from tests.support.asking import ask, findings, ids, problems, rows, run, shown, tasks
from tests.support.repo import write

DATABASE, STATE = ".gsd/gsd.db", ".gsd/STATE.md"
NOTE = ".gsd/phases/01-billing/01-02-CONTINUE.md"
SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE schema_version (version);
    CREATE TABLE runtime_kv (scope, scope_id, key, value_json, updated_at);
    CREATE TABLE milestones (id, title, status, vision, key_risks, sequence);
    CREATE TABLE slices (milestone_id, id, title, status, goal, sequence);
    CREATE TABLE tasks (
        milestone_id, slice_id, id, title, status, files, key_decisions, known_issues, blocker_discovered, sequence
    );
    CREATE TABLE decisions (seq INTEGER PRIMARY KEY, id, decision, choice, rationale, superseded_by);
    CREATE TABLE memories (seq INTEGER PRIMARY KEY, category, content, superseded_by, structured_fields);
    CREATE TABLE verification_evidence (milestone_id, slice_id, task_id, command, exit_code, verdict, created_at);
    INSERT INTO schema_version VALUES (29);
    INSERT INTO milestones VALUES ('M001', 'Billing', 'active', 'Invoices that add up', '[]', 1);
    INSERT INTO slices VALUES
        ('M001', 'S01', 'Ledger', 'complete', '', 1),
        ('M001', 'S02', 'Export', 'pending', 'Accounting gets a file', 2);
    INSERT INTO tasks VALUES
        ('M001', 'S02', 'T01', 'Write the header', 'complete', '[]', '[]', 'None.', 0, 1),
        ('M001', 'S02', 'T02', 'Export refunds', 'pending', '["src/refunds.py"]', '[]', '', 0, 2),
        ('M001', 'S02', 'T03', 'Describe the columns', 'pending', '[]', '[]', '', 0, 3);
"""


@pytest.fixture
def database(repo):
    """Held open, as by a running GSD, so that every row is still in the WAL."""
    (repo.root / ".gsd").mkdir()
    connection = sqlite3.connect(repo.root / DATABASE, isolation_level=None)
    connection.executescript(SCHEMA)
    yield connection
    connection.close()


def insert(database, table, **row):
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])


def pause(database, **more):
    stored = {"milestoneId": "M001", "unitId": "M001/S02/T02", "pausedAt": gsd.PAUSED} | more
    insert(database, "runtime_kv", scope="global", scope_id="", key="paused_session", value_json=json.dumps(stored))


def ran(database, command, code, verdict, at="2026-06-09T14:00:00Z"):
    where = {"milestone_id": "M001", "slice_id": "S02", "task_id": "T01"}
    insert(database, "verification_evidence", **where, command=command, exit_code=code, verdict=verdict, created_at=at)


def state(piece="S02: Export", stage="executing", step="Execute T02: Export refunds in slice S02.", blocker="None"):
    return (
        f"# GSD State\n\n**Active Milestone:** M001: Billing\n**Active Slice:** {piece}\n**Phase:** {stage}\n\n"
        "## Milestone Registry\n- ✅ **M000:** Start\n- 🔄 **M001:** Billing\n- ⬜ **M002:** Tax\n\n"
        f"## Recent Decisions\n- None recorded\n\n## Blockers\n- {blocker}\n\n## Next Action\n{step}\n"
    )


def note(unit="M001/S02/T02"):
    return (
        f"# Work Checkpoint — {unit}\n\n**Kind:** handoff\n**Saved:** {gsd.PAUSED}\n\n"
        "## Confirmed Context\n\nRows stream.\n\n## Unresolved\n\nThe sign of a refund is undecided.\n\n"
        "## Next Action\n\nAsk Accounting about signs.\n"
    )


def test_a_paused_run_shows_its_open_tasks_its_decision_and_its_failed_check(repo, database):
    repo.write(STATE, state())
    pause(database, pauseReason="the budget ran out")
    insert(database, "decisions", id="D001", decision="Totals", choice="whole cents", rationale="floats drift")
    ran(database, "make test", 1, "❌ fail")
    found = shown(repo)
    assert (ids(repo), found["title"], found["status"]) == ([STATE], "M001 S02 T02: Export refunds", "paused")
    assert found["summary"] == "Auto mode was paused in M001/S02/T02: the budget ran out"
    assert tasks(found) == [("T02: Export refunds", "in_progress"), ("T03: Describe the columns", "open")]
    assert (found["completed"], found["risks"]) == (["T01: Write the header"], [])
    assert found["decisions"] == ["Totals: whole cents\n  - floats drift"]
    assert (found["objective"], found["saved_at"]) == ("Accounting gets a file", "2026-06-09T14:20:00+00:00")
    assert (found["next_action"], found["next_command"]) == ("Execute T02: Export refunds", "/gsd")
    assert findings(repo, "validation-failing")


def test_the_database_alone_is_listed_searched_and_shown_in_full(repo, database):
    assert (ids(repo), shown(repo)["next_command"]) == ([DATABASE], "/gsd")
    assert ask(repo, "list", "columns")["total"] == 1
    assert "T03: Describe the columns" in run(repo, "show", "--full").stdout


def test_reading_changes_no_file_and_sees_each_new_row(repo, database):
    def files():
        return {path.name: path.read_bytes() for path in (repo.root / ".gsd").iterdir()}

    assert rows(repo)[0]["status"] is None
    pause(database)
    assert rows(repo)[0]["status"] == "paused"
    database.close()
    before = files()
    assert (shown(repo)["status"], files()) == ("paused", before)


def test_a_commands_latest_run_counts_and_its_verdict_outranks_its_exit_code(repo, database):
    ran(database, "make test", 0, "", at="2026-06-09T14:05:00Z")
    ran(database, "make test", 2, "")
    ran(database, "grep TODO src", 1, "✅ pass")
    assert {check["check"]: check["result"] for check in shown(repo)["validation"]} == {
        "make test": "pass",
        "grep TODO src": "pass",
    }


def test_decisions_kept_as_memories_are_read_once_and_superseded_ones_not_at_all(repo, database):
    insert(database, "decisions", id="D001", decision="Use floats", superseded_by="D002")
    for name, text in (("D001", "Use floats"), ("D002", "Use cents")):
        fields = json.dumps({"sourceDecisionId": name, "decision": text})
        insert(database, "memories", category="architecture", content=text, structured_fields=fields)
    assert shown(repo)["decisions"] == ["Use cents"]


def test_risks_and_blockers_come_from_the_milestone_its_tasks_and_the_state(repo, database):
    repo.write(STATE, state(blocker="The bank is down"))
    database.execute("UPDATE milestones SET key_risks = ?", ['[{"risk": "Old clients", "whyItMatters": "No UTF-8"}]'])
    database.execute("UPDATE tasks SET blocker_discovered = 1, known_issues = 'No ledger' WHERE id = 'T01'")
    found = shown(repo)
    assert found["risks"] == ["Old clients\n  - No UTF-8"]
    assert [blocker.split("\n")[-1] for blocker in found["blockers"]] == ["  - No ledger", "The bank is down"]


def test_a_state_that_lags_behind_the_database_adds_nothing(repo, database):
    repo.write(STATE, state("S01: Ledger", blocker="The bank is down"))
    found = shown(repo)
    assert (found["facts"]["Slice"], found["blockers"]) == ("S02: Export", [])


def test_a_slice_with_no_tasks_is_to_be_planned(repo, database):
    database.execute("DELETE FROM tasks")
    assert shown(repo)["next_action"] == "Plan slice S02: Export"


def test_a_cell_with_broken_json_costs_only_itself(repo, database):
    database.execute("UPDATE tasks SET files = '[', key_decisions = 7")
    insert(database, "runtime_kv", key="paused_session", value_json="{", updated_at=gsd.PAUSED)
    found = shown(repo)
    assert (found["status"], len(found["remaining"])) == ("paused", 2)


class TestBadDatabase:
    def is_reported(self, repo, reason):
        repo.write(STATE, state())
        assert reason in problems(repo)["gsd.db"]
        assert "Nothing is paused" not in shown(repo)["summary"]
        return ids(repo) == [STATE]

    def test_a_locked_one(self, repo, database):
        database.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        assert self.is_reported(repo, "locked")

    def test_a_damaged_one(self, repo):
        repo.write(DATABASE, "not a database " * 100)
        assert self.is_reported(repo, "not a SQLite database")

    def test_a_newer_one(self, repo, database):
        insert(database, "schema_version", version=900)
        assert self.is_reported(repo, "a newer GSD wrote it")

    def test_one_with_other_tables(self, repo, database):
        database.execute("DROP TABLE tasks")
        assert self.is_reported(repo, "no table tasks")


def test_without_the_database_no_decisions_are_recorded_and_milestones_are_no_tasks(repo):
    repo.write(STATE, state())
    found = shown(repo)
    assert "decisions" in found["unrecorded"]
    assert (found["remaining"], found["completed"]) == ([], [])


def test_gsd_pis_note_is_read(repo):
    repo.write(NOTE, note())
    found = shown(repo)
    assert (found["title"], found["saved_at"]) == ("M001 S02 T02: billing", "2026-06-09T14:20:00+00:00")
    assert (found["next_action"], found["next_command"]) == ("Ask Accounting about signs.", "/gsd")
    assert "Rows stream." in found["summary"]
    assert tasks(found) == [("The sign of a refund is undecided.", "open")]


def test_a_note_and_the_row_that_it_renders_are_said_once(repo, database):
    columns = "scope_key, sequence, confirmed_context, unresolved_summary, suggested_next_action"
    database.execute(f"CREATE TABLE workflow_work_checkpoints ({columns})")
    stored = [
        (
            "continue:m001/s02/t02",
            2,
            "Rows stream.",
            "The sign of a refund is undecided.",
            "Ask Accounting about signs.",
        ),
        ("continue:m001/s02/t02", 1, "Begun.", "", "Open the writer"),
        ("continue:m001/s02/t01", 3, "Begun.", "", "Name the columns"),
    ]
    database.executemany("INSERT INTO workflow_work_checkpoints VALUES (?, ?, ?, ?, ?)", stored)
    alone = shown(repo)
    repo.write(NOTE, note())
    assert ids(repo) == [NOTE]
    for found in (alone, shown(repo)):
        assert (found["next_action"], len(found["remaining"])) == ("Ask Accounting about signs.", 3)
        assert found["summary"].count("Rows stream.") == 1


@pytest.mark.parametrize(("unit", "history"), [("M001/S02/T01", "finished"), ("M001/S02/T02", None), ("M001", None)])
@pytest.mark.parametrize("told_by", ["database", "state"])
def test_a_note_for_a_task_that_the_state_has_passed_is_history(repo, request, told_by, unit, history):
    request.getfixturevalue("database") if told_by == "database" else repo.write(STATE, state())
    path = NOTE if "/" in unit else ".gsd/phases/01-billing/01-CONTINUE.md"
    repo.write(path, note(unit))
    assert {row["id"]: row["history"] for row in rows(repo)}[path] == history
    assert (shown(repo)["id"] == path) == (history is None)


def test_a_note_is_history_once_its_slice_is_being_summarized(repo):
    repo.write(STATE, state(stage="summarizing", step="Write the summary."))
    repo.write(NOTE, note())
    assert {row["id"]: row["history"] for row in rows(repo)}[NOTE] == "finished"


def test_what_a_compaction_wrote_does_not_hide_the_database(repo, database):
    text = gsd.front(task="T02", status="compacted") + "## Remaining Work\nSee the plan.\n"
    repo.write(".gsd/milestones/M001/slices/S02/S02-CONTINUE.md", text)
    assert shown(repo)["id"] == DATABASE


def test_the_worktree_that_is_ahead_is_offered(repo):
    other = repo.add_worktree("invoicer-m001", "milestone/M001")
    other.write(STATE, state("S03: Reminders", "planning", "Plan the slice."))
    repo.write(STATE, state())
    assert shown(repo)["title"] == "M001 S03: Reminders"
    assert f"{other.root} is further on" in shown(repo, repo.root / STATE)["summary"]


def test_worktrees_that_link_to_one_folder_list_it_once(repo, home):
    other = repo.add_worktree("invoicer-m001", "milestone/M001")
    folder = write(home / ".gsd/projects/ab12/STATE.md", state()).parent
    for root in (repo.root, other.root):
        (root / ".gsd").symlink_to(folder)
    assert [row["path"] for row in rows(repo)] == [str(repo.root / STATE)]
