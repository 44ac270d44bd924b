"""Which section goes where."""

import pytest

from bearings.formats.outline import MOST_LINES as MOST
from bearings.model.item import Section
from bearings.reader.read import read_tree
from tests.support.reading import read
from tests.support.views import extras, findings, grouped, remaining, results, texts

LANGUAGES = {
    "English": ("Goal", "What's done", "Next steps", "Key decisions", "Test results", "Blockers", "Gotchas", "None"),
    "Chinese": ("一、当前目标", "已完成的工作", "下一步计划", "关键决策", "验证结果", "阻塞项", "注意事项", "无"),
    "Traditional": ("目標", "已完成", "待辦事項", "重要決策", "測試", "阻礙", "風險", "無"),
    "Japanese": ("目的", "完了したこと", "残っているタスク", "決定事項", "テスト結果", "ブロッカー", "注意点", "なし"),
    "Korean": ("목표", "완료된 작업", "다음 할 일", "핵심 결정 사항", "검증", "블로커", "주의사항", "없음"),
    "Spanish": ("Objetivo", "Hecho", "Próximos pasos", "Decisiones", "Pruebas", "Bloqueos", "Riesgos", "Ninguno"),
    "Russian": ("Цель", "Что сделано", "Что осталось", "Решения", "Проверка", "Блокеры", "Риски", "Нет"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_section_reaches_its_field(language):
    *titles, none = LANGUAGES[language]
    bodies = ("Export", "- Header", "- Totals", "- Cents", "- Lint: ✅", none, "- Column order")
    found = read("".join(f"## {title}\n{text}\n" for title, text in zip(titles, bodies, strict=True)))
    assert (found.overview.objective, texts(found, "completed"), remaining(found)) == ("Export", ["Header"], ["Totals"])
    assert (texts(found, "decisions"), results(found), texts(found, "risks")) == (
        ["Cents"],
        [("Lint", "pass")],
        ["Column order"],
    )
    assert (texts(found, "blockers"), all(map(found.records, Section)), found.extras) == ([], True, ())


@pytest.mark.parametrize(
    "text",
    [
        "# Done\n- Header\n# Next\n- Totals",
        "##\xa0Done\n-\xa0Header\n## What remains\n- Totals",
        "## The writer (done in May)\n- Header\n## Needs a volunteer\n- Totals",
        "\x1b[1m## Done\x1b[0m\n\x1b[32m- Header\x1b[0m\n## Next\n- Totals",
        "# Tax\n## The list\n### 4.1 What is done\n- Header\n### 4.2 Pages still missing\n- Totals",
        "#### DONE\n- Header\n#### NEXT\n- Totals",
        "Done\n----\n- Header\n\nNext\n----\n- Totals",
        "<completed_work>\n- Header\n</completed_work>\n<remaining_work>\n- Totals\n</remaining_work>",
        "**Done:**\n- Header\n\n**Still to do:**\n- Totals",
        "## State\n- Done: Header\n- Next: Totals",
        "- State:\n  - Done:\n    - Header\n  - Next (this week):\n    - Totals",
        "## Progress\n- [x] Header\n- [ ] Totals",
        "## Status\n✅ Header\n⬜ Totals",
        "## Tasks\n| Step | Status |\n|-|-|\n| Header | done |\n| Totals | pending |",
        "## Tasks\n| # | Step | Done |\n|-|-|-|\n| 1 | Header | ✅ |\n| 2 | Totals | ⬜ |",
        "## Done\n### Header\n## Next\n### 1. Totals",
        "## Done\n- Header\n\nNext: Totals",
        "---\ndone: [Header]\nnext: [Totals]\n---",
    ],
)
def test_any_structure_gives_the_same_lists(text):
    found = read(text)
    assert (texts(found, "completed"), remaining(found)) == (["Header"], ["Totals"])


def test_an_unknown_heading_is_kept_and_a_known_one_under_it_is_found():
    found = read("# Export\n## The tax tables\nTwo **apply**.\n### Next steps\n- Merge them")
    assert (extras(found), remaining(found)) == ({"The tax tables": "Two **apply**."}, ["Merge them"])


def test_a_numbered_topic_is_not_a_section_for_a_word_in_it():
    found = read("# Export\n## The screens\n### 2. Colours of the todo list\n- Green is gone")
    assert (remaining(found), list(extras(found))) == ([], ["2. Colours of the todo list"])


def test_a_section_that_is_absent_differs_from_one_that_says_none():
    assert read("## Blockers\nNone.\n## Next\n- Totals").recorded == {Section.BLOCKERS, Section.REMAINING}


def test_a_sub_heading_with_prose_is_one_item_and_one_with_a_list_is_a_group():
    found = read("## Next steps\n### Round the totals\nHalf up.\n### Later\n- Print\n- Mail")
    assert remaining(found) == ["Round the totals\n  Half up.", "Print", "Mail"]
    assert [item.group for item in found.items] == [None, "Later", "Later"]


def test_the_subject_of_a_list_s_heading_is_not_lost():
    assert grouped(read("## Next: billing\n**To do:**\n- Round"), "remaining") == [("Round", "billing")]
    subject = "move every invoice that was printed before the spring to the new layout"
    assert remaining(read(f"## Next: {subject}\n- Round")) == [subject, "Round"]


def test_a_file_that_is_one_numbered_list_is_remaining_work():
    assert remaining(read("# Handoff\n1. Round\n2. Print")) == ["Round", "Print"]


def test_a_long_heading_or_caption_without_spaces_is_no_name():
    assert len(texts(read("## 已知问题\n### 发票金额在保存之前未验证导致出错\n原因不明。"), "blockers")) == 1
    assert texts(read("## 摘要\n导出功能已完成但是仍有部分发票无法正常打印：\n- 长名称"), "completed") == []


def test_finished_work_stays_finished_under_a_heading_that_sounds_open():
    found = read("## Done\n**Missing totals:**\n- Added the sum\n\n**Other:**\n- Filed the bug (open)")
    assert (list(found.items_in("remaining")), len(texts(found, "completed"))) == ([], 2)


def test_under_a_warning_sign_only_a_caution_is_a_risk():
    found = read("# Tax\n## ⚠️ The clock\n- It must be mocked\n- Added a time zone")
    assert texts(found, "risks") == ["It must be mocked"]


def test_captions_with_check_marks_are_the_items_of_their_group():
    found = read("## Next\n### Output\n⬜ **Print**\n- On A4\n\n⬜ **Mail**\n- As PDF")
    assert remaining(found) == ["**Print**\n  - On A4", "**Mail**\n  - As PDF"]


def test_under_next_steps_testing_is_work_to_do():
    found = read("## Next steps\n### Testing\n- Cover refunds")
    assert (remaining(found), list(found.items_in("validation"))) == (["Cover refunds"], [])


def test_a_heading_that_is_ticked_is_a_finished_item():
    found = read("# Export\n## Quoting ✅\nCommas broke it.\n\nNow they do not.\n## Notes\nNone")
    assert texts(found, "completed") == ["Quoting ✅\n  Commas broke it.\n  Now they do not."]


@pytest.mark.parametrize("heading", ["**Next steps:**", "#### Remaining for the writer"])
def test_open_work_is_not_folded_into_a_finished_item(heading):
    assert remaining(read(f"## Completed\n### The writer\nIt streams.\n\n{heading}\n- Flush it"))[0].startswith("Flush")


def test_a_bold_caption_keeps_its_lead_in_and_its_list():
    found = read("## Decisions\n**Two writers:**\nThere is one for each:\n- CSV\n- PDF")
    assert texts(found, "decisions") == ["Two writers\n  There is one for each:\n  - CSV\n  - PDF"]


def test_files_come_from_their_section_and_from_backticks():
    found = read("""
        ## Uncommitted
        - src/new file.py (half done)
        ## Read first
        - [The spec](docs/spec.md)
        ## Summary
        See `src/tax.py:40`, `invoice.total`, `https://example.com/a.html` and `git add a.py`.
    """)
    assert list(found.references.files) == ["src/new file.py", "docs/spec.md", "src/tax.py:40"]
    assert (list(found.references.uncommitted), list(found.references.reading)) == (
        ["src/new file.py"],
        ["docs/spec.md"],
    )


def test_damage_is_a_finding():
    assert "front matter" in findings(read("---\nbranch: dev\n## Next\n- Totals"))["salvaged"].message


def test_only_the_start_of_an_endless_document_is_sorted_and_that_is_said():
    items = [f"Row {number}" for number in range(MOST + 50)]
    for found in (read("## Next\n- " + "\n- ".join(items)), read_tree({"next": items})):
        assert remaining(found)[: MOST - 2] == items[: MOST - 2]
        assert len(list(found.items_in("remaining"))) <= MOST
        assert "first 10,000" in found.problems[0]


def test_a_note_titled_next_session_is_read_by_its_sections():
    found = read("# Next session\n## Part 1 — Status\n### Fully working\n- Header\n## Focus for next session\n- Totals")
    assert (texts(found, "completed"), remaining(found)) == (["Header"], ["Totals"])


@pytest.mark.parametrize("title", ["🔄 Git workflow", "How to work on this", "Problems and solutions", "문제 해결"])
def test_an_ornament_or_a_manual_lists_nothing(title):
    assert read(f"# Ledger\n## {title}\n- The tray").items == ()


def test_a_planned_phase_among_finished_work_is_finished():
    assert remaining(read("## Done\n- Phase 7 planned:\n  - Plans committed")) == []


def test_plain_text_may_head_a_list_with_a_bare_line():
    found = read("Best next steps\n1. Round\n2. Print\n\nKnown risks\n- The tray jams\n\nThe trays\n- Front")
    assert (remaining(found), texts(found, "risks")) == (["Round", "Print"], ["The tray jams"])
