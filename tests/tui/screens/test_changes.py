from datetime import timedelta

import pytest

from bearings.tui.screens.changes import ChangesScreen
from tests.support.driving import Host, driving


@pytest.fixture
def drifted(repo, saved, now):
    repo.commit("Add the writer", {"writer.py": "old = 1\n"}, at=now - timedelta(days=1))
    entry = saved(files=["writer.py"])
    repo.commit("Quote [/fields]", {"writer.py": "new = 2\n", "a.txt": "a\n"}, at=now + timedelta(minutes=1))
    repo.commit("Add a logo", {"logo.png": b"\0\1\2"}, at=now + timedelta(minutes=2))
    return entry.assess()


def comparing(assessor, assessment):
    return driving(Host(ChangesScreen(assessor, assessment)), (80, 24))


async def test_it_lists_the_commits_and_the_entrys_own_files_first(drifted, assessor):
    async with comparing(assessor, drifted) as driver:
        files = driver.text.partition("Files (")[2]
        assert "Commits (2)" in driver.text and "Quote [/fields]" in driver.text
        assert files.index("★ modified writer.py") < files.index("added    a.txt")
        assert "+1 -1" in files and "binary" in files


async def test_enter_shows_a_files_diff_and_escape_comes_back(drifted, assessor):
    async with comparing(assessor, drifted) as driver:
        await driver.press("enter")
        assert "- old = 1" in driver.text and "+ new = 2" in driver.text
        await driver.press("escape")
        await driver.click("a.txt", times=2)
        assert "+ a" in driver.text


async def test_without_a_commit_to_start_from_it_says_why(saved, assessor, home):
    entry = saved()
    (home / "bin/git").unlink()
    assessment = entry.assess()
    async with comparing(assessor, assessment) as driver:
        await driver.press("enter", "tab")
        assert "nothing to compare" in driver.text and assessment.drift.reason[:30] in driver.text
