from rich.cells import cell_len

from bearings.catalog.catalog import Catalog
from bearings.resume.assess import Assessor
from bearings.resume.recap import recap
from tests.support.clock import NOW
from tests.support.entries import checkpoint
from tests.support.memory import memory_folder, remember
from tests.support.repo import write
from tests.support.yakos import Control


def recapped(repo):
    catalog = Catalog(repo.project)
    return recap(Assessor(catalog).assess(catalog.scan().rows[0]), repo.project, NOW)


def facts(text):
    lines = text.partition("Warnings:")[0].partition("Operating rules:")[0].splitlines()[1:]
    return {label.strip(): value.strip() for label, _, value in (line.partition(":") for line in lines)}


def test_a_teams_recap_has_every_line_of_its_tools_own_on_one_screen(repo, home):
    Control(home, repo.root).fill()
    remember(memory_folder(repo), "cards", "Never log a card number.\n**Why:** logs are shared.")

    text = recapped(repo)

    assert facts(text).items() >= {
        ("Project", "billing"),
        ("Last seen", "2026-06-09 15:50 (10 min ago)"),
        ("Started", "2026-06-09 14:00 (2 h ago)"),
        ("Plan", "Chase late payers"),
        ("Tasks", "2 active, 1 completed, 1 blocked"),
        ("Decisions", "2, last updated 30 min ago"),
        ("Messages", "1 in this session"),
        ("Recent hooks", "lint PASS"),
    }
    assert text.endswith("Operating rules:\n  - Never log a card number.\n")
    assert "Warnings" not in text
    assert len(text.splitlines()) <= 24


def test_a_warning_comes_with_its_command_and_its_latest_evidence(repo, home):
    control = Control(home, repo.root)
    control.start(400)
    control.write("decisions.md", "- Email only\n", 300)
    for number in range(5):
        control.message(50 - number, summary=f"number {number}")

    text = recapped(repo)

    assert "$ yakos team restart billing" in text
    assert [f"number {number}" in text for number in range(5)] == [False, False, True, True, True]
    assert "and 2 others" in text
    assert facts(text)["Plan"] == "no plan.md"


def test_any_source_has_a_recap_as_far_as_it_has_the_facts(repo):
    checkpoint(repo, "Export rows", branch="export")

    text = recapped(repo)

    assert facts(text).items() >= {
        ("Project", "invoicer, on export"),
        ("Plan", "Export rows"),
        ("Tasks", "1 active, 0 completed, 0 blocked"),
        ("Risks", "The old exporter is still in use"),
        ("Validation", "1 not run"),
    }
    assert "Messages" not in facts(text)
    assert "Warnings:\n  !" in text


def test_what_is_not_recorded_is_not_counted_as_none(repo):
    repo.write("HANDOFF.md", "# Export rows\n## Goal\nStream the rows.\n## Risks\n- Memory\n")

    assert facts(recapped(repo)).items() >= {("Tasks", "not recorded"), ("Decisions", "not recorded")}


def test_facts_are_cut_to_the_screens_width_but_rules_are_not(repo, home):
    Control(home, repo.root).write("plan.md", f"# \x1b[2J{'請求書' * 40}\n")
    rule = "Never log " + "a card number or " * 10 + "a name."
    remember(memory_folder(repo), "cards", rule)

    *others, last = recapped(repo).splitlines()

    assert max(map(cell_len, others)) <= 80
    assert "\x1b" not in "".join(others)
    assert last == f"  - {rule}"


def test_the_rules_are_never_silently_empty(repo):
    checkpoint(repo, "Export rows")
    assert recapped(repo).endswith("Operating rules:\n  None in project memory.\n")

    write(memory_folder(repo) / "MEMORY.md", "- [Cards](feedback_cards.md)\n")

    rules = recapped(repo).partition("Operating rules:\n")[2]
    assert rules.startswith("  None could be read.\n")
    assert "feedback_cards.md" in rules
