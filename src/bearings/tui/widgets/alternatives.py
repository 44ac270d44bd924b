"""One of a few, side by side after a label."""

from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import RadioButton, RadioSet, Static

from bearings.tui.signs import KEY, muted
from bearings.tui.text import plain

Value = TypeVar("Value")
_AROUND_A_NAME = 4


class Option(RadioButton):
    """It is chosen by its sign as well as by its colour."""

    def render(self) -> Content:
        return (Content.styled("● ", "$text-primary") if self.value else Content("○ ")) + self.label


class Options(RadioSet, inherit_bindings=False):
    """Enter and the up and down arrows are left to the dialog."""


class Alternatives(HorizontalGroup, Generic[Value]):
    """It is hidden while there is nothing to choose between."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right,space", "step(1)", show=False),
    ]
    chosen = var(0, init=False)

    class Changed(Message):
        pass

    def __init__(self, label: str, options: dict[str, Value], *, key: str = "", width: int = 11) -> None:
        """`key` names what changes it from elsewhere in its dialog, and `width` is the room for that and the label."""
        super().__init__()
        self._lead = Content.assemble(muted(f" {label} "), (key, KEY)).truncate(width + 1, pad=True)
        self.offer(options)

    @property
    def value(self) -> Value:
        return list(self._options.values())[self.chosen]

    def offer(self, options: dict[str, Value], chosen: int = 0) -> None:
        self._options, self.display = options, len(options) > 1
        self.set_reactive(Alternatives.chosen, chosen)
        self.refresh(recompose=self.is_mounted)

    def compose(self) -> ComposeResult:
        yield Static(self._lead)
        options = (Option(plain(name), place == self.chosen) for place, name in enumerate(self._options))
        yield self._fitted(Options(*options, compact=True))

    def on_resize(self) -> None:
        for options in self.query(Options):
            self._fitted(options)

    def _fitted(self, options: Options) -> Options:
        """With as many columns as there is room for."""
        widths = [plain(name).cell_length + _AROUND_A_NAME for name in self._options]
        room = self.size.width - self._lead.cell_length
        fitting = (n for n in range(len(widths), 1, -1) if sum(max(widths[i::n]) for i in range(n)) <= room)
        options.styles.grid_size_columns = next(fitting, 1)
        return options

    def action_step(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self._options)

    def watch_chosen(self) -> None:
        for option in self.query(Option)[self.chosen : self.chosen + 1]:
            option.value = True
        self.post_message(self.Changed())

    @on(RadioSet.Changed)
    def _clicked(self, event: RadioSet.Changed) -> None:
        event.stop()
        self.chosen = event.index
