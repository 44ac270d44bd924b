"""The pane that shows an outline: an entry's summary, the unreadable files, or the empty state.

It is one widget, where a `Collapsible` for each section would be mounted anew at every key in the list.
"""

from itertools import pairwise

from textual.content import Content

from bearings.tui.outline.nodes import Block, Node, Room, lay_out
from bearings.tui.widgets.pane import Pane


class Summary(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.folds: dict[str, bool] = {}
        self.room = Room(width=0, height=0)
        self._subject: str | None = None
        self._outline: list[Node] = []
        self._airy = False
        self._blocks: list[Block] = []
        self._gaps: list[int] = []
        """How many blank lines stand above each block."""

    def show(self, subject: str | None, nodes: list[Node], *, airy: bool) -> None:
        """A new subject starts at the top. A newer outline of the same one keeps the cursor and the scroll.

        If `airy`, it keeps its blank lines even on a short screen.
        """
        if nodes == self._outline:
            return
        same = subject is not None and subject == self._subject and bool(self._outline)
        self._subject, self._outline, self._airy = subject, nodes, airy
        self._arrange()
        if not same:
            self.cursor = next((place for place, block in enumerate(self._blocks) if block.node.action), 0)
            self.scroll_line_to_top(0)

    def prepare(self, nodes: list[Node]) -> None:
        """Wrap an outline ahead of need, from any thread."""
        list(lay_out(nodes, self.room, self.folds))

    def _arrange(self) -> None:
        held = self._blocks[self.cursor].node.key if self._blocks else ""
        self._blocks = list(lay_out(self._outline, self.room, self.folds))
        places = [place for place, block in enumerate(self._blocks) if held and block.node.key == held]
        self.cursor = min(places, key=lambda place: abs(place - self.cursor), default=self.cursor)
        has_room = self.room.tall or self._airy
        pairs = pairwise(block.node for block in self._blocks)
        self._gaps = [0, *(has_room and low.spaced and not (high.heading and low.heading) for high, low in pairs)]
        self.set_heights(gap + len(block.lines) for gap, block in zip(self._gaps, self._blocks, strict=False))

    def on_resize(self) -> None:
        room = Room(self.text_width, self.screen.size.height)
        if room != self.room:
            self.room = room
            self._arrange()

    def line(self, block: int, offset: int, width: int) -> Content:
        offset -= self._gaps[block]
        return self._blocks[block].lines[offset] if offset >= 0 else Content()

    def marks(self, block: int, offset: int) -> bool:
        return self.has_focus and block == self.cursor and offset >= self._gaps[block]

    def clicked(self, times: int) -> None:
        if times == 1 and self._blocks[self.cursor].is_open is not None:
            self.action_fold()
        elif times == 2 and self._blocks[self.cursor].node.action:
            self.call_later(self.action_choose)

    def action_move(self, step: int) -> None:
        # A block taller than the pane is read to its end before the cursor leaves it.
        top, bottom, scrolled = self.top_of(self.cursor), self.top_of(self.cursor + 1), self.scroll_offset.y
        more = bottom > scrolled + self.size.height if step > 0 else top < scrolled
        if more and self.cursor in self.blocks_in_view:
            self.scroll_line_to_top(scrolled + step)
        else:
            super().action_move(step)

    async def action_choose(self) -> None:
        if self._blocks and (action := self._blocks[self.cursor].node.action):
            await self.app.run_action(action, self.screen)
        else:
            self.action_fold()

    def action_fold(self) -> None:
        if not self._blocks or (block := self._blocks[self.cursor]).is_open is None:
            return
        self.folds[block.node.key] = not block.is_open
        self._arrange()
        after = range(self.cursor + 1, self.block_count)
        end = next((place for place in after if self._blocks[place].depth <= block.depth), self.block_count)
        lowest = self.top_of(end) - self.size.height
        self.scroll_line_to_top(min(max(self.scroll_offset.y, lowest), self.top_of(self.cursor)))

    def action_inward(self) -> None:
        if self._blocks and self._blocks[self.cursor].is_open is False:
            self.action_fold()

    def action_outward(self) -> None:
        if self._blocks and self._blocks[self.cursor].is_open:
            self.action_fold()
        else:
            self.screen.focus_previous()
