"""The three buttons. One that cannot act is dimmed but can still be pressed, so that it can say why."""

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Button

from bearings.catalog.row import Row


class Buttons(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._ignore = Button("Ignore", id="ignore", compact=True, action="screen.ignore")

    def compose(self) -> ComposeResult:
        yield Button("Continue", "primary", id="continue", compact=True, action="screen.resume")
        yield Button("View full", id="view", compact=True, action="screen.view_full")
        yield self._ignore

    def suit(self, row: Row | None) -> None:
        self.set_class(row is None, "-unavailable")
        label = "Unignore" if row and row.ignored else "Ignore"
        if label != self._ignore.label:
            self._ignore.label = label
            self._ignore.refresh(layout=True)
