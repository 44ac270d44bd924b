import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.model.errors import Unreadable
from bearings.sources.base import NotACheckpoint
from bearings.sources.foxctl.source import SOURCE
from tests.support.foxctl import Stores, entries, problems, snapshot_of
from tests.support.views import extras, states, texts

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


def test_a_snapshot_shows_its_plan_task_pending_work_and_gotchas(repo, stores):
    stores.add_snapshot(repo.root, at="2026-06-09T14:00:00.123456789Z", insights=["Most pay after one reminder"])

    snapshot = entries(repo)["snap-1"]

    assert (snapshot.title, snapshot.overview.status, snapshot.overview.next_action) == (
        "Send reminders",
        "in_progress",
        "Send reminders",
    )
    assert snapshot.saved.at == datetime(2026, 6, 9, 14, 0, 0, 123456, UTC)
    assert (snapshot.location.working_dir, snapshot.overview.summary) == (str(repo.root), "Overdue invoices are found")
    assert states(snapshot) == [
        ("Send reminders", "in_progress"),
        ("Add a late fee", "open"),
    ]
    assert texts(snapshot, "risks") == ["**Send reminders**: Weekends do not count"]
    assert extras(snapshot) == {
        "Active Plan": "**Chase late payers** (`dunning.md`)\nSections:\n- Schedule\n- Wording",
        "Active Task": "**Send reminders** (ID: T1)\nOne email per overdue invoice\nNotes: The template is ready",
        "Gotchas & Learnings": "- Most pay after one reminder",
    }
    assert not snapshot.records("validation") and not snapshot.records("blockers")
    assert snapshot.problems == snapshot.findings == ()


def test_a_snapshot_takes_branch_and_decisions_from_the_session_that_its_column_names(repo, stores):
    stores.add_snapshot(repo.root, session="s-2", session_id="as-the-caller-passed-it")
    stores.add_session(repo.root, "s-2", git_branch="dunning", decisions=["Email only"], gotchas="null", summary="Done")

    [snapshot] = entries(repo).values()

    assert (snapshot.id, snapshot.session.id, snapshot.location.branch) == ("snap-1", "s-2", "dunning")
    assert (texts(snapshot, "decisions"), snapshot.overview.summary) == (
        ["Email only"],
        "Overdue invoices are found\n\nDone",
    )


def test_a_snapshot_without_a_task_or_plan_is_titled_by_what_it_has(repo, stores):
    bare = {"active_task": None, "active_plan": None, "summary": ""}
    stores.add_snapshot(repo.root, "snap-1", **bare)
    stores.add_snapshot(repo.root, "snap-2", **bare, pending_todos=[])

    assert [entry.title for entry in entries(repo).values()] == ["Add a late fee", "Snapshot with no task or plan"]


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

    assert (session.id, session.title, session.overview.status) == ("s-1", "Reminders go out", "error")
    assert (session.saved.at.hour, texts(session, "completed"), session.references.files) == (
        13,
        ["Sent one"],
        ("src/remind.py",),
    )
    assert texts(session, "risks") == ["The session ended with an error: out of tokens"]
    assert session.problems == ()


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

    assert (handoff.title, handoff.overview.status, handoff.saved.at.hour) == ("late-fees", "partial", 11)
    assert (handoff.overview.next_action, texts(handoff, "risks")) == (
        "Show the fee on the invoice",
        ["Some countries cap the fee"],
    )
    assert (handoff.references.files, handoff.session.id, handoff.location.working_dir) == (
        ("src/fee.py",),
        "s-4",
        str(repo.root),
    )
    assert extras(handoff) == {"Observations": "- Rounding is half-even"}


def test_a_wrong_type_or_missing_key_costs_only_that_field(repo, stores):
    stores.add_snapshot(repo.root, at=None, active_plan=[7], pending_todos=[{"id": "T9"}], session="s-1")
    stores.add_session(repo.root, "s-1", decisions="{not json", accomplished=["Sent one"])

    snapshot = entries(repo)["snap-1"]

    assert (snapshot.title, snapshot.saved.at.hour, texts(snapshot, "completed")) == (
        "Send reminders",
        13,
        ["Sent one"],
    )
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


def test_no_json_crashes_the_reader(repo, stores):
    keys = [*snapshot_of(""), "decisions", "insights", *HANDOFF, "file_refs", "evidence_refs"]

    @given(st.dictionaries(st.sampled_from(keys), JSON_VALUES).map(json.dumps).map(str.encode) | st.binary())
    def check(content):
        stores.add_snapshot(repo.root, raw=content, session="s-1")
        stores.add_session(repo.root, "s-1", decisions=content, key_files=content, started_at=content)
        repo.write(".foxctl/runtime/handoffs/a.json", content)
        for candidate in SOURCE.find(repo.project):
            with suppress(Unreadable, NotACheckpoint):
                assert SOURCE.read(candidate, repo.project).original.text.encode()

    check()


def test_a_handoffs_items_know_their_lines_and_a_rows_have_none(repo, stores):
    stores.add_snapshot(repo.root, session="s-1", decisions=["Email only"])
    stores.add_session(repo.root, "s-1", decisions=["No fee", "Email only"])
    repo.write(".foxctl/runtime/handoffs/fees.json", json.dumps(HANDOFF, indent=1))

    found = entries(repo)

    assert [item.line for item in found["fees"].items] == [8, 11]
    assert {item.line for item in found["snap-1"].items} == {None}
    assert texts(found["snap-1"], "decisions") == ["Email only", "No fee"]
