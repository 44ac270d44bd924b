import json
import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import choose
from bearings.model.errors import Unreadable
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.yakos.scratchpad import DOCUMENTS
from bearings.sources.yakos.source import SOURCE
from tests.support import building
from tests.support.clock import NOW
from tests.support.views import texts
from tests.support.yakos import CURRENT, KANBAN, PLAN, Control, entries, minutes_ago, stamp, tasks


@pytest.fixture
def control(home, repo):
    return Control(home, repo.root)


def test_the_scratchpad_gives_plan_tasks_and_decisions(repo, control):
    control.fill()

    pad = entries(repo)[CURRENT]

    assert (pad.title, pad.location.working_dir, pad.saved.at) == ("Chase late payers", str(repo.root), minutes_ago(10))
    assert tasks(pad) == [
        ("K-2 — Send reminders", "in_progress"),
        ("K-3 — Add a late fee", "blocked"),
        ("K-4 — Translate the emails", "open"),
    ]
    assert texts(pad, "remaining")[0].endswith("  - assigned: mailer\n  - notes: the template is ready")
    assert (texts(pad, "completed"), pad.overview.next_action) == (
        ["K-1 — Find overdue invoices"],
        "K-2 — Send reminders",
    )
    assert texts(pad, "blockers") == ["K-3 — Add a late fee: legal has not answered"]
    assert texts(pad, "decisions") == ["Three reminders at most\n  More would annoy.", "Count working days"]
    assert (texts(pad, "risks"), pad.overview.next_command) == (
        ["Reminders may land in spam"],
        "yakos start --resume s-7",
    )
    assert [section.title for section in pad.extras] == ["Active Plan", "Messages", "Recent hooks"]
    assert pad.findings == pad.problems == ()


def test_contracts_and_the_summary_are_kept(repo, control):
    contract = "## Contract: API — {}\n**Author:** backend\n**Status:** {}\n### Shape\nJSON\n"
    control.write("contracts.md", contract.format("overdue list", "published") + contract.format("fees", "proposed"))
    control.write("SESSION-SUMMARY.md", "# Session summary\nReminders work.\n")

    pad = entries(repo)[CURRENT]

    assert (pad.overview.summary, pad.context.recap["Contracts"]) == ("Reminders work.", "1 published, 1 proposed")
    assert "overdue list" in pad.extras[0].text


def test_only_each_hooks_last_outcome_counts(repo, control):
    control.hook(9, "lint", "BLOCK")
    control.hook(8, "lint", "WARN", reason="long line")
    control.hook(7, "secret-scan", "BLOCK", reason="a key in .env", agent="mailer")
    control.hook(6, "path-log", "REPORT")

    pad = entries(repo)[CURRENT]

    assert [(check.text, check.check.result, check.check.detail) for check in pad.items_in("validation")] == [
        ("lint hook", "pass", "warning: long line"),
        ("secret-scan hook", "blocked", "a key in .env"),
    ]
    assert texts(pad, "blockers") == ["The secret-scan hook blocked mailer: a key in .env"]


def test_all_three_kinds_of_checkpoint_are_read_and_the_scratchpad_stays_the_default(repo, control):
    control.fill()
    manifest = {"created": stamp(5), "session_id": "s-7", "runtime": "codex", "by_user": True}
    control.write("checkpoints/20260609T155500Z/manifest.json", json.dumps(manifest))
    control.write("checkpoints/20260609T155500Z/scratchpad/kanban.md", KANBAN)
    control.write("checkpoints/20260609T155500Z/summary.md", "A digest goes here one day.")
    control.write("checkpoints/2026-06-09T15-00-00/scratchpad/plan.md", PLAN)
    control.write("checkpoints/2026-06-09T15-00-00/session-id.txt", "unknown\n")
    control.write(
        "checkpoints/20260609T143000Z/manifest.txt", f"context_pct: 91\nsession_id: s-6\ncreated: {stamp(90)}"
    )
    control.write("checkpoints/20260609T143000Z/plan.md", PLAN)

    found = entries(repo)
    shell, go, hook = found["20260609T155500Z"], found["2026-06-09T15-00-00"], found["20260609T143000Z"]

    assert (len(texts(shell, "remaining")), shell.overview.summary) == (3, None)
    assert shell.overview.next_command == "yakos start --runtime codex --resume s-7"
    assert (go.saved.at, go.saved.origin, go.overview.next_command) == (minutes_ago(60), "name", None)
    assert (hook.saved.at, hook.overview.objective, hook.facts["Context used"]) == (
        minutes_ago(90),
        "Chase late payers",
        "91%",
    )
    listing = Catalog(repo.project).scan()
    assert [row.id for row in listing.rows if not row.history] == ["20260609T155500Z", CURRENT]
    assert choose(listing, repo.project, NOW).row.id == CURRENT


def test_archived_scratchpads_and_their_checkpoints_are_history(repo, control):
    control.fill().start(600)
    control.write("checkpoints/20260609T150000Z/plan.md", PLAN)
    os.renames(control.current, control.folder / "work/archive/auto-1")
    control.write("hook-bypass.md", "# Bypasses\n")

    listing = Catalog(repo.project).scan()

    assert {row.id: row.history for row in listing.rows} == {
        "billing/archive/auto-1": "archived",
        "20260609T150000Z": "archived",
    }
    assert [skipped.path for skipped in listing.skipped if "empty" in skipped.message] == [str(control.current)]


def test_any_of_its_files_opens_the_scratchpad_and_an_edit_is_seen(repo, control):
    control.fill()
    assert Catalog(repo.project).open_path(control.current / "kanban.md").id == CURRENT

    control.message(1)

    assert Catalog(repo.project).scan().rows[0].saved == minutes_ago(1).timestamp()


def test_a_bad_file_or_line_costs_only_itself_and_is_reported(repo, control):
    control.fill()
    control.write("plan.md", bytes(range(256)))
    os.mkfifo(control.current / "status.md")
    control.append("messages.ndjson", ts=["soon"], summary=3)
    with (control.current / "messages.ndjson").open("a") as log:
        log.write('{"ts": "2026-06-09T15:59')

    pad = entries(repo)[CURRENT]

    assert (len(texts(pad, "remaining")), pad.context.recap["Messages"]) == (3, "1 in this session")
    assert sorted(problem.split(":")[0] for problem in pad.problems) == [
        *["messages.ndjson"] * 2,
        "plan.md",
        "status.md",
    ]


def test_every_message_is_counted_though_only_the_last_are_read(repo, control):
    for number in range(450):
        control.message(20, summary=f"number {number}")

    pad = entries(repo)[CURRENT]

    assert pad.context.recap["Messages"] == "450 in this session"
    assert pad.extras[0].text.endswith("number 449")


def test_no_bytes_crash_the_reader(repo, control):
    logs = ["messages.ndjson", "logs/team-lifecycle.ndjson", "../sessions.ndjson", ".session-started-history.ndjson"]
    names = [*DOCUMENTS, *logs, ".session-started", ".session-started-history", "checkpoints/a/manifest.json"]
    keys = ["ts_end", "hook", "severity", "event", "from", "session_id", "tool_input", "exit_kind", "duration_seconds"]
    values = st.none() | st.floats() | st.integers() | st.text(max_size=5) | st.lists(st.integers(), max_size=1)
    records = st.dictionaries(st.sampled_from(keys), values).map(lambda record: json.dumps({"ts": stamp(9), **record}))
    shuffled = st.lists(st.sampled_from([*(PLAN + KANBAN).split("\n"), "|a|b|", "|-|-|", "```", "#"])).map("\n".join)

    @given(st.dictionaries(st.sampled_from(names), st.binary() | records.map(str.encode) | shuffled))
    def check(files):
        for name, content in files.items():
            control.write(name, content)
        for candidate in SOURCE.find(repo.project):
            assert isinstance(candidate, Candidate)
            with suppress(Unreadable, NotACheckpoint):
                content = SOURCE.read(candidate, repo.project)
                checkpoint = building.checkpoint(path=candidate.path, overview=content.overview, items=content.items)
                assert SOURCE.complete(checkpoint, repo.project, NOW).context.recap["Project"] == "billing"
                assert content.original.text.encode()

    check()


def test_the_recap_does_not_take_an_unreadable_file_for_an_empty_one(repo, home):
    control = Control(home, repo.root).fill()
    for name in ("plan.md", "decisions.md"):
        control.write(name, b"\0" * 99)

    recap = entries(repo)[CURRENT].context.recap

    assert (recap["Plan"], recap["Decisions"]) == ("plan.md cannot be read", "decisions.md cannot be read")
