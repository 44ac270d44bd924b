import pytest

from bearings.catalog.choose import Choice
from bearings.tui.screens.chooser import Chooser
from tests.support.driving import Host, driving


@pytest.fixture
def entries(saved):
    return [saved(title=f"Work {name}", objective=f"Aim {name}", next_action=f"Step {name}") for name in "ABCD"]


def choosing(assessor, entries):
    choice = Choice(options=[entry.row for entry in entries], question="Which do you want?")
    return driving(Host(Chooser(assessor, choice)), (80, 24))


async def test_four_options_show_enough_to_decide_at_80_by_24(assessor, entries):
    async with choosing(assessor, entries) as driver:
        assert any("Work A" in line and "Work B" in line for line in driver.lines)
        assert all(f"{fact} {name}" in driver.text for fact in ("Work", "Aim", "Step") for name in "ABCD")
        assert driver.text.count("│ main") == driver.text.count("✓ current") == 4


async def test_nothing_is_preselected(assessor, entries):
    async with choosing(assessor, entries[:2]) as driver:
        await driver.press("enter", "3")
        assert driver.app.results == [] and "Press a number from 1 to 2" in driver.text


@pytest.mark.parametrize(("keys", "place"), [(["2"], 1), (["right", "down", "enter"], 2)])
async def test_a_number_or_the_arrows_pick(assessor, entries, keys, place):
    async with choosing(assessor, entries) as driver:
        await driver.press(*keys)
    assert driver.app.results == [entries[place].row]


async def test_an_option_that_has_gone_says_so_and_a_click_picks_another(assessor, entries):
    entries[0].path.unlink()
    async with choosing(assessor, entries[:2]) as driver:
        assert "✗" in driver.text and "Step A" not in driver.text
        await driver.click("Step B")
    assert driver.app.results == [entries[1].row]
