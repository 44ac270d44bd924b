from tests.support.invoicer import checkpoint


async def test_decisions_come_newest_first_and_once_each(thread, bearings):
    async with bearings() as app:
        await app.press("D")
        assert app.text.count("Amounts stay in cents") == 1 and "2 decisions · ✗ 1 rejected" in app.text
        assert app.text.index("Retry three times") < app.text.index("✗ Rejected Redis")
        await app.press("f")
        assert "Redis" in app.text and "cents" not in app.text


async def test_the_filter_finds_words_in_any_order_and_enter_reads_the_note_there(thread, bearings):
    async with bearings() as app:
        await app.press("D")
        await app.type("/server redis")
        assert "one more server" in app.text and "cents" not in app.text
        await app.press("enter", "enter")
        assert "Rejected Redis" in app.highlighted
        await app.press("escape", "slash", "z")
        assert "Nothing matches" in app.text
        await app.press("escape")
        assert "cents" in app.text


async def test_a_long_list_goes_on_when_asked(repo, bearings):
    checkpoint(repo, "Many", decisions_made="\n".join(f"- Use tool{n}x for part{n}y" for n in range(130)))
    async with bearings() as app:
        await app.press("D", "G")
        assert "and 30 older" in app.text
        await app.press("enter", "G")
        assert "tool129x" in app.text


async def test_a_project_without_decisions_says_so(repo, bearings):
    async with bearings() as app:
        await app.press("D", "enter", "space")
        assert "No note of this project records a decision" in app.text
