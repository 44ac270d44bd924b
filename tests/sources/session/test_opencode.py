import sqlite3
from contextlib import closing

import pytest

from bearings.catalog.catalog import Catalog
from tests.support.repo import write
from tests.support.sessions import entries, only
from tests.support.transcripts import OpenCode
from tests.support.views import states


def test_only_the_session_tables_are_read_and_no_byte_changes(repo, monkeypatch):
    path = OpenCode(repo.root).prompt("Go").reply("Done").write()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE credential (secret)")
    before, tables, connect = {file.name: file.read_bytes() for file in path.parent.iterdir()}, set(), sqlite3.connect

    def watched(name, **options):
        database = connect(name, **options)
        if path.name in str(name):
            database.set_authorizer(
                lambda action, table, *_: (action == sqlite3.SQLITE_READ and tables.add(table)) or 0
            )
        return database

    monkeypatch.setattr(sqlite3, "connect", watched)
    assert [entry.title for entry in entries(repo)] == ["Go"]
    assert tables == {"session", "message", "part", "todo"}
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == before


def test_its_title_is_used_and_an_archived_one_is_history(repo):
    session = OpenCode(repo.root).prompt("Go")
    session.row |= {"title": "Tax lines", "time_archived": 1781000000000}
    checkpoint = only(repo, session)
    assert (checkpoint.title, checkpoint.rank.shelved) == ("Tax lines", "archived")


def test_an_undone_turn_is_gone_before_the_next_prompt_removes_it(repo):
    session = OpenCode(repo.root).prompt("Go").edit("a.py").prompt("Wrong").edit("b.py").rewind()
    assert only(repo, session).references.files == ("a.py",)


def test_the_quotes_that_a_scripted_run_adds_are_dropped(repo):
    assert only(repo, OpenCode(repo.root, scripted=True).prompt('"Say \\"hi\\""')).title == 'Say "hi"'


def test_edits_by_patches_shell_commands_and_subagents_count_and_a_subagent_is_no_entry(repo):
    helper = OpenCode(repo.root, "ses_helper").prompt("Help").edit("a.py")
    helper.row["parent_id"] = "ses_1"
    helper.write()
    session = OpenCode(repo.root, "ses_1").prompt("Go").call("task").result(metadata={"sessionId": "ses_helper"})
    session.call("apply_patch").result(metadata={"files": [{"filePath": "old.py", "movePath": "b.py"}]})
    session.call("edit", filePath="never.py").result(status="error", error="No match")
    session.message("assistant", {"type": "patch", "files": [f"{repo.root}/c.py"]})
    assert only(repo, session).references.files == ("a.py", "b.py", "c.py")


@pytest.mark.parametrize(("seconds_later", "expected"), [(5, [("Stored", "open")]), (-0.5, [])], ids=["live", "undone"])
def test_the_table_of_todos_serves_unless_an_undone_turn_wrote_it(repo, seconds_later, expected):
    session = OpenCode(repo.root).prompt("Go")
    with closing(session.connect()) as database:
        written = int((session.at.timestamp() + seconds_later) * 1000)
        database.execute("INSERT INTO todo VALUES (?, 'Stored', 'pending', 0, ?)", (session.session_id, written))
    assert states(only(repo, session)) == expected


def test_a_stop_by_the_person_is_no_error(repo):
    assert only(repo, OpenCode(repo.root).prompt("Go").fail("Stopped", "MessageAbortedError")).findings == ()


def test_after_a_rename_the_id_in_the_git_directory_tells_whose_it_is(repo, tmp_path):
    write(repo.root / ".git/opencode", "c0ffee")
    for name, folder, repository in [
        ("ours", "former", "c0ffee"),
        ("theirs", "gone", "decade"),
        ("clone", "", "c0ffee"),
    ]:
        session = OpenCode(tmp_path / folder, name).prompt("Go").edit("a.py")
        session.row["project_id"] = repository
        session.write()
    assert [(entry.id, entry.references.files) for entry in entries(repo)] == [("ours", ("a.py",))]


@pytest.mark.parametrize(
    ("change", "reason"), [("DROP TABLE session", "no table session"), ("ALTER TABLE part DROP data", "no column data")]
)
def test_a_schema_that_has_changed_is_a_listed_problem(repo, change, reason):
    with closing(sqlite3.connect(OpenCode(repo.root).prompt("Go").write())) as database:
        database.execute(change)
    assert [reason in problem.message for problem in Catalog(repo.project).scan().problems] == [True]
