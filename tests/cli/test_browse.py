import pytest

from bearings.state import log
from tests.support.entries import checkpoint, gsd_pause, journal
from tests.support.repo import write

ESCAPES = "\x1b[2J\x1b]0;title\x07 [/build] [bold]x \x9b31m \u202e"


def test_an_empty_project_lists_nothing_and_is_no_error(bearings):
    done = bearings("list", "--json")
    assert (done.exit_code, done.json) == (0, {"schema": 1, "total": 0, "problems": [], "checkpoints": []})
    assert "bearings save" in bearings("list").stderr


def test_list_gives_the_promised_keys(bearings, repo):
    path = checkpoint(repo, "Export", branch="feature/csv")
    listed = bearings("list", "--json").json["checkpoints"]
    assert listed[0].pop("thread")
    assert listed == [
        {
            "number": 1,
            "id": path.stem,
            "source": "checkpoint",
            "path": str(path),
            "title": "Export",
            "saved_at": "2026-06-09T15:00:00+00:00",
            "status": "paused",
            "branch": "feature/csv",
            "author": None,
            "history": None,
        }
    ]


@pytest.mark.parametrize(("flags", "shown"), [((), 20), (("--limit", 3), 3), (("--all",), 22)])
def test_list_shows_the_newest_twenty_unless_told_otherwise(bearings, repo, flags, shown):
    for number in range(22):
        checkpoint(repo, f"Task {number}", hours=number + 1)
    listed = bearings("list", *flags, "--json").json
    assert (listed["total"], len(listed["checkpoints"])) == (22, shown)


@pytest.mark.parametrize("narrowing", [("tenants",), ("--source", "journal")])
def test_a_filtered_list_keeps_the_numbers_of_the_whole(bearings, repo, narrowing):
    checkpoint(repo, "Export", hours=1)
    journal(repo, "Tenants", hours=2)
    assert bearings("list", *narrowing).stdout.splitlines()[1].split()[:2] == ["2", "Tenants"]


def test_without_a_terminal_the_app_is_list_and_open_is_show(bearings, repo):
    checkpoint(repo, "Export")
    assert bearings().stdout == bearings("list").stdout != ""
    assert bearings("open", "export").stdout == bearings("show", "export").stdout != ""


def test_show_gives_the_promised_keys(bearings, repo):
    repo.git("branch", "feature/csv")
    checkpoint(repo, "Export", branch="feature/csv")
    shown = bearings("show", "--json").json
    assert {"schema", "verdict", "rules", "problems", "findings", "checkpoint"} <= set(shown)
    assert [(found["code"], found["severity"], found["fix"]) for found in shown["findings"]] == [
        ("branch-mismatch", "warning", "git switch feature/csv")
    ]
    promised = "id source path title saved_at status branch worktree working_dir objective summary next_action"
    promised += " next_command unrecorded remaining validation completed decisions blockers risks files"
    assert set(promised.split()) <= set(shown["checkpoint"])
    assert shown["checkpoint"]["remaining"] == [{"text": "Quote line breaks", "state": "open"}]
    assert shown["checkpoint"]["validation"][0]["result"] == "not_run"
    assert shown["checkpoint"]["worktree"] is None


def test_show_tells_not_recorded_from_none(bearings, repo):
    repo.write("HANDOFF.md", "# Retry\n## Next steps\n- Cap them\n## Decisions\nNone\n")
    shown = bearings("show").stdout
    assert "Decisions  none" in shown
    assert "Handoff Risks  not recorded" in shown


@pytest.mark.parametrize("form", ["--json", "--full", "--brief", "--recap"])
def test_show_logs_nothing(bearings, repo, form):
    checkpoint(repo, "Export")
    assert "Export" in bearings("show", form).stdout
    assert bearings("log", "--json").json["records"] == []


def test_show_asks_which_when_gsd_and_a_journal_both_have_something(bearings, repo):
    gsd_pause(repo, hours=2)
    journal(repo, "Tenants", hours=1)
    done = bearings("show")
    assert (done.exit_code, done.stdout) == (3, "")
    assert [line.split()[0] for line in done.stderr.splitlines()[2:]] == ["2", "1"]


def test_show_reads_a_handoff_wherever_it_lies(bearings, tmp_path):
    path = write(tmp_path / "notes.md", "# Retry\n## Next steps\n- Cap them\n")
    assert bearings("show", path, "--json").json["checkpoint"]["remaining"][0]["text"] == "Cap them"


@pytest.mark.parametrize(
    "arguments", [("list",), ("show",), ("show", "--full"), ("show", "--brief"), ("show", "--recap")]
)
def test_escapes_and_markup_come_out_as_text(bearings, repo, arguments):
    repo.write("HANDOFF.md", f"# Retry {ESCAPES}\n## Next steps\n- Cap {ESCAPES}\n" + "- Plain text\n" * 20)
    printed = bearings(*arguments).stdout
    assert "[/build]" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e")


def test_log_counts_its_records_and_names_a_damaged_line(bearings, repo):
    checkpoint(repo, "Export")
    write(log.log_path(repo.project.key), "torn")
    bearings("continue", "1", "--item", "1")
    done = bearings("log")
    assert "continued  20260609-150000-export → Quote line breaks" in done.stdout
    assert "1 record (1 continued)" in done.stderr
    assert "line 1" in done.stderr


def test_doctor_says_where_it_looked_and_why_a_file_is_not_listed(bearings, repo):
    checkpoint(repo, "Export")
    repo.write(".claude/checkpoints/20260609-010101-bad.md", b"\0" * 99)
    repo.write("HANDOFF.md", "# Handoff\n")
    report = bearings("doctor").stdout
    assert ".claude/checkpoints: 1 entry" in report
    assert "20260609-010101-bad.md: " in report
    assert "skipped HANDOFF.md: " in report
    assert "moved by PRIVATE_JOURNAL_PATH" in report
    assert "`bearings show PATH` reads a handoff wherever it lies" in report
    assert "0 operating rules; moved by CLAUDE_CONFIG_DIR" in report
    assert "bearings setup" in report


def test_no_switch_is_suggested_to_a_branch_that_is_gone(bearings, repo):
    repo.git("switch", "--create", "feature/csv")
    bearings("save", "Export", "--remaining", "Quote")
    repo.git("switch", "main")
    repo.git("branch", "--delete", "feature/csv")
    fixes = {finding["code"]: finding["fix"] for finding in bearings("show", "--json").json["findings"]}
    assert "branch-gone" in fixes and fixes["branch-mismatch"] is None
