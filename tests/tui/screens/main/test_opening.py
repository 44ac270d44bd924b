"""Which entry the app opens on."""

import pytest

from tests.support.invoicer import ago, checkpoint, many
from tests.support.repo import write


@pytest.mark.parametrize("starts", [1, 2])
async def test_it_opens_on_the_default_and_says_what_was_passed_over(repo, bearings, starts):
    repo.git("branch", "feature/pdf")
    checkpoint(repo, "Elsewhere", branch="feature/pdf", at=ago(hours=1))
    checkpoint(repo, "Tax rounding")
    for _ in range(starts):
        async with bearings() as app:
            assert app.selected == "Tax rounding"
            assert "Passed over “Elsewhere”: it was saved on another branch." in app.text
            await app.press("k")
            assert "Passed over" not in app.text


async def test_what_is_gone_is_no_longer_said_to_be_passed_over(repo, bearings):
    repo.git("branch", "feature/pdf")
    elsewhere = checkpoint(repo, "Elsewhere", branch="feature/pdf", at=ago(hours=1))
    checkpoint(repo, "Tax rounding")
    async with bearings() as app:
        assert "Passed over" in app.text
        elsewhere.unlink()
        await app.until(lambda: "Elsewhere" not in app.text)


async def test_what_the_cache_remembers_gives_way_to_what_is_there(repo, bearings):
    gone = checkpoint(repo, "Remembered")
    async with bearings():
        pass
    gone.unlink()
    checkpoint(repo, "Brand new", at=ago(minutes=5))
    async with bearings() as app:
        assert app.selected == "Brand new"
        assert "Remembered" not in app.text


async def test_a_plan_and_a_fresh_handoff_make_the_person_choose(plan_and_journal, bearings):
    async with bearings() as app:
        await app.press("enter")
        assert "Which do you want?" in app.text
        await app.press("2")
        assert "Tax rounding" in app.selected


async def test_a_ref_needs_no_choice(plan_and_journal, bearings):
    async with bearings("2026-06-09/12-00-00-000001") as app:
        assert "Tax rounding" in app.selected


@pytest.mark.parametrize(
    "ref", ["30", "20260609-133100-parcel-029", ".claude/checkpoints/20260609-133100-parcel-029.md"]
)
async def test_a_number_an_id_or_a_path_opens_that_entry(repo, bearings, ref):
    many(repo, 30)
    async with bearings(ref) as app:
        assert app.selected == "Parcel 029"


async def test_words_become_the_filter(invoicer, bearings):
    async with bearings("tenant") as app:
        assert (app.selected, "1 of 4" in app.text) == ("Tenant switch race", True)


async def test_an_entry_in_history_is_shown_without_unfolding_the_rest(invoicer, bearings):
    checkpoint(invoicer, "Long over", remaining_work="- [x] Finish it", at=ago(days=30))
    async with bearings("5") as app:
        assert "▶ History" in app.text and "finished · checkpoint" in app.text


async def test_an_earlier_note_is_shown_in_its_unfolded_thread(invoicer, bearings):
    async with bearings("3") as app:
        assert "▾ 1 earlier" in app.text and app.selected == "│ Billing webhooks"


async def test_a_file_from_anywhere_is_opened_and_survives_a_reload(repo, bearings, tmp_path):
    path = write(tmp_path / "notes.md", "# Refund flow\n## Goal\nRefund in part.\n## Next steps\n- Round the tax\n")
    async with bearings(str(path)) as app:
        await app.press("ctrl+r")
        assert app.selected == "Refund flow"


async def test_a_ref_that_cannot_be_read_says_why(invoicer, bearings):
    invoicer.write("junk.md", b"\x00\x01\x02\x00" * 50)
    async with bearings("junk.md") as app:
        assert "binary" in app.notices


async def test_with_nothing_found_it_shows_the_repository_and_where_it_looked(repo, bearings):
    for number in range(4):
        repo.commit(f"Change {number}")
    repo.write("README.md", "edited\n")
    async with bearings() as app:
        assert "On main. The working tree has 1 changed file." in app.text
        assert [number for number in range(4) if f"Change {number}" in app.text] == [1, 2, 3]
        assert ".claude/checkpoints" in app.text
        assert "bearings save TITLE" in app.text


async def test_it_works_outside_git(repo, bearings, tmp_path):
    write(tmp_path / "plain/HANDOFF.md", "# Refund flow\n## Goal\nRefund in part.\n## Next steps\n- Round the tax\n")
    async with bearings(at=tmp_path / "plain") as app:
        assert "Not in a git repository" in app.text
        assert "? unknown" in app.text
