"""An outline on a page of its own."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from bearings.tui import keys
from bearings.tui.widgets.summary import Summary


class Outline(Summary, inherit_bindings=False):
    """The summary's folding and scrolling, without the keys of a review."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Open"),
        Binding("space", "fold", "Fold"),
        *(binding for binding in keys.MOVING if binding.key not in ("enter", "space")),
    ]

    def marks(self, block: int, offset: int) -> bool:
        return block == self.cursor and offset >= len(self._above[block])

    def go_to(self, key: str) -> None:
        self._go_to(next((place for place, block in enumerate(self._blocks) if block.node.key == key), 0))

    def action_outward(self) -> None:
        if self._blocks and self._blocks[self.cursor].is_open:
            self.action_fold()

    def top_key(self) -> str:
        """That of the outermost node that the cursor is on or in."""
        return next((block.node.key for block in self._blocks[self.cursor :: -1] if not block.depth), "")
