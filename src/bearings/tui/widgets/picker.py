"""Lists to pick from."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset
from textual.message import Message
from textual.widgets import OptionList

from bearings.tui.widgets.pane import Pane

Item = TypeVar("Item")


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]


class Picker(Pane, Generic[Item]):
    """For rows that may be too many for a `Menu`, such as the log's."""

    class Moved(Message):
        """The cursor is on another item."""

    class Picked(Message):
        """Enter or a double click, on the item that has the cursor."""

    def __init__(self, draw: Callable[[Item, int], list[Content]], *, id: str | None = None) -> None:
        """`draw` gives an item's lines for a width."""
        super().__init__()
        if id:
            self.id = id
        self.items: Sequence[Item] = ()
        self._draw = draw
        self._lines_each: int | None = None
        self._drawn: dict[int, list[Content]] = {}

    @property
    def selected(self) -> Item:
        return self.items[self.cursor]

    def show(self, items: Sequence[Item], lines_each: int | None = None) -> None:
        """With `lines_each`, no item is drawn until it comes into view."""
        self.items, self._lines_each = items, lines_each
        self.on_resize()

    def on_resize(self) -> None:
        self.measure()
        self.place_cursor(self.cursor)
        self.refresh(layout=True)

    def measure(self) -> None:
        self._drawn.clear()
        self.set_heights(map(self.height_of, range(len(self.items))))
        self.refresh()

    def height_of(self, block: int) -> int:
        return self._lines_each or len(self._lines(block))

    def line(self, block: int, offset: int, width: int) -> Content:
        lines = self._lines(block)
        return lines[offset].truncate(width, ellipsis=True) if offset < len(lines) else Content()

    def _lines(self, block: int) -> list[Content]:
        if block not in self._drawn:
            self._drawn[block] = self._draw(self.items[block], self.text_width)
        return self._drawn[block]

    def cursor_moved(self) -> None:
        self.post_message(self.Moved())

    def clicked(self, spot: Offset, times: int) -> None:
        if times == 2:
            self.action_choose()

    def action_choose(self) -> None:
        if self.items:
            self.post_message(self.Picked())
