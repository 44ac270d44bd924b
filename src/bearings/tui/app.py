"""The app, and running it in this terminal. It holds the main screen, and swaps it when the project changes."""

import asyncio
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from signal import SIG_DFL
from typing import TYPE_CHECKING, Any, ClassVar

from textual import on, work
from textual.binding import BindingType
from textual.screen import Screen
from textual.theme import ThemeProvider

from bearings.catalog.subfolders import holds_repositories
from bearings.state.signals import ENDING, SUSPENDING, exit_on, handling
from bearings.tui import keys, themes
from bearings.tui.allocator import share_one_heap
from bearings.tui.failures import explained
from bearings.tui.palette import Commands
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.screens.main.state import State
from bearings.tui.workarounds import Palette

if TYPE_CHECKING:
    from bearings.tui.screens.handing_over import Outcome


class BearingsApp(themes.ThemedApp["Outcome"]):
    """Each project is one of Textual's modes, since the screen at the bottom of a stack cannot be replaced."""

    TITLE = "Bearings"
    DEFAULT_MODE = "first project"
    # Loaded with the app's own, since a screen's stylesheet has all the others parsed again.
    CSS_PATH: ClassVar = [*themes.ThemedApp.CSS_PATH, Path(__file__).parent / "screens/main/screen.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [*keys.EVERYWHERE]
    COMMANDS: ClassVar = {Commands}

    def __init__(self, directory: str | PathLike[str], ref: str | None = None, *, launching: bool = True) -> None:
        """Without `launching` no agent is offered. This reads the cache, before there is an event loop to hold up."""
        super().__init__(themes.remembered())
        self.ending_signal: int | None = None
        self._launching = launching
        self._soon: Callable[[Callable[[], None]], object] | None = None
        self.add_mode(self.DEFAULT_MODE, self._first_screen(State.last_known(directory), ref))

    def _first_screen(self, state: State, ref: str | None) -> Callable[[], Screen[Any]]:
        """The overview, in a folder that holds repositories and was not known to have entries of its own."""
        cwd = state.project.cwd
        if ref or state.listing.rows or state.listing.problems or not holds_repositories(cwd):
            return partial(MainScreen, state, ref, launching=self._launching)
        from bearings.tui.screens.overview.screen import FirstOverview

        self.css_path += map(Path, FirstOverview.CSS_PATH)
        return FirstOverview.prepared(state.catalog, lambda to: self.post_message(MainScreen.Leaving(*to)))

    def end_on(self, number: int, _frame: object) -> None:
        """A signal's handler. It interrupts any line at all, so it leaves the ending to the event loop."""
        self.ending_signal = number
        if self._soon and self.is_running:
            self._soon(self.exit)

    def on_mount(self) -> None:
        self._soon = asyncio.get_running_loop().call_soon_threadsafe
        self.watch(self, "theme", self._remember_theme, init=False)
        if self.ending_signal:
            self.exit()

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def search_themes(self) -> None:
        self.push_screen(Palette([ThemeProvider], placeholder="Search for themes…"))

    async def _remember_theme(self, theme: str) -> None:
        with explained(self):
            await asyncio.to_thread(themes.remember, theme)

    def on_app_focus(self) -> None:
        """Edits to the working tree are not watched. Coming back from making them is the time to look."""
        if self.screen_stack and isinstance(main := self.screen_stack[0], MainScreen):
            main.check_again()

    @on(MainScreen.Leaving)
    @work(exclusive=True, group="project")
    async def _switch_project(self, message: MainScreen.Leaving) -> None:
        with explained(self):
            state = await asyncio.to_thread(State.last_known, message.directory)
            left, entered = self.current_mode, f"{message.directory} {message.time}"
            self.add_mode(entered, partial(MainScreen, state, message.ref, launching=self._launching))
            await self.switch_mode(entered)
            await self.remove_mode(left)


def run_app(directory: str | PathLike[str], ref: str | None = None, *, launching: bool = True) -> "Outcome | None":
    """What the person chose, or None if they left without choosing."""
    share_one_heap()
    app = BearingsApp(directory, ref, launching=launching)
    # Textual leaves its handlers for Ctrl+Z in place, and they fail once the app has ended.
    with handling(ENDING, app.end_on), handling(SUSPENDING, SIG_DFL):
        outcome = app.run()
    if app.ending_signal:
        exit_on(app.ending_signal)
    if app.fault:
        raise app.fault
    return outcome
