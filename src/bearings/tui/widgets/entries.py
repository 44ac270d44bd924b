"""The list of entries, with the History fold and the unreadable files at its end."""

import os
import time
from collections.abc import Mapping
from typing import NamedTuple

from textual.content import Content
from textual.message import Message

from bearings.catalog.row import Row
from bearings.model.display import age, count, one_line
from bearings.tui.signs import BAD, CAUTION, DOT, MUTED, VERDICTS, fold_mark, muted, spread
from bearings.tui.text import plain
from bearings.tui.widgets.pane import Pane

HISTORY, UNREADABLE = "\0history", "\0unreadable"
_WIDE_ENOUGH_FOR_WORDS = 32


class Heading(NamedTuple):
    key: str
    label: Content


class EntryList(Pane):
    class Moved(Message):
        """The person put the cursor on another row."""

    class Scrolled(Message):
        """Other rows may be in view."""

    def __init__(self, verdicts: Mapping[str, str]) -> None:
        super().__init__()
        self._verdicts = verdicts
        self.items: list[Row | Heading] = []
        self._current: list[Row] = []
        self.history: list[Row] = []
        self._staying: Row | None = None
        self._verdicts_drawn: dict[str, str] = {}
        self._unreadable = 0
        self._here = ""
        self._doing = "browsing"
        self._unfolded = {"browsing": False, "filtering": True}
        """Matches in History show at once, and a search leaves the fold as it found it."""

    @property
    def selected(self) -> Row | Heading | None:
        return self.items[self.cursor] if self.items else None

    @property
    def _is_unfolded(self) -> bool:
        return self._unfolded[self._doing]

    def rows_near(self, reach: int) -> list[Row]:
        """The selected row and those around it, the nearest first."""
        steps = sorted(range(-reach, reach + 1), key=lambda step: (abs(step), -step))
        return self._rows_at([self.cursor + step for step in steps])

    def rows_in_view(self) -> list[Row]:
        return self._rows_at(list(self.blocks_in_view))

    def _rows_at(self, places: list[int]) -> list[Row]:
        items = (self.items[place] for place in places if 0 <= place < len(self.items))
        return [item for item in items if isinstance(item, Row)]

    def show(self, rows: list[Row], unreadable: int, here: str, *, filtering: bool, from_top: bool = False) -> None:
        """Replace the rows. The selection and its place on the screen are kept, unless `from_top`.

        An entry that enters History while it is selected stays where it is until the cursor leaves it.
        """
        selected = self.selected
        staying = selected.key if selected and not from_top and self.cursor < len(self._current) else None
        self._current = [row for row in rows if not row.history or row.key == staying]
        self.history = [row for row in rows if row.history]
        self._staying = next((row for row in self.history if row.key == staying), None)
        self._unreadable, self._here = unreadable, here
        self._doing = "filtering" if filtering else "browsing"
        if from_top or selected is None:
            self._arrange(None)
            self.place_cursor(1 if self.history and not self._current and self._is_unfolded else 0)
            self.scroll_line_to_top(0)
            return
        was_in_view, scrolled, top = self.cursor in self.blocks_in_view, self.scroll_offset.y, self.top_of(self.cursor)
        self._arrange(selected.key)
        if was_in_view:
            self.scroll_line_to_top(scrolled and scrolled + self.top_of(self.cursor) - top)
            self.place_cursor(self.cursor)

    def select(self, key: str) -> None:
        self._arrange(key)
        if self.cursor not in self.blocks_in_view:
            self.scroll_line_to_top(self.top_of(self.cursor) - self.size.height // 3)
        self.place_cursor(self.cursor)

    def toggle_history(self) -> None:
        self._unfolded[self._doing] = not self._is_unfolded
        self.select(HISTORY)
        if self._is_unfolded:
            self.scroll_line_to_top(max(self.scroll_offset.y, self.top_of(self.cursor) - self.size.height // 3))
        self.cursor_moved()

    def _arrange(self, key: str | None) -> None:
        """List the items, with the cursor on `key`. That entry shows even if History is folded over it."""
        items: list[Row | Heading] = [*self._current]
        if self.history:
            is_open = self._is_unfolded
            items.append(Heading(HISTORY, muted(f"{fold_mark(is_open)} History ({len(self.history):,})")))
            items += [row for row in self.history if (is_open or row.key == key) and row is not self._staying]
        if self._unreadable:
            label = f"⚠ {count(self._unreadable, 'file')} could not be read"
            items.append(Heading(UNREADABLE, Content.styled(label, CAUTION)))
        self.items = items
        if key is not None:
            self.cursor = next((place for place, item in enumerate(items) if item.key == key), self.cursor)
        usual = (None, self._here)  # Any other worktree or author is named on a third line.
        self.set_heights([3 if type(item) is Row and (item.author or item.root not in usual) else 2 for item in items])

    def show_new_verdicts(self) -> None:
        for block in self.blocks_in_view:
            row = self.items[block]
            if isinstance(row, Row) and self._verdicts.get(row.key) != self._verdicts_drawn.get(row.key):
                self.refresh_line(self.top_of(block))

    def marks(self, block: int, offset: int) -> bool:
        return block == self.cursor and (offset > 0 or isinstance(self.items[block], Row))

    def line(self, block: int, offset: int, width: int) -> Content:
        item = self.items[block]
        if isinstance(item, Heading):
            return item.label.truncate(width, ellipsis=True) if offset else Content()
        if offset == 0:
            return self._title(item, width, selected=block == self.cursor)
        return self._details(item, width) if offset == 1 else self._whose(item, width)

    def _title(self, row: Row, width: int, *, selected: bool) -> Content:
        style = "bold" if selected else MUTED if row.history else ""
        mark = Content()
        if verdict := self._verdicts.get(row.key):
            self._verdicts_drawn[row.key] = verdict
            sign = VERDICTS[verdict]
            text = f"{sign.mark} {verdict}" if width >= _WIDE_ENOUGH_FOR_WORDS else sign.mark
            mark = Content.styled(text, MUTED if row.history else sign.style)
        return spread(plain(row.title or row.id, style), mark, width)

    def _details(self, row: Row, width: int) -> Content:
        parts = [muted(row.source)]
        if row.history:
            parts.insert(0, Content.styled(row.history, f"italic {MUTED}"))
        elif row.blocked:
            parts.insert(0, Content.styled("⊘", BAD))
        when = muted(age(time.time() - row.saved))
        if row.branch:
            room = width - when.cell_length - 1 - sum(part.cell_length + DOT.cell_length for part in parts)
            parts.append(muted(_branch(row.branch, room)))
        return spread(DOT.join(parts), when, width)

    def _whose(self, row: Row, width: int) -> Content:
        parts = [f"in {os.path.basename(row.root)}"] if row.root and row.root != self._here else []
        if row.author:
            parts.append(f"by {row.author}")
        return plain(" · ".join(parts), "italic $text-secondary").truncate(width, ellipsis=True)

    def cursor_moved(self) -> None:
        if self._staying and (selected := self.selected) and selected is not self._staying:
            self._current.remove(self._staying)
            self._staying = None
            self.select(selected.key)
        self.screen.post_message(self.Moved())  # Bubbling up would leave the summary a frame behind the list.

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Scrolled())

    def on_resize(self) -> None:
        self.place_cursor(self.cursor)
        self.post_message(self.Scrolled())

    @property
    def _on_history(self) -> bool:
        return self.selected is not None and self.selected.key == HISTORY

    def clicked(self, times: int) -> None:
        if self._on_history or times == 2:
            self.action_choose()

    def action_choose(self) -> None:
        if self._on_history:
            self.toggle_history()
        else:
            self.screen.focus_next()

    def action_fold(self) -> None:
        if self._on_history:
            self.toggle_history()

    def action_inward(self) -> None:
        if not (self._on_history and self._is_unfolded):
            self.action_choose()

    def action_outward(self) -> None:
        if self.history and self._is_unfolded and self.cursor >= len(self._current):
            self.toggle_history()


def _branch(name: str, room: int) -> str:
    """With no room for all of `feature/csv`, it is `csv` that tells branches apart."""
    name = one_line(name)
    return f"…/{name.rpartition('/')[2]}" if len(name) > room and "/" in name else name
