"""The list: its rows, History, unreadable files and the filters."""

import pytest

from tests.support.invoicer import ago, checkpoint, many


def line_with(app, text):
    return next(line for line in app.sidebar if text in line)


async def test_a_row_has_its_title_source_branch_age_and_verdict(invoicer, bearings):
    async with bearings() as app:
        assert "⚠ drifted" in line_with(app, "Export invoices as CSV")
        assert line_with(app, "feature/csv").split()[-2:] == ["2", "h"]
        assert "1 left · checkpoint · main" in line_with(app, "9 d")
        assert "✓ current" in line_with(app, "Billing webhooks")
        assert "✗ stale" in line_with(app, "Tenant switch race")


async def test_a_row_names_another_worktree_and_another_author(repo, bearings):
    other = repo.add_worktree("invoicer-pdf", "feature/pdf")
    checkpoint(other, "Render the totals", branch="feature/pdf")
    other.git("add", ".")
    other.git("-c", "user.name=Teammate", "-c", "user.email=mate@example.com", "commit", "-qm", "Hand over")
    checkpoint(repo, "Mine")
    async with bearings() as app:
        assert [line.strip(" ▌") for line in app.sidebar if " in " in line] == ["in invoicer-pdf · by Teammate"]


@pytest.mark.parametrize(
    ("keys", "place"),
    [("j", 1), ("down down k", 1), ("G", 39), ("G g", 0), ("k", 0), ("end down", 39), ("pagedown pageup", 0)],
)
async def test_keys_move_the_selection_and_the_summary_follows(repo, bearings, keys, place):
    many(repo, 40)
    async with bearings() as app:
        await app.press(*keys.split())
        assert app.selected == f"Parcel {place:03}"
        assert f"Ship Parcel {place:03}" in app.text


async def test_a_click_selects_a_row(invoicer, bearings):
    async with bearings() as app:
        await app.click("Tenant switch race")
        assert "Ship Tenant switch race" in app.text


async def test_verdicts_are_worked_out_only_for_the_newest_and_those_in_view(repo, bearings, monkeypatch):
    monkeypatch.setattr("bearings.tui.screens.main.state._JUDGED_AHEAD", 15)
    many(repo, 60)
    async with bearings() as app:
        assert len(app.app.screen.state.epoch.judged) < 20
        await app.press("G")
        assert all("current" in line for line in app.sidebar if "Parcel" in line)


async def test_history_is_folded_until_it_is_asked_for(invoicer, bearings):
    checkpoint(invoicer, "Long over", remaining_work="- [x] Finish it", at=ago(days=30))
    async with bearings() as app:
        assert "▶ History (1)" in app.text
        assert "finished" not in app.text
        await app.click("History")
        assert "finished · checkpoint" in app.text
        await app.press("h")
        assert "finished · checkpoint" not in app.text


async def test_an_unreadable_file_is_listed_with_its_reason_and_hides_nothing(invoicer, bearings):
    invoicer.write(".claude/checkpoints/20260609-100000-broken.md", b"\x00\x01\x02\x00" * 50)
    async with bearings() as app:
        assert "Ship Export invoices as CSV" in app.text
        await app.click("1 file could not be read")
        assert ".claude/checkpoints/20260609-100000-broken.md" in app.text
        assert "binary" in app.text


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("tenant", "Tenant switch race"),
        ("feature/csv", "Export invoices as CSV"),
        ("signature", "Billing webhooks"),
        ("invoises", "Export invoices as CSV"),
    ],
)
async def test_the_filter_finds_titles_branches_content_and_typos(invoicer, bearings, words, title):
    async with bearings() as app:
        await app.type(f"/{words}")
        assert app.selected == title
        assert "1 of 4" in app.text


async def test_titles_outrank_content(repo, bearings):
    checkpoint(repo, "Newer", summary="It concerns the ledger.")
    checkpoint(repo, "Ledger import", at=ago(days=1))
    async with bearings() as app:
        await app.type("/ledger")
        assert app.selected == "Ledger import"
        await app.press("down")
        assert app.selected == "Newer"


async def test_letters_typed_in_the_filter_run_no_command_and_escape_clears_it(invoicer, bearings):
    async with bearings() as app:
        await app.type("/qcivq")
        assert "Nothing matches" in app.text
        await app.press("escape")
        assert "4 entries" in app.text


async def test_the_filter_box_shows_a_short_text_whole_and_a_long_one_by_its_end(invoicer, bearings):
    async with bearings(size=(80, 24)) as app:
        await app.type("/tenant")
        assert app.lines[1].startswith(" tenant")
        await app.type(" and a good deal more, xyz")
        assert "more, xyz" in app.lines[1]


async def test_clearing_the_filter_keeps_the_entry_that_was_found(invoicer, bearings):
    async with bearings() as app:
        await app.type("/tenant")
        await app.press("enter", "escape")
        assert (app.selected, "4 entries" in app.text) == ("Tenant switch race", True)


async def test_the_list_can_be_narrowed_to_a_source(invoicer, bearings):
    invoicer.write("HANDOFF.md", "# Refund flow\n## Goal\nRefund in part.\n## Next steps\n- Round the tax\n")
    async with bearings() as app:
        await app.click("all sources")
        assert "4 of 5" in app.text
        await app.press("f")
        assert (app.selected, "1 of 5" in app.text) == ("Refund flow", True)
        await app.press("f")
        assert "5 entries" in app.text


async def test_the_verdict_filter_reaches_rows_that_were_never_in_view(repo, bearings):
    repo.commit("Add it", {"gone.py": "1\n"}, at=ago(days=6))
    checkpoint(repo, "Left behind", at=ago(days=5), files=["gone.py"])
    repo.git("rm", "--quiet", "gone.py")
    repo.git("commit", "--quiet", "--message", "Remove it", at=ago(days=4))
    many(repo, 30)
    async with bearings() as app:
        await app.type("FFF")
        assert (app.selected, "1 of 31" in app.text) == ("Left behind", True)


async def test_a_thread_is_one_row_that_unfolds_to_its_earlier_notes(invoicer, bearings):
    async with bearings() as app:
        assert sum("Billing webhooks" in line for line in app.sidebar) == 1 and "History" not in app.text
        await app.click("1 earlier")
        await app.press("j")
        assert app.selected == "│ Billing webhooks" and "10 d ago" in app.text
        await app.press("left")
        assert sum("Billing webhooks" in line for line in app.sidebar) == 1 and app.selected == "Billing webhooks"


async def test_a_row_says_what_is_left_and_whether_it_is_blocked_even_at_80_columns(invoicer, bearings):
    async with bearings(size=(80, 24)) as app:
        assert app.sidebar[1].split() == ["▌⊘", "blocked", "·", "2", "left", "2", "h"]


async def test_entries_with_nothing_left_fold_away_together_and_are_ignored_together(repo, bearings):
    many(repo, 3)
    async with bearings() as app:
        await app.press("j", "enter", "x", "escape")
        assert app.selected == "Parcel 001" and "Probably finished (1)" in app.text
        await app.press("j")
        assert app.selected == "Parcel 002" and not any("Parcel 001" in line for line in app.sidebar)
        await app.press("j", "i")
        assert "History (1)" in app.text and "Probably finished" not in app.text


async def test_sorting_by_attention_puts_what_is_blocked_first_and_what_is_stale_last(invoicer, bearings):
    checkpoint(invoicer, "Newest of all", at=ago(minutes=5))
    checkpoint(invoicer, "Oldest of all", at=ago(days=13), blockers="- No API key")
    async with bearings() as app:
        await app.click("by age")
        titles = [line[1:].split()[0] for line in app.sidebar if any(sign in line for sign in "✓⚠✗?")]
        assert titles == ["Export", "Oldest", "Newest", "Billing", "Tenant"] and "by attention" in app.text


async def test_several_are_ignored_in_one_step_and_one_undo_brings_all_back(repo, bearings, log):
    many(repo, 4)
    async with bearings() as app:
        await app.press("m", "j", "m")
        assert "2 selected" in app.text
        await app.click("Ignore 2")
        assert {record["title"] for record in log()} == {"Parcel 000", "Parcel 002"} and "History (2)" in app.text
        await app.press("z")
        assert "History" not in app.text


async def test_all_stale_entries_are_selected_by_one_key_and_escape_lets_them_go(invoicer, bearings):
    async with bearings() as app:
        await app.press("M")
        assert [line.split()[1] for line in app.sidebar if "■" in line] == ["Tenant"]
        await app.press("escape")
        assert "■" not in app.text


async def test_a_search_shows_its_match_in_the_row_the_summary_and_view_full(invoicer, bearings):
    async with bearings() as app:
        await app.type("/negative totals")
        assert "Totals are negative" in app.sidebar[2] and any("Totals are negative" in line for line in app.summary)
        await app.press("enter", "v")
        assert app.highlighted == "• Totals are negative" and "1 of 1" in app.lines[0]


async def test_a_match_outside_the_items_is_quoted_under_the_title(repo, bearings):
    checkpoint(repo, "Ledger", weather_report="Cloudy, with **gusts**.")
    async with bearings() as app:
        await app.type("/gusts")
        assert "Found  Cloudy, with gusts." in app.text
