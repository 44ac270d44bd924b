"""The top of the summary: a title that names the work, a state that is a sentence, a next action that is open."""

import pytest

from bearings.reader.titles import title_from_name, title_of_work
from tests.support.reading import read
from tests.support.views import extras, remaining


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Handoff 2026.07.14", ""),
        ("Session State: Clean", ""),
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
