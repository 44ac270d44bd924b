"""The Continue dialog: the warnings, where to pick up, in which worktree, and which agent to start."""

import os
from asyncio import to_thread
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bearings.agents.agent import Agent
from bearings.agents.clients import installed_agents, last_used
from bearings.agents.launch import Launch, active_sessions, plan_launch
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count
from bearings.model.errors import NeedsDecision
from bearings.model.finding import Finding
from bearings.repo.project import Project
from bearings.resume import resolve
from bearings.resume.direction import require_specific
from bearings.resume.handover import prepare
from bearings.tui.failures import explain, explained
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.frame import STYLESHEET, Dialog, Signed
from bearings.tui.screens.starts import LABEL_WIDTH, OWN_WORDS, Starts, Words
from bearings.tui.signs import CAUTION, CODE, HEADING, MUTED, SEVERITIES, muted
from bearings.tui.text import plain, shorten
from bearings.tui.typeahead import COMMAND
from bearings.tui.widgets.alternatives import Alternatives, Options
from bearings.tui.widgets.picker import Picker

_MOST_WARNINGS = 30
_HEIGHTS = [(0, "-short"), (22, "-usual"), (32, "-tall")]
_PRINT = "print the brief"


class Outcome(NamedTuple):
    """What the app leaves for the command line to do once the terminal is its own again."""

    brief: str
    launch: Launch | None = None
    """The agent to start with the brief. Without one, the brief is printed."""


class Opening(NamedTuple):
    agent: Agent
    native: bool = False
    """The agent reopens the entry's own session."""


class ResumeDialog(Dialog[Outcome]):
    CSS_PATH: ClassVar = [STYLESHEET, "resume.tcss"]
    VERTICAL_BREAKPOINTS = _HEIGHTS
    AUTO_FOCUS = "Words"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("tab", "app.focus_next", "Options"),
        Binding("enter", "accept", show=False),
    ]

    def __init__(
        self, project: Project, assessment: Assessment, item: int | None = None, *, launching: bool = True
    ) -> None:
        super().__init__(f"Continue · {assessment.checkpoint.title}", "Continue")
        self._project, self._assessment, self._launching = project, assessment, launching
        self._starts = Starts(assessment, item)
        self._where = Alternatives("Work in", _places(project, assessment), width=LABEL_WIDTH)
        self._then = Alternatives[Opening | None]("Then", {_PRINT: None}, key="←→", width=LABEL_WIDTH)
        self._then.set_class(self._where.display, "-second")
        self._words = Words(self._starts, self._then.action_step)

    def head(self) -> ComposeResult:
        if warnings := self._assessment.warnings:
            heading = Content.styled(count(len(warnings), "warning"), f"bold {CAUTION}")
            yield Static(heading + muted("  You can go on regardless; the agent will be told."), classes="heading")
            yield VerticalScroll(*_warnings(warnings[:_MOST_WARNINGS]), id="warnings")
        yield Static(Content.styled("Where should the agent pick up?", HEADING), classes="heading")

    def body(self) -> ComposeResult:
        yield self._starts

    def foot(self) -> ComposeResult:
        yield HorizontalGroup(Static("▌", id="mark"), Static(OWN_WORDS, id="own"), self._words, id="typed")
        yield self._where
        yield self._then

    def on_mount(self) -> None:
        self._moved()
        if self._launching:
            self._offer_agents()

    @work(group=COMMAND)
    async def _offer_agents(self) -> None:
        with explained(self.complaint.say):
            agents, last = await to_thread(lambda: (installed_agents(), last_used()))
            openings = {_PRINT: None, **_openings(agents, self._assessment.checkpoint)}
            self._then.offer(openings, chosen=1 if agents and agents[0].name == last else 0)
            self._relabel()

    @on(Alternatives.Changed)
    def _relabel(self) -> None:
        opening = self._then.value
        self.accept_button.label = plain(f"Continue in {opening.agent.label}" if opening else "Continue")
        self.accept_button.refresh(layout=True)

    @on(Picker.Moved)
    def _moved(self) -> None:
        self.set_class(self._starts.typing, "-typing")
        self._words.cursor_blink = self._starts.typing
        self.set_focus(self._words)

    def on_key(self, event: events.Key) -> None:
        """Typing reaches the words wherever the focus is. Only Space means something to a row of options."""
        is_for_options = event.key == "space" and isinstance(self.focused, Options)
        if event.is_printable and not (is_for_options or self.focused is self._words):
            event.stop()
            self._pass_to_words(events.Key(event.key, event.character))

    def on_paste(self, event: events.Paste) -> None:
        if self.focused is not self._words:
            event.stop()
            self._pass_to_words(events.Paste(event.text))

    def _pass_to_words(self, event: events.Event) -> None:
        self.set_focus(self._words)
        self._words.post_message(event)

    @on(Words.Changed)
    def _typed(self) -> None:
        self.complaint.say()

    @on(Picker.Picked)
    @on(Words.Submitted)
    def action_accept(self) -> None:
        try:
            direction = require_specific(self._words.value) if self._starts.typing else self._starts.selected.text
        except NeedsDecision as error:
            self.refuse(explain(error))
            return
        project, assessment, opening = self._project, self._where.value, self._then.value
        hand_over = partial(self._hand_over, assessment, direction, opening)
        if opening is None:
            hand_over()
        else:
            directory = assessment.directory or project.cwd
            self.write(partial(active_sessions, project, directory), partial(self._ask, hand_over))

    def _ask(self, hand_over: partial[None], running: list[str]) -> None:
        if not running:
            hand_over()
            return
        detail = f"{'; '.join(running)}\nTwo agents in one folder can undo each other's work."
        question = Confirm("Another session is active there.", "Start anyway", detail, risky=True)
        self.open(question, lambda yes: hand_over(force=True) if yes else None)

    def _hand_over(self, assessment: Assessment, direction: str, opening: Opening | None, force: bool = False) -> None:
        project = self._project

        def proceed() -> Outcome:
            handover = prepare(project, assessment)
            if opening is None:
                return Outcome(handover.proceed(direction))
            # Planned first, so that a launch that is refused leaves no record.
            name, native = opening.agent.name, opening.native
            launch = plan_launch(project, handover.there, name, direction=direction, force=force, native=native)
            return Outcome(handover.proceed(direction, wait=False), launch)

        self.write(proceed, self.leave)


def _places(project: Project, assessment: Assessment) -> dict[str, Assessment]:
    if assessment.directory in ("", str(project.cwd)):
        return {"here": assessment}
    root, own_name = project.root_of(assessment.directory), os.path.basename(assessment.directory)
    own = f"its worktree, {root.name}" if root and root != project.root else f"its folder, {own_name}"
    return {own: assessment, f"here, {project.cwd.name}": resolve.staying(project, assessment)}


def _openings(agents: list[Agent], checkpoint: Checkpoint) -> dict[str, Opening]:
    openings = {agent.label: Opening(agent) for agent in agents}
    for agent in agents:
        if agent.resume and checkpoint.session.id and agent.name == checkpoint.session.agent:
            openings[f"reopen its session in {agent.label}"] = Opening(agent, native=True)
    return openings


def _warnings(findings: list[Finding]) -> Iterator[Signed]:
    """A command that mends several in a row is given once, after the last of them."""
    for finding, following in zip_longest(findings, findings[1:]):
        lines = [plain(shorten(finding.message))]
        if finding.fix and not (following and following.fix == finding.fix):
            lines.append(muted("$ ") + plain(shorten(finding.fix), CODE))
        elif finding.advice and not finding.fix:
            lines.append(plain(f"→ {shorten(finding.advice)}", MUTED))
        yield Signed(SEVERITIES[finding.severity], Content("\n").join(lines))
