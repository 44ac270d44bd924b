"""Every screen, compared with its picture in snapshots/.

After a deliberate change, run these with BEARINGS_TEST_UPDATE=1 and look at the pictures that git says have changed.
"""

import os
from pathlib import Path

import pytest

from bearings.resume.handover import Handover
from bearings.sources.claude_home import folder_name
from tests.support.picture import picture
from tests.support.programs import StandIn
from tests.support.repo import write

SNAPSHOTS = Path(__file__).with_name("snapshots")
SMALL, LARGE = (80, 24), (120, 36)
SCREENS = {
    "main-dark": (LARGE, ""),
    "main-80x24-dark": (SMALL, ""),
    "main-light": (LARGE, "t"),
    "main-80x24-light": (SMALL, "t"),
    "main-50x20": ((50, 20), ""),
    "history": (SMALL, "G i h"),
    "thread": (SMALL, "j space j"),
    "review": (SMALL, "enter x minus"),
    "search": (LARGE, "/ n e g a t i v e enter"),
    "selection": (SMALL, "m M"),
    "add-item": (SMALL, "enter a"),
    "move-item": (SMALL, "enter m"),
    "help": ((100, 90), "?"),
    "full": (SMALL, "v / c s v enter"),
    "changes": (SMALL, "d"),
    "diff": (SMALL, "d enter"),
    "recap": (SMALL, "r"),
    "log": (SMALL, "i l"),
    "continue": (SMALL, "c"),
    "save": (SMALL, "s"),
    "brief": (SMALL, "c ctrl+o"),
    "overview": (SMALL, "p"),
    "palette": (SMALL, "ctrl+p"),
    "confirm": (SMALL, "ctrl+p o l d e r enter"),
}


@pytest.fixture(autouse=True)
def brief_without_the_scratch_path(repo, monkeypatch):
    """It would show in the brief, and count in its size."""
    whole = Handover.brief
    monkeypatch.setattr(Handover, "brief", lambda *given: whole(*given).replace(str(repo.root), "/code/invoicer"))


@pytest.fixture
def matches(repo, tmp_path):
    async def matches(name, app):
        for field in app.app.screen.query("Input, TextArea"):
            field.cursor_blink = False
        await app.settle()
        theme, stored = app.app.current_theme, SNAPSHOTS / f"{name}.svg"
        drawn = picture(app.strips, name, theme.foreground, theme.background)
        drawn = drawn.replace(repo.project.key, "0" * len(repo.project.key))  # It is made from the scratch path.
        if os.environ.get("BEARINGS_TEST_UPDATE"):
            write(stored, drawn.encode())
        now = write(tmp_path / f"{name}.svg", drawn.encode())
        is_same = drawn == stored.read_text(encoding="utf-8")
        assert is_same, f"{now} differs from {stored}:\n{app.text}"

    return matches


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_matches_its_picture(invoicer, bearings, matches, name):
    size, keys = SCREENS[name]
    async with bearings(size=size) as app:
        await app.press(*keys.split())
        await matches(name, app)


@pytest.mark.parametrize(("name", "key"), [("compare", "C"), ("timeline", "T"), ("decisions", "D")])
async def test_a_screen_of_several_notes_matches_its_picture(thread, bearings, matches, name, key):
    async with bearings(size=SMALL) as app:
        await app.press(key)
        await matches(name, app)


async def test_the_offer_of_setup_matches_its_picture(invoicer, bearings, matches, home):
    StandIn(home, "claude"), StandIn(home, "codex")
    async with bearings(size=SMALL) as app:
        await app.press("c")
        await matches("continue-unconnected", app)
        await app.press("ctrl+s")
        await matches("setup", app)


async def test_the_empty_state_matches_its_picture(repo, bearings, matches):
    async with bearings(size=SMALL) as app:
        await app.click("Where Bearings looked")
        await matches("empty", app)


async def test_the_chooser_matches_its_picture(plan_and_journal, bearings, matches):
    async with bearings(size=SMALL) as app:
        await matches("chooser", app)


async def test_the_promotion_offer_matches_its_picture(invoicer, bearings, matches, home):
    folder = home / ".claude/projects" / folder_name(str(invoicer.root)) / "memory"
    write(folder / "MEMORY.md", "- [Rounding](feedback_rounding.md)\n")
    write(folder / "feedback_rounding.md", "---\nname: rounding\ntype: feedback\n---\nNever round before the total.\n")
    async with bearings(size=SMALL) as app:
        await app.command("promote")
        await matches("promote", app)
