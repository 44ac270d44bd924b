"""The recap, and under it on request the survey of what has gone on around the work."""

import re
from asyncio import to_thread
from datetime import datetime
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Extra
from bearings.repo.project import Project
from bearings.resume.recap import recap
from bearings.resume.survey import survey as take_survey
from bearings.tui.documents.markdown import Markdown
from bearings.tui.failures import explained
from bearings.tui.markdown import prose
from bearings.tui.screens.full import FullText
from bearings.tui.signs import BULLET, HEADING, SEVERITIES, muted
from bearings.tui.text import Line, shorten

_FACT = re.compile(r"  (\w[^:]{0,24}): +(.*)")
_POINT = re.compile(r"  (!!|!|·|-) (.*)")
_SIGNS = {"!!": SEVERITIES["danger"], "!": SEVERITIES["warning"], "·": SEVERITIES["note"], "-": BULLET}
_LABEL_WIDTH = 12
_SURVEYING = Extra(title="Survey", text="Asking git and gh…")


class Recap(Markdown):
    """The recap's plain text with its labels and signs picked out. The survey's Markdown follows it."""

    def line(self, piece: int, width: int) -> Line:
        source = self.source(piece)
        if self.text.startswith("## ") or "\n## " in self.text[: piece + len("## ")]:
            return super().line(piece, width)
        if point := _POINT.fullmatch(source):
            return Line(prose(point[2]), _SIGNS[point[1]]())
        if fact := _FACT.fullmatch(source):
            return Line(prose(fact[2]), muted(f"{fact[1]:<{_LABEL_WIDTH}} "))
        if source.startswith(" "):
            return Line(muted(source.strip()), Content("  "))
        return Line(Content.styled(source.removesuffix(":"), HEADING if piece else "bold"))


class RecapScreen(FullText):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "survey", "Survey")]

    def __init__(self, project: Project, assessment: Assessment | None, survey: bool = False) -> None:
        self._recap = shorten(recap(assessment, project, datetime.now().astimezone())) if assessment else ""
        super().__init__("Recap" if assessment else "Survey", self._recap, form=Recap)
        self._project, self._assessment = project, assessment
        self._surveyed = survey

    def on_mount(self) -> None:
        if self._surveyed:
            self.action_survey()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._surveyed if action == "survey" else super().check_action(action, parameters)

    @work
    async def action_survey(self) -> None:
        self._surveyed = True
        self._add([_SURVEYING])
        with explained(self.complaint.say):
            self._add(await to_thread(take_survey, self._project, self._assessment))

    def _add(self, sections: list[Extra]) -> None:
        parts = [self._recap.rstrip(), *(f"## {section.title}\n{section.text.strip()}" for section in sections)]
        self.show("\n\n".join(filter(None, parts)), start=len(parts[0]))
