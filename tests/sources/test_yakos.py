import json
import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.catalog import Catalog, open_project
from bearings.catalog.choose import choose
from bearings.model.errors import Unreadable
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.yakos import SOURCE
from bearings.sources.yakos_parts.scratchpad import DOCUMENTS
from tests.support.clock import NOW
from tests.support.repo import Repo, write
from tests.support.yakos import KANBAN, PLAN, Control, minutes_ago, stamp

CURRENT = "billing/current"


@pytest.fixture
def control(home, repo):
    return Control(home, repo.root)


def entries(repo):
    found = {}
    for candidate in SOURCE.find(repo.project):
        checkpoint = SOURCE.read(candidate, repo.project)
        checkpoint.path = candidate.path
        SOURCE.complete(checkpoint, repo.project, NOW)
        found[checkpoint.id] = checkpoint
    return found


def findings(repo):
    return {finding.code: finding for finding in entries(repo)[CURRENT].findings}


def tasks(checkpoint):
    return [(task.text.partition("\n")[0], task.state) for task in checkpoint.remaining]


def test_the_scratchpad_gives_plan_tasks_and_decisions(repo, control):
    control.fill()

    pad = entries(repo)[CURRENT]

    assert (pad.title, pad.working_dir, pad.saved_at) == ("Chase late payers", str(repo.root), minutes_ago(10))
    assert tasks(pad) == [
        ("K-2 — Send reminders", "in_progress"),
        ("K-3 — Add a late fee", "blocked"),
        ("K-4 — Translate the emails", "open"),
    ]
    assert pad.remaining[0].text.endswith("  - assigned: mailer\n  - notes: the template is ready")
    assert (pad.completed, pad.next_action) == (["K-1 — Find overdue invoices"], "K-2 — Send reminders")
    assert pad.blockers == ["K-3 — Add a late fee: legal has not answered"]
    assert pad.decisions == ["Three reminders at most\n  More would annoy.", "Count working days"]
    assert (pad.risks, pad.next_command) == (["Reminders may land in spam"], "yakos start --resume s-7")
    assert [section.title for section in pad.sections] == ["Active Plan", "Messages", "Recent hooks"]
    assert pad.findings == pad.problems == []


@pytest.mark.parametrize(
    "status",
    [
        "- [x] Find them\n- [~] Send reminders\n- [ ] Add a fee\n",
        "# Status\n## Completed\n- Find them\n## 🚧 In Progress (1)\n* [ ] Send reminders\n## Pending\n1. Add a fee\n",
        "| Task | Status |\n|---|---|\n| Find them | completed |\n| Send reminders | in_progress |\n| Add a fee | pending |",
    ],
)
def test_without_a_board_the_tasks_come_from_the_status_file(repo, control, status):
    control.write("plan.md", PLAN)
    control.write("status.md", status)

    pad = entries(repo)[CURRENT]

    assert (pad.completed, tasks(pad)) == (["Find them"], [("Send reminders", "in_progress"), ("Add a fee", "open")])


def test_with_only_a_plan_its_tasks_remain_and_the_time_is_the_files(repo, control):
    control.write("plan.md", PLAN, 45)

    pad = entries(repo)[CURRENT]

    assert tasks(pad) == [("T-1: Find overdue invoices", "open"), ("T-2: Send reminders", "open")]
    assert (pad.saved_at, pad.saved_at_origin) == (minutes_ago(45), "mtime")
    assert {"decisions", "validation"} <= set(pad.unrecorded)


@pytest.mark.parametrize(
    "text",
    [
        "- Email only\n- No fee yet\n",
        "# Email only\n# No fee yet\n",
        "# Billing decisions\nKept by the lead.\n### **Email only**\n### No fee yet\n",
        "# Decisions\n## 2026-06-08\n- Email only\n## 2026-06-09\n- No fee yet\n",
        "## Decisions\nEmail only\n\nNo fee yet\n",
    ],
)
def test_decisions_are_free_text(repo, control, text):
    control.write("decisions.md", text)

    assert entries(repo)[CURRENT].decisions == ["Email only", "No fee yet"]


def test_contracts_and_the_summary_are_kept(repo, control):
    contract = "## Contract: API — {}\n**Author:** backend\n**Status:** {}\n### Shape\nJSON\n"
    control.write("contracts.md", contract.format("overdue list", "published") + contract.format("fees", "proposed"))
    control.write("SESSION-SUMMARY.md", "# Session summary\nReminders work.\n")

    pad = entries(repo)[CURRENT]

    assert (pad.summary, pad.recap["Contracts"]) == ("Reminders work.", "1 published, 1 proposed")
    assert "overdue list" in pad.sections[0].text


def test_only_each_hooks_last_outcome_counts(repo, control):
    control.hook(9, "lint", "BLOCK")
    control.hook(8, "lint", "WARN", reason="long line")
    control.hook(7, "secret-scan", "BLOCK", reason="a key in .env", agent="mailer")
    control.hook(6, "path-log", "REPORT")

    pad = entries(repo)[CURRENT]

    assert [(check.check, check.result, check.detail) for check in pad.validation] == [
        ("lint hook", "pass", "warning: long line"),
        ("secret-scan hook", "blocked", "a key in .env"),
    ]
    assert pad.blockers == ["The secret-scan hook blocked mailer: a key in .env"]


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

    assert (len(shell.remaining), shell.summary) == (3, None)
    assert shell.next_command == "yakos start --runtime codex --resume s-7"
    assert (go.saved_at, go.saved_at_origin, go.next_command) == (minutes_ago(60), "name", None)
    assert (hook.saved_at, hook.objective, hook.facts["Context used"]) == (minutes_ago(90), "Chase late payers", "91%")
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


def test_the_control_folder_stands_for_its_repository(repo, control):
    assert open_project(control.folder).root == open_project(control.current).root == repo.root
    assert SOURCE.project_for(control.folder.parent) is None


def test_another_projects_control_folder_never_appears(repo, home, tmp_path):
    Control(home, Repo.init(tmp_path / "other").root, name="invoicer").fill()
    Control(home, Repo.init(repo.root / "vendor/library").root, name="library").fill()
    os.environ["YAKOS_WORK_DIR"] = str(home / "agent-control/invoicer/work")

    assert entries(repo) == {}
    assert SOURCE.memory_folders(repo.project) == []


@pytest.mark.parametrize(
    ("variables", "work"),
    [
        ({"YAKOS_WORK_DIR": "{home}/elsewhere"}, "{home}/elsewhere"),
        ({"YAKOS_INPLACE_WORK": "1"}, "{repo}/work"),
        ({"YAKOS_PROJECT_NAME": "named"}, "{home}/agent-control/named/work"),
        ({}, "{home}/agent-control/invoicer/work"),
    ],
)
def test_the_work_folder_is_found_where_the_hooks_put_it(repo, home, variables, work):
    os.environ.update({name: value.format(home=home) for name, value in variables.items()})
    write(home / work.format(home=home, repo=repo.root) / "current/plan.md", PLAN)

    assert [(pad.title, pad.working_dir) for pad in entries(repo).values()] == [("Chase late payers", str(repo.root))]


def test_a_repositorys_own_work_folder_counts_only_with_yakos_files_in_it(repo):
    repo.write("work/current/plan.md", PLAN)
    assert entries(repo) == {}

    repo.write("work/current/.session-started", stamp(5))

    assert list(entries(repo)) == ["invoicer/current"]


@pytest.mark.parametrize(
    ("started", "ended", "expected"),
    [(239, None, None), (301, None, "started 5 h ago"), (600, 590, None), (600, 200, "ran for 6 h")],
)
def test_a_session_is_long_after_four_hours_of_running(repo, control, started, ended, expected):
    control.start(started)
    if ended:
        control.end(ended)

    long = findings(repo).get("long-session")

    assert (expected in long.message and long.fix == "yakos team restart billing") if expected else long is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".session-started-history.ndjson", {"ts": stamp(300), "event": "team_created"}),
        (".session-started-history.ndjson", {"ts": stamp(300), "type": "session_launched"}),
        (".session-started-history", [{"ts": stamp(900)}, {"ts": stamp(300)}]),
    ],
)
def test_the_start_falls_back_to_the_history(repo, control, name, content):
    control.write(name, json.dumps(content))

    assert "5 h ago" in findings(repo)["long-session"].message


def test_decisions_are_stale_against_the_latest_activity_not_the_clock(repo, control):
    control.write("decisions.md", "- Email only\n", 900)
    control.message(950, summary="Before")
    control.message(800, summary="Let us text them too")
    assert findings(repo) == {}

    control.hook(700)

    stale = findings(repo)["decisions-stale"]
    assert stale.message == "decisions.md is 3 h behind the latest activity, with 1 message since"
    assert stale.evidence == ["2026-06-09 02:40 mailer → lead: Let us text them too"]


def spawn(control, name, minutes=100):
    control.hook(minutes, "team-lifecycle", "REPORT", event="agent_spawned", tool_input={"subagent_type": name})


def busy(control):
    for _ in range(30):
        control.hook(5, agent="backend")


@pytest.mark.parametrize(
    ("happened", "why"),
    [
        (lambda control: None, None),
        (lambda control: control.message(50, "mailer"), None),
        (lambda control: spawn(control, "yakos:mailer"), None),
        (busy, None),
        (lambda control: (control.end(500), spawn(control, "mailer")), None),
        (lambda control: (spawn(control, "mailer", 500), spawn(control, "backend")), "no log or message"),
        (lambda control: control.message(50, "backend"), "no log or message"),
        (lambda control: (control.message(50, "mailer"), control.end(40)), "the session ended"),
        (
            lambda control: control.append(".session-started-history.ndjson", ts=stamp(3), type="session_launched"),
            "a new session was launched",
        ),
    ],
)
def test_a_task_is_orphaned_only_on_evidence_that_its_teammate_is_gone(repo, control, happened, why):
    control.write("kanban.md", KANBAN)
    control.start(120)
    happened(control)

    orphaned = findings(repo).get("orphaned-task")

    if why:
        assert why in orphaned.message
        assert orphaned.evidence == ["K-2 — Send reminders (assigned to mailer)"]
    else:
        assert orphaned is None


def test_an_interrupted_edit_points_at_the_artifacts_until_the_team_is_closed(repo, control):
    control.start(60)
    control.hook(10, "path-log", "REPORT", event="PreToolUse", tool="Edit", file_path="src/remind.py")
    control.write("artifacts/remind.py.partial", "def remind(")

    note = findings(repo)["interrupted-edit"]

    assert "an edit to src/remind.py" in note.message
    assert f"{control.current}/artifacts/" in note.message
    assert (note.severity, note.evidence) == ("note", ["remind.py.partial"])
    control.end(9)
    assert findings(repo) == {}


def test_a_scratchpad_over_100_mb_is_noted(repo, control):
    os.truncate(control.fill().write("reports/dump.bin", ""), 101 << 20)

    assert list(findings(repo)) == ["scratchpad-large"]


def test_a_bad_file_or_line_costs_only_itself_and_is_reported(repo, control):
    control.fill()
    control.write("plan.md", bytes(range(256)))
    os.mkfifo(control.current / "status.md")
    control.append("messages.ndjson", ts=["soon"], summary=3)
    with (control.current / "messages.ndjson").open("a") as log:
        log.write('{"ts": "2026-06-09T15:59')

    pad = entries(repo)[CURRENT]

    assert (len(pad.remaining), pad.recap["Messages"]) == (3, "1 in this session")
    assert sorted(problem.split(":")[0] for problem in pad.problems) == [
        *["messages.ndjson"] * 2,
        "plan.md",
        "status.md",
    ]


def test_every_message_is_counted_though_only_the_last_are_read(repo, control):
    for number in range(450):
        control.message(20, summary=f"number {number}")

    pad = entries(repo)[CURRENT]

    assert pad.recap["Messages"] == "450 in this session"
    assert pad.sections[0].text.endswith("number 449")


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
                checkpoint = SOURCE.read(candidate, repo.project)
                checkpoint.path = candidate.path
                SOURCE.complete(checkpoint, repo.project, NOW)
                assert checkpoint.model_dump_json()

    check()
