"""The save dialog: a checkpoint written by hand, from nothing or from the selected entry."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from textwrap import dedent, indent
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input, Static, TextArea

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Content
from bearings.model.display import one_line, visible
from bearings.model.item import Item, Section, parse_item
from bearings.repo.project import Project
from bearings.save.draft import carry_forward
from bearings.save.write import save
from bearings.tui.screens.frame import STYLESHEET, Dialog
from bearings.tui.signs import muted
from bearings.tui.widgets.alternatives import Alternatives

# The checkpoint's field, then its label and placeholder.
_LINES = {
    "title": ("Title", "What this work is called"),
    "objective": ("Goal", "What it is meant to achieve"),
    "next_action": ("Next", "The first thing to do on coming back"),
    "next_command": ("Run", "The command to start with"),
}
_LISTS = {
    "remaining": ("Remaining", "One item a line; indent its sub-items"),
    "decisions": ("Decisions", "What was settled, and why"),
    "blockers": ("Blockers", "What stands in the way"),
    "risks": ("Risks", "What the next agent could get wrong"),
}
_ITEM_BREAK = re.compile(r"\n(?=\S)")
_BULLET = re.compile(r"^[-*] +")


class SaveDialog(Dialog[Path]):
    CSS_PATH: ClassVar = [STYLESHEET, "save.tcss"]
    AUTO_FOCUS = "#title"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "accept", "Save"),
        Binding("ctrl+n", "basis", show=False),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, project: Project, carry: Assessment | None) -> None:
        super().__init__(f"Save a checkpoint · {project.name}", "Save")
        self._project = project
        bases = {"the selected entry": carry_forward(carry)} if carry else {}
        self._basis = Alternatives("From", bases | {"a blank form": Content()}, key="Ctrl+N", width=14)
        self._filled_from = Content()
        self._lines = {name: Input(placeholder=hint, compact=True, id=name) for name, (_, hint) in _LINES.items()}
        self._lists = {
            name: TextArea(placeholder=hint, compact=True, highlight_cursor_line=False, id=name)
            for name, (_, hint) in _LISTS.items()
        }

    def head(self) -> ComposeResult:
        yield self._basis

    def body(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            yield from (HorizontalGroup(Static(_LINES[name][0]), line) for name, line in self._lines.items())
            for name, area in self._lists.items():
                yield HorizontalGroup(Static(_LISTS[name][0]), area, classes="list")

    def foot(self) -> ComposeResult:
        if self._project.is_git:
            yield Static(muted("The branch, the commit and the uncommitted files are added for you."), classes="note")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "basis" or self._basis.display

    def action_basis(self) -> None:
        self._basis.action_step(1)

    @on(events.Mount)
    @on(Alternatives.Changed)
    def _fill(self) -> None:
        """What the person has typed is kept."""
        edited = self._edited()
        basis = self._filled_from = self._basis.value
        for name in self._lines.keys() - edited:
            self._lines[name].value = _as_text(basis, name)
            self._lines[name].action_home()
        for name in self._lists.keys() - edited:
            self._lists[name].text = _as_text(basis, name)

    def _edited(self) -> dict[str, str]:
        typed = {name: line.value for name, line in self._lines.items()}
        typed |= {name: area.text for name, area in self._lists.items()}
        return {name: text for name, text in typed.items() if text != _as_text(self._filled_from, name)}

    @on(Input.Submitted)
    def action_accept(self) -> None:
        draft = _with(self._filled_from, self._edited())
        if draft.title:
            self.write(lambda: save(self._project, draft, datetime.now().astimezone()), self.leave)
        else:
            self.refuse("Give it a title, so that you can find it again.")
            self.set_focus(self._lines["title"])


def _as_text(draft: Content, name: str) -> str:
    if name in _LINES:
        return one_line(getattr(draft if name == "title" else draft.overview, name) or "")
    return visible("\n".join(item.written for item in draft.items_in(Section(name))))


def _with(basis: Content, edited: dict[str, str]) -> Content:
    """A field that was not touched is carried exactly, whatever had to be changed to show it."""
    lines: dict[str, Any] = {name: text.strip() or None for name, text in edited.items() if name in _LINES}
    items = [item for item in basis.items if item.section not in edited]
    for name in [name for name in _LISTS if name in edited]:
        items += _items(basis, Section(name), edited[name])
    title = lines.pop("title", basis.title) or ""
    return replace(basis, title=title, overview=replace(basis.overview, **lines), items=tuple(items))


def _items(basis: Content, section: Section, text: str) -> list[Item]:
    carried = {item.written: item for item in basis.items_in(section)}
    typed = [_item(item) for item in _ITEM_BREAK.split(text) if item.strip()]
    return [carried.get(written) or parse_item(section, written) for written in typed]


def _item(text: str) -> str:
    first, _, below = text.strip().partition("\n")
    return f"{_BULLET.sub('', first)}\n{indent(dedent(below), '  ')}".rstrip()
