"""The chooser: rival entries side by side, numbered, with none preselected."""

import time
from asyncio import to_thread
from functools import partial
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from bearings.catalog.choose import Choice
from bearings.catalog.row import Row
from bearings.model.assessment import Assessment
from bearings.model.display import ago, count, squash
from bearings.model.item import Section
from bearings.resume.assess import Assessor
from bearings.tui.failures import explained
from bearings.tui.markdown import passage, prose
from bearings.tui.screens.frame import STYLESHEET, Page
from bearings.tui.signs import BAD, BLOCKER, CODE, HEADING, MUTED, SEVERITIES, TASKS, VERDICTS, muted, spread
from bearings.tui.text import hanging, plain, shorten, unmarked

_NARROWEST_CARD = 38
_LONGEST_FACT = 4
_MOST_LISTED = 8


class Card(Widget, can_focus=True):
    ALLOW_SELECT = False
    assessment: reactive[Assessment | None] = reactive(None)
    failure = reactive("")

    def __init__(self, number: int, row: Row) -> None:
        super().__init__()
        self.number, self.row = number, row
        about = plain(f"{row.source} · {ago(time.time() - row.saved)}")
        self.border_title = Content.assemble((f" {number} ", "bold reverse $text-primary"), " ", about)

    @work
    async def assess(self, assessor: Assessor) -> None:
        with explained(partial(setattr, self, "failure")):
            self.assessment = await to_thread(assessor.assess, self.row)

    async def on_click(self) -> None:
        await self.run_action(f"screen.pick({self.number})")

    def render(self) -> Content:
        width, height = max(self.size.width, 8), self.size.height
        where = plain(self.row.branch, CODE) if self.row.branch else muted("no branch recorded")
        verdict = VERDICTS[self.assessment.verdict](self.assessment.verdict) if self.assessment else Content()
        lines = [*hanging(Content(), unmarked(self.row.title, "bold"), width, 2), spread(where, verdict, width)]
        lines += [Content()] * (height > 12)
        facts, listed = self._facts(), self._listed()
        room = height - len(lines)
        # Every fact gets a line before any gets a second.
        for most in range(_LONGEST_FACT, 0, -1):
            told = [line for lead, text in facts for line in hanging(lead, text, width, most)]
            if len(told) <= room:
                break
        if listed and len(told) + 2 <= room:
            told += [Content(), *(line for lead, text in listed for line in hanging(lead, text, width, 2))]
        return Content("\n").join([*lines, *told][:height])

    def _facts(self) -> list[tuple[Content, Content]]:
        if self.assessment is None:
            return [(SEVERITIES["danger"](), plain(shorten(self.failure), BAD))] if self.failure else []
        entry = self.assessment.checkpoint
        saved, tasks = entry.overview, [each.item for each in self.assessment.left]
        left = [count(len(tasks), "item")] if tasks else []
        facts = {
            "Goal": saved.objective
            if squash(saved.objective or "") not in ("", squash(entry.title))
            else saved.summary,
            "Next": self.assessment.next_action or (tasks[0].text if tasks else None),
            "Run": self.assessment.next_command and f"`{saved.next_command}`",
            "Left": " · ".join([*left, *([saved.progress.label] if saved.progress else [])]),
        }
        blockers = [
            (BLOCKER(), prose(each.item.text).stylize_before(BAD))
            for each in self.assessment.live(Section.BLOCKERS)[:1]
        ]
        labelled = [
            (
                Content.styled(name.ljust(5), HEADING if name == "Next" else MUTED),
                Content(" ").join(passage(text).split("\n")),
            )
            for name, text in facts.items()
            if text
        ]
        return [*blockers, *labelled]

    def _listed(self) -> list[tuple[Content, Content]]:
        if self.assessment is None:
            return []
        # The work tells entries apart better than their warnings do, so only the gravest of those comes before it.
        warnings = [(SEVERITIES[each.severity](), plain(shorten(each.message))) for each in self.assessment.warnings]
        tasks = [each.item for each in self.assessment.left[:_MOST_LISTED]]
        return [*warnings[:1], *((TASKS[task.state](), prose(task.text)) for task in tasks), *warnings[1:]]


class Chooser(Page[Row]):
    CSS_PATH: ClassVar = [STYLESHEET, "chooser.tcss"]
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"pick({number})", show=False) for number in range(1, 10)),
        Binding("right,l", "app.focus_next", "Move", key_display="←→"),
        Binding("left,h", "app.focus_previous", show=False),
        Binding("down,j", "vertical(1)", show=False),
        Binding("up,k", "vertical(-1)", show=False),
        Binding("enter", "pick(0)", "Open", key_display="A number or Enter"),
        Binding("escape", "back", "Browse all"),
    ]

    def __init__(self, assessor: Assessor, choice: Choice) -> None:
        super().__init__(choice.question or "Which do you want?")
        self._assessor = assessor
        self._cards = [Card(number, row) for number, row in enumerate(choice.options, 1)]
        self._grid = Grid(*self._cards)
        self._columns = len(self._cards)

    def body(self) -> ComposeResult:
        yield self._grid

    def on_mount(self) -> None:
        for card in self._cards:
            card.assess(self._assessor)

    def on_resize(self, event: events.Resize) -> None:
        abreast = event.size.width >= _NARROWEST_CARD * len(self._cards)
        self._columns = self._grid.styles.grid_size_columns = len(self._cards) if abreast else 2

    def action_vertical(self, step: int) -> None:
        if isinstance(self.focused, Card):
            rows = step * self._columns if self._columns < len(self._cards) else step
            self._cards[max(0, min(self.focused.number - 1 + rows, len(self._cards) - 1))].focus()
        else:
            self._cards[0].focus()

    def action_pick(self, number: int) -> None:
        """0 stands for the card that has the focus."""
        number = number or (self.focused.number if isinstance(self.focused, Card) else 0)
        if 1 <= number <= len(self._cards):
            self.leave(self._cards[number - 1].row)
        else:
            self.complaint.say(f"Nothing is chosen for you. Press a number from 1 to {len(self._cards)}, or click.")
