from bearings.tui.screens.full import FullText
from tests.support.driving import Host, driving

LONG = "".join(f"Line {number}.\n" for number in range(1, 501))


def reading(*args, size=(80, 24), **options):
    return driving(Host(FullText(*args, **options)), size)


async def test_r_switches_between_rendered_and_raw():
    async with reading("Notes", "# Plan\nUse **care**") as driver:
        assert "Use care" in driver.text
        await driver.press("r")
        assert "1  # Plan" in driver.text and "2  Use **care**" in driver.text


async def test_keys_scroll_and_raw_keeps_the_place():
    async with reading("Notes", LONG) as driver:
        await driver.press("j", "j", "k")
        assert "Line 2." in driver.lines[2]
        await driver.press("pagedown", "r")
        assert "22  Line 22." in driver.lines[2]
        await driver.press("G")
        assert "Line 500." in driver.lines[-2]
        await driver.press("g")
        assert "Line 1." in driver.lines[2]


async def test_the_scroll_bar_can_be_clicked_and_dragged():
    async with reading("Notes", LONG) as driver:
        await driver.pilot.click(offset=(79, 15))
        await driver.settle()
        assert "Line 21." in driver.lines[2]
        await driver.press("g")
        await driver.pilot.mouse_down(offset=(79, 2))
        await driver.settle()
        await driver.pilot.hover(offset=(79, 23))
        await driver.settle()
        assert "Line 500." in driver.text


async def test_a_search_goes_from_match_to_match_and_wraps():
    async with reading("Notes", LONG) as driver:
        await driver.press("slash", *"00.", "enter")
        assert "1 of 5" in driver.lines[0] and "Line 100." in driver.text
        await driver.press("n")
        assert "2 of 5" in driver.lines[0] and "Line 200." in driver.text
        await driver.press("N", "N")
        assert "5 of 5" in driver.lines[0] and "Line 500." in driver.text


async def test_escape_ends_the_search_and_then_leaves():
    async with reading("Notes", LONG) as driver:
        await driver.press("slash", *"q(")
        assert "no match" in driver.lines[0]
        await driver.press("escape")
        assert "no match" not in driver.text and driver.app.results == []
        await driver.press("escape")
        assert driver.app.results == [None]


async def test_a_match_deep_in_one_enormous_line_is_brought_into_view():
    async with reading("Notes", "語 word " * 100_000 + "needle" + " word" * 50_000) as driver:
        await driver.press("slash", *"need", "enter")
        assert "needle" in driver.text


async def test_personal_sections_are_neither_shown_nor_searched_until_asked_for():
    async with reading("Notes", "The work", "The work\n## Feelings\nWeary") as driver:
        await driver.press("r", "slash", *"wea", "enter")
        assert "Weary" not in driver.text and "no match · personal sections hidden" in driver.text
        await driver.click("Personal sections")
        assert "Weary" in driver.text and "1 of 1" in driver.text


async def test_json_is_not_taken_for_markdown():
    async with reading("State", '[\n  "**a** `b`"\n]', path="state.json") as driver:
        assert '"**a** `b`"' in driver.text
