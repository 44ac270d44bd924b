"""Switching projects: the others that Bearings knows, and a chance to save this one first."""

import time
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.catalog.overview import KnownProject, known_projects
from bearings.model.assessment import Assessment
from bearings.model.display import ago
from bearings.repo.project import Project
from bearings.tui.background import in_background
from bearings.tui.paths import shorten
from bearings.tui.screens.frame import Dialog
from bearings.tui.screens.picker import Alternatives, Picker
from bearings.tui.signs import MUTED, muted, spread
from bearings.tui.text import plain


class ProjectSwitcher(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", show=False),
        Binding("s", "save_first", "Save, then switch"),
        Binding("left,right", "saving", show=False, priority=True),
    ]

    def __init__(self, project: Project, carry: Assessment | None) -> None:
        super().__init__("Switch project", "Switch")
        self._project, self._carry = project, carry
        self._projects = Picker(_project)
        self._note = Static(muted("Looking…"), classes="note")
        self._saving = Alternatives("First", {"save nothing": False}, key="←→")

    def body(self) -> ComposeResult:
        yield self._note
        yield self._projects

    def foot(self) -> ComposeResult:
        yield self._saving

    def on_mount(self) -> None:
        in_background(self, lambda: known_projects(self._project), self._show, failed=self.refuse)

    def _show(self, projects: list[KnownProject]) -> None:
        self._note.update("Bearings knows no other project yet. Run it once in one that has a checkpoint.")
        self._note.display, self.accept_button.display = not projects, bool(projects)
        self._projects.show(projects, lines_each=2)
        if projects:
            self._saving.offer({"save nothing": False, f"save a checkpoint of {self._project.name}": True})
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("accept", "save_first") or bool(self._projects.items)

    def action_saving(self) -> None:
        self._saving.action_step(1)

    @on(Picker.Picked)
    def action_accept(self) -> None:
        if self._saving.value:
            self.action_save_first()
        elif self._projects.items:
            self.leave(self._projects.selected.path)

    def action_save_first(self) -> None:
        from bearings.tui.screens.save import SaveDialog

        def saved(path: Path | None) -> None:
            if path:
                self.app.notify(plain(f"Saved {shorten(str(path))}").plain, markup=False)
                self.leave(self._projects.selected.path)

        self.open(SaveDialog(self._project, self._carry), saved)


def _project(project: KnownProject, width: int) -> list[Content]:
    name = Content.assemble(plain(project.name, "bold"), "  ", plain(shorten(str(project.path)), MUTED))
    if (newest := project.newest) is None:
        return [name, muted("  nothing saved")]
    when = muted(f"{newest.source} · {ago(time.time() - newest.saved)}")
    return [name, spread(Content("  ") + plain(newest.title), when, width)]
