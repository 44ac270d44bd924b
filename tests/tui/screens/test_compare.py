from tests.support.invoicer import checkpoint


async def test_an_entry_is_compared_with_the_note_before_it_and_enter_reads_an_item_there(thread, bearings):
    async with bearings() as app:
        await app.press("C")
        order = ["Dropped (1)", "Never log [/b] secrets", "Finished (1)", "Verify signatures", "Added (2)", "Kept (2)"]
        assert sorted(order, key=app.text.index) == order
        await app.press("enter")
        assert "Never log [/b] secrets" in app.highlighted


async def test_two_selected_entries_are_compared_and_three_are_refused(invoicer, bearings):
    async with bearings() as app:
        await app.press("g", "m", "m", "C")
        assert "Billing webhooks" in app.lines[2] and "Export invoices" in app.lines[3]
        await app.press("escape", "m", "C")
        assert "Select two" in app.notices


async def test_the_first_note_of_its_work_asks_for_the_other_which_can_be_changed(invoicer, bearings):
    async with bearings() as app:
        await app.press("g", "C")
        await app.type([*"/tenant", "enter"])
        assert "Earlier" in app.lines[2] and "Tenant switch race" in app.lines[2]
        await app.press("o", "enter")
        assert "Billing webhooks" in app.lines[2]


async def test_a_lone_entry_has_nothing_to_be_compared_with(repo, bearings):
    checkpoint(repo, "Alone")
    async with bearings() as app:
        await app.press("C")
        assert "no other entry" in app.notices
