"""The look that every screen shares: the themes, the stylesheet, and which theme to start in."""

import json
import os
from contextlib import suppress
from pathlib import Path, PurePath
from typing import ClassVar, TypeVar

from textual.binding import Binding
from textual.theme import Theme

from bearings.state import atomic
from bearings.state.folders import StateError, make_private, state_home
from bearings.tui import keys
from bearings.tui.typeahead import InOrderApp

DARK, LIGHT, TERMINAL = "bearings-dark", "bearings-light", "bearings-terminal"
_HERE = Path(__file__).parent
_LIGHT_BACKGROUNDS = ("7", "15")

Result = TypeVar("Result")


def remembered() -> str | None:
    """The theme that the person chose last."""
    with suppress(OSError, ValueError):
        if (path := state_home() / "theme").is_file():
            return path.read_text(encoding="utf-8").strip()
    return None


def remember(name: str) -> None:
    path = state_home() / "theme"
    try:
        make_private(path.parent)
        atomic.replace(path, name.encode())
    except OSError as error:
        advice = "Check that the disk has room and that you can write to the folder."
        raise StateError(f"{path}: the theme could not be remembered: {error.strerror}. {advice}") from error


class ThemedApp(InOrderApp[Result]):
    CSS_PATH: ClassVar[list[str | PurePath]] = [_HERE / "app.tcss"]

    def __init__(self, preferred: str | None = None) -> None:
        # Textual answers NO_COLOR with shades of grey, unless it is using the terminal's own colours.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        for fields in json.loads((_HERE / "themes.json").read_bytes()):
            self.register_theme(Theme(**fields))
        self.theme = self._theme_applied = self._first_theme(preferred)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        """Only for a new theme. Textual also asks twice at start-up, and parses every stylesheet again each time."""
        if self.theme != self._theme_applied:
            self._theme_applied = self.theme
            super().refresh_css(animate)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """A theme without colours has these two to set text apart with."""
        return {"muted-style": "not dim", "highlight-style": "not reverse"}

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or keys.spelled(binding)

    def _first_theme(self, preferred: str | None) -> str:
        if self.no_color:
            return TERMINAL
        on_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS
        wishes = (os.environ.get("TEXTUAL_THEME"), preferred)
        return next((name for name in wishes if name and self.get_theme(name)), LIGHT if on_light else DARK)

    def action_toggle_dark(self) -> None:
        if self.no_color:
            self.notify("NO_COLOR is set, so there are no colours to change.", severity="warning")
        else:
            self.theme = LIGHT if self.current_theme.dark else DARK
