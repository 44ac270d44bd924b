from bearings.tui.screens.recap import RecapScreen
from tests.support.driving import Host, driving
from tests.support.programs import StandIn


async def test_gh_is_asked_only_when_the_survey_is(repo, saved, home):
    gh = StandIn(home, "gh", then="""print('[{"number": 7, "title": "Faster [/export]"}]')""")
    async with driving(Host(RecapScreen(repo.project, saved().assess())), (80, 24)) as driver:
        assert "Start with the quoting rules" in driver.text and "Operating rules" in driver.text
        assert gh.calls == []
        await driver.press("s")
        assert "Recent commits on main" in driver.text and "#7 Faster [/export]" in driver.text


async def test_a_survey_needs_no_entry(repo):
    async with driving(Host(RecapScreen(repo.project, None, survey=True)), (80, 24)) as driver:
        assert "Recent commits on main" in driver.text and "gh is not installed" in driver.text
