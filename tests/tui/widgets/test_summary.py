"""The summary and the status bar."""

import pytest
from rich.cells import cell_len

from bearings.sources.claude_home import folder_name
from tests.support.invoicer import ago, checkpoint
from tests.support.repo import write

SECTIONS = ["Remaining Work", "Decisions", "Validation State", "Handoff Risks"]


async def test_blockers_lead_and_the_four_sections_follow_with_their_counts(invoicer, bearings):
    async with bearings() as app:
        titles = [
            "Blockers (1)",
            "Remaining Work  2 left",
            "Decisions (1)",
            "Validation State  ",
            "Handoff Risks (1)",
        ]
        places = [app.text.index(title) for title in titles]
        assert places == sorted(places)


async def test_not_recorded_differs_from_none(repo, bearings):
    checkpoint(repo, "Sparse", handoff_risks="none")
    async with bearings() as app:
        assert "Decisions  not recorded" in app.text
        assert "Handoff Risks  none" in app.text


async def test_later_commits_show_beside_an_item_and_a_passed_check_is_outdated(invoicer, bearings):
    async with bearings() as app:
        assert "touches writer.py" in app.text
        assert "1 not run · 1 passed (outdated)" in app.text
        await app.click("1 Quote line breaks", times=2)
        assert "Quote commas" in app.text


async def test_sub_items_are_folded_until_opened(invoicer, bearings):
    async with bearings() as app:
        assert "Totals are negative" not in app.text
        await app.click("Export credit notes")
        assert "Totals are negative" in app.text
        await app.press("left")
        assert "Totals are negative" not in app.text


async def test_folds_are_kept_from_one_entry_to_the_next(invoicer, bearings):
    async with bearings() as app:
        await app.click("Remaining Work")
        await app.click("Decisions")
        await app.press("escape", "j")
        assert "Verify each signature" in app.text
        assert "○ 1 Finish it" not in app.text


async def test_long_text_is_cut_until_opened_and_can_then_be_read_to_its_end(repo, bearings):
    checkpoint(repo, "Wordy", summary="It goes on. " * 250 + "The end.")
    async with bearings(size=(80, 24)) as app:
        assert "Remaining Work" in app.text
        await app.click("It goes on")
        await app.type("j" * 60)
        await app.press("G", "g")
        await app.click("It goes on")
        assert "Remaining Work" in app.text


async def test_a_huge_section_shows_its_start_and_says_how_much_is_left(repo, bearings):
    checkpoint(repo, "Endless", remaining_work="\n".join(f"- [ ] Step {number}" for number in range(1500)))
    async with bearings() as app:
        assert "Remaining Work  1,500 left" in app.text
        assert "Handoff Risks" in app.text and "Step 12" not in app.text
        await app.click("1,488 more")
        assert "Step 12" in app.text
        await app.press("G")
        assert "and 1,300 more" in app.text


async def test_with_no_next_action_the_first_item_that_is_not_blocked_stands_in(repo, bearings, log):
    checkpoint(repo, "Ledger", remaining_work="- [ ] Ask finance (blocked)\n- [ ] Round the tax")
    async with bearings() as app:
        assert "Next   item 2: Round the tax" in app.text
        assert "Remaining Work  2 left · ⊘ 1 blocked" in app.text
        await app.click("Next   item", times=2)
        await app.press("enter")
    assert log()[-1]["direction"] == "Round the tax"


async def test_a_long_title_leaves_the_verdict_on_the_first_line(repo, bearings):
    checkpoint(repo, "Reconcile the ledger " * 5)
    async with bearings(size=(80, 24)) as app:
        assert app.lines[0].endswith("✓ current")


async def test_enter_on_an_item_continues_from_it(invoicer, bearings, log):
    async with bearings() as app:
        await app.click("Export credit notes")
        await app.press("enter", "enter")
    assert "Export credit notes" in log()[-1]["direction"]


async def test_operating_rules_are_quoted_and_a_related_memory_can_be_opened(invoicer, bearings, home):
    folder = home / ".claude/projects" / folder_name(str(invoicer.root)) / "memory"
    write(folder / "MEMORY.md", "- [Cents](feedback_cents.md)\n- [CSV](project_csv.md)\n")
    write(folder / "feedback_cents.md", "---\nname: cents\ntype: feedback\n---\nNever store money as floats.\n")
    write(folder / "project_csv.md", "---\nname: csv-layout\ntype: project\n---\nOn feature/csv the date leads.\n")
    async with bearings(size=(120, 60)) as app:
        assert "Never store money as floats." in app.text
        await app.click("Memories (1)")
        await app.press("down", "enter")
        assert "On feature/csv the date leads." in app.text


async def test_text_under_an_unknown_heading_is_an_extra_section(repo, bearings):
    checkpoint(repo, "Extra", weather_report="Cloudy, with **gusts**.")
    async with bearings() as app:
        await app.click("Weather Report")
        assert "Cloudy, with gusts." in app.text


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_a_branch_mismatch_shows_both_values_and_the_fix(invoicer, bearings, size):
    async with bearings(size=size) as app:
        [line] = [line for line in app.lines if "mismatch" in line]
        assert all(part in line for part in ("Branch mismatch", "feature/csv", "main", "$ git switch feature/csv"))
        await app.press("j")
        assert "mismatch" not in app.text
        assert "✓ branch main" in app.text


async def test_a_long_branchs_mismatch_is_still_one_line_at_80_columns(repo, bearings):
    repo.git("branch", "feature/label-retry")
    checkpoint(repo, "Retry the labels", branch="feature/label-retry")
    async with bearings(size=(80, 24)) as app:
        [line] = [line for line in app.lines if "mismatch" in line]
        assert "you are on main" in line and line.endswith("$ git switch feature/label-retry")


async def test_a_click_on_a_fix_copies_it(invoicer, bearings):
    async with bearings(size=(80, 24)) as app:
        await app.click("git switch feature/csv")
        assert app.app.clipboard == "git switch feature/csv"


async def test_at_80_by_24_the_essentials_show_even_with_every_mismatch_and_long_text(repo, bearings):
    other = repo.add_worktree("invoicer-pdf", "feature/pdf")
    wordy = " and so on" * 40
    other.write(
        ".private-journal/2026-06-09/14-00-00-000001.md",
        f"""
        ## Project Notes

        Session Handoff: feature/pdf — Render the totals{wordy}
        Issue: INV-7
        Working dir: {other.root}/.private-journal
        Worktree: {other.root}

        ## Summary
        Half done{wordy}
        ## Next Action
        Round the tax line{wordy}
        ## Remaining
        - Embed the font
        ## Blockers
        - No licence for the font{wordy}
        """,
    )
    async with bearings(size=(80, 24)) as app:
        essentials = ["Round the tax line", "No licence for the font", "Continue", "View full", "Ignore", "q Quit"]
        mismatches = ["Branch mismatch", "$ cd ", "✓ current"]
        assert [text for text in essentials + mismatches if text not in app.text] == []
        assert app.text.count("mismatch") == app.text.count("$ cd ") == 1


async def test_markup_and_escapes_in_a_file_show_as_text(repo, bearings):
    checkpoint(repo, "Fix [/build] [red]now", remaining_work="- [ ] Clear \x1b[2J with [@click=app.quit]this[/]")
    async with bearings() as app:
        assert app.text.count("Fix [/build] [red]now") >= 2
        assert "Clear ␛[2J with [@click=app.quit]this[/]" in app.text


async def test_wide_characters_keep_every_line_at_the_screens_width(repo, bearings):
    checkpoint(repo, "請求書をＣＳＶに書き出す🎉" * 4, remaining_work="- [ ] " + "改行を含む値を引用符で囲む" * 9)
    async with bearings(size=(81, 24)) as app:
        assert {cell_len(strip.text) for strip in app.strips} == {81}
        assert "改行を含む値" in app.text
        assert all(title in app.text for title in SECTIONS)


async def test_a_file_that_vanishes_before_it_is_read_says_so(repo, bearings, unwatched):
    paths = [checkpoint(repo, f"Parcel {number}", at=ago(days=number)) for number in range(1, 7)]
    async with bearings() as app:
        paths[-1].unlink()
        await app.press("G")
        assert "This entry could not be read" in app.text


async def test_a_group_is_named_once_and_no_mark_of_markdown_shows(repo, bearings):
    work = "### Backend\n- [ ] Quote **all** fields\n  - [ ] commas\n  ```sh\n  make check\n  ```\n- [ ] Gzip it"
    checkpoint(repo, "Fix `writer`", remaining_work=work)
    async with bearings() as app:
        await app.click("1 Quote")
        assert app.text.count("Backend") == 1 and "○ commas" in app.text and "make check" in app.text
        assert [mark for mark in ("**", "`", "[x]", "##") if mark in app.text] == []


async def test_a_goal_that_is_absent_or_repeats_the_title_takes_no_line(repo, bearings):
    repo.write("HANDOFF.md", "# Refund flow\n## Goal\nRefund flow.\n## Decisions\n- Round down\n")
    async with bearings() as app:
        assert "Goal" not in app.text and "Next" not in app.text
        assert all(title in app.text for title in SECTIONS)


async def test_a_mismatch_that_has_no_fix_is_one_line(repo, bearings):
    checkpoint(repo, "Ledger", branch="master")
    async with bearings(size=(80, 24)) as app:
        assert "Branch mismatch" in app.lines[-3] and app.lines[-3].endswith("This clone has no such branch")


async def test_the_footer_says_how_to_read_the_rest_of_an_item(repo, bearings):
    checkpoint(repo, "Ledger", remaining_work="- [ ] Round the tax\n  - Towards zero\n- [ ] Ship it")
    async with bearings(size=(80, 24)) as app:
        await app.press("enter")
        assert "→ More" in app.lines[-1]
        await app.press("right")
        assert "Towards zero" in app.text and "→ More" not in app.text


async def test_a_reason_too_long_for_the_status_bar_ends_after_its_first_sentence(repo, bearings):
    checkpoint(repo, "Ledger")
    async with bearings(size=(80, 24)) as app:
        assert app.lines[-2].endswith(". …")
