import json
import os

import pytest

from tests.support.yakos import CURRENT, KANBAN, entries, stamp


def findings(repo):
    return {finding.code: finding for finding in entries(repo)[CURRENT].findings}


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


@pytest.mark.parametrize(("launched", "expected"), [(10, None), (300, "The session started 5 h ago")])
def test_a_new_launch_is_a_new_session_though_it_has_made_no_team(repo, control, launched, expected):
    control.start(3000)
    control.end(2900)
    control.append(".session-started-history.ndjson", ts=stamp(launched), type="session_launched")
    control.hook(5)

    long = findings(repo).get("long-session")

    assert (long and long.message.partition(",")[0]) == expected


def test_decisions_are_stale_against_the_latest_activity_not_the_clock(repo, control):
    control.write("decisions.md", "- Email only\n", 900)
    control.message(950, summary="Before")
    control.message(800, summary="Let us text them too")
    assert findings(repo) == {}

    control.hook(700)

    stale = findings(repo)["decisions-stale"]
    assert stale.message == "decisions.md is 3 h behind the latest activity, with 1 message since"
    assert stale.evidence == ("2026-06-09 02:40 mailer → lead: Let us text them too",)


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
        assert orphaned.evidence == ("K-2 — Send reminders (assigned to mailer)",)
    else:
        assert orphaned is None


def test_an_interrupted_edit_points_at_the_artifacts_until_the_team_is_closed(repo, control):
    control.start(60)
    control.hook(10, "path-log", "REPORT", event="PreToolUse", tool="Edit", file_path="src/remind.py")
    control.write("artifacts/remind.py.partial", "def remind(")

    note = findings(repo)["interrupted-edit"]

    assert "an edit to src/remind.py" in note.message
    assert f"{control.current}/artifacts/" in note.message
    assert (note.severity, note.evidence) == ("note", ("remind.py.partial",))
    control.end(9)
    assert findings(repo) == {}


def test_a_scratchpad_over_100_mb_is_noted(repo, control):
    os.truncate(control.fill().write("reports/dump.bin", ""), 101 << 20)

    assert list(findings(repo)) == ["scratchpad-large"]


@pytest.mark.parametrize("team_deleted", [True, False])
def test_a_session_that_was_closed_long_after_its_last_work_has_ended(repo, control, team_deleted):
    control.start(900)
    control.write("decisions.md", "- Email only\n", 890)
    control.hook(880)
    if team_deleted:
        control.end(870)
    control.hook(700, "session-end-check", "REPORT")

    pad = entries(repo)[CURRENT]

    assert pad.findings == ()
    assert pad.facts["Ended"] == "2026-06-09 04:20" + ", team deleted" * team_deleted
    control.hook(5)
    assert "started 15 h ago" in findings(repo)["long-session"].message
