"""The save dialog: a checkpoint written by hand, from nothing or from the selected entry."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input, Static

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Content
from bearings.model.display import count, one_line
from bearings.model.item import Section
from bearings.repo.project import Project
from bearings.save.draft import carry_forward, with_items
from bearings.save.write import save
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.frame import STYLESHEET, Dialog
from bearings.tui.screens.itemlist import ItemList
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
    Section.REMAINING: ("Remaining", "Add a task; [x] before it means done"),
    Section.DECISIONS: ("Decisions", "Add what was settled, and why"),
    Section.BLOCKERS: ("Blockers", "Add what stands in the way"),
    Section.RISKS: ("Risks", "Add what the next agent could get wrong"),
}


class SaveDialog(Dialog[Path]):
    CSS_PATH: ClassVar = [STYLESHEET, "save.tcss"]
    AUTO_FOCUS = "#title"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "accept", "Save"),
        Binding("ctrl+n", "basis", show=False),
        Binding("tab", "app.focus_next", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, project: Project, carry: Assessment | None) -> None:
        super().__init__(f"Save a checkpoint · {project.name}", "Save")
        self._project, self._carry = project, carry
        bases = {"the selected entry": carry_forward(carry)} if carry else {}
        self._basis = Alternatives("From", bases | {"a blank form": Content()}, key="Ctrl+N", width=14)
        self._filled_from = Content()
        self._lines = {name: Input(placeholder=hint, compact=True, id=name) for name, (_, hint) in _LINES.items()}
        self._lists = {section: ItemList(section, hint) for section, (_, hint) in _LISTS.items()}
        self._lists[Section.REMAINING].probably_done = {each.item for each in (carry.probably_done if carry else ())}
        self._note = Static(classes="note")

    def head(self) -> ComposeResult:
        yield self._basis

    def body(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            yield from (
                HorizontalGroup(Static(_LINES[name][0], classes="label"), line) for name, line in self._lines.items()
            )
            for section, listed in self._lists.items():
                yield HorizontalGroup(Static(_LISTS[section][0], classes="label"), listed, classes="list")

    def foot(self) -> ComposeResult:
        yield self._note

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
        for section, listed in self._lists.items():
            if not listed.is_edited:
                listed.fill(basis.items_in(section))
        self._describe(basis)

    def _describe(self, basis: Content) -> None:
        """What is saved that the form does not show."""
        marks = sum(bool(each.mark) for each in self._carry.items) if self._carry and basis.carried else 0
        unseen = {
            "check": len(basis.items_in(Section.VALIDATION)),
            "completed item": len(basis.items_in(Section.COMPLETED)),
        }
        also = [count(number, noun) for noun, number in unseen.items() if number]
        also += ["git's state"] * self._project.is_git
        said = [f"{count(marks, 'mark')} applied."] * bool(marks) + [f"Also saved: {', '.join(also)}."] * bool(also)
        self._note.update(muted(" ".join(said)))
        self._note.display = bool(said)

    def _edited(self) -> dict[str, str]:
        typed = {name: line.value for name, line in self._lines.items()}
        return {name: text for name, text in typed.items() if text != _as_text(self._filled_from, name)}

    def _draft(self) -> Content:
        """A field that was not touched is carried exactly, whatever had to be changed to show it."""
        basis = self._filled_from
        lines: dict[str, Any] = {name: text.strip() or None for name, text in self._edited().items()}
        title = lines.pop("title", basis.title) or ""
        items = [item for item in basis.items if item.section not in _LISTS]
        items += [item for listed in self._lists.values() for item in listed.items]
        if self._lists[Section.REMAINING].is_edited:  # The count that was carried no longer holds.
            lines["progress"] = None
        if (
            basis.overview.is_blocked
            and basis.items_in(Section.BLOCKERS)
            and all(i.section != Section.BLOCKERS for i in items)
        ):
            lines["status"] = "paused"
        return with_items(replace(basis, title=title, overview=replace(basis.overview, **lines)), tuple(items))

    @on(Input.Submitted)
    def action_accept(self) -> None:
        if (draft := self._draft()).title:
            self.write(lambda: save(self._project, draft, datetime.now().astimezone()), self.leave)
        else:
            self.refuse("Give it a title, so that you can find it again.")
            self.set_focus(self._lines["title"])

    def action_back(self) -> None:
        if not self.writing and (self._edited() or any(listed.is_edited for listed in self._lists.values())):
            question = Confirm("Discard what you have typed?", "Discard", risky=True)
            self.open(question, lambda yes: self.leave() if yes else None)
        else:
            super().action_back()


def _as_text(draft: Content, name: str) -> str:
    return one_line(getattr(draft if name == "title" else draft.overview, name) or "")
