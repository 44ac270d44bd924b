"""What must hold on every screen."""

import pytest

from bearings.catalog.choose import Choice
from bearings.resume import resolve
from bearings.state import log
from bearings.tui.screens.changes import ChangesScreen
from bearings.tui.screens.chooser import Chooser
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.full import FullText
from bearings.tui.screens.log import LogScreen
from bearings.tui.screens.recap import RecapScreen
from bearings.tui.screens.resume import ResumeDialog
from bearings.tui.screens.save import SaveDialog
from tests.support.driving import Host, driving

HOSTILE = "[/b]\x1b[2J日本"
SCREENS = {
    "resume": lambda assessor, entry, found: ResumeDialog(assessor.project, found),
    "full": lambda assessor, entry, found: FullText(HOSTILE, HOSTILE),
    "log": lambda assessor, entry, found: LogScreen(assessor.project),
    "chooser": lambda assessor, entry, found: Chooser(assessor, Choice(options=[entry.row] * 3, question=HOSTILE)),
    "changes": lambda assessor, entry, found: ChangesScreen(assessor, found),
    "save": lambda assessor, entry, found: SaveDialog(assessor.project, found),
    "recap": lambda assessor, entry, found: RecapScreen(assessor.project, found),
    "confirm": lambda assessor, entry, found: Confirm(HOSTILE, HOSTILE, HOSTILE),
}


@pytest.mark.parametrize("make", SCREENS.values(), ids=SCREENS)
async def test_it_shows_markup_as_text_survives_a_tiny_window_and_backs_out(make, repo, saved, assessor):
    entry = saved(title=HOSTILE, next_action=HOSTILE, remaining=[HOSTILE])
    repo.commit(HOSTILE, {"[b]日本.txt": "x"})
    found = entry.assess()
    resolve.view(repo.project, found)
    async with driving(Host(make(assessor, entry, found)), (80, 24)) as driver:
        assert "[/b]␛[2J日本" in driver.text and "\x1b" not in driver.text
        for size in [(20, 6), (1, 1), (80, 24)]:
            await driver.pilot.resize_terminal(*size)
            await driver.press("down")
        assert "[/b]␛[2J日本" in driver.text and "Esc" in driver.text
        await driver.press("escape")
    assert [bool(result) for result in driver.app.results] == [False]
    assert len(log.read(repo.project.key).records) == 1


@pytest.mark.parametrize(("keys", "answer"), [(["enter"], True), (["n"], None), (["right", "enter"], None)])
async def test_a_question_is_answered_by_key(keys, answer):
    async with driving(Host(Confirm("Ignore 3 entries?", "Ignore"))) as driver:
        await driver.press(*keys)
    assert driver.app.results == [answer]
