"""The widget that scrolls through a document. It wraps only the lines in view, so 1 MB opens as fast as 1 KB."""

from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.widgets import Static

from bearings.tui import keys
from bearings.tui.documents.document import Document
from bearings.tui.documents.window import Search, Spot, Window

_SCROLLING = ("move", "page", "jump")
_WHEEL_ROWS = 3
_TRACK = 10_000


class Reader(Horizontal, can_focus=True):
    """It has a scroll bar of its own, because the number of rows is never worked out."""

    ALLOW_MAXIMIZE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding for binding in keys.MOVING if binding.action.startswith(_SCROLLING)),
        Binding("space", "page(1)", show=False),
        Binding("b", "page(-1)", show=False),
    ]

    def __init__(self, document: Document, line: int | None = None) -> None:
        super().__init__()
        self._line = line
        self.window = Window(document)
        self._rows = Static()
        self._bar = ScrollBar()

    def compose(self) -> ComposeResult:
        yield self._rows
        yield self._bar

    def show(self, document: Document, start: int) -> None:
        earlier, self.window = self.window, Window(document)
        self.window.top = Spot(document.piece_at(start))
        self.window.marked = earlier.marked if earlier.document.text == document.text else None
        self.on_resize()

    def find(self, words: str) -> None:
        window = self.window
        window.search = Search(window.document, words, max(window.top.piece, window.marked or 0))
        self.step_match(0)

    def step_match(self, by: int) -> None:
        self.window.search.step(by)
        self.window.show_match()
        self._draw()

    def on_resize(self) -> None:
        if self.size:
            self.window.resize(self.size.width - 2, self.size.height)
            if self._line:
                self.window.mark_line(self._line)
                self._line = None
            self._draw()

    def action_move(self, step: int) -> None:
        self.window.scroll(step)
        self._draw()

    def action_page(self, step: int) -> None:
        self.action_move(step * max(1, self.size.height - 1))

    def action_jump(self, end: int) -> None:
        self.window.go_to_fraction(abs(end))
        self._draw()

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _wheel(self, event: events.MouseEvent) -> None:
        event.stop().prevent_default()
        self.action_move(_WHEEL_ROWS if isinstance(event, events.MouseScrollDown) else -_WHEEL_ROWS)

    @on(ScrollDown)
    @on(ScrollUp)
    def _track_clicked(self, event: ScrollDown | ScrollUp) -> None:
        event.stop().prevent_default()
        self.action_page(1 if isinstance(event, ScrollDown) else -1)

    @on(ScrollTo)
    def _thumb_dragged(self, event: ScrollTo) -> None:
        event.stop().prevent_default()
        self.window.go_to_fraction((event.y or 0) / max(1, self._bar.window_virtual_size - self._bar.window_size))
        self._draw()

    def _draw(self) -> None:
        self._rows.update(Content("\n").join(self.window.visible()), layout=False)
        position, share = self.window.extent
        bar = self._bar
        bar.visible = share < 1
        bar.window_size = self.size.height
        bar.window_virtual_size = round(self.size.height / max(share, 1 / _TRACK))
        bar.position = position * (bar.window_virtual_size - bar.window_size)
