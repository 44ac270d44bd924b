"""The list of entries: a row for each thread, then the folds and the unreadable files."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset
from textual.message import Message

from bearings.catalog.row import Row
from bearings.model.display import count
from bearings.tui import keys
from bearings.tui.screens.main.state import State
from bearings.tui.signs import CAUTION, DOT, LESS, MORE, fold_mark, muted
from bearings.tui.standing import Standing
from bearings.tui.widgets import rows
from bearings.tui.widgets.pane import Pane

FINISHED, HISTORY, UNREADABLE = "\0finished", "\0history", "\0unreadable"
_FOLDS = {FINISHED: "Probably finished", HISTORY: "History"}
_BRANCH = muted("│ ")


class Heading(NamedTuple):
    key: str
    label: Content


class EntryList(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Review", key_display="↵"),
        Binding("x", f"screen.{keys.command('cancel_waiting')}", show=False),
        keys.PICK,
    ]

    class Moved(Message):
        """The person put the cursor on another row."""

    class Scrolled(Message):
        """Other rows may be in view."""

    class Picked(Message):
        """The person added a row to the state's `picked`, or took it out."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.items: list[Row | Heading] = []
        self.folded: dict[str, list[Row]] = {}
        """The rows under each fold's heading, and each thread's earlier notes under the key of its row."""
        self._rows: list[Row] = []
        self._top: list[Row] = []
        self._parents: dict[str, str] = {}
        self._staying: str | None = None
        self._drawn: dict[str, Standing | None] = {}
        self._names_source = self._names_author = False
        self._unfolded: dict[bool, set[str]] = {False: set(), True: {HISTORY}}
        """By whether the list is filtered. Matches in History show at once, and a search leaves the fold as it was."""

    @property
    def selected(self) -> Row | Heading | None:
        return self.items[self.cursor] if self.items else None

    @property
    def _open(self) -> set[str]:
        return self._unfolded[bool(self._state.filters)]

    def rows_near(self, reach: int) -> list[Row]:
        """The selected row and those around it, the nearest first."""
        steps = sorted(range(-reach, reach + 1), key=lambda step: (abs(step), -step))
        return self._rows_at(self.cursor + step for step in steps)

    def rows_in_view(self) -> list[Row]:
        return self._rows_at(self.blocks_in_view)

    def _rows_at(self, places: Iterable[int]) -> list[Row]:
        items = (self.items[place] for place in places if 0 <= place < len(self.items))
        return [item for item in items if isinstance(item, Row)]

    def show(self, shown: list[Row], *, from_top: bool = False) -> None:
        """Replace the rows. The selection and its place on the screen are kept, unless `from_top`.

        A row that enters a fold while it is selected stays where it is until the cursor leaves it.
        """
        selected = None if from_top else self.selected
        is_on_top = selected and (selected.key == self._staying or selected.key not in self._parents)
        self._rows, self._names_source = shown, any(row.source != shown[0].source for row in shown)
        self._names_author = any(row.author != shown[0].author for row in shown) or len(shown) == 1
        self._group(selected.key if selected and is_on_top else None)
        if selected is None:
            self._arrange(None)
            self.place_cursor(1 if self.items[1:] and not self._top and self.items[0].key in self._open else 0)
            self.scroll_line_to_top(0)
            return
        was_in_view, scrolled, top = self.cursor in self.blocks_in_view, self.scroll_offset.y, self.top_of(self.cursor)
        self._arrange(selected.key)
        if was_in_view:
            self.scroll_line_to_top(scrolled and scrolled + self.top_of(self.cursor) - top)
            self.place_cursor(self.cursor)

    def _group(self, staying: str | None) -> None:
        """While the list is filtered, every match that is on offer has a row of its own."""
        is_filtered, finished = bool(self._state.filters), self._state.finished
        self._top, self._parents, self.folded = [], {}, defaultdict(list)
        for row in self._rows:
            later, parent = row.superseded_by, None
            if later and not (later.history or row.ignored or is_filtered):
                parent = later.key
            elif row.history:
                parent = HISTORY
            elif row.key in finished and not is_filtered:
                parent = FINISHED
            if parent:
                self._parents[row.key] = parent
                self.folded[parent].append(row)
            if not parent or row.key == staying:
                self._top.append(row)
        self.folded, self._staying = dict(self.folded), staying if staying in self._parents else None

    def select(self, key: str) -> None:
        if self._staying not in (None, key):
            self._group(None)
        if (parent := self._parents.get(key)) and parent not in _FOLDS and key != self._staying:
            self._open.add(parent)
        self._arrange(key)
        if self.cursor not in self.blocks_in_view:
            self.scroll_line_to_top(self.top_of(self.cursor) - self.size.height // 3)
        self.place_cursor(self.cursor)

    def toggle(self, key: str) -> None:
        """Fold or unfold a heading or a thread."""
        self._open.symmetric_difference_update([key])
        self.select(key)
        if key in self._open:
            self.scroll_line_to_top(max(self.scroll_offset.y, self.top_of(self.cursor) - self.size.height // 3))
        self.cursor_moved()

    def _arrange(self, key: str | None) -> None:
        """List the items, with the cursor on `key`. That entry shows even if its heading is folded over it."""
        wanted = (key, self._parents.get(key or ""))

        def add(row: Row) -> None:
            items.append(row)
            if row.key in self.folded and (row.key in self._open or row.key == wanted[1]):
                items.extend(each for each in self.folded[row.key] if each.key != self._staying)

        items: list[Row | Heading] = []
        if self._staying:
            wanted = (key, None)
        for row in self._top:
            add(row)
        for fold, name in _FOLDS.items():
            if within := self.folded.get(fold):
                is_open = fold in self._open
                items.append(Heading(fold, muted(f"{fold_mark(is_open)} {name} ({len(within):,})")))
                for row in within:
                    if (is_open or row.key in wanted) and row.key != self._staying:
                        add(row)
        if not self._state.filters and (problems := self._state.listing.problems):
            label = f"⚠ {count(len(problems), 'file')} could not be read"
            items.append(Heading(UNREADABLE, Content.styled(label, CAUTION)))
        self.items = items
        if key is not None:
            self.cursor = next((place for place, item in enumerate(items) if item.key == key), self.cursor)
        self.set_heights(self._heights())
        self.refresh()

    def _heights(self) -> Iterable[int]:
        usual, threads, snippets = (None, str(self._state.project.root)), self.folded, self._state.snippets
        after_heading = False
        for item in self.items:
            if type(item) is Row:
                has_third = (self._names_author and item.author) or item.root not in usual or item.key in threads
                yield 2 + bool(has_third) + (item.key in snippets)
            else:
                yield 1 if after_heading else 2
            after_heading = type(item) is Heading

    def show_new_standings(self) -> None:
        for block in self.blocks_in_view:
            key = self.items[block].key
            if self._state.standings.get(key) != self._drawn.get(key):
                self.refresh_lines(self.top_of(block), 2)

    def marks(self, block: int, offset: int) -> bool:
        is_last = offset == self.top_of(block + 1) - self.top_of(block) - 1
        return block == self.cursor and (is_last or isinstance(self.items[block], Row))

    def line(self, block: int, offset: int, width: int) -> Content:
        row = self.items[block]
        if isinstance(row, Heading):
            is_last = offset == self.top_of(block + 1) - self.top_of(block) - 1
            return row.label.truncate(width, ellipsis=True) if is_last else Content()
        is_earlier = self._parents.get(row.key, HISTORY) not in _FOLDS and row.key != self._staying
        lead = _BRANCH if is_earlier else Content()
        line = self._line(
            row, offset, width - lead.cell_length, is_selected=block == self.cursor, is_earlier=is_earlier
        )
        return (lead + line).truncate(width, ellipsis=True)

    def _line(self, row: Row, offset: int, width: int, *, is_selected: bool, is_earlier: bool) -> Content:
        state = self._state
        standing = self._drawn[row.key] = state.standings.get(row.key)
        if offset == 0:
            return rows.title(row, standing, width, is_selected=is_selected, is_picked=row.key in state.picked)
        if offset == 1:
            return rows.details(row, standing, width, say_why=not is_earlier, names_source=self._names_source)
        parts = rows.whose(row, str(state.project.root), names_author=self._names_author)
        if earlier := self.folded.get(row.key):
            parts.insert(0, (LESS if row.key in self._open else MORE)(f"{len(earlier):,} earlier"))
        if parts and offset == 2:
            return DOT.join(parts)
        match = state.snippets.get(row.key)
        return rows.snippet(match, state.filters.words, width) if match else Content()

    def cursor_moved(self) -> None:
        if self._staying and (selected := self.selected) and selected.key != self._staying:
            self.select(selected.key)
        self.screen.post_message(self.Moved())  # Bubbling up would leave the summary a frame behind the list.

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Scrolled())

    def on_resize(self) -> None:
        self.place_cursor(self.cursor)
        self.post_message(self.Scrolled())

    @property
    def _key(self) -> str:
        return self.selected.key if self.selected else ""

    def on_click(self, event: events.Click) -> None:
        if event.ctrl:
            self.call_later(self.action_pick, 0)

    def clicked(self, spot: Offset, times: int) -> None:
        if self._key in _FOLDS or (spot.y == 2 and self._key in self.folded):
            self.toggle(self._key)
        elif times == 2:
            self.action_choose()

    def action_choose(self) -> None:
        if self._key in _FOLDS:
            self.toggle(self._key)
        else:
            self.screen.focus_next()

    def action_fold(self) -> None:
        if self._key in self.folded:
            self.toggle(self._key)
        else:
            self.action_outward()

    def action_inward(self) -> None:
        if self._key not in _FOLDS or self._key not in self._open:
            self.action_choose()

    def action_outward(self) -> None:
        around = None if self._key == self._staying else self._parents.get(self._key)
        if unfolded := next((key for key in (self._key, around) if key in self._open), None):
            self.toggle(unfolded)

    def action_pick(self, step: int) -> None:
        if isinstance(self.selected, Row):
            self._state.picked ^= {self._key}
            self.refresh()
            self.post_message(self.Picked())
        self.action_move(step)
