"""One section of the save form: a field for each item, and an empty one at the end in which to add the next."""

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import dedent, indent
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static, TextArea

from bearings.model.display import visible
from bearings.model.item import Item, Section
from bearings.save.draft import typed_item
from bearings.tui import signs
from bearings.tui.text import remark

_ITEM_BREAK = re.compile(r"\n(?=\S)")
_TICK = re.compile(r"^\s*(?:[-*] +)?\[[xX]\] +")
_AT_ONCE = 20
"""A field takes several milliseconds to mount, so a long list gets them as the person reaches its end."""


class Field(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+t", "tick", "Done"),
        Binding("ctrl+d", "discard", "Remove"),
        Binding("ctrl+j,shift+enter", "sub_item", "Sub-item", key_display="Ctrl+J"),
    ]

    def __init__(self, line: "ItemLine", text: str) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.line = line

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            await self.line.owner.go_on_from(self.line)
        elif event.key == "backspace" and not self.text:
            self.line.owner.discard(self.line, back=True)
        else:
            return
        event.stop().prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "tick" or self.line.owner.section != Section.DECISIONS

    def action_cursor_up(self, select: bool = False) -> None:
        if self.navigator.is_first_wrapped_line(self.cursor_location) and not select:
            self.screen.focus_previous()
        else:
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if self.navigator.is_last_wrapped_line(self.cursor_location) and not select:
            self.screen.focus_next()
        else:
            super().action_cursor_down(select)

    def action_tick(self) -> None:
        if tick := _TICK.match(self.document.get_line(0)):
            self.delete((0, 0), (0, tick.end()))
        elif self.text.strip() and self.check_action("tick", ()):
            self.insert("[x] ", (0, 0))

    def action_discard(self) -> None:
        self.line.owner.discard(self.line, back=False)

    def action_sub_item(self) -> None:
        if self.text.strip():
            self.insert("\n  - ", self.get_cursor_line_end_location(), maintain_selection_offset=False)


class ItemLine(HorizontalGroup):
    def __init__(self, owner: "ItemList", carried: Item | None = None, text: str = "") -> None:
        super().__init__()
        self.owner, self._carried = owner, carried
        self.field, self._sign = Field(self, visible(carried.written) if carried else text), Static(classes="sign")
        self._given = self.field.text if carried else ""

    @property
    def is_edited(self) -> bool:
        return self.field.text != self._given

    @property
    def item(self) -> Item | None:
        """One that was not touched is carried exactly, whatever had to be changed to show it."""
        if not self.is_edited:
            return self._carried
        first, _, below = self.field.text.strip().partition("\n")
        typed = typed_item(self.owner.section, f"{first}\n{indent(dedent(below), '  ')}".rstrip())
        if self._carried and typed.section == self._carried.section:
            typed = replace(typed, group=self._carried.group, state=self._carried.state)
        return typed if first else None

    def compose(self) -> ComposeResult:
        self._draw_sign()
        yield self._sign
        yield self.field

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._sign:
            self.field.action_tick()
            self.field.focus()

    @on(TextArea.Changed)
    def _draw_sign(self) -> None:
        item = self.item
        sign = item and signs.SECTIONS.get(item.section, signs.TASKS[item.state])
        sign = signs.PROBABLY_DONE if item in self.owner.probably_done else sign
        self._sign.update(sign() if sign else signs.muted("+"))
        self.set_class(bool(item and item.section == Section.COMPLETED), "-done")


class Rest(Static, can_focus=True):
    """Stands for the items that have no field yet."""


class ItemList(VerticalGroup):
    def __init__(self, section: Section, placeholder: str) -> None:
        super().__init__()
        self.section, self._placeholder = section, placeholder
        self.probably_done = set[Item]()
        self._given: Sequence[Item] = ()
        self._waiting: Sequence[Item] = ()
        self._rest = Rest()
        self._order: list[ItemLine | Rest] = []
        """Its children, less those that are being removed."""

    @property
    def items(self) -> list[Item]:
        parts = ([each.item] if isinstance(each, ItemLine) else self._waiting for each in self._order)
        return [item for part in parts for item in part if item]

    @property
    def is_edited(self) -> bool:
        return self.items != list(self._given)

    def fill(self, items: Sequence[Item]) -> None:
        self.remove_children()
        self._given, self._waiting, self._rest = items, items, Rest()
        self._order = [self._rest, self._empty_line()]
        self.mount_all(self._order)
        self._show_more()

    def _empty_line(self) -> ItemLine:
        line = ItemLine(self)
        line.field.placeholder = Content(self._placeholder)
        return line

    def _show_more(self) -> list[ItemLine]:
        lines = [ItemLine(self, item) for item in self._waiting[:_AT_ONCE]]
        place = self._order.index(self._rest)
        self._order[place:place], self._waiting = lines, self._waiting[_AT_ONCE:]
        self.mount(*lines, before=self._rest)
        self._rest.update(remark(f"… and {len(self._waiting):,} more").pad_left(3))
        self._rest.display = bool(self._waiting)
        return lines

    @on(events.DescendantFocus)
    def _reached(self, event: events.DescendantFocus) -> None:
        if event.widget is self._rest and self._waiting:
            self.call_after_refresh(self._show_more()[0].field.focus)

    async def _add_after(self, line: ItemLine, added: list[ItemLine]) -> None:
        place = self._order.index(line) + 1
        self._order[place:place] = added
        await self.mount(*added, after=line)

    @on(TextArea.Changed)
    async def _changed(self, event: TextArea.Changed) -> None:
        """Pasted lines become items of their own, and the list always ends in an empty field."""
        field = event.text_area
        if not isinstance(field, Field) or field.line not in self._order or not field.line.is_edited:
            return
        first, *others = _ITEM_BREAK.split(field.text)
        added = [ItemLine(self, text=text.rstrip()) for text in others]
        if others:
            field.text = first.rstrip()
        if field.line is self._order[-1] and field.text:
            added.append(self._empty_line())
        if added:
            await self._add_after(field.line, added)

    async def go_on_from(self, line: ItemLine) -> None:
        """To an empty field below it; from an empty one, to whatever comes next."""
        following = next((each for each in self._order[self._order.index(line) + 1 :] if each.display), None)
        if line.field.text.strip() and not (isinstance(following, ItemLine) and not following.field.text):
            await self._add_after(line, [self._empty_line()])
        self.screen.focus_next()

    def discard(self, line: ItemLine, *, back: bool) -> None:
        if line in self._order[:-1]:
            (self.screen.focus_previous if back and line is not self._order[0] else self.screen.focus_next)()
            self._order.remove(line)
            line.remove()
