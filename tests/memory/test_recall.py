import shutil

import pytest

from bearings.memory.recall import MOST_RELATED, recall
from tests.support.building import checkpoint
from tests.support.memory import remember
from tests.support.repo import write


def related(folder, **fields):
    return [(memory.name, memory.reason) for memory in recall([folder]).related(checkpoint(**fields))]


def test_rules_come_in_the_order_of_the_index_and_then_the_unlisted(folder):
    remember(folder, "zones", "Store times in UTC.")
    remember(folder, "amounts", "Keep amounts whole.", indexed=False)
    remember(folder, "mail", "Send from the queue.")
    remember(folder, "stack", "We run on Postgres.", "project")

    assert recall([folder]).rules == ["Store times in UTC.", "Send from the queue.", "Keep amounts whole."]


def test_a_copied_or_linked_memory_is_taken_once(folder, tmp_path):
    remember(folder, "zones", "Store times in UTC.")
    shutil.copytree(folder, tmp_path / "copy")
    (tmp_path / "link").symlink_to(folder)

    memory = recall([folder, tmp_path / "copy", tmp_path / "link", tmp_path / "absent"])

    assert ([note.path for note in memory.notes], memory.problems) == ([folder / "zones.md"], [])


def test_a_memory_that_names_the_branch_or_ticket_comes_before_one_on_the_topic(folder):
    remember(folder, "reminder-wording", "Legal checks every reminder.", "project")
    remember(folder, "staging", "feature/dunning is deployed there.", "project")
    remember(folder, "escalation", "BILL-42 came from support.", "project")
    remember(folder, "fonts", "The PDF embeds its fonts.", "project")

    assert related(folder, title="Send reminders (BILL-42)", branch="feature/dunning") == [
        ("staging", "names feature/dunning"),
        ("escalation", "names BILL-42"),
        ("reminder-wording", "shares the topic: reminders"),
    ]


@pytest.mark.parametrize(
    ("text", "kind", "branch"),
    [
        ("Releases are cut from main.", "project", "main"),
        ("It is on fix/ab-two.", "project", "fix/ab"),
        ("The printer sends smoke.", "project", None),
        ("Likes to send reminders by hand.", "user", None),
    ],
)
def test_a_shared_branch_a_chance_word_or_the_person_is_no_relation(folder, text, kind, branch):
    remember(folder, "aside", text, kind)

    assert related(folder, title="Send reminders", branch=branch) == []


def test_topics_are_matched_in_scripts_without_spaces(folder):
    remember(folder, "aside", "发票导出需要使用分号。", "project")

    assert [name for name, _ in related(folder, title="发票导出")] == ["aside"]


def test_the_indexs_entries_under_one_heading_are_one_memory(folder):
    log = "".join(f"- Day {day} on fix/fees\n" for day in range(9))
    write(folder / "MEMORY.md", f"# Invoice memory\nStarted in May.\n## Log\n{log}- A day off\n")

    [memory] = recall([folder]).related(checkpoint(title="Invoice totals", branch="fix/fees"))

    assert (memory.name, memory.text) == ("Log", log.strip())


def test_only_a_few_memories_are_shown(folder):
    for number in range(MOST_RELATED + 3):
        remember(folder, f"note-{number}", "About fix/fees.", "project")

    assert len(related(folder, title="Fees", branch="fix/fees")) == MOST_RELATED
