"""The main screen's commands. Each finds what it needs, says why if it cannot, and hands over to a dialog."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.message import Message

from bearings.model.display import count, one_line
from bearings.tui import keys
from bearings.tui.background import in_background
from bearings.tui.main.opening import OpeningScreen
from bearings.tui.paths import shorten
from bearings.tui.typeahead import COMMAND

if TYPE_CHECKING:
    from bearings.catalog.catalog import Catalog
    from bearings.catalog.row import Listing
    from bearings.model.assessment import Assessment
    from bearings.tui.outcome import Outcome


class MainScreen(OpeningScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREEN]

    class Leaving(Message):
        """The person chose another project."""

        def __init__(self, directory: Path) -> None:
            super().__init__()
            self.directory = directory

    def __init__(self, catalog: Catalog, last_known: Listing, ref: str | None = None, *, launching: bool) -> None:
        super().__init__(catalog, last_known, ref)
        self._launching = launching

    def _with_entry(self, doing: str, then: Callable[[Assessment], object]) -> None:
        """Call `then` with the selected entry, checked against the repository."""
        row, reading = self.row, self.reading
        self.undecided = False
        if row is None:
            why = "Select an entry in the list." if self.latest.listing.rows else "Press s to save a checkpoint."
            self.refuse(f"There is nothing to {doing}. {why}")
        elif reading and reading.assessment and self.readings.is_fresh(row):
            then(reading.assessment)
        else:
            epoch = self.readings.epoch
            in_background(self, lambda: epoch.assessor().assess(row), then, group=COMMAND)

    def _change(self, job: Callable[[], object], done: str) -> None:
        """Write something to the state folder. Success is reported only once it is there."""

        def report(_: object) -> None:
            self.notify(done, markup=False)
            self.feed.refresh()

        in_background(self, job, report)

    def action_resume(self, item: int | None = None) -> None:
        from bearings.tui.screens.resume import ResumeDialog

        def finish(outcome: Outcome | None) -> None:
            if outcome:
                self.app.exit(outcome)

        def ask(assessment: Assessment) -> None:
            self.app.push_screen(ResumeDialog(self.project, assessment, item, launching=self._launching), finish)

        self._with_entry("continue", ask)

    def action_view_full(self) -> None:
        from bearings.resume import resolve

        def view(assessment: Assessment) -> None:
            entry = assessment.checkpoint
            self._read(entry.title, entry.text, entry.path, entry.personal_text)
            self.app.call_after_refresh(in_background, self, partial(resolve.view, self.project, assessment), bool)

        self._with_entry("view", view)

    def action_memory(self, number: int) -> None:
        if self.reading and (assessment := self.reading.assessment):
            memory = [*assessment.checkpoint.memories, *assessment.related][number]
            self._read(memory.name, memory.text, memory.path)

    def action_section(self, number: int) -> None:
        if self.reading and (assessment := self.reading.assessment):
            section = assessment.checkpoint.sections[number]
            self._read(section.title, section.text, None)

    def _read(self, title: str, text: str, path: str | None, personal_text: str | None = None) -> None:
        from bearings.tui.screens.full import FullText

        self.app.push_screen(FullText(title, text, personal_text, path=path))

    def action_ignore(self) -> None:
        from bearings.resume import resolve

        undo = bool(self.row and self.row.ignored)

        def ignore(assessment: Assessment) -> None:
            title = one_line(assessment.checkpoint.title)
            done = f"“{title}” is on offer again." if undo else f"Ignored “{title}” until it changes. Press i to undo."
            self._change(partial(resolve.unignore if undo else resolve.ignore, self.project, assessment), done)

        self._with_entry("ignore", ignore)

    def action_ignore_older(self) -> None:
        from bearings.resume import resolve
        from bearings.tui.screens.confirm import Confirm

        row = self.row
        older = [other for other in self.latest.listing.rows if row and other.saved < row.saved and not other.history]
        if row is None or not older:
            self.refuse("Nothing on offer is older than this entry." if row else "Select the entry to keep first.")
            return
        entries = count(len(older), "older entry", "older entries")

        def answered(yes: bool | None) -> None:
            if yes:
                self._change(partial(resolve.ignore_many, self.project, older), f"Ignored {entries}.")

        detail = f"All that was saved before “{one_line(row.title)}” moves to History. Nothing is deleted."
        self.app.push_screen(Confirm(f"Ignore {entries}?", "Ignore", detail), answered)

    def action_cancel_waiting(self) -> None:
        from bearings.resume import resolve

        if self.latest.waiting:
            self._change(partial(resolve.cancel, self.project), "Cancelled. The next session starts without a brief.")
        else:
            self.refuse("No choice is waiting for a session.")

    def action_changes(self) -> None:
        from bearings.tui.screens.changes import ChangesScreen

        epoch = self.readings.epoch
        self._with_entry("compare", lambda it: self.app.push_screen(ChangesScreen(epoch.assessor(), it)))

    def action_recap(self, survey: bool = False) -> None:
        from bearings.tui.screens.recap import RecapScreen

        def show(assessment: Assessment | None) -> None:
            self.app.push_screen(RecapScreen(self.project, assessment, survey))

        if survey and self.row is None:
            show(None)
        else:
            self._with_entry("recap", show)

    def action_survey(self) -> None:
        self.action_recap(survey=True)

    def action_copy_brief(self) -> None:
        from bearings.resume.brief import brief

        self._with_entry("copy", lambda it: self._copy("the brief", partial(brief, it, None)))

    def action_copy_fix(self, number: int | None = None) -> None:
        findings = self.reading.assessment.findings if self.reading and self.reading.assessment else []
        fixes = [finding.fix for place, finding in enumerate(findings) if finding.fix and number in (None, place)]
        if fixes:
            self._copy(f"`{one_line(shorten(fixes[0]))}`", lambda: fixes[0])
        else:
            self.refuse("No finding here has a command that mends it.")

    def _copy(self, what: str, make: Callable[[], str]) -> None:
        from bearings.tui import clipboard

        def copy() -> tuple[str, str | None]:
            text = make()
            return text, clipboard.copy(text)

        def report(copied: tuple[str, str | None]) -> None:
            text, way = copied
            self.app.copy_to_clipboard(text)
            done = f"Copied {what} with {way}." if way else f"Sent {what} to the terminal's clipboard."
            self.notify(done, markup=False)

        in_background(self, copy, report, group="copy")

    def action_edit(self) -> None:
        from bearings.tui.editor import edit

        if self.row is None:
            self.refuse("There is nothing to edit. Select an entry in the list.")
        elif reason := edit(self.app, self.row.path):
            self.refuse(reason)
        else:
            self.feed.refresh()

    def action_log(self) -> None:
        from bearings.tui.screens.log import LogScreen

        self.app.push_screen(LogScreen(self.project))

    def action_save(self) -> None:
        from bearings.tui.screens.save import SaveDialog

        def saved(path: Path | None) -> None:
            if path:
                self.notify(f"Saved {one_line(shorten(str(path)))}", markup=False)
                self.open_ref(str(path))

        self._carrying(lambda carried: self.app.push_screen(SaveDialog(self.project, carried), saved))

    def action_switch_project(self) -> None:
        from bearings.tui.screens.projects import ProjectSwitcher

        def chosen(directory: Path | None) -> None:
            if directory:
                self.post_message(self.Leaving(directory))

        self._carrying(lambda carried: self.app.push_screen(ProjectSwitcher(self.project, carried), chosen))

    def _carrying(self, then: Callable[[Assessment | None], object]) -> None:
        """Call `then` with the entry that a new checkpoint could start from, if one is selected and can be read."""
        if self.row is None or (self.reading and self.reading.failure):
            then(None)
        else:
            self._with_entry("save", then)

    def action_promote(self) -> None:
        from bearings.tui.screens.promote import PromoteDialog

        self.app.push_screen(PromoteDialog(self.project))

    def action_reload(self) -> None:
        self.feed.refresh()

    def action_help(self) -> None:
        from bearings.tui.help import HelpScreen

        self.app.push_screen(HelpScreen())
