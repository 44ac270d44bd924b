"""Headings and captions that say more than one thing, or stand where no heading should."""

import pytest

from bearings.formats.outline import parse_outline
from bearings.model.errors import Unreadable
from bearings.reader.read import read_tree
from tests.support.reading import read
from tests.support.views import extras, for_a_person, grouped, remaining, results, texts


@pytest.mark.parametrize("title", ["Decisions & gotchas", "Decisions / Risks"])
def test_a_warning_among_decisions_is_a_risk(title):
    found = read(f"## {title}\n- Sums are in cents\n- Never round a row")
    assert (texts(found, "decisions"), texts(found, "risks")) == (["Sums are in cents"], ["Never round a row"])


def test_issues_among_lessons_are_risks_that_block_nothing():
    found = read("## Learnings\n### Printer issues\n- The tray jams")
    assert (texts(found, "decisions"), texts(found, "risks"), texts(found, "blockers")) == ([], ["The tray jams"], [])


@pytest.mark.parametrize(
    "title",
    [
        "Known issues / TODO",
        "Bugs and next steps",
        "Uncommitted work and known gaps",
        "Issues to address",
        "In progress / known bugs",
        "Known warts / next steps",
        "Critical bug to fix",
        "Known open items",
        "Blockers & pending decisions",
        "注意事項與後續",
    ],
)
def test_tasks_and_troubles_under_one_heading_are_told_apart(title):
    found = read(f"## {title}\n- Fix the flaky clock\n- The preview is broken")
    assert remaining(found) == ["Fix the flaky clock"]
    assert texts(found, "risks") == ["The preview is broken"]


def test_the_last_sentence_of_a_paragraph_can_head_a_list():
    found = read("## The ledger\nThe header and the rows went in last week, and both print well. Still open:\n- Totals")
    assert remaining(found) == ["Totals"]
    assert extras(found) == {"The ledger": "The header and the rows went in last week, and both print well."}


def test_a_bold_caption_is_not_cut_at_its_number():
    assert grouped(read("## Next\n**B3. Still open:**\n- Totals"), "remaining") == [("Totals", "B3. Still open")]


def test_a_long_remark_in_a_caption_is_not_lost():
    remark = "the tray jams when it is given more than forty sheets of the heavy paper, or any of these:"
    assert texts(read(f"Gotchas: {remark}\n- Card"), "risks") == [remark, "Card"]


def test_a_finished_stage_inside_an_unfinished_one_is_completed():
    found = read("# 账本\n## 第二步 🔄 进行中\n### 表头 ✅ 已完成（大部分）\n已上线\n### 合计\n按月")
    assert [task.partition("\n")[0] for task in remaining(found)] == ["合计"]


def test_a_numbered_task_of_the_goal_goes_by_its_state_not_its_words():
    found = read("# Tax\n## Tasks\n### 1. The blocker report\nA table.\n### 2. Totals (planned)\nA sum.")
    assert (texts(found, "blockers"), [task.partition("\n")[0] for task in remaining(found)]) == (
        [],
        ["Totals (planned)"],
    )


@pytest.mark.parametrize(
    ("now", "is_done"),
    [
        ("Wrote the header; added totals (by month)", True),
        ("Added the header; sorted the totals", True),
        ("Added the header, totals still needed", False),
        ("Started the totals; header added", False),
        ("Merge what was reviewed, update what changed", False),
        ("Nested totals", False),
    ],
)
def test_an_account_of_finished_work_is_not_in_progress(now, is_done):
    found = read_tree({"now": now})
    assert (texts(found, "completed"), remaining(found)) == (([now], []) if is_done else ([], [now]))


def test_a_now_that_only_joins_what_is_done_is_no_task():
    found = read_tree({"now": "The header; 40 rows", "done_this_session": ["The header", "40 rows"]})
    assert remaining(found) == []


@pytest.mark.parametrize("step", ["~~Header~~", "Header ✅", "Header — DONE"])
def test_a_crossed_off_step_of_an_open_task_is_completed(step):
    found = read(f"## Next\n- Print\n  - {step}\n  - Totals")
    assert (remaining(found), texts(found, "completed")) == (["Print\n  - Totals"], [step])


def test_an_aside_can_say_that_a_fault_stands():
    assert texts(read("# Ledger\n## The tray (NOT fixed today)\nIt jams."), "risks") == ["It jams."]


def test_critical_fixes_are_no_risks():
    found = read("## Critical fixes\n- Rounding\n## Critical details\n- Columns must stay")
    assert (texts(found, "completed"), texts(found, "risks")) == (["Rounding"], ["Columns must stay"])


def test_an_answered_question_and_no_work_hold_nothing_up():
    found = read("## Open questions\n- CONFIRMED: sums are in cents\n## Next\nNo further work required")
    assert (texts(found, "blockers"), remaining(found)) == ([], [])


def test_a_dated_footer_is_no_task():
    found = read("## Next\n- Totals\n\n_Checkpoint created: 2026-06-09 10:17_")
    assert (remaining(found), found.saved.at.hour) == (["Totals"], 10)


def test_a_count_is_no_task():
    assert remaining(read("## Progress\n- **Remaining:** 24\n- [ ] Totals")) == ["Totals"]


def test_a_heading_with_a_verdict_is_one_check():
    found = read("## Validation\n### Sign-in — PASS\n- As a clerk\n- As a guest\n### Print — NOT TESTED\n- No paper")
    assert [result for _, result in results(found)] == ["pass", "not_run"]
    assert found.items[0].sub_items == ("- As a clerk", "- As a guest")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("## Tests\n- The build should pass (not verified today)", "not_run"),
        ("## The ledger\n- It prints\n  - The run ended with 12 passed", "pass"),
        ("## The ledger\nAll commit hooks pass.", "pass"),
        ("## 概要\n全テスト12件合格", "pass"),
    ],
)
def test_a_check_has_the_result_that_was_seen(text, result):
    assert [result for _, result in results(read(text))] == [result]


def test_a_condition_is_no_passed_check():
    assert results(read("## The ledger\nPrint only after the tests are green.")) == []


@pytest.mark.parametrize(
    "text",
    ["Saved today. Branch `feat/tax`, pushed.", "We are on branch feat/tax.", "It prints. Branch feat/tax is 2 ahead."],
)
def test_a_branch_is_found_in_a_sentence(text):
    assert read(f"# Ledger\n{text}").location.branch == "feat/tax"


def test_the_branch_is_where_the_work_is_uncommitted():
    assert read("# Ledger\nThe footer is uncommitted on `main`.").location.branch == "main"


def test_a_telling_key_places_a_sentence():
    assert texts(read_tree({"biggest_risk": "The feed comes late"}), "risks") == ["The feed comes late"]


@pytest.mark.parametrize("nest", [lambda n: "".join(f"{'  ' * i}- a\n" for i in range(n)), lambda n: "> " * n + "a"])
def test_markdown_may_nest_to_the_limit_and_no_deeper(nest):
    assert parse_outline(nest(64)).body.blocks
    with pytest.raises(Unreadable, match=r"deep\.md.*64 levels"):
        parse_outline(nest(65), "deep.md")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Still open", "remaining"),
        ("Changes needed", "remaining"),
        ("Needs a printer", "remaining"),
        ("Critical next steps", "remaining"),
        ("Other choices", "decisions"),
        ("Storage (design decision)", "decisions"),
        ("Future risks", "risks"),
        ("Known hard limits", "risks"),
        ("Langkah selanjutnya", "remaining"),
        ("Pułapki", "risks"),
        ("SIRADAKİ İŞLER", "remaining"),
        ("Approaches that failed", "risks"),
        ("Known deviations from the docs", "decisions"),
        ("المتبقي", "remaining"),
        ("Kockázatok", "risks"),
        ("构建坑", "risks"),
        ("Never do this", "risks"),
        ("External steps still required", "remaining"),
    ],
)
def test_a_heading_is_known_by_its_topic(title, name):
    found = read(f"# Ledger\n## {title}\n- The footer")
    lists = {"remaining": remaining(found), "decisions": texts(found, "decisions"), "risks": texts(found, "risks")}
    assert {key: items for key, items in lists.items() if items} == {name: ["The footer"]}


@pytest.mark.parametrize("title", ["Latest lint results", "Verification of the changes made", "Quality assurance done"])
def test_a_heading_about_checks_lists_checks(title):
    assert results(read(f"# Ledger\n## {title}\n- Footer: ok")) == [("Footer", "pass")]


def test_a_topic_is_too_little_for_a_label():
    assert texts(read("# Ledger\nStrategy: retry twice"), "decisions") == []


def test_a_heading_that_names_one_blocker_is_listed_with_what_it_holds():
    (blocker,) = texts(read("## Blockers\n### Blocker 1: no paper\n- Ordered\n- Due on Friday"), "blockers")
    assert blocker.startswith("Blocker 1: no paper\n")


def test_warnings_under_next_steps_are_no_tasks_but_adding_them_is():
    found = read("## Next steps\n### Known quirks\n- The tray jams\n### Add warnings\nFor low ink.")
    assert (texts(found, "risks"), remaining(found)) == (["The tray jams"], ["Add warnings\n  For low ink."])


@pytest.mark.parametrize("caption", ["- **Next steps**\n  - Totals", "The next agent should do these:\n- Totals"])
def test_an_item_or_a_sentence_can_head_the_remaining_work(caption):
    assert remaining(read(f"# Ledger\n## Summary\n{caption}")) == ["Totals"]


def test_a_label_keeps_its_meaning_after_a_modifier():
    found = read("# Ledger\n## Today\n- **Recommended next action:**\n  - Print\n\n**Locked design decisions:** cents")
    assert (found.overview.next_action, texts(found, "decisions")) == ("Print", ["cents"])


def test_an_article_does_not_hide_a_cue():
    assert for_a_person(read("# Ledger\n## Checks waiting on the user\n- Paper")) == ["Paper"]


def test_a_bare_word_for_checks_is_trusted_where_the_results_cannot_be_read():
    assert results(read("# Ledger\n## Ověření\n- Tisk funguje")) == [("Tisk funguje", "unknown")]


@pytest.mark.parametrize(("caption", "is_done"), [("The follow-up is done:", True), ("Next, once it is done:", False)])
def test_a_follow_up_that_is_done_is_no_work_left(caption, is_done):
    found = read(f"# Ledger\n## Today\n{caption}\n- Totals")
    assert (texts(found, "completed"), remaining(found)) == ((["Totals"], []) if is_done else ([], ["Totals"]))


def test_known_issues_that_are_said_not_to_block_are_risks():
    found = read("## Known issues\nNone blocking.\n- The tray jams")
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], ["The tray jams"])


def test_a_numbered_heading_that_starts_with_a_lists_name_heads_that_list():
    found = read("# Libro\n## Cierre\n### 1. Pendientes numerados\n- Totales\n### 2. Colores de los pendientes\n- Azul")
    assert remaining(found) == ["Totales"]


@pytest.mark.parametrize(("title", "section"), [("Risks and next steps", "risks"), ("Next steps / risks", "remaining")])
def test_what_is_neither_order_nor_trouble_goes_with_the_first_half_of_a_mixed_heading(title, section):
    assert texts(read(f"## {title}\n- A footer"), section) == ["A footer"]


@pytest.mark.parametrize(
    ("title", "sections"),
    [
        ("Recommended execution plan", ["remaining"]),
        ("Open housekeeping items", ["remaining"]),
        ("Pending one-time setup", ["remaining"]),
        ("Screens to polish", ["remaining"]),
        ("Manual testing needed", ["remaining"]),
        ("Ideas for the next session", ["remaining"]),
        ("Printer details for the next session", []),
        ("What you need to know", []),
        ("To deploy a change", []),
        ("If problems", []),
        ("Views blocking the schema change", []),
        ("Still blocked", ["blockers"]),
        ("Technical debt addressed", ["completed"]),
        ("Layout invariants", ["risks"]),
        ("Work on `feat/backlog`", []),
    ],
)
def test_a_heading_means_what_its_words_do_together(title, sections):
    assert [item.section for item in read(f"# Ledger\n## {title}\n- The paper tray").items] == sections


def test_a_heading_that_names_one_trouble_is_one_item():
    found = read("# Ledger\n## The old driver gotcha\n- It rounds down\n- It hangs")
    assert [(item.text, len(item.sub_items)) for item in found.items] == [("The old driver gotcha", 2)]


def test_criteria_are_no_checks():
    assert not read("# Ledger\n## Success metrics\n- Target: 42/42 tests passed\n- NO-GO: under 40 passed").items


@pytest.mark.parametrize(
    "opening",
    ["## Pick-up list for next session", "## Recommended approach", "## Next steps\n### High value, low risk"],
)
def test_these_head_work_though_a_word_in_them_suggests_otherwise(opening):
    found = read(f"# Ledger\n{opening}\n1. Print the totals\n2. Sort the rows")
    assert (remaining(found), texts(found, "risks")) == (["Print the totals", "Sort the rows"], [])


@pytest.mark.parametrize("title", ["Watch items", "What I am unsure about", "Tentatives échouées", "Deuda conocida"])
def test_these_head_risks(title):
    assert texts(read(f"# Ledger\n## {title}\n- The tray jams"), "risks") == ["The tray jams"]
