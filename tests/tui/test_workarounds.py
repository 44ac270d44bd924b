import pytest
from textual import events
from textual.command import CommandList
from textual.widgets import Input, Static

from bearings.tui.screens.save import SaveDialog


@pytest.mark.parametrize("opening", [["ctrl+p"], ["ctrl+p", *"theme", "enter"]])
async def test_paging_a_list_that_has_no_room_does_nothing_until_it_has(invoicer, bearings, opening):
    async with bearings(size=(80, 2)) as app:
        await app.press(*opening, "pagedown", "pageup")
        listed = app.app.screen.query_one(CommandList)
        assert listed.highlighted == 0
        await app.pilot.resize_terminal(80, 24)
        await app.press("pagedown")
        assert listed.highlighted > 1


async def test_a_double_click_beside_it_closes_nothing_else(invoicer, bearings):
    async with bearings() as app:
        await app.press("s", "ctrl+p")
        app.send(*[events.MouseDown, events.MouseUp] * 2, at=(0, 35))
        await app.settle()
        assert isinstance(app.app.screen, SaveDialog)


async def test_it_opens_again_while_the_last_one_is_still_closing(invoicer, bearings):
    async with bearings() as app:
        await app.press("ctrl+p")
        app.app.screen.dismiss()
        app.app.action_command_palette()
        await app.settle()
        assert "Choose where the next agent picks up" in app.text


async def test_typing_that_reaches_it_after_it_has_been_closed_is_dropped(invoicer, bearings):
    async with bearings() as app:
        await app.press("ctrl+p")
        palette = app.app.screen
        field = palette.query_one(Input)
        await palette.query_one(CommandList).remove()  # Its parts go before it does.
        palette.post_message(Input.Changed(field, "l"))
        palette.post_message(Input.Submitted(field, "l"))
        palette.dismiss()
        await app.settle()
        await app.press("j")
        assert app.selected == "Billing webhooks"


async def test_a_click_on_a_widget_that_has_just_been_removed_is_dropped(invoicer, bearings):
    async with bearings() as app:
        screen, passing = app.app.screen, Static("Here for a moment")
        await screen.mount(passing, before=0)
        await app.settle()
        spot = passing.region.offset
        with app.app.batch_update():  # No layout can come between the removal and the click.
            await passing.remove()
            assert screen.get_widget_at(*spot)[0] is passing
            await app.app.on_event(events.MouseDown(None, *spot, 0, 0, 1, False, False, False))
        await app.press("j")
        assert app.selected == "Billing webhooks"
