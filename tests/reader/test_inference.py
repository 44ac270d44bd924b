"""What is told only in passing reaches its list, and nothing else does."""

import pytest

from bearings.reader.read import read_tree
from tests.support.reading import read
from tests.support.views import extras, remaining, results, texts

OWN_LISTS = "## Next\n- Totals\n## Decisions\n- Cents\n## Risks\n- Column order\n## Tests\n- Lint: passed\n"


def lists(found):
    checks = [check.check for check in list(found.items_in("validation"))]
    return {
        "remaining": remaining(found),
        "decisions": texts(found, "decisions"),
        "risks": texts(found, "risks"),
        "validation": checks,
    }


def told(sentence, before=""):
    return lists(read(f"{before}## The ledger\nIt has two pages. {sentence} It prints.\n"))


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("remaining", "Still open: the footer."),
        ("remaining", "**TODO: number the pages.**"),
        ("decisions", "We chose cents over floats."),
        ("decisions", "Owner's decision: one file a month."),
        ("risks", "Never edit the printed copy."),
        ("risks", "Blocked on the printer's driver."),
        ("risks", "Gotcha: the tray jams."),
        ("risks", "The one rule is: never print twice."),
        ("remaining", "Open: no footer yet."),
        ("risks", "Known: the tray jams."),
        ("risks", "Avoid the rear tray."),
        ("risks", "Issue found: the tray jams."),
        ("decisions", "Paper chosen: A4."),
        ("remaining", "Future work for the footer: a logo."),
        ("validation", "The walk-through passed on a phone."),
        ("validation", "Both jobs came out green."),
        ("validation", "All pages verified visually."),
        ("validation", "The build took 1.5 s and was clean."),
        ("validation", "Сборка и тесты прошли."),
        ("validation", "页脚的打印结果已验证没有错位。"),
        ("validation", "The footer was not browser-tested."),
        ("validation", "It ended with 4/4 criteria met."),
        ("validation", "The smoke run gave 12/12."),
        ("validation", "Verified by printing a year."),
        ("risks", "It is slow; do not run it twice."),
    ],
)
def test_a_sentence_that_says_what_it_is_joins_the_files_own_list(name, sentence):
    expected = lists(read(OWN_LISTS))
    expected[name].append(sentence)
    assert told(sentence, OWN_LISTS) == expected


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("remaining", "The next step is the footer."),
        ("remaining", "The footer still needs a date."),
        ("decisions", "Rows are deliberately unsorted."),
        ("risks", "The printer silently drops page three."),
        ("risks", "打印之前必须先关闭预览窗口。"),
        ("remaining", "The footer remains incomplete."),
        ("risks", "Printing on card is forbidden."),
    ],
)
def test_a_hint_counts_only_where_the_file_has_no_such_list(name, sentence):
    assert {key: items for key, items in told(sentence).items() if items} == {name: [sentence]}
    assert told(sentence, OWN_LISTS) == lists(read(OWN_LISTS))


@pytest.mark.parametrize(
    "sentence",
    [
        "Nothing is blocking the release.",
        "The export was blocked on a key.",
        "Fixed the flaky clock.",
        "It holds the risk tables.",
        "Still open: none.",
        "Never needs a second pass.",
        "Done when the suite is fully verified with paper.",
        "Ship it once it is confirmed working.",
        "Never-ending rows are cut.",
        "The year is passed on to the writer.",
        "Open: http://localhost:5000 shows it.",
        "The check passes rows to the writer.",
        "Check the log for a successful run.",
        "It stopped for a check at task 3/3.",
        "The report says pending rather than tests passed.",
        "不要な列を削除してから表を印刷しました。",
    ],
)
def test_what_is_absent_or_over_is_not_gleaned(sentence):
    assert not any(told(sentence).values())


def test_a_gleaned_sentence_is_whole_and_stays_where_it_stood():
    text = "It prints. Do not feed it card, e.g. Bristol board,\nor labels.\n\n```\nNever run this line.\n```"
    found = read(f"## The printer\n{text}")
    assert texts(found, "risks") == ["Do not feed it card, e.g. Bristol board, or labels."]
    assert (extras(found), texts(found, "blockers")) == ({"The printer": text}, [])


def test_an_essay_gives_only_its_first_few_warnings():
    found = read("## The printer\n" + " ".join(f"It hums. Never open tray number {n}A." for n in range(20)))
    assert len(texts(found, "risks")) == 6


def test_a_warning_among_the_tasks_is_a_risk_too():
    assert texts(read("## Next\n- Print it. Never use the rear tray."), "risks") == ["Never use the rear tray."]


def test_phases_that_start_with_an_order_are_work_to_do():
    found = read("# Ledger\n## Phase 1 — add totals\nA sum.\n## Phase 2 — a footer\nA date.")
    assert remaining(found) == ["Phase 1 — add totals\n  A sum.", "Phase 2 — a footer\n  A date."]


def test_finished_work_gives_up_only_what_it_defers():
    found = read("## Done\n### Writer\n- Mended rows that still need totals\n- Deferred: the footer")
    assert remaining(found) == ["Deferred: the footer"]


def test_a_hint_at_a_failure_raises_no_alarm():
    assert [result for _, result in results(read("## The ledger\nWrote 40 failing tests first."))] == ["unknown"]


def test_a_report_in_passing_is_listed_once_and_does_not_hide_a_hint():
    found = read("## State\n- ✅ CI green\n- Verified by printing a year")
    assert results(found) == [("CI green", "pass"), ("Verified by printing a year", "pass")]


def test_a_check_is_gleaned_with_the_result_that_it_reports():
    found = read(
        """
        ## The ledger
        Printing has not been manually tested. It came with 40 slow tests.
        ## Commands
        - `npm run dev` serves it, and `npm test` checks it
        """
    )
    assert [result for _, result in results(found)] == ["not_run", "not_run"]
    assert list(found.items_in("validation"))[-1].command == "npm test"


@pytest.mark.parametrize(
    "text",
    [
        "## The plan\n1. Add totals\n2. Footer",
        "## Phase 2\n- Add totals\n- Footer",
        "## Pages\n| Page | Status |\n|-|-|\n| Header | done |\n| Add totals | planned |\n| Footer | todo |",
        "## 1. Add totals\nA sum.\n## 2. Footer\nA date.",
    ],
)
def test_a_plan_is_the_remaining_work_of_a_file_that_lists_none(text):
    assert [task.partition("\n")[0] for task in remaining(read(f"# Ledger\n{text}"))] == ["Add totals", "Footer"]
    assert remaining(read(f"# Ledger\n{text}\n## Next\n- Print")) == ["Print"]
    assert remaining(read(f"# Ledger\nStatus: complete\n{text}")) == []


def test_a_manuals_steps_are_no_work_to_do():
    assert remaining(read("# Ledger\n## Printing a year\n1. Create a folder\n2. Move the pages")) == []


def test_structured_data_is_gleaned_too():
    found = read_tree({"goal": "Print", "findings": ["The tray jams silently"], "next_page": "4"})
    assert (texts(found, "risks"), remaining(found)) == (["The tray jams silently"], [])


def test_a_loose_note_that_warns_is_a_risk_whole():
    note = "The tray takes forty sheets. More may cause a jam."
    found = read(f"{OWN_LISTS}## Notes\n- {note}\n- The ink is blue\n- Fixed the stale preview")
    assert texts(found, "risks") == ["Column order", note]


@pytest.mark.parametrize(("label", "risks"), [("Tray gotcha", 2), ("Risk tables", 1)])
def test_a_label_is_named_by_its_last_word(label, risks):
    assert len(told(f"{label}: page three comes first.", OWN_LISTS)["risks"]) == risks


def test_a_count_of_passes_is_a_result_even_in_a_task():
    found = read("## Next\n- Merge it. So far 66 unit cases pass.")
    assert results(found) == [("So far 66 unit cases pass.", "pass")]


def test_unmet_criteria_are_the_work_of_a_file_that_lists_none():
    assert remaining(read("# Ledger\n## Acceptance criteria\n- [x] A header\n- [ ] A footer")) == ["A footer"]


def test_a_task_is_gleaned_from_a_paragraph_that_also_tells_what_is_done():
    found = read("# Ledger\nNOW (page two): the footer. DONE in it: the rule, the logo (FIXED size).\nTODO: the date.")
    assert remaining(found)[-1].endswith("the date.")


@pytest.mark.parametrize("title", ["Summary", "Deployment notes"])
def test_an_order_among_notes_is_the_work_of_a_file_that_lists_none(title):
    text = f"# Ledger\n## {title}\nIt is live. Rotate the printer's key."
    assert remaining(read(text)) == ["Rotate the printer's key."]
    assert remaining(read(f"{text}\n## Next\n- Print")) == ["Print"]


def test_the_state_of_the_repository_is_gleaned_too():
    found = read("# Ledger\n## Repo state\n- The suite gave 40/40\n- The deploy job is disabled")
    assert (results(found), texts(found, "risks")) == (
        [("The suite gave 40/40", "pass")],
        ["The deploy job is disabled"],
    )


def test_a_step_of_a_plan_that_is_ticked_off_elsewhere_is_no_work_left():
    found = read("## Done\n- Phase 1 (the header)\n## The plan\n1. Phase 1: the header\n2. Phase 2: the footer")
    assert remaining(found) == ["Phase 2: the footer"]


def test_a_warning_at_the_end_of_a_lesson_is_a_risk_too():
    lesson = "The manual is written by us. It is easy to forget the index."
    found = read(f"## Learnings\n- {lesson}\n## Risks\n- Column order")
    assert (texts(found, "decisions"), texts(found, "risks")) == (
        [lesson],
        ["Column order", "It is easy to forget the index."],
    )


def test_a_path_is_no_order():
    assert remaining(read("## Summary\n- test/rows.py has nine cases")) == []
