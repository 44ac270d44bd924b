from textual import events
from textual.widgets import Static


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
