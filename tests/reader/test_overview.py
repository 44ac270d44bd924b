"""The top of the summary: a title that names the work, a state that is a sentence, a next action that is open."""

import pytest

from bearings.reader.titles import title_from_name, title_from_text, title_of_work
from tests.support.reading import read
from tests.support.views import extras, remaining


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Handoff 2026.07.14", ""),
        ("Session State: Clean", ""),
        ("Handoff — 9. März 2026", ""),
        ("Session Notes - June 9, 2026", ""),
        ("Checkpoint (2026-06-09 16:20 UTC) — CSV export", "CSV export"),
        ("CSV export (2026-06-09, second try)", "CSV export (second try)"),
        ("Next session plan (round 2: totals)", "round 2: totals"),
        ("Invoicer — Full project handoff", "Invoicer"),
    ],
)
def test_a_title_says_what_the_work_is_or_nothing(heading, title):
    assert read(f"# {heading}\n## Done\n- Header").title == title


@pytest.mark.parametrize("stem", ["2026.07.14", "SESSION_NOTES", "whats-next", ".continue-here"])
def test_a_usual_name_is_no_title(stem):
    assert title_from_name(stem) == ""


def test_a_note_without_a_title_is_named_after_its_work():
    assert title_of_work(read("# Handoff\n**State:** Clean\n## Next\n- Round the totals")) == "Round the totals"


@pytest.mark.parametrize(
    "text",
    [
        "## Task status\n### Current Phase\nThe rows print.",
        "> 2026-06-09 · main @ 124183c\n\nThe rows print.",
        "This file is a handoff.\n\n**Duration:** 2 hours\n\nThe rows print.",
        "## State\n```\nmake\n```\n- [x] Header\n\nThe rows print.",
        "## Deployment status\nIt is on staging.\n## Summary\nThe rows print.",
        "## Summary: The rows print.",
        "## Summary\n- Current state: The rows print.",
    ],
)
def test_the_state_is_a_sentence(text):
    assert read(f"# Ledger\n{text}").overview.summary == "The rows print."


def test_what_the_state_leaves_out_is_kept():
    assert extras(read("# Ledger\n## State\n**Duration:** 2 hours\n\nIt prints.")) == {"State": "**Duration:** 2 hours"}


@pytest.mark.parametrize("action", ["Nothing queued.", "None — all done", "- [x] Round the totals", "Round — DONE"])
def test_what_is_over_is_no_next_action(action):
    assert read(f"# Ledger\n## Next action\n{action}").overview.next_action is None


def test_a_task_after_nothing_queued_is_still_a_task():
    task = "When the auditor is back, the standing candidate is a page of totals for the whole of the year."
    assert remaining(read(f"## Next\n1. Nothing queued. {task}")) == [task.removesuffix(".")]


def test_the_state_keeps_a_lead_in_with_its_list():
    found = read("## Summary\nThree faults were found:\n- The header\n- The totals\n\nAll are mended.")
    assert found.overview.summary == "Three faults were found:\n- The header\n- The totals\n\nAll are mended."
    assert not extras(found)


def test_the_state_opens_with_a_sentence_rather_than_a_name():
    found = read("## Summary\n**Writer:**\n- Header\n\nThe rows print.")
    assert found.overview.summary.startswith("The rows print.")


def test_a_commit_message_is_no_state():
    assert read("# Ledger\n## Summary\n**Commit message**: add the rows and their totals").overview.summary is None


def test_a_lead_in_is_no_goal():
    assert read("# Ledger\n## Goals\nThis week we aim at the following:\n- Rounding").overview.objective is None


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("## Next action\nNo further next step.", None),
        ("## Next action\n**Phase 4 complete!**\n\nPlan the import.", "Plan the import."),
        ("**Next step — choose one:**\n1. Round\n2. Print", "1. Round\n2. Print"),
        ("**Exact next step.** Round the totals.", "Round the totals."),
    ],
)
def test_the_next_action_is_work_to_do(text, action):
    assert read(f"# Ledger\n{text}").overview.next_action == action


def test_a_session_s_label_names_a_note_with_no_title():
    assert read("# Handoff\n**Session:** 12 - Rounding the totals\n## Done\n- Header").title == "Rounding the totals"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# Phase 3 Handoff\n## Goal\nRound the totals", "Phase 3: Round the totals"),
        ("# Phase 3 Handoff\n## Goal\nFinish phase 3 of the export", "Finish phase 3 of the export"),
        ("# Phase 3 Handoff\n## Next\n- Push it", "Phase 3 Handoff"),
        ("# Invoicer Session Handoff\n## Goal\nRound the totals", "Round the totals"),
        ("# PrintShop Session Handoff\n## Goal\nRound the totals", "PrintShop: Round the totals"),
        ("# Wide totals handoff\n## Goal\nRound the totals", "Wide totals handoff"),
        ("## Next\n- Task 4: totals", "Task 4: totals"),
        ("# Invoicer\n## Risks\n- The clock is mocked", "Invoicer"),
        ("## Done\n- **Credit notes** - all kinds\n- Wide totals\n## Next\n- Push it", "Credit notes, Wide totals"),
        ("## Next\n- **Credit notes** - print one for every refund that was made", "Credit notes"),
        ("## State\nLive: https://example.com/shop/front/page\n## Next\n- Round the totals", "Round the totals"),
        ("## State\nNo open issues. The rows print.", "The rows print"),
        ("# Checkpoint — DONE\n## Goal\nRound the totals", "Round the totals"),
    ],
)
def test_a_title_that_names_no_work_gives_way_to_the_work(text, title):
    assert title_of_work(read(text), "invoicer") == title


def test_a_long_title_is_cut_where_a_clause_ends():
    goal = "Print the totals of every quarter on one page, so that the auditor needs no second sheet of paper"
    assert title_from_text(goal) == "Print the totals of every quarter on one page…"


@pytest.mark.parametrize(
    "opening",
    [
        "## TL;DR — where we are",
        "Read `RULES.md` first, then the plan.\n",
        "Created 2026-06-09 by the night shift.\n",
        "## State\n**Repo:** https://example.com/team/shop/ledger\n",
        "## Context: Why we stopped",
        "Printer setup\n",
        "## State\nGit status: two files are changed and one is new\n",
        "> [!abstract]",
        "## State\n> [!abstract] In short",
    ],
)
def test_the_state_opens_with_neither_a_name_an_address_nor_advice_on_reading(opening):
    assert read(f"# Ledger\n{opening}\nThe rows print.").overview.summary.split("\n")[0] == "The rows print."


def test_a_goal_ends_before_a_lead_in():
    assert read("## Goal\nShip the ledger. We covered:\n- Rows\n- Totals").overview.objective == "Ship the ledger"


@pytest.mark.parametrize(
    ("said", "action"),
    [
        ("Phase 3 is done. Plan the import.", "Plan the import."),
        ("The export is complete.", None),
        ("Await the user's next instruction.", None),
        ("It is finished. If resuming for new work, ask what to build.", None),
        ("Wait for the user to try the export.", "Wait for the user to try the export."),
    ],
)
def test_a_report_or_mere_waiting_is_no_next_action(said, action):
    assert read(f"# Ledger\n## Next action\n{said}").overview.next_action == action


@pytest.mark.parametrize(("heading", "only_resumes"), [("How to resume", True), ("Next action", False)])
def test_a_way_to_resume_is_told_from_a_next_step(heading, only_resumes):
    overview = read(f"# Ledger\n## {heading}\nOpen the ledger.").overview
    assert (overview.next_action, overview.only_resumes) == ("Open the ledger.", only_resumes)


def test_a_caption_inside_the_next_action_is_part_of_it():
    found = read("# Ledger\n## Next action\n**Next step:**\n```\nmake print\n```\nThis will:\n1. Print")
    assert found.overview.next_action.startswith("```\nmake print")


def test_that_no_action_is_needed_is_no_next_action():
    assert read("# Ledger\n## Next action\nProject complete. No action needed.").overview.next_action is None


@pytest.mark.parametrize(
    "action", ["Verify the backfill is done. Then drop the table.", "No action needed on the API. Rebuild the index."]
)
def test_no_order_is_cut_from_the_next_action(action):
    assert read(f"# Ledger\n## Next action\n{action}").overview.next_action == action
