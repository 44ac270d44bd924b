import pytest

from bearings.sources.claude_home import folder_name
from bearings.tui.screens.promote import PromoteDialog
from tests.support.driving import Host, driving
from tests.support.repo import write

RULE = "Never round an amount before the total."


@pytest.fixture
def instructions(repo, home):
    folder = home / ".claude/projects" / folder_name(str(repo.root)) / "memory"
    write(folder / "MEMORY.md", "# Memory\n\n- [Rounding](feedback_rounding.md)\n")
    write(folder / "feedback_rounding.md", f"---\nname: rounding\ntype: feedback\n---\n{RULE}\n")
    return repo.write("CLAUDE.md", "# Rules\n")


def promoting(repo):
    return driving(Host(PromoteDialog(repo.project)), (80, 24))


async def test_nothing_is_written_until_the_diff_is_confirmed(repo, instructions):
    async with promoting(repo) as driver:
        assert RULE in driver.text and "Why: strong wording" in driver.text
        await driver.press("enter", "enter")
        assert f"+ - {RULE}" in driver.text
        await driver.press("escape")
        assert instructions.read_text() == "# Rules\n"
        await driver.press("enter", "y")
        assert RULE in instructions.read_text() and "now in CLAUDE.md" in driver.notices


async def test_a_file_that_changed_meanwhile_is_left_alone(repo, instructions):
    async with promoting(repo) as driver:
        await driver.press("enter")
        instructions.write_text("# Mine\n")
        await driver.click("Write both files")
        assert "meanwhile" in driver.text and instructions.read_text() == "# Mine\n"


async def test_with_nothing_to_offer_it_says_so(repo):
    async with promoting(repo) as driver:
        assert "Nothing in project memory" in driver.text and "See the diff" not in driver.text
