"""The app: it holds the main screen, and swaps it when the project changes."""

import asyncio
from functools import partial
from os import PathLike
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType
from textual.theme import ThemeProvider
from textual.worker import WorkerFailed

from bearings.catalog.catalog import Catalog, open_project
from bearings.catalog.row import Listing
from bearings.tui import keys, preferences
from bearings.tui.background import in_background
from bearings.tui.main.screen import MainScreen
from bearings.tui.outcome import Outcome
from bearings.tui.palette import Commands, Palette
from bearings.tui.themes import ThemedApp


class BearingsApp(ThemedApp[Outcome]):
    """Each project is one of Textual's modes, since the screen at the bottom of a stack cannot be replaced."""

    TITLE = "Bearings"
    DEFAULT_MODE = "first project"
    CSS_PATH: ClassVar = [*ThemedApp.CSS_PATH, Path(__file__).parent / "main" / "screen.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [*keys.EVERYWHERE]
    COMMANDS: ClassVar = {Commands}

    def __init__(self, directory: str | PathLike[str], ref: str | None = None, *, launching: bool = True) -> None:
        """Without `launching` no agent is offered. This reads the cache, before there is an event loop to hold up."""
        super().__init__(preferences.theme())
        self._launching, self._theme_kept = launching, self.theme
        self.fault: BaseException | None = None
        """The bug that stopped it, if one did."""
        self.ending_signal: int | None = None
        self.add_mode(self.DEFAULT_MODE, partial(MainScreen, *_open(directory), ref, launching=launching))

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with the value of every variable. The command line reports `fault`."""

    def end_on(self, number: int, _frame: object) -> None:
        """A signal's handler. It interrupts any line at all, so it leaves the ending to the event loop."""
        self.ending_signal = number
        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self.exit)

    def on_load(self) -> None:
        """From Python 3.12 on, Textual starts tasks eagerly, and then mounts a mode's screen before it has a stack."""
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        self.watch(self, "theme", self._keep_theme, init=False)
        if self.ending_signal:
            self.exit()

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def search_themes(self) -> None:
        self.push_screen(Palette([ThemeProvider], placeholder="Search for themes…"))

    def _keep_theme(self, theme: str) -> None:
        if theme != self._theme_kept:
            self._theme_kept = theme
            in_background(self.screen_stack[0], partial(preferences.keep_theme, theme), bool, group="theme")

    def on_app_focus(self) -> None:
        """Edits to the working tree are not watched. Coming back from making them is the time to look."""
        if self.screen_stack and isinstance(main := self.screen_stack[0], MainScreen):
            main.check_again()

    def on_main_screen_leaving(self, message: MainScreen.Leaving) -> None:
        async def switch(opened: tuple[Catalog, Listing]) -> None:
            left, entered = self.current_mode, str(message.directory)
            self.add_mode(entered, partial(MainScreen, *opened, launching=self._launching))
            await self.switch_mode(entered)
            await self.remove_mode(left)

        in_background(self.screen, partial(_open, message.directory), partial(self.call_later, switch), group="project")


def _open(directory: str | PathLike[str]) -> tuple[Catalog, Listing]:
    catalog = Catalog(open_project(directory))
    return catalog, catalog.last_known()
