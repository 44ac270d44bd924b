"""What running text gives up, and what it does not."""

import pytest

from tests.support.reading import read
from tests.support.views import extras, remaining, results, texts

OWN_LISTS = "## Next\n- Totals\n## Decisions\n- Cents\n## Risks\n- Column order\n## Tests\n- Lint: ok\n"


def inferred(text):
    return [(item.section, item.text) for item in read(text).items if item.inferred]


@pytest.mark.parametrize(
    ("section", "sentence"),
    [
        ("risks", "Never use the rear tray."),
        ("risks", "Blocked on the printer's driver."),
        ("risks", "The one rule is: never print twice."),
        ("risks", "Tray gotcha: it jams on card."),
        ("risks", "Nunca imprimir dos veces."),
        ("risks", "切勿关闭预览窗口。"),
        ("validation", "All 42 tests pass."),
        ("validation", "Both jobs came out green."),
        ("validation", "All pages verified visually."),
        ("validation", "Сборка и тесты прошли."),
        ("validation", "页脚的打印结果已验证没有错位。"),
        ("validation", "The footer was not browser-tested."),
        ("validation", "It ended with 4/4 criteria met."),
        ("validation", "Verified by printing a year."),
    ],
)
def test_a_sentence_that_says_what_it_is_joins_its_section_and_stays_in_its_text(section, sentence):
    text = f"# Ledger\n{OWN_LISTS}## The printer\nIt stands by the door. {sentence}"
    assert inferred(text) == [(section, sentence)]
    assert sentence in extras(read(text))["The printer"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Still open: none.",
        "Never-ending rows are cut.",
        "The check passes rows to the writer.",
        "The report says pending rather than tests passed.",
        "Wrote the page that tells customers their build passed.",
        "We added a flag so that users cannot delete invoices.",
        "Progress: 3/13 features passed",
        "Risk tables: two of them.",
        "The printer silently drops page three.",
        "Fixed critical blocker: the flaky clock.",
    ],
)
def test_a_mere_keyword_lifts_no_sentence_out_of_prose(sentence):
    assert read(f"# Ledger\n## Summary\n{sentence}").items == ()


@pytest.mark.parametrize("title", ["Learnings", "Important context", "Other notes", "Notes for the next session"])
def test_among_lessons_and_notes_only_a_caution_is_a_risk(title):
    found = read(f"# Ledger\n## {title}\n- Sums are in cents\n- The tray must be shut first")
    assert [(item.section, item.text) for item in found.items] == [("risks", "The tray must be shut first")]
    assert "Sums are in cents" in extras(found)[title]


def test_an_item_of_one_list_is_not_copied_into_another():
    assert inferred("## Decisions\n- Never round a row\n## Next\n- Do not forget the footer. 66 tests pass.") == []


def test_an_essay_gives_only_its_first_few_warnings():
    essay = " ".join(f"Never use tray {number}." for number in range(30))
    assert len(texts(read(f"# Ledger\n## The printer\n{essay}"), "risks")) == 10


def test_finished_work_gives_up_what_it_defers_and_what_it_tested():
    found = read("## Done\n- Header\n  - 12 tests pass\n- Deferred: the footer")
    assert (remaining(found), results(found)) == (["the footer"], [("12 tests pass", "pass")])


def test_a_table_of_verdicts_holds_checks_under_any_heading():
    found = read("# Ledger\n## On the day\n| Page | Seen |\n|-|-|\n| Header | PASS |\n| Footer | ❌ Failed |")
    assert (results(found), remaining(found)) == ([("Header", "pass"), ("Footer", "fail")], [])


@pytest.mark.parametrize(
    "plan", ["## The plan\n1. Add totals\n2. Footer", "## Done when\n- [ ] Add totals\n- [ ] Footer"]
)
def test_a_plan_is_the_remaining_work_of_a_file_that_lists_none(plan):
    assert remaining(read(f"# Ledger\n{plan}")) == ["Add totals", "Footer"]
    assert remaining(read(f"# Ledger\n{plan}\n## Next\n- Print")) == ["Print"]


def test_orders_under_an_unfamiliar_heading_are_work_unless_the_note_lists_its_own():
    orders = "## Housekeeping\n- Add a footer\n- Remove the old tray"
    assert remaining(read(f"# Next session\n{orders}")) == ["Add a footer", "Remove the old tray"]
    assert remaining(read(f"# The ledger\n{orders}\n## Next steps\n- Print")) == ["Print"]


@pytest.mark.parametrize(
    "text",
    [
        "## Build, test, run\n```sh\nmake build\nmake test\n```",
        "## Verification commands\n```sh\ngit log -3  # three commits\nmake test\n```",
        "## Testing\n1. Run the import\n2. Open the preview",
        "## Important tree notes\n- `src/writer.py`: the writer\n- `src/other.py`: the rest",
        "## To resume tomorrow\n1. Open a shell\n2. Read this file",
    ],
)
def test_a_recipe_or_a_map_gives_no_items_and_is_kept(text):
    found = read(f"# Ledger\n## Next\n- Totals\n{text}")
    assert ([item.text for item in found.items], len(found.extras)) == (["Totals"], 1)


@pytest.mark.parametrize(
    ("text", "section", "said"),
    [
        ("Paper size chosen: A4", "decisions", "Paper size chosen: A4"),
        ("The header is in. The next step is the footer.", "remaining", "The next step is the footer."),
        ("Fix applied, not yet tested.", "validation", "Fix applied, not yet tested."),
    ],
)
def test_a_sentence_that_says_what_it_is_becomes_an_inferred_item(text, section, said):
    found = read(f"# Ledger\n## The printer\n{text}")
    assert [(item.section, item.text, item.inferred) for item in found.items] == [(section, said, True)]


PLAN = "# Ledger\n## Implementation phases\n### Phase 1: Paper\n- A4\n- A5\n### Phase 2: Ink\nBlack only.\n"


def test_each_stage_of_a_plan_is_a_task():
    assert inferred(PLAN) == [("remaining", "Phase 1: Paper"), ("remaining", "Phase 2: Ink")]


def test_a_plan_is_no_list_of_work_once_the_note_tracks_how_it_went():
    assert remaining(read(f"{PLAN}## Progress\n- [x] A4\n- [x] A5\n- [x] Black")) == []


def test_a_numbered_title_is_no_task_but_the_tasks_under_it_are():
    text = "# Task 7: Printing\n## Tasks\n### Task 1: Paper\nA4 only.\n### 2. Add the footer\nCentred."
    assert [item.text for item in read(text).items] == ["Task 1: Paper", "2. Add the footer"]


@pytest.mark.parametrize("line", ["Next reviewer: the clerk", "Next launch: in June"])
def test_not_everything_that_comes_next_is_a_task(line):
    assert remaining(read(f"# Ledger\n## The printer\n{line}")) == []


def test_a_ban_in_a_manual_is_still_a_risk():
    assert inferred("# Ledger\n## How to run it\nStart the spooler. Never print twice.") == [
        ("risks", "Never print twice.")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "## Implementation steps\n1. Added the writer\n2. Wire-up of the route",
        "## Implementation phases\n### Phase 1: Writer\nShipped on Monday.",
        "## 1. Fix the redirect\nChanged the guard.",
        "## Pricing plan\n1. Free\n2. Paid",
        "## Request flow\n```\n1. Validate the token\n2. Write the row\n3. Update the sum\n```",
    ],
)
def test_steps_that_were_taken_or_that_describe_something_are_no_tasks(text):
    assert remaining(read(f"# Ledger\n{text}")) == []


def test_the_steps_of_the_next_action_are_tasks_however_much_is_ticked_off():
    text = "# Ledger\n## Progress\n- [x] A4\n- [x] A5\n- [x] Black\n## Next action\n1. Add totals\n2. Print"
    assert remaining(read(text)) == ["Add totals", "Print"]


def test_a_warning_callout_with_a_title_is_a_risk():
    assert texts(read("# Ledger\n> [!WARNING] The import drops the table"), "risks") == ["The import drops the table"]
