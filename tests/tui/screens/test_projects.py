import pytest

from bearings.catalog.catalog import Catalog
from bearings.save.write import save
from bearings.tui.screens.projects import ProjectSwitcher
from tests.support.building import checkpoint
from tests.support.driving import Host, driving
from tests.support.repo import Repo


@pytest.fixture
def other(repo, now):
    other = Repo.init(repo.root.parent / "ledger")
    save(other.project, checkpoint(title="Close the books"), now)
    Catalog(other.project).scan()
    return other


def switching(repo):
    return driving(Host(ProjectSwitcher(repo.project, None)), (80, 24))


async def test_each_project_shows_its_newest_entry_and_enter_goes_there(repo, other):
    async with switching(repo) as driver:
        assert "ledger" in driver.text and "Close the books" in driver.text
        await driver.press("enter")
    assert driver.app.results == [other.root]
    assert not (repo.root / ".claude").exists()


async def test_it_saves_first_when_asked_and_stays_if_that_is_abandoned(repo, other):
    async with switching(repo) as driver:
        await driver.press("s", "escape")
        assert driver.app.results == []
        await driver.press("right", "enter", "x", "enter")
    assert driver.app.results == [other.root]
    assert [row.title for row in Catalog(repo.project).scan().rows] == ["x"]


async def test_with_no_other_project_it_says_how_one_becomes_known(repo):
    async with switching(repo) as driver:
        await driver.press("s", "right")
        assert "knows no other project" in driver.text
