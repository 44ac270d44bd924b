"""The dialogs of a review: an item's words, its section, and accepting all that is probably done.

Each is given the function that writes the mark, so that it can stay open and keep what was typed if that fails.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static, TextArea

from bearings.model.assessment import AssessedItem, Assessment
from bearings.model.display import TITLES, count, visible
from bearings.model.item import Item, Section
from bearings.tui.markdown import prose
from bearings.tui.outline.items import MOST_ROWS, reason
from bearings.tui.screens.frame import STYLESHEET, Dialog, Signed
from bearings.tui.signs import KEY, PROBABLY_DONE, muted
from bearings.tui.widgets.alternatives import Alternatives
from bearings.tui.widgets.picker import Menu

_NEW_ITEMS = {
    "Task": "remaining",
    "Decision": "decisions",
    "Check": "validation",
    "Blocker": "blockers",
    "Risk": "risks",
}


class ItemDialog(Dialog[Assessment]):
    CSS_PATH: ClassVar = [STYLESHEET, "item.tcss"]
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", show=False, priority=True),
        Binding("tab", "kind(1)", show=False, priority=True),
        Binding("shift+tab", "kind(-1)", show=False, priority=True),
    ]

    def __init__(
        self, verb: str, write: Callable[..., Assessment], text: str = "", section: Section | None = None
    ) -> None:
        """With a `section` the person may choose another, and `write` is given it after the text."""
        super().__init__(f"{verb} an item", verb)
        self._write, self._given, self._section = write, visible(text), section
        self._text = TextArea(self._given, compact=True, highlight_cursor_line=False, placeholder="In a few words")
        self._kinds = Alternatives("As", dict[str, Section](), key="Tab", width=9)
        if section:
            kinds = {name: Section(value) for name, value in _NEW_ITEMS.items()}
            self._kinds.offer(kinds, next((n for n, kind in enumerate(kinds.values()) if kind == section), 0))

    def body(self) -> ComposeResult:
        yield self._text

    def foot(self) -> ComposeResult:
        yield self._kinds

    def on_mount(self) -> None:
        self._text.move_cursor(self._text.document.end)

    def action_kind(self, step: int) -> None:
        if self._section:
            self._kinds.action_step(step)

    def action_accept(self) -> None:
        if self._section:
            self.write(partial(self._write, self._text.text, self._kinds.value), self.leave)
        elif self._text.text == self._given:
            self.leave()
        else:
            self.write(partial(self._write, self._text.text), self.leave)


class MoveDialog(Dialog[Assessment]):
    CSS_PATH: ClassVar = [STYLESHEET, "item.tcss"]
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(place + 1), f"pick({place})", show=False) for place in range(len(Section))
    ]

    def __init__(self, item: Item, write: Callable[[Section], Assessment]) -> None:
        super().__init__("Move an item", "Move")
        self._item, self._write = item, write
        self._menu = Menu(
            *(
                Content.assemble((f"{number}  ", KEY), TITLES[each], muted("  it is here" * (each == item.section)))
                for number, each in enumerate(Section, 1)
            )
        )

    def head(self) -> ComposeResult:
        yield Static(prose(self._item.text[:500]), id="what")

    def body(self) -> ComposeResult:
        yield self._menu

    @on(OptionList.OptionSelected)
    def action_accept(self) -> None:
        self.action_pick(self._menu.highlighted or 0)

    def action_pick(self, place: int) -> None:
        if (section := list(Section)[place]) == self._item.section:
            self.leave()
        else:
            self.write(partial(self._write, section), self.leave)


class AcceptDialog(Dialog[Assessment]):
    CSS_PATH: ClassVar = [STYLESHEET, "item.tcss"]
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "accept", "Yes", key_display="Enter"),
        Binding("n", "back", show=False),
    ]

    def __init__(self, items: Sequence[AssessedItem], write: Callable[[], Assessment]) -> None:
        super().__init__(f"Mark {count(len(items), 'item')} done?", "Mark done")
        self._items, self._write = items, write

    def body(self) -> ComposeResult:
        with VerticalScroll():
            for each in self._items[:MOST_ROWS]:
                why = [reason(evidence) for evidence in (each.trace.evidence[:1] if each.trace else ())]
                yield Signed(PROBABLY_DONE, Content("\n").join([prose(each.item.text[:300]), *why]))
            if len(self._items) > MOST_ROWS:
                yield Static(muted(f"and {len(self._items) - MOST_ROWS:,} more"))

    def action_accept(self) -> None:
        self.write(self._write, self.leave)
