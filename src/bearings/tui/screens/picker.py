"""Widgets to choose with: a list that draws only what is in view, and a row of alternatives."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from bearings.tui.pane import Pane
from bearings.tui.signs import KEY, MUTED, muted
from bearings.tui.text import plain

Item = TypeVar("Item")


class Picker(Pane, Generic[Item]):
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
        self._drawn.clear()
        self.set_heights(self._lines_each or len(self._lines(block)) for block in range(len(self.items)))
        self.place_cursor(self.cursor)
        self.refresh(layout=True)

    def line(self, block: int, offset: int, width: int) -> Content:
        lines = self._lines(block)
        return lines[offset].truncate(width, ellipsis=True) if offset < len(lines) else Content()

    def _lines(self, block: int) -> list[Content]:
        if block not in self._drawn:
            self._drawn[block] = self._draw(self.items[block], self.text_width)
        return self._drawn[block]

    def cursor_moved(self) -> None:
        self.post_message(self.Moved())

    def clicked(self, times: int) -> None:
        if times == 2:
            self.action_choose()

    def action_choose(self) -> None:
        if self.items:
            self.post_message(self.Picked())


class Alternatives(Widget, Generic[Item], can_focus=True):
    """One of a few, side by side. It is hidden while there is nothing to choose between."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right,space", "step(1)", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, label: str, options: dict[str, Item], *, key: str = "", width: int = 11) -> None:
        """`key` names what changes it from elsewhere in its dialog, and `width` is the room for that and the label."""
        super().__init__()
        self.auto_links = False
        self._lead = Content.assemble(muted(f" {label} "), (key, KEY)).truncate(width + 1, pad=True)
        self.offer(options)

    @property
    def value(self) -> Item:
        return list(self._options.values())[self._chosen]

    def offer(self, options: dict[str, Item], chosen: int = 0) -> None:
        self._options, self._chosen = options, chosen
        self.display = len(options) > 1
        self.refresh(layout=True)

    def render(self) -> Content:
        return Content("\n").join(self._rows(self.size.width))

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._rows(width))

    def _rows(self, width: int) -> list[Content]:
        rows = [self._lead]
        for number, name in enumerate(self._options):
            option = self._option(number, name)
            if number and rows[-1].cell_length + option.cell_length > width:
                rows.append(Content.blank(self._lead.cell_length))
            rows[-1] += option + "  "
        return [row.rstrip() for row in rows]

    def _option(self, number: int, name: str) -> Content:
        if number == self._chosen:
            option = Content.styled("● ", "$text-primary") + plain(name, "bold underline" if self.has_focus else "")
        else:
            option = muted("○ ") + plain(name, MUTED)
        return option.stylize(Style.from_meta({"@click": f"choose({number})"}))

    def action_step(self, step: int) -> None:
        self.action_choose((self._chosen + step) % len(self._options))

    def action_choose(self, number: int) -> None:
        self._chosen = number
        self.refresh()
        self.post_message(self.Changed())


def hanging(lead: Content, text: Content, width: int, most: int) -> list[Content]:
    """`text` wrapped beside `lead`, and cut short after `most` lines."""
    room = max(width - lead.cell_length, 4)
    first, *rest = text[: room * (most + 1)].wrap(room)
    lines = [lead + first, *(Content.blank(lead.cell_length) + line for line in rest)]
    if len(lines) > most:
        lines[most - 1] = (lines[most - 1].rstrip() + "…").truncate(width, ellipsis=True)
    return lines[:most]
