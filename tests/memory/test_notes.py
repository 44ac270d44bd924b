import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.memory.offers import choose_offers
from bearings.memory.recall import recall
from tests.support.memory import remember
from tests.support.repo import write

RULE = "Never email a customer’s draft."


def trouble(folder):
    return [(os.path.relpath(problem.path, folder), problem.message) for problem in recall([folder]).problems]


@pytest.mark.parametrize(
    ("name", "front", "index"),
    [
        ("drafts.md", "---\nmetadata:\n  type: feedback\n---\n", ""),
        ("drafts.md", "---\ntype: Feedback\n---\n", ""),
        ("drafts.md", "---\ndescription: drafts: keep #1 private\ntype: feedback\n---\n", ""),
        ("feedback_drafts.md", "", ""),
        ("feedback-drafts.md", "", ""),
        ("feedback.md", "", ""),
        ("feedback/drafts.md", "", "- [Drafts](feedback/drafts.md)"),
        ("my drafts.md", "", "## Feedback\n- [Drafts](my%20drafts.md) — private"),
        ("drafts.md", "", "## Feedback\n- [[drafts]]"),
    ],
)
def test_a_memory_is_feedback_by_its_type_its_name_or_its_place_in_the_index(folder, name, front, index):
    write(folder / name, front + RULE)
    write(folder / "MEMORY.md", index)

    assert (recall([folder]).rules, trouble(folder)) == ([RULE], [])


def test_a_recorded_type_outranks_the_name(folder):
    remember(folder, "feedback-form", "The form posts to /feedback.", "project")

    assert recall([folder]).rules == []


def test_a_rule_written_in_the_index_itself_counts(folder):
    write(folder / "MEMORY.md", f"# Memory\n## Stack\n- Python\n## Feedback\n- {RULE}\n")

    assert recall([folder]).rules == [RULE]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_memories_read_the_same_however_they_were_saved(folder, encoding):
    write(folder / "MEMORY.md", "- [Drafts](drafts.md)\r\n".encode(encoding))
    write(folder / "drafts.md", f"---\r\ntype: feedback\r\n---\r\n{RULE}\r\n".encode(encoding))

    assert recall([folder]).rules == [RULE]


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("- [Fees](feedback_fees.md) — late fees", "feedback_fees.md"),
        ("- [Fees](fees.md)", "fees.md"),
        ("- [Fees](feedback/fees.md)", "feedback/fees.md"),
        ("See `feedback_fees.md` first.", "feedback_fees.md"),
        ("| File | About |\n|---|---|\n| feedback_fees.md | fees |", "feedback_fees.md"),
    ],
)
def test_a_memory_that_is_named_but_missing_is_reported(folder, entry, name):
    write(folder / "MEMORY.md", entry)

    [(path, message)] = trouble(folder)

    assert path == name
    assert "MEMORY.md names cannot be read" in message


def test_the_repositorys_files_are_not_missing_memories(folder):
    write(folder / "MEMORY.md", "- Read [this](README.md), notes.md, [that](docs/api.md) and https://example.com/a.md")

    assert trouble(folder) == []


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (os.mkfifo, "regular file"),
        (lambda path: path.write_bytes(bytes(range(256))), "binary"),
        (lambda path: path.write_text("x" * (3 << 20)), "2 MB"),
        (lambda path: path.write_text(""), "states no rule"),
    ],
)
def test_a_bad_feedback_file_is_reported_and_hides_no_other(folder, make, reason):
    remember(folder, "drafts", RULE)
    make(folder / "feedback_fees.md")

    assert recall([folder]).rules == [RULE]
    assert [(path, reason in message) for path, message in trouble(folder)] == [("feedback_fees.md", True)]


def test_an_unreadable_index_is_reported_and_the_files_are_still_read(folder):
    remember(folder, "drafts", RULE)
    write(folder / "MEMORY.md", bytes(range(256)))

    assert recall([folder]).rules == [RULE]
    assert [path for path, _ in trouble(folder)] == ["MEMORY.md"]


def test_a_file_outside_the_folder_is_reported_and_never_opened(folder):
    write(folder.parent / "feedback_outside.md", RULE)
    write(folder / "MEMORY.md", "- [Outside](../feedback_outside.md)")

    assert recall([folder]).rules == []
    assert ["outside the memory folder" in message for _, message in trouble(folder)] == [True]


def test_no_bytes_crash_the_reader_or_hide_another_rule(folder):
    write(folder / "feedback_drafts.md", RULE)
    pieces = st.sampled_from(["---\n", "type: feedback\n", "- ", "[a](", "other.md", ")", "[[", "]]", "\n", "# ", "~"])
    contents = st.binary() | st.lists(pieces | st.text(max_size=3)).map(lambda parts: "".join(parts).encode())

    @given(contents, contents)
    def check(index, other):
        write(folder / "MEMORY.md", index)
        write(folder / "other.md", other)
        memory = recall([folder])
        assert RULE in memory.rules
        assert choose_offers(memory.notes, "")

    check()
