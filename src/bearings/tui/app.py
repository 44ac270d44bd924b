"""The app: it holds the main screen, and swaps it when the project changes."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import BindingType
from textual.screen import Screen

from bearings.catalog.catalog import Catalog, open_project
from bearings.catalog.row import Listing
from bearings.tui import keys, palette, preferences
from bearings.tui.background import in_background
from bearings.tui.main.screen import MainScreen
from bearings.tui.outcome import Outcome
from bearings.tui.themes import ThemedApp


class BearingsApp(ThemedApp[Outcome]):
    TITLE = "Bearings"
    CSS_PATH = [Path(__file__).with_name("app.tcss"), Path(__file__).parent / "main" / "screen.tcss"]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [*keys.EVERYWHERE]

    def __init__(self, directory: str | PathLike[str], ref: str | None = None) -> None:
        """This reads the cache, before there is an event loop to hold up."""
        super().__init__(preferences.theme())
        self._opened, self._ref, self._theme_kept = _open(directory), ref, self.theme

    def get_default_screen(self) -> MainScreen:
        return MainScreen(*self._opened, self._ref)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, MainScreen):
            return palette.commands(screen)
        return [SystemCommand("Quit", "Leave without choosing", self.action_quit)]

    def on_mount(self) -> None:
        self.watch(self, "theme", self._keep_theme, init=False)

    def _keep_theme(self, theme: str) -> None:
        if theme != self._theme_kept:
            self._theme_kept = theme
            in_background(self.screen_stack[0], partial(preferences.keep_theme, theme), bool, group="theme")

    def on_app_focus(self) -> None:
        """Edits to the working tree are not watched. Coming back from making them is the time to look."""
        if isinstance(main := self.screen_stack[0], MainScreen):
            main.check_again()

    def on_main_screen_leaving(self, message: MainScreen.Leaving) -> None:
        opening = partial(_open, message.directory)
        in_background(self.screen, opening, lambda opened: self.switch_screen(MainScreen(*opened)), group="project")


def _open(directory: str | PathLike[str]) -> tuple[Catalog, Listing]:
    catalog = Catalog(open_project(directory))
    return catalog, catalog.last_known()
