import json
import os

import pytest

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import choose
from bearings.sources.plan.source import SOURCE
from tests.support.clock import NOW
from tests.support.reading import listing, only_entry, opened
from tests.support.repo import write
from tests.support.views import extras, remaining, texts

OPEN = "## 1. Writer\n- [x] 1.1 Emit the header\n- [ ] 1.2 Quote line breaks\n"
SPEC_KIT = "# Tasks: CSV export\n\n## Phase 1: Writer\n- [X] T001 Add the writer\n- [ ] T002 [P] [US1] Quote fields\n"
SUPERPOWERS = """
    # Gzip Exports Implementation Plan

    > **For agentic workers:** use superpowers:executing-plans.

    **Goal:** Make exports small.

    **Architecture:** One wrapper around the writer.

    ## Global Constraints
    - No new dependency

    ### Task 1: Wrapper
    **Files:**
    - Create: `src/zipped.py`

    - [ ] **Step 1: Write it**
    ```bash
    - [ ] not a step
    git commit -m "feat: wrap the writer in gzip"
    ```
    ### Task 2: Header
    - [ ] **Step 1: Set it**
    ### Task 3: Manual
    - [x] **Step 1: Describe it**
"""


def command_of(checkpoint, repo):
    return SOURCE.complete(checkpoint, repo.project, NOW).overview.next_command


def place(item, repo):
    return os.path.relpath(item.path, repo.root), item.line


def test_a_kiro_spec_has_its_innermost_boxes_as_tasks(repo):
    repo.write(
        ".kiro/specs/refunds/requirements.md", "# Requirements Document\n\n## Introduction\n\nPay people back.\n"
    )
    repo.write(
        ".kiro/specs/refunds/tasks.md",
        """
        # Implementation Plan

        - [-] 1. Model
          - [x] 1.1 Add the table
          - [-] 1.2 Add the query

            - _Requirements: 1.2_
          - [ ]* 1.3 Test the query
        - [ ] 2. Mail
        - [~] 2.1 Write the text
        """,
    )
    found = only_entry(repo)
    assert (found.source, found.id, found.title) == ("plan", ".kiro/specs/refunds", "Refunds")
    assert [(item.text, item.group, item.state, item.line) for item in found.items_in("remaining")] == [
        ("1.2 Add the query", "1. Model", "in_progress", 5),
        ("2.1 Write the text", "2. Mail", "open", 10),
    ]
    assert (found.overview.objective, found.overview.progress.label) == ("Pay people back.", "1 of 3 tasks ticked")
    assert extras(found) == {"Optional tasks": "- 1.3 Test the query"}


def test_a_spec_kit_feature_is_one_entry_whose_items_know_their_files(repo):
    repo.write("specs/001-export/tasks.md", SPEC_KIT)
    repo.write("specs/001-export/plan.md", "# Implementation Plan: CSV export\n\n## Summary\n\nExport invoices.\n")
    repo.write(
        "specs/001-export/research.md", "## Dialect\n\n**Decision**: RFC 4180\n\n**Rationale**: Excel reads it\n"
    )
    repo.write("specs/001-export/checklists/ux.md", "- [x] Named\n- [ ] Sized\n")
    repo.write(
        "specs/001-export/spec.md",
        "**Feature Branch**: `001-export`\n\n- FR-1: Keep them [NEEDS CLARIFICATION: how long?]\n"
        "## Assumptions\n- Invoices fit in memory\n",
    )
    found = only_entry(repo)
    assert (found.title, found.overview.objective) == ("CSV export", "Export invoices.")
    assert (found.location.branch, command_of(found, repo)) == ("001-export", "/speckit.implement")
    assert remaining(found) == ["T002 [US1] Quote fields"]
    assert [(item.text, *place(item, repo)) for item in found.items_in("decisions", "risks")] == [
        ("RFC 4180", "specs/001-export/research.md", 3),
        ("Invoices fit in memory", "specs/001-export/spec.md", 5),
        ("FR-1: Keep them [NEEDS CLARIFICATION: how long?]", "specs/001-export/spec.md", 3),
        ("The checklist checklists/ux.md has 1 unticked", "specs/001-export/checklists/ux.md", 2),
    ]
    assert opened(repo, repo.root / "specs/001-export/plan.md").path == found.path


@pytest.mark.parametrize(("last", "command"), [("spec.md", "/speckit-plan"), ("plan.md", "/speckit-tasks")])
def test_a_feature_without_tasks_names_the_step_that_follows(repo, last, command):
    repo.write(f"specs/001-export/{last}", "# Feature Specification: Export\n\n- [ ] Reviewed\n")
    repo.write(".claude/skills/speckit-implement/SKILL.md", "")
    found = only_entry(repo)
    assert (found.overview.status, command_of(found, repo), found.items) == ("no tasks", command, ())


def test_an_openspec_change_has_its_design_and_is_listed_until_it_is_archived(repo):
    repo.write("openspec/changes/add-gzip/tasks.md", OPEN)
    repo.write("openspec/changes/add-gzip/proposal.md", "## Why\nExports are large.\n")
    repo.write(
        "openspec/changes/add-gzip/design.md",
        "## Decisions\n### Level 6\nIt is the default.\n## Risks / Trade-offs\n- Old clients → a flag\n"
        "## Open Questions\nNone.\n",
    )
    archived = repo.write("openspec/changes/archive/2026-01-01-csv/tasks.md", OPEN)
    found = only_entry(repo)
    assert (found.title, command_of(found, repo)) == ("Add gzip", "/opsx:apply add-gzip")
    assert [item.markdown for item in found.items_in("decisions", "risks")] == [
        "Level 6\n  - It is the default.",
        "Old clients → a flag",
    ]
    assert opened(repo, archived).source == "plan"


def test_a_superpowers_task_is_a_heading_with_its_files_and_its_commit(repo):
    repo.write("docs/plans/2026-06-01-gzip.md", SUPERPOWERS)
    found = only_entry(repo)
    assert (found.title, found.overview.objective) == ("Gzip Exports", "Make exports small.")
    assert [item.markdown for item in found.items_in("remaining")] == [
        "Task 1: Wrapper\n  - Create: `src/zipped.py`\n  - Commit: feat: wrap the writer in gzip",
        "Task 2: Header",
    ]
    assert (texts(found, "completed"), texts(found, "risks")) == (["Task 3: Manual"], [])
    assert texts(found, "decisions") == ["One wrapper around the writer."]
    assert extras(found) == {"Global Constraints": "- No new dependency"}


def test_the_ledger_says_how_far_a_superpowers_plan_has_come(repo):
    repo.write("docs/superpowers/plans/gzip.md", SUPERPOWERS)
    assert len(remaining(only_entry(repo))) == 2
    lines = [
        "Task 1: BLOCKED — no zlib",
        "Task 1: complete (a1b2c3d)",
        "Task 1: parked — speed",
        "Task 2: BLOCKED — why",
    ]
    repo.write(".superpowers/sdd/gzip/progress.md", "\n".join(lines))
    found = only_entry(repo)
    assert [(item.text, item.state) for item in found.items_in("remaining")] == [("Task 2: Header", "blocked")]
    assert (texts(found, "blockers"), texts(found, "risks")) == ([lines[3]], [lines[2]])


@pytest.mark.parametrize("folder", ["", ".planning/csv/"])
def test_a_task_plan_goes_by_the_status_of_its_phases_and_is_not_gsd_s(repo, folder):
    repo.write(
        f"{folder}task_plan.md",
        """
        # Task Plan: CSV export
        <!-- - [ ] A sample -->
        ## Goal
        Export invoices.
        ## Next Step
        Open it in Excel.
        ## Phases
        ### Phase 1: Research
        - [ ] Read the RFC
        - **Status:** complete
        ### Phase 2: Writer
        - [x] Quote
        - **Status:** in_progress
        ### Phase 3: Delivery [pending]
        ## Errors Encountered
        | Error | Resolution |
        |---|---|
        | No disk space | Cleared the cache |
        | Times out | |
        """,
    )
    repo.write(f"{folder}progress.md", "## Test Results\n| Test | Status |\n|---|---|\n| pytest | passed |\n")
    found = only_entry(repo)
    assert (found.source, found.title, found.overview.next_action) == ("plan", "CSV export", "Open it in Excel.")
    assert (remaining(found), texts(found, "risks")) == (["Phase 2: Writer", "Phase 3: Delivery"], ["Times out"])
    assert [item.check.result for item in found.items_in("validation")] == ["pass"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("task_plan.md", "## Phases\n- [completed] Find the cache\n- [completed] Move it\n"),
        (".kiro/specs/a/tasks.md", "- [x] 1. Model\n- [ ]* 2. Test the model\n"),
    ],
)
def test_a_plan_with_no_required_task_open_is_finished(repo, name, text):
    repo.write(name, text)
    assert [row.history for row in listing(repo).rows] == ["finished"]


def test_other_files_in_the_same_places_are_not_plans(repo):
    repo.write("specs/protocol/spec.md", "# The wire protocol\n\nFrames are big-endian.\n")
    repo.write("progress.md", "## Next steps\n- Rest\n")
    repo.write("docs/superpowers/plans/README.md", "Our plans.\n")
    repo.write("task_plan.md", "# Task Plan: [Brief Description]\n\n## Goal\n[One sentence describing the end state]\n")
    theirs = repo.write("docs/plans/hiring.md", "# Hiring\n\n## Next steps\n- [ ] Advertise\n")
    assert (listing(repo).rows, listing(repo).problems) == ([], [])
    assert opened(repo, theirs).source == "handoff"


def default(repo, now):
    return choose(listing(repo), repo.project, now).row.id


def test_the_pointer_chooses_among_open_plans_and_a_live_note_outranks_them(repo, now, monkeypatch):
    for name in ("specs/001-a", "work/002-b", "specs/003-c"):
        repo.write(f"{name}/tasks.md", SPEC_KIT)
    repo.write(".specify/feature.json", json.dumps({"feature_directory": "work/002-b"}))
    assert default(repo, now) == "work/002-b"
    monkeypatch.setenv("SPECIFY_FEATURE_DIRECTORY", "specs/001-a")
    assert default(repo, now) == "specs/001-a"
    repo.write("specs/001-a/tasks.md", SPEC_KIT.replace("[ ]", "[x]"))
    assert default(repo, now) == "specs/003-c"
    repo.write("HANDOFF.md", "# Uploads\n\nDate: 2020-01-01\n\n## Next steps\n- Cap the retries\n")
    assert default(repo, now) == "HANDOFF.md"


@pytest.mark.parametrize("pointer", ["{", "[]", '{"feature_directory": 3}', '{"feature_directory": "../outside"}'])
def test_a_bad_pointer_names_no_plan(repo, pointer):
    write(repo.root.parent / "outside/tasks.md", SPEC_KIT)
    repo.write("specs/001-a/tasks.md", SPEC_KIT)
    repo.write(".specify/feature.json", pointer)
    assert only_entry(repo).id == "specs/001-a"


def test_a_damaged_task_list_is_a_problem_and_a_damaged_companion_costs_only_itself(repo):
    repo.write("openspec/changes/a/tasks.md", OPEN)
    (repo.root / "openspec/changes/a/design.md").write_bytes(b"\0\1\2" * 50)
    found = only_entry(repo)
    assert remaining(found) == ["1.2 Quote line breaks"] and "design.md" in found.problems[0]
    (repo.root / "openspec/changes/a/tasks.md").write_bytes(b"\0\1\2" * 50)
    assert [problem.cause for problem in listing(repo).problems] == ["a binary file, not text"]


def test_a_change_to_a_companion_is_seen(repo):
    repo.write(".kiro/specs/pay/tasks.md", OPEN)
    catalog = Catalog(repo.project)
    assert catalog.scan().rows[0].title == "Pay"
    repo.write(".kiro/specs/pay/design.md", "# Design: Refunds\n")
    assert catalog.scan().rows[0].title == "Refunds"


def test_a_later_plan_under_the_same_ticket_supersedes_none(repo):
    for name in ("writer", "reader"):
        repo.write(f"specs/001-{name}/tasks.md", SPEC_KIT.replace("CSV export", f"EXP-12 {name}"))
    assert [(row.history, row.thread_size) for row in listing(repo).rows] == [(None, 1)] * 2


def test_a_plan_without_boxes_is_not_finished_by_what_it_says_is_done(repo):
    repo.write("docs/superpowers/plans/gzip.md", "# Gzip\n\n**Goal:** Small exports.\n\n## Done\n- The research\n")
    assert [(row.history, row.status) for row in listing(repo).rows] == [(None, "no tasks")]
