"""The recap, and under it on request the survey of what has gone on around the work."""

from asyncio import to_thread
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Extra
from bearings.model.display import one_line
from bearings.repo.project import Project
from bearings.resume.recap import Kind, RecapLine, recap_lines
from bearings.resume.survey import survey as take_survey
from bearings.tui.documents.document import PIECE
from bearings.tui.documents.markdown import Markdown
from bearings.tui.failures import explained
from bearings.tui.markdown import prose
from bearings.tui.screens.full import FullText
from bearings.tui.signs import BULLET, HEADING, MUTED, SEVERITIES, muted
from bearings.tui.text import Line, plain, shorten

_LABEL_WIDTH = 12
_SURVEYING = Extra(title="Survey", text="Asking git and gh…")


class Recap(Markdown):
    """`text` starts with `lines` as they are printed. The survey's Markdown follows them."""

    def __init__(self, lines: Sequence[RecapLine], text: str) -> None:
        super().__init__(text)
        starts = accumulate((len(str(line)) + 1 for line in lines), initial=0)
        self._lines = dict(zip(starts, lines, strict=False))

    def line(self, piece: int, width: int) -> Line:
        line = self._lines.get(piece)
        return _drawn(line) if line and len(str(line)) <= PIECE else super().line(piece, width)


def _drawn(line: RecapLine) -> Line:
    match line.kind:
        case Kind.FACT:
            return Line(prose(line.text), muted(f"{one_line(line.label):<{_LABEL_WIDTH}} "))
        case Kind.POINT:
            return Line(prose(line.text), (SEVERITIES[line.severity] if line.severity else BULLET)())
        case Kind.DETAIL | Kind.REMARK:
            return Line(plain(line.text, MUTED), Content("  "))
        case _:
            return Line(plain(line.text, HEADING if line.kind == Kind.HEADING else "bold"))


class RecapScreen(FullText):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "survey", "Survey")]

    def __init__(self, project: Project, assessment: Assessment | None, survey: bool = False) -> None:
        lines = recap_lines(assessment, project, datetime.now().astimezone()) if assessment else []
        lines = [line._replace(text=shorten(line.text)) for line in lines]
        self._recap = "\n".join(map(str, lines))
        super().__init__("Recap" if assessment else "Survey", self._recap, form=partial(Recap, lines))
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
        parts = [self._recap, *(f"## {section.title}\n{section.text.strip()}" for section in sections)]
        self.show("\n\n".join(filter(None, parts)), start=len(parts[0]))
