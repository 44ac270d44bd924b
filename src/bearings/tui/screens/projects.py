"""Switching projects: the others that Bearings knows, and a chance to save this one first."""

import time
from asyncio import to_thread
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from bearings.catalog.overview import Work, overview
from bearings.model.assessment import Assessment
from bearings.model.display import ago
from bearings.repo.project import Project
from bearings.tui.failures import explained
from bearings.tui.screens.frame import Dialog
from bearings.tui.signs import MUTED, muted
from bearings.tui.text import plain, shorten
from bearings.tui.widgets.alternatives import Alternatives
from bearings.tui.widgets.picker import Menu


class ProjectSwitcher(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", show=False),
        Binding("s", "save_first", "Save, then switch"),
        Binding("left,right", "saving", show=False, priority=True),
    ]

    def __init__(self, project: Project, carry: Assessment | None) -> None:
        super().__init__("Switch project", "Switch")
        self._project, self._carry = project, carry
        self._projects = Menu()
        self._known: list[Work] = []
        self._note = Static(muted("Looking…"), classes="note")
        self._saving = Alternatives("First", {"save nothing": False}, key="←→")

    def body(self) -> ComposeResult:
        yield self._note
        yield self._projects

    def foot(self) -> ComposeResult:
        yield self._saving

    @work
    async def on_mount(self) -> None:
        with explained(self.refuse):
            found = await to_thread(list, overview(self._project.cwd))
            self._show([each for each in found if isinstance(each, Work) and each.path != self._project.main])

    def _show(self, projects: list[Work]) -> None:
        self._note.update("Bearings knows no other project yet. Run it once in one that has a checkpoint.")
        self._note.display, self.accept_button.display = not projects, bool(projects)
        self._known = projects
        self._projects.add_options(map(_project, projects)).action_first()
        if projects:
            self._saving.offer({"save nothing": False, f"save a checkpoint of {self._project.name}": True})
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("accept", "save_first") or bool(self._known)

    def action_saving(self) -> None:
        self._saving.action_step(1)

    @on(OptionList.OptionSelected)
    def action_accept(self) -> None:
        if self._saving.value:
            self.action_save_first()
        elif self._known:
            self.leave(self._known[self._projects.highlighted or 0].path)

    def action_save_first(self) -> None:
        from bearings.tui.screens.save import SaveDialog

        def saved(path: Path | None) -> None:
            if path:
                self.app.notify(plain(f"Saved {shorten(str(path))}").plain, markup=False)
                self.leave(self._known[self._projects.highlighted or 0].path)

        self.open(SaveDialog(self._project, self._carry), saved)


def _project(project: Work) -> Content:
    name = Content.assemble(plain(project.name, "bold"), "  ", plain(shorten(str(project.path)), MUTED), "\n  ")
    if (newest := next(iter(project.rows), None)) is None:
        return name + muted("nothing saved")
    return name + plain(newest.title[:200]) + muted(f" · {newest.source} · {ago(time.time() - newest.saved)}")
