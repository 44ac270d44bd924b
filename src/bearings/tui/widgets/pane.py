"""A scrolling pane with a cursor that draws only the lines in view. The list and the summary are both one.

Given every row, `ListView` took 8 times a bare app's start-up for 1,000, and `OptionList` 3 times for 10,000.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from bearings.tui import keys

_MARGINS = 2
_PAST_THE_END, _NO_CURSOR = Content(), Content(" ")
_CURSORS = {True: Content.styled("▌", "$text-primary"), False: Content.styled("▏", "$text-muted")}


class _Frame(NamedTuple):
    top: int = 0
    text_width: int = 0
    width: int = 0
    style: Style = Style()


class Pane(ScrollView, can_focus=True):
    """Holds blocks of one or more lines. The cursor is on a block."""

    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False
    BINDINGS: ClassVar[list[BindingType]] = [*keys.MOVING]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pane--cursor"}

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Pane.auto_links, False)
        self.cursor = 0
        self._tops = [0]
        self._frame = _Frame()
        self._on_screen: dict[int, tuple[Content, bool]] = {}

    def line(self, block: int, offset: int, width: int) -> Content:
        raise NotImplementedError

    def marks(self, block: int, offset: int) -> bool:
        """Whether the cursor is drawn on this line."""
        return block == self.cursor

    def cursor_moved(self) -> None:
        """The person put the cursor on a block."""

    def clicked(self, spot: Offset, times: int) -> None:
        """The person clicked on the block that now has the cursor. `spot` is counted from the start of its text."""

    @property
    def text_width(self) -> int:
        return max(self.size.width - self.styles.scrollbar_size_vertical - _MARGINS, 8)

    @property
    def block_count(self) -> int:
        return len(self._tops) - 1

    def top_of(self, block: int) -> int:
        return self._tops[min(block, self.block_count)]

    def block_at(self, y: int) -> int:
        return bisect_right(self._tops, y) - 1

    @property
    def blocks_in_view(self) -> range:
        top = self.scroll_offset.y
        return range(self.block_at(top), min(self.block_at(top + self.size.height - 1) + 1, self.block_count))

    def set_heights(self, heights: Iterable[int]) -> None:
        """It draws nothing: follow it with a refresh."""
        self._tops = list(accumulate(heights, initial=0))
        self.cursor = max(0, min(self.cursor, self.block_count - 1))
        # Assigning to virtual_size would lay out the whole screen again at every key.
        self.set_reactive(Pane.virtual_size, Size(0, self._tops[-1]))
        self.vertical_scrollbar.window_virtual_size = self._tops[-1]
        self.scroll_line_to_top(self.scroll_offset.y)

    def refresh_changes(self) -> None:
        """Draw again only the lines that differ from those on the screen."""
        top, width = self.scroll_offset.y, self.text_width
        for y in range(self.size.height):
            (line, is_marked), drawn = self._line_at(top + y, width), self._on_screen.get(y)
            if not (drawn and line.is_same(drawn[0]) and is_marked == drawn[1]):
                self.refresh_line(top + y)

    def _line_at(self, y: int, width: int) -> tuple[Content, bool]:
        """The line, and whether it has the cursor."""
        if (block := self.block_at(y)) >= self.block_count:
            return _PAST_THE_END, False
        offset = y - self._tops[block]
        return self.line(block, offset, width), self.marks(block, offset)

    def scroll_line_to_top(self, y: int) -> None:
        self.scroll_target_y = self.scroll_y = max(0, min(y, self._tops[-1] - self.size.height))

    def place_cursor(self, block: int) -> None:
        """Put the cursor on `block`, and scroll just enough to show it."""
        self._refresh_block(self.cursor)
        self.cursor = max(0, min(block, self.block_count - 1))
        self._refresh_block(self.cursor)
        if self.size.height:
            lowest = self.top_of(self.cursor + 1) - self.size.height
            self.scroll_line_to_top(min(max(self.scroll_offset.y, lowest), self.top_of(self.cursor)))

    def _refresh_block(self, block: int) -> None:
        if block in self.blocks_in_view:
            self.refresh_lines(self.top_of(block), self.top_of(block + 1) - self.top_of(block))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out anew each time that they are asked for, which for every line is a third of a frame.
        width = self.size.width - self.styles.scrollbar_size_vertical
        self._frame = _Frame(self.scroll_offset.y, self.text_width, width, self.visual_style)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        top, text_width, width, style = self._frame
        line, is_marked = self._on_screen[y] = self._line_at(top + y, text_width)
        if line is _PAST_THE_END:
            return Strip.blank(width, style.rich_style)
        mark = _NO_CURSOR
        if is_marked:
            mark, style = _CURSORS[self.has_focus], self.get_visual_style("pane--cursor")
        return Strip(Segment.adjust_line_length((mark + line).render_segments(style), width, style.rich_style), width)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot is not None and (block := self.block_at(spot.y + self.scroll_offset.y)) < self.block_count:
            within = Offset(spot.x - 1, spot.y + self.scroll_offset.y - self.top_of(block))
            self._go_to(block)
            self.clicked(within, event.chain)

    def action_move(self, step: int) -> None:
        self._go_to(self.cursor + step)

    def action_page(self, step: int) -> None:
        lines = step * max(1, self.size.height - 1)
        self.scroll_line_to_top(self.scroll_offset.y + lines)
        landing = self.block_at(self.top_of(self.cursor) + lines)
        self._go_to(self.cursor + step if landing == self.cursor else landing)

    def action_jump(self, end: int) -> None:
        self._go_to(self.block_count - 1 if end else 0)

    def _go_to(self, block: int) -> None:
        self.place_cursor(block)
        self.cursor_moved()
