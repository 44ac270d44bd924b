"""The pane that shows an outline: an entry's summary, the unreadable files, or the empty state.

It is one widget, where a `Collapsible` for each section would be mounted anew at every key in the list.
"""

from collections import ChainMap
from itertools import pairwise
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset

from bearings.model.item import Section
from bearings.tui import keys
from bearings.tui.outline.nodes import Block, Node, Room, lay_out, rest_key
from bearings.tui.text import highlighted
from bearings.tui.widgets.pane import Pane


class Summary(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose(True)", "Diff", key_display="↵"),
        Binding("enter", "choose", show=False),
        *keys.ON_ITEMS,
        Binding("right", "inward(True)", "More", key_display="→"),
        Binding("right", "inward", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._folds: ChainMap[str, bool] = ChainMap({}, {})
        """Those that last only while this subject shows, then those that are kept from one to the next."""
        self._room = Room(width=0, height=0)
        self._subject: str | None = None
        self._outline: list[Node] = []
        self._airy = self._is_placed = False
        self._words = ""
        self._match: str | None = None
        self._blocks: list[Block] = []
        self._above: list[list[Content]] = []
        """For each block, the blank line and the caption that stand above it."""

    @property
    def node(self) -> Node | None:
        return self._blocks[self.cursor].node if self._blocks else None

    @property
    def section(self) -> Section | None:
        """The one that the cursor is in."""
        return next((each.node.section for each in self._blocks[self.cursor :: -1] if not each.depth), None)

    def show(self, subject: str | None, nodes: list[Node], *, airy: bool) -> None:
        """A new subject starts at the top. A newer outline of the same one keeps the cursor and the scroll.

        If `airy`, it keeps its blank lines even on a short screen.
        """
        if nodes == self._outline:
            return
        if subject is None or subject != self._subject or not self._outline:
            self._folds.clear()
            self._is_placed, self._match = False, None
            self.scroll_line_to_top(0)
        self._subject, self._outline, self._airy = subject, nodes, airy
        self._arrange()

    def prepare(self, nodes: list[Node]) -> None:
        """Wrap an outline ahead of need, from any thread."""
        list(lay_out(nodes, self._room, self._folds.parents))

    def highlight(self, words: str, key: str | None) -> None:
        """Mark a search's words wherever they show, and unfold the item with this key."""
        if (words, key) != (self._words, self._match):
            self._words, self._match = words, key
            if key:
                self.go_to_item(key, unfold=True)
            self.refresh()

    def go_to_item(self, key: str, *, unfold: bool = False) -> None:
        for parent in (node for node in self._outline if node.heading and not node.key.startswith("section ")):
            if node := next((child for child in parent.children if child.item and child.item.key == key), None):
                self._folds.update({parent.key: True} | ({node.key: True} if unfold else {}))
                self._is_placed = True
                self._arrange()
                if all(block.node is not node for block in self._blocks):
                    self._folds[rest_key(parent)] = True
                    self._arrange()
                self.place_cursor(next(place for place, block in enumerate(self._blocks) if block.node is node))
                self._show_whole()
                self.refresh_bindings()

    def go_to_next_item(self) -> None:
        """The next one that is not settled, in this section or an unfolded one below."""
        tops = [block.node for block in self._blocks if not block.depth and block.is_open]
        items = [child.item for top in tops for child in top.children if child.item]
        here = next((place for place, each in enumerate(items) if self.node and each is self.node.item), len(items))
        if following := next((each for each in items[here + 1 :] if not each.is_settled), None):
            self.go_to_item(following.key)

    def _arrange(self) -> None:
        held = self.node.key if self.node else ""
        self._blocks = list(lay_out(self._outline, self._room, self._folds))
        has_room = self._room.tall or self._airy
        self._above = [block.caption for block in self._blocks[:1]]
        for high, low in pairwise(self._blocks):
            is_spaced = has_room and low.node.spaced and not (high.node.heading and low.node.heading)
            self._above.append([Content()] * is_spaced + low.caption)
        places = [place for place, block in enumerate(self._blocks) if held and block.node.key == held]
        self.cursor = min(places, key=lambda place: abs(place - self.cursor), default=self.cursor)
        self.set_heights(len(above) + len(each.lines) for above, each in zip(self._above, self._blocks, strict=False))
        if not self._is_placed:
            self.cursor = self._first_to_act_on()
        self.refresh_changes()
        if self.has_focus:
            self.refresh_bindings()

    def _first_to_act_on(self) -> int:
        in_view = {place: self._blocks[place].node for place in self.blocks_in_view}
        actions = [place for place, node in in_view.items() if node.action]
        return next((place for place, node in in_view.items() if node.item), actions[0] if actions else 0)

    def on_resize(self) -> None:
        room = Room(self.text_width, self.screen.size.height)
        if room != self._room:
            self._room = room
            self._arrange()

    def line(self, block: int, offset: int, width: int) -> Content:
        above = self._above[block]
        line = above[offset] if offset < len(above) else self._blocks[block].lines[offset - len(above)]
        return highlighted(line, self._words)

    def marks(self, block: int, offset: int) -> bool:
        return (self.has_focus or bool(self._match)) and block == self.cursor and offset >= len(self._above[block])

    def cursor_moved(self) -> None:
        self._is_placed = True
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter and → always work, but the footer names them only where there is a diff, or more to read."""
        if action == "choose" and parameters:
            return bool(self.node and self.node.commit)
        return action != "inward" or not parameters or self._is_folded

    def clicked(self, spot: Offset, times: int) -> None:
        block = self._blocks[self.cursor]
        if block.node.item and spot == (block.sign_at, len(self._above[self.cursor])):
            self.call_later(self.run_action, f"screen.{keys.review('take_back' if block.node.is_omitted else 'done')}")
        elif times == 1:
            self.action_fold()
        elif times == 2 and block.node.action:
            self.call_later(self.action_choose)

    def action_move(self, step: int) -> None:
        # A block taller than the pane is read to its end before the cursor leaves it.
        top, bottom, scrolled = self.top_of(self.cursor), self.top_of(self.cursor + 1), self.scroll_offset.y
        more = bottom > scrolled + self.size.height if step > 0 else top < scrolled
        if more and self.cursor in self.blocks_in_view:
            self.scroll_line_to_top(scrolled + step)
        else:
            super().action_move(step)

    async def action_choose(self, _has_diff: bool = False) -> None:
        if self.node and self.node.action:
            await self.app.run_action(self.node.action, self.screen)
        else:
            self.action_fold()

    def action_fold(self) -> None:
        if not self._blocks or (block := self._blocks[self.cursor]).is_open is None:
            return
        self._folds.pop(block.node.key, None)
        self._folds.pop(rest_key(block.node), None)
        self._folds.maps[not block.node.is_rest][block.node.key] = not block.is_open
        self._is_placed = True
        self._arrange()
        self._show_whole()

    def _show_whole(self) -> None:
        """Scroll to show what the cursor's block has unfolded, as far as the block itself stays in view."""
        depth, after = self._blocks[self.cursor].depth, range(self.cursor + 1, self.block_count)
        end = next((place for place in after if self._blocks[place].depth <= depth), self.block_count)
        lowest = self.top_of(end) - self.size.height
        self.scroll_line_to_top(min(max(self.scroll_offset.y, lowest), self.top_of(self.cursor)))

    @property
    def _is_folded(self) -> bool:
        return bool(self._blocks) and self._blocks[self.cursor].is_open is False

    def action_inward(self, _has_more: bool = False) -> None:
        if self._is_folded:
            self.action_fold()

    def action_outward(self) -> None:
        if self._blocks and self._blocks[self.cursor].is_open:
            self.action_fold()
        else:
            self.screen.focus_previous()

    def action_no_item(self) -> None:
        self.notify("That key is for an item. Move to one with ↑ and ↓.", severity="warning")
