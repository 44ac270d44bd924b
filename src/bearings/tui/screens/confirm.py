"""A question that is answered yes or no."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from bearings.tui.screens.frame import Dialog
from bearings.tui.signs import muted
from bearings.tui.text import literal, plain


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Yes"),
        Binding("n", "back", show=False),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    def __init__(self, question: str, yes_label: str, detail: str = "", *, risky: bool = False) -> None:
        """If it is `risky`, Enter alone declines."""
        super().__init__("", yes_label)
        self._risky = risky
        self._question, self._detail = question, detail

    def body(self) -> ComposeResult:
        yield Static(plain(self._question, "bold"))
        if self._detail:
            yield Static(muted(literal(self._detail)))

    def on_mount(self) -> None:
        self.set_focus(self.cancel_button if self._risky else self.accept_button)

    def action_accept(self) -> None:
        self.leave(True)
