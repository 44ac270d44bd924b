"""Regenerates screenshots/ from the app running on the demo project: `make screenshots`."""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import time_machine

from bearings.demo.build import build
from bearings.demo.environment import swapped_environment
from bearings.tui.app import BearingsApp
from bearings.tui.themes import DARK, LIGHT
from tests.support.clock import NOW
from tests.support.driving import driving
from tests.support.picture import picture

FOLDER = Path(__file__).parents[1] / "screenshots"


class Shot(NamedTuple):
    title: str
    keys: str = ""
    size: tuple[int, int] = (100, 28)
    theme: str = DARK
    earlier_visits: tuple[str, ...] = ()
    """The keys of each, pressed before the app is opened for the picture."""


# The keys of docs/morning.md.
_TO_STOREFRONT = "p G k k enter"
_REVIEWED = f"{_TO_STOREFRONT} 1 enter x j j minus A enter"

SHOTS = {
    "main": Shot("A checkpoint that has drifted, with a task that is probably done", size=(120, 32)),
    "small": Shot("The main screen at 80 by 24", size=(80, 24)),
    "light": Shot("The light theme, on a handoff from another worktree", "j j j j j", (120, 36), LIGHT),
    "changes": Shot("What changed since the checkpoint was saved", "d", (100, 15)),
    "log": Shot("The restore log", "l", (100, 15), earlier_visits=("j j v escape j i q", "v escape c 2 enter")),
    "overview": Shot("The open work in every project", "p", (100, 24)),
    "chooser": Shot("Choosing between GSD's state and a journal's handoff", _TO_STOREFRONT, (100, 18)),
    "evidence": Shot("A task that is probably done, with its commit", f"{_TO_STOREFRONT} 1", (120, 30)),
    "review": Shot("The same note after a review", _REVIEWED, (120, 30)),
    "continue": Shot("The Continue dialog", f"{_REVIEWED} c", (120, 30)),
}


async def take(shot):
    with tempfile.TemporaryDirectory() as scratch, time_machine.travel(NOW.timestamp()):
        demo = build(Path(scratch), NOW)
        with swapped_environment(demo.env | {"TEXTUAL_THEME": shot.theme}):
            for keys in shot.earlier_visits:
                async with driving(BearingsApp(demo.project, launching=False)) as app:
                    await app.press(*keys.split())
            async with driving(BearingsApp(demo.project, launching=False), shot.size) as app:
                await app.press(*shot.keys.split())
                if Path(scratch).name in app.text:
                    raise SystemExit(f"“{shot.title}” shows a path of this machine:\n{app.text}")
                theme = app.app.current_theme
                return picture(app.strips, shot.title, theme.foreground, theme.background)


def main():
    os.environ.pop("NO_COLOR", None)
    os.environ["TZ"] = "UTC"
    time.tzset()
    FOLDER.mkdir(exist_ok=True)
    for name, shot in SHOTS.items():
        path = FOLDER / f"{name}.svg"
        path.write_text(asyncio.run(take(shot)), encoding="utf-8")
        print(path, file=sys.stderr)


if __name__ == "__main__":
    main()
