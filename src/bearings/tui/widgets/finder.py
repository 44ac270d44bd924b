"""The line at the foot of a page in which to type a filter or a search."""

from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Static

if TYPE_CHECKING:
    from bearings.tui.widgets.pane import Pane
    from bearings.tui.widgets.reader import Reader


class Finder(HorizontalGroup):
    """It is hidden until it is opened. The arrows go on moving in what it searches."""

    DEFAULT_CSS = """
    Finder {
        display: none;
        padding: 0 1;
        background: $surface;

        & > Static { width: 2; color: $text-primary; }
        & > Input { width: 1fr; background: transparent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, listed: "Pane | Reader", placeholder: str) -> None:
        super().__init__()
        self._listed, self._input = listed, Input(placeholder=placeholder, compact=True)

    @property
    def words(self) -> str:
        return self._input.value

    def compose(self) -> ComposeResult:
        yield Static("/")
        yield self._input

    def admits(self, text: str) -> bool:
        """Whether `text` has all of the words, in any order."""
        return all(word in text.casefold() for word in self.words.casefold().split())

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self._input)

    def fill(self, words: str) -> None:
        """Show it with these words, and leave the focus where it is."""
        self.display, self._input.value = True, words

    def close(self) -> None:
        self._input.clear()
        self._leave()

    def action_move(self, step: int) -> None:
        self._listed.action_move(step)

    @on(Input.Submitted)
    def _leave(self) -> None:
        self.display = bool(self.words)
        self.screen.set_focus(self._listed)
