from tests.support.invoicer import checkpoint


async def test_notes_come_in_order_with_the_commits_between_and_the_work_left(thread, bearings):
    async with bearings() as app:
        await app.press("T")
        order = ["○ 2026-06-06", "2 left", "Check the [/b] header", "● 2026-06-08", "1 finished · 2 added · 1 dropped"]
        assert sorted(order, key=app.text.index) == order
        await app.press("k", "enter")
        assert "+ signed" in app.text


async def test_a_note_unfolds_to_its_work_is_compared_and_is_selected(thread, bearings):
    async with bearings() as app:
        await app.press("T", "C")
        assert "Dropped (1)" in app.text
        await app.press("escape", "g", "space", "j", "C")
        assert "Verify signatures" in app.text and "first note" in app.notices
        await app.press("s")
        assert app.app.screen.row.path == str(thread[0])


async def test_a_lone_note_says_so(repo, bearings):
    checkpoint(repo, "Alone")
    async with bearings() as app:
        await app.press("T")
        assert "No other note continues" in app.text
