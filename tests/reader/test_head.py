"""The single fields: where, when, and what next."""

import pytest

from bearings.reader.titles import title_from_name, title_from_text
from tests.support.reading import read
from tests.support.views import extras, remaining, texts


@pytest.mark.parametrize(
    "text",
    [
        "---\ngit_branch: feat/csv\n---",
        "**Branch:** feat/csv (2 files dirty)",
        "**Branch**: `feat/csv` @ 7c41e0b",
        "**Date:** today | **Branch:** feat/csv",
        "| Branch | Value |\n|-|-|\n| Branch | feat/csv |",
        "## Git\n- 分支：feat/csv，已推送",
        "## Branch\nfeat/csv",
        "## Branch\nAll of it is on `feat/csv` now",
        "## Branch: feat/csv",
        "We stopped on branch `feat/csv`.",
        "In `~/invoicer`, branch\n`feat/csv`.",
        "# Export\n```yaml\nbranch: feat/csv\n```",
        "# Export (branch `feat/csv`)",
        "## Done\nWe added the header on the `feat/csv` branch.",
        "基于 feat/csv 分支。",
        "## Done\n- Header\n- Branch: feat/csv",
        "## State\n✅ **Export works**\n- Branch: feat/csv",
    ],
)
def test_the_branch_is_found(text):
    assert read(text).location.branch == "feat/csv"


@pytest.mark.parametrize(
    "text",
    [
        *(f"Branch: {value}" for value in ("none", "N/A (no git)", "[not a repo]", "12 commits ahead", "82.5%", "TBD")),
        "## Branch\nEverything is merged",
        "## Branch\n| Place | Name |\n|-|-|\n| laptop | two of them |",
    ],
)
def test_what_is_no_branch_gives_none(text):
    assert read(text).location.branch is None


def test_front_matter_outranks_the_body_and_stays_text():
    found = read("---\nbranch: 02.10\ngoal: fix: retry #12\ncommit: 0123456\n---\nBranch: dev")
    assert (found.location.branch, found.overview.objective, found.location.commit) == (
        "02.10",
        "fix: retry #12",
        "0123456",
    )


def test_what_a_field_cannot_hold_is_kept():
    assert extras(read("**Branch:** dev (2 files dirty)")) == {"Introduction": "**Branch:** dev (2 files dirty)"}


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("Working directory: `/srv/my app` (laptop)", "/srv/my app"),
        ("Project: C:\\src\\app", "C:\\src\\app"),
        ("Location: ~/src/app", "~/src/app"),
        ("Location: /srv/app/tax.py", None),
        ("Working directory: the usual", None),
    ],
)
def test_the_working_directory_is_an_absolute_folder(line, folder):
    assert read(line).location.working_dir == folder


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Created: 2026-01-01\nUpdated: 2026-06-09", "2026-06-09 00:00"),
        ("Date: 2026-06-09\nTime: 16:20", "2026-06-09 16:20"),
        ("# Handoff — 2026-06-09 16:20\nStarted: 2026-01-01", "2026-06-09 16:20"),
        ("# Export\nIt streams.\nWritten on 9 June 2026.", "2026-06-09 00:00"),
        ("# Handoff\n## Session\n2026-06-09, the second", "2026-06-09 00:00"),
        ("## Done\n- Header\n\n*Last updated: 2026-06-09*", "2026-06-09 00:00"),
        ("## Done (2026-06-01)\n- A\n## Done (2026-06-09)\n- B\n## Next (by 2026-07-01)\n- C", "2026-06-09 00:00"),
    ],
)
def test_the_saved_time_is_that_of_the_last_writing(text, expected):
    assert f"{read(text).saved.at:%Y-%m-%d %H:%M}" == expected


@pytest.mark.parametrize(("value", "problem"), [("03/04/2026", "is ambiguous"), ("yesterday", "is not a date")])
def test_a_doubtful_time_is_a_problem(value, problem):
    assert problem in read(f"---\ntimestamp: {value}\n---").problems[0]


def test_the_status_of_an_item_is_not_the_checkpoint_s():
    assert read("# Export\n## The cache\nStatus: blocked").overview.status is None
    assert read("# Export\n## Status: 🚧 Blocked").overview.is_blocked


def test_the_next_action_is_whole_and_not_repeated():
    found = read("<next_action>\nStart with: the quoting\n\nThen the totals.\n</next_action>")
    assert (found.overview.next_action, list(found.extras)) == ("the quoting\n\nThen the totals.", [])


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Run `/clear`, then `/build 3`.", "/build 3"),
        ("/clear first.\n/plan:phase 10.1 (in a fresh window)", "/plan:phase 10.1"),
        ("/resume-work → test on the phone", "/resume-work"),
        ("```\nmake resume\n```", "make resume"),
        ("Look in /srv/app first.", None),
    ],
)
def test_the_next_command_is_only_the_command(text, command):
    assert read(f"## How to resume\n{text}").overview.next_command == command


def test_the_steps_for_resuming_are_the_remaining_work_if_no_other_is_listed():
    text = "## How to resume\nGo on like this:\n1. Fix rounding\n2. Add totals\n"
    assert remaining(read(text)) == ["Fix rounding", "Add totals"]
    assert remaining(read("## How to resume\n1. Activate the venv\n2. Run the server")) == []
    assert remaining(read(f"{text}## Remaining\nNone")) == []


def test_a_long_objective_is_cut_and_kept_whole_as_the_summary():
    text = "Export the invoices. " * 30
    found = read(f"## Goal\n{text}")
    assert len(found.overview.objective) < 400
    assert found.overview.summary == text.strip()


def test_the_opening_is_the_summary_unless_there_is_one():
    assert read("# Export\nHalf way.").overview.summary == "Half way."
    assert extras(read("# Export\nRead me.\n## Summary\nHalf way.")) == {"Introduction": "Read me."}


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Handoff: CSV export", "CSV export"),
        ("🚀 CSV export — Session Handoff", "CSV export"),
        ("Progress: CSV export (2026-06-09)", "CSV export"),
        ("Handoff — 2026-06-09 (17)", ""),
        ("HANDOFF.md", ""),
    ],
)
def test_a_title_loses_its_date_and_its_boilerplate(heading, title):
    assert read(f"# {heading}\n## Next\n- Totals").title == title


def test_a_title_can_come_from_a_name_or_a_sentence():
    assert title_from_name("20260609-162000-csv-export", "The CSV is wide.") == "CSV export"
    assert title_from_name("2026-06-09-3ed43391") == title_from_name("latest") == ""
    assert title_from_text("Branch: main\n\n```\nls\n```\n**Rows** stream. Totals do not.") == "Rows stream"


@pytest.mark.parametrize(
    ("text", "branch"),
    [
        ("It was pushed to `fix/tax`.", "fix/tax"),
        ("It was committed to main.", "main"),
        ("It is not yet pushed to main.", None),
        ("- `main` = 124183c", "main"),
        ("It is in sync with origin/main.", "main"),
        ("Half was on `fix/vat`. All is pushed to `origin/fix/tax`.", "fix/tax"),
        ("Dépôt neuf, branche main.", "main"),
        ("All is pushed to origin/develop.", "develop"),
        ("The tree is clean on `main`.", "main"),
        ("Der Stand liegt in `claude/tax-7`.", "claude/tax-7"),
        ("We merged `fix/tax` last week.", None),
        ("See `fix/tax`.\nSee also `fix/vat`.", None),
        ("One half was pushed to `fix/tax`.\nThe other was pushed to `fix/vat`.", None),
    ],
)
def test_a_branch_told_far_down_counts_if_it_is_the_only_one(text, branch):
    assert read(f"# Ledger\n## Layout\n{'It has two columns. ' * 60}\n## Delivery\n{text}").location.branch == branch


@pytest.mark.parametrize(("label", "is_dated"), [("Audit date", True), ("Release date", False)])
def test_a_labelled_date_near_the_top_is_the_last_resort(label, is_dated):
    assert bool(read(f"# Ledger\n## Layout\n{label}: 2026-06-09").saved.at) == is_dated


def test_a_line_on_resuming_does_not_displace_the_next_action_that_it_stands_in():
    text = "Restart the printer.\n\n**To resume**: say so"
    assert read(f"# Ledger\n## Next action\n{text}").overview.next_action == text


def test_resume_with_is_the_next_action():
    assert read("# Ledger\nResume with: the footer").overview.next_action == "the footer"


@pytest.mark.parametrize(
    ("value", "branch"),
    [("https://example.com/shop/tree/fix/tax", "fix/tax"), ("https://example.com/shop", None), ("task/<name>", None)],
)
def test_an_address_or_a_pattern_is_no_branch(value, branch):
    assert read(f"# Ledger\n- Branch: {value}").location.branch == branch


def test_bookkeeping_is_no_summary():
    found = read("# Tax\n**Branch:** main (2 files dirty)\n## MCP status\n- ✅ Serena")
    assert (found.overview.summary, texts(found, "completed"), list(extras(found))) == (
        None,
        [],
        ["Introduction", "MCP status"],
    )


def test_a_date_may_stand_in_a_table_under_any_heading():
    assert read("# Ledger\n## Facts\n| Item | Value |\n|-|-|\n| Day | 2026-06-09 |").saved.at.day == 9


@pytest.mark.parametrize("text", ["round each row first;", "Continued from previous session", "Session 4, cont'd"])
def test_a_fragment_is_no_title(text):
    assert title_from_text(text) == ""


@pytest.mark.parametrize("line", ["**Branch:** main @ `1a2b3c4`", "2026-06-09 · feat/tax @ 1a2b3c4 · paused"])
def test_a_commit_may_follow_the_branch(line):
    assert read(f"# Ledger\n{line}\n## Next steps\n- Print").location.commit == "1a2b3c4"


def test_an_aside_stands_in_for_the_word_handoff_in_a_title():
    assert read("# Printer — Session handoff (new footer)\n## Next steps\n- Print").title == "Printer — new footer"
