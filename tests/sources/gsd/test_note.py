import pytest

from tests.support import gsd
from tests.support.asking import findings, rows, sections, shown, tasks

EXTENDED = """
# BLOCKING CONSTRAINTS — Read Before Anything Else

> These are not suggestions, so take care.
> Acknowledge each of them.

- [ ] CONSTRAINT: Live ledger — the export reads production — use the replica

**Do not proceed until all boxes are ticked.**

## Critical Anti-Patterns

| Pattern | Description | Severity | Prevention Mechanism |
|---|---|---|---|
| Float totals | Cents get lost | blocking | Use integers |
| Wide columns | Hard to print | advisory | Cap at 40 |

**Severity values:** `blocking` stops a resume, `advisory` does not.

<remaining_work>
- Export refunds
</remaining_work>

## Required Reading (in order)
<!-- What the next agent has to read -->
1. `docs/ledger.md` — the sign rules

## Critical Anti-Patterns (do NOT repeat these)
- Quoting by hand → use the csv module

## Infrastructure State
- The replica is a day behind

## Pre-Execution Critique Required
- Critique focus: memory use

<next_action>
Run `/gsd-execute-phase 3`
</next_action>
"""


def read(repo, text, path=gsd.NOTE):
    return shown(repo, repo.write(path, text))


def test_each_of_the_seven_blocks_has_its_place(repo):
    found = read(repo, gsd.note())
    assert (found["title"], found["objective"], found["status"]) == ("Phase 3: csv export", "csv export", "in_progress")
    assert found["saved_at"] == "2026-06-09T14:20:00+00:00"
    assert found["summary"] == "The writer streams its rows.\n\nAccounting opens it in a spreadsheet."
    assert found["completed"] == ["Task 1: Write the header line"]
    assert tasks(found) == [("Task 2: Export refunds", "open"), ("Task 3: Describe the columns", "open")]
    assert found["decisions"] == ["Totals are whole cents"]
    assert found["next_action"].endswith("the sign of a refund")
    assert found["progress"] == {"done": 1, "total": 3, "label": "task 2 of 3"}


def test_no_blockers_differs_from_no_record_of_checks(repo):
    found = read(repo, gsd.note())
    assert found["blockers"] == []
    assert "blockers" not in found["unrecorded"]
    assert "validation" in found["unrecorded"]


def test_constraints_and_blocking_rows_block_and_the_templates_own_words_do_not(repo):
    constraint, row = read(repo, gsd.note(EXTENDED, context="phase"))["blockers"]
    assert "use the replica" in constraint
    assert row.startswith("Float totals")
    assert "Use integers" in row


def test_constraints_are_the_first_risks_of_a_note_that_says_that_nothing_blocks(repo):
    found = read(repo, gsd.note(f"{EXTENDED}\n<blockers>\nNone.\n</blockers>\n"))
    assert found["blockers"] == []
    assert [risk.split()[0] for risk in found["risks"][:3]] == ["CONSTRAINT:", "Float", "Wide"]


def test_an_empty_list_of_constraints_neither_blocks_nor_hides_a_blocker(repo):
    heading = "# BLOCKING CONSTRAINTS — Read Before Anything Else\n\n_No blocking constraints today._\n"
    found = read(repo, gsd.note(f"{heading}\n<blockers>\n- No key\n</blockers>\n"))
    assert (found["blockers"], found["risks"]) == (["No key"], [])


def test_good_news_about_the_infrastructure_is_no_risk(repo):
    items = "- Branch: `feat/csv`\n- Build: green\n- Tests pass. The replica is down."
    found = read(repo, gsd.note(f"## Infrastructure State\n{items}\n"))
    assert (found["branch"], found["risks"]) == ("feat/csv", ["Tests pass. The replica is down."])
    assert [check["check"] for check in found["validation"]] == ["Build", "Tests pass."]


def test_the_infrastructure_may_name_the_branch_in_passing(repo):
    text = f"## Summary\n{'It prints. ' * 100}\n## Infrastructure State\n- A fresh clone, active branch: feat/csv\n"
    assert read(repo, gsd.note(text))["branch"] == "feat/csv"


def test_other_anti_patterns_and_the_infrastructure_are_risks(repo):
    found = read(repo, gsd.note(EXTENDED, context="phase"))
    assert [risk.split()[0] for risk in found["risks"]] == ["Wide", "Quoting", "The"]
    assert found["reading"] == ["docs/ledger.md"]
    assert "memory use" in sections(found)["Pre-Execution Critique Required"]
    assert found["summary"] is None


def test_a_note_with_headings_alone_is_read(repo):
    text = "# Refunds in the export\n\n**Phase:** 5 of 6\n\n## What Was Done\n- Header\n\n## What's Next\n- Refunds\n"
    found = read(repo, text, ".continue-here.md")
    assert found["title"] == "Phase 5 of 6: Refunds in the export"
    assert (found["completed"], tasks(found)) == (["Header"], [("Refunds", "open")])


def test_a_phase_among_the_remaining_work_is_not_taken_for_its_own(repo):
    text = (
        "<current_state>\nBetween phases.\n</current_state>\n<remaining_work>\n- Phase 7: Reminders\n</remaining_work>"
    )
    assert read(repo, text, ".planning/.continue-here.md")["title"] == "Between phases"


@pytest.mark.parametrize(
    ("phase", "title"),
    [
        ("4.10", "Phase 4.10: The writer streams its rows"),
        ("4-complete / 5-ready", "Phase 4: The writer streams its rows"),
        ("04 of 9 (Tax) — DONE", "Phase 4 of 9: Tax"),
    ],
)
def test_a_phase_is_read_as_written_and_its_state_is_not_its_name(repo, phase, title):
    assert read(repo, gsd.note(phase=phase), ".planning/.continue-here.md")["title"] == title


def test_its_own_heading_is_kept_as_written(repo):
    assert read(repo, "# iOS receipts\n\n## Next steps\n- Scan\n", ".continue-here.md")["title"] == "iOS receipts"


def test_a_quick_task_is_named_by_its_folder(repo):
    assert read(repo, gsd.note(), ".planning/quick/260609-abc-fix-totals/.continue-here.md")["title"] == "Fix totals"


@pytest.mark.parametrize(
    ("keys", "label", "fact"),
    [
        ({"task": "3/3", "total_tasks": None}, "task 3 of 3", None),
        ({"task": "2.0"}, "task 2 of 3", None),
        ({"task": 0}, "0 of 3 tasks", None),
        ({"task": "null"}, None, None),
        ({"task": 9}, None, "9"),
        ({"task": "review of the plans"}, None, "review of the plans"),
    ],
)
def test_progress_is_shown_only_where_the_task_is_a_count(repo, keys, label, fact):
    found = read(repo, gsd.note(**keys))
    assert (found["progress"] and found["progress"]["label"], found["facts"].get("Task")) == (label, fact)


def test_improvised_keys_give_the_branch_and_the_checks(repo):
    found = read(repo, gsd.note(branch="feature/csv", tests="41 passed"))
    assert found["branch"] == "feature/csv"
    assert [check["result"] for check in found["validation"]] == ["pass"]


def test_invalid_front_matter_is_read_line_by_line(repo):
    found = read(repo, gsd.note(status="blocked: no ledger: ask Ops"))
    assert (found["progress"]["label"], found["status"]) == ("task 2 of 3", "blocked: no ledger: ask Ops")
    assert findings(repo, "blocked")


class TestGsd2:
    PATH = ".gsd/milestones/M001/slices/S02/continue.md"
    BODY = "## Remaining Work\n- Refunds\n\n## Next Action\nOpen the writer\n"

    def test_its_units_and_steps_are_shown(self, repo):
        keys = gsd.front(milestone="M001", slice="S02", task="T01", step=2, total_steps=4, saved_at=gsd.PAUSED)
        found = read(repo, keys + self.BODY, self.PATH)
        assert (found["title"], found["next_command"]) == ("M001 S02 T01: Open the writer", "/gsd")
        assert found["progress"]["label"] == "step 2 of 4"

    def test_the_variant_without_front_matter_is_read(self, repo):
        text = (
            "## Last action\nWrote the header\n## Next action\nRefunds\n## Open threads\n- Tax\n## Do not\n- Rebase\n"
        )
        found = read(repo, text, self.PATH)
        assert (found["title"], found["next_action"], tasks(found)) == (
            "M001 S02: Wrote the header",
            "Refunds",
            [("Tax", "open")],
        )
        assert "Rebase" in found["risks"][0]

    def test_one_written_at_a_compaction_is_only_a_hint(self, repo):
        repo.write(self.PATH, gsd.front(status="compacted", saved_at=gsd.PAUSED) + self.BODY)
        repo.write(gsd.NOTE, gsd.note(last_updated="2026-06-08T10:00:00Z"))
        assert shown(repo)["id"] == gsd.NOTE

    def test_it_is_finished_once_the_state_is_at_a_later_slice(self, repo):
        repo.write(self.PATH, self.BODY)
        repo.write(".gsd/STATE.md", "# GSD State\n**Active Milestone:** M002: Tax\n**Active Slice:** S01: Rates\n")
        assert {row["title"]: row["history"] for row in rows(repo)} == {
            "M002 S01: Rates": None,
            "M001 S02: Open the writer": "finished",
        }


def test_work_that_is_listed_is_not_taken_from_the_prose_again(repo):
    text = gsd.note().replace("The writer streams its rows.", "The next step is to handle credit notes.")
    assert len(read(repo, text)["remaining"]) == 2


def test_a_note_with_nothing_else_to_name_it_is_named_by_its_first_task(repo):
    assert (
        read(repo, "# Continue Here\n## Remaining Work\n- Scan receipts\n", ".continue-here.md")["title"]
        == "Scan receipts"
    )
