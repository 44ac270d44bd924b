import pytest

from bearings.catalog.compare import compare
from bearings.model.checkpoint import Content, Original, Overview
from bearings.model.item import Item, Section


def note(summary=None, **sections):
    items = tuple(Item(Section(name), text) for name, texts in sections.items() for text in texts)
    return Content(items=items, recorded=frozenset(map(Section, sections)), overview=Overview(summary=summary))


def texts(comparison):
    return {name: [item.text for item in items] for name, items in comparison._asdict().items() if items}


def test_items_are_finished_added_kept_or_dropped():
    earlier = note(
        remaining=["Quote line breaks", "Stream big exports", "Gzip the output"],
        risks=["Never rename the totals column"],
        decisions=["Amounts stay in cents"],
    )
    found = compare(earlier, note(completed=["Quoted line breaks"], remaining=["Stream the big exports", "Add a BOM"]))
    assert texts(found) == {
        "finished": ["Quote line breaks"],
        "added": ["Add a BOM"],
        "kept": ["Stream the big exports"],
        "dropped": ["Gzip the output", "Amounts stay in cents", "Never rename the totals column"],
    }
    assert [item.text for item in found.lost] == ["Gzip the output", "Never rename the totals column"]


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        ("Gzip the output", "**Gzip** the output files (see `writer.py`)", True),
        ("Retry failed uploads with a back-off", "Uploads that fail: retrying, with back-off", True),
        ("修复发票导出的编码问题", "发票导出的编码问题还要修复", True),
        ("**RowWriter** — not started; it belongs in `writer.py`", "Finish RowWriter (quoting is left)", True),
        ("**Still needed**: a BOM for old spreadsheets", "**Still needed**: gzip", False),
        ("Write the migration", "The migration is half written", True),
        ("🚀", "🚀", True),
        ("Export invoices as CSV", "Export invoices as PDF", False),
        ("Fix the crash in BUG-1", "Fix the crash in BUG-2", False),
        ("Deploy", "Deploy the docs to the staging site", False),
    ],
)
def test_a_reworded_item_is_the_same_and_a_similar_one_is_not(before, after, is_kept):
    found = compare(note(remaining=[before]), note(remaining=[after]))
    assert texts(found) == ({"kept": [after]} if is_kept else {"added": [after], "dropped": [before]})


def test_an_item_that_is_repeated_does_not_stand_for_its_neighbour_too():
    tasks = ["Add retries to the payment webhook handler", "Add retries to the refund webhook handler"]
    assert texts(compare(note(remaining=tasks), note(remaining=tasks[:1]))) == {"kept": tasks[:1], "dropped": tasks[1:]}


def test_an_item_that_moves_to_another_section_or_into_the_prose_is_kept():
    earlier = note(blockers=["Finance has not agreed the columns"], remaining=["Stream big exports"])
    later = note(
        "We still have to stream the big exports. The rest is in.", risks=["Finance has not agreed the columns"]
    )
    assert set(texts(compare(earlier, later))) == {"kept"}


def test_a_blocker_is_over_only_if_the_later_note_says_that_there_are_none():
    earlier = note(blockers=["No access to staging"])
    assert [set(texts(compare(earlier, later))) for later in (note(blockers=[]), note())] == [{"finished"}, {"dropped"}]


def test_doing_what_was_forbidden_does_not_finish_the_warning():
    found = compare(note(risks=["Never rename the totals column"]), note(completed=["Renamed the totals column"]))
    assert set(texts(found)) == {"dropped"}


@pytest.mark.parametrize(
    ("said", "finished"),
    [
        ("**Phase 2 — shipped.** Rows stream.", ["Queue the jobs"]),
        ("| Phase 2 (workers) | ✅ |", ["Queue the jobs"]),
        ("- Plan 7-1: done", ["**Plan 7-1** Gzip"]),
        ("Phase 2.1 complete", []),
        ("- [ ] Phase 2 complete", []),
        ("Phase 2: complete the workers", []),
        ("Deploy once Phase 2 is done.", []),
    ],
)
def test_the_tasks_of_a_stage_that_is_now_over_were_finished(said, finished):
    text = "## Next: Phase 2\n- Queue the jobs\n- **Plan 7-1** Gzip\n## Later\n- Add a BOM\n"
    tasks = {2: "Queue the jobs", 3: "**Plan 7-1** Gzip", 5: "Add a BOM"}
    items = tuple(Item(Section.REMAINING, task, line=line) for line, task in tasks.items())
    found = compare(Content(items=items, original=Original(text)), Content(original=Original(said)))
    assert [item.text for item in found.finished] == finished


def test_a_fault_that_the_note_itself_gave_as_mended_is_not_missed():
    risks = ["Error: no header → Fixed by: flushing first", "The sign must be fixed by hand"]
    assert [item.text for item in compare(note(risks=risks), note()).lost] == risks[1:]
