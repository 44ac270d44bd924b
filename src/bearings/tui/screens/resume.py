"""The Continue dialog: the verdict, where to pick up, in which worktree, with which agent, and the brief."""

from asyncio import Lock, sleep, to_thread
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from bearings.agents.clients import installed_agents, last_used
from bearings.agents.connection import Connection
from bearings.agents.launch import active_sessions
from bearings.model.assessment import Assessment
from bearings.model.errors import NeedsDecision
from bearings.repo.project import Project
from bearings.resume.direction import require_specific
from bearings.resume.handover import Handover, prepare, reread
from bearings.tui.failures import explain, explained
from bearings.tui.screens.brief import LAUNCH, BriefScreen, Measured, hooks_of, measured
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.frame import STYLESHEET, Dialog
from bearings.tui.screens.handing_over import (
    Chosen,
    Opening,
    Outcome,
    Setting,
    folders_for,
    hand_over,
    openings_for,
    setting_of,
)
from bearings.tui.screens.setup import SetupDialog
from bearings.tui.screens.starts import LABEL_WIDTH, OWN_WORDS, Starts, Words
from bearings.tui.screens.warnings import Warnings, ask_again, news
from bearings.tui.signs import CAUTION, GOOD, HEADING, KEY, link, muted
from bearings.tui.text import plain, shorten, unmarked
from bearings.tui.typeahead import COMMAND
from bearings.tui.widgets.alternatives import Alternatives, Options
from bearings.tui.widgets.picker import Picker

_HEIGHTS = [(0, "-short"), (22, "-usual"), (32, "-tall")]
_PRINT = "print the brief"
_BRIEF = link(muted("Brief ") + Content.styled("Ctrl+O", KEY), "brief")
_PAUSE = 0.05
"""The brief is not written anew for every key of a fast typist."""


class ResumeDialog(Dialog[Outcome]):
    CSS_PATH: ClassVar = [STYLESHEET, "resume.tcss"]
    VERTICAL_BREAKPOINTS = _HEIGHTS
    AUTO_FOCUS = "Words"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("tab", "app.focus_next", "Options"),
        Binding("enter", "accept", show=False),
        Binding("ctrl+o", "brief", show=False),
        Binding("ctrl+s", "setup", show=False),
    ]

    def __init__(
        self, project: Project, assessment: Assessment, item: int | None = None, *, launching: bool = True
    ) -> None:
        super().__init__(f"Continue · {assessment.checkpoint.title}", "Continue")
        self._project, self._assessment, self._launching = project, assessment, launching
        self._starts = Starts(assessment, item)
        self._where = Alternatives("Work in", folders_for(project, assessment), width=LABEL_WIDTH)
        self._then = Alternatives[Opening | None]("Then", {_PRINT: None}, key="←→", width=LABEL_WIDTH)
        self._words = Words(self._starts, self._then.action_step)
        self._warnings, self._question = Warnings(assessment), Static(classes="heading")
        self._hook, self._length = Static(), Static(muted("…"))
        self._known: dict[bool, Setting] = {}
        """By whether the agent starts here."""
        self._looking, self._has_set_up = Lock(), False

    def head(self) -> ComposeResult:
        yield self._warnings
        yield self._question

    def body(self) -> ComposeResult:
        yield self._starts

    def foot(self) -> ComposeResult:
        yield HorizontalGroup(Static("▌", id="mark"), Static(OWN_WORDS, id="own"), self._words, id="typed")
        with_label = partial(HorizontalGroup, classes="fact")
        yield VerticalGroup(
            self._where,
            self._then,
            with_label(Static(muted("Hook"), classes="label"), self._hook, id="hook"),
            with_label(Static(_BRIEF, classes="label"), self._length),
        )

    def on_mount(self) -> None:
        for fact in self.query(".fact > Static"):
            fact.auto_links = False
        self._ask_where()
        self._moved()
        self._look()
        if self._launching:
            self._offer_agents()

    def _ask_where(self) -> None:
        question = Content.styled("Where should the agent pick up?", HEADING)
        is_done = self._assessment.all_done
        self._question.update(question + muted("  If it is done: Esc, then i ignores it." * is_done))

    @work(group=COMMAND)
    async def _offer_agents(self) -> None:
        with explained(self.complaint.say):
            agents, last = await to_thread(lambda: (installed_agents(), last_used()))
            openings = {_PRINT: None, **openings_for(agents, self._assessment.checkpoint)}
            self._then.offer(openings, chosen=1 if agents and agents[0].name == last else 0)
            self._relabel()

    @on(Alternatives.Changed)
    def _relabel(self) -> None:
        opening = self._then.value
        self.accept_button.label = plain(f"Continue in {opening.agent.label}" if opening else "Continue")
        self.accept_button.refresh(layout=True)
        self._look()

    # What the agent would get

    @work(group=COMMAND)
    async def _look(self) -> None:
        """The warnings, the hook and the brief are those of the place where the agent starts."""
        with explained(self.complaint.say):
            async with self._looking:
                if (here := self._where.value) not in self._known:
                    self._known[here] = await to_thread(
                        lambda: setting_of(prepare(self._project, self._assessment, here=here))
                    )
            if place := self._known.get(self._where.value):
                self._warnings.show(place.handover.there)
                hook = _hook(place, self._has_set_up) if self._launching and not self._then.value else None
                self._hook.update(hook or "")
                self.update_classes({"-hook": bool(hook), "-unconnected": bool(hook and place.offers)})
                self._measure()

    async def _brief(self) -> Measured | None:
        if not (place := self._known.get(self._where.value)):
            return None
        agents = [each.agent for each in place.connected] or [each.agent for each in place.offers]
        direction = (self._words.value.strip() or None) if self._starts.typing else self._starts.selected.text
        return await to_thread(measured, place.handover, direction, [LAUNCH] if self._then.value else hooks_of(agents))

    @work(exclusive=True, group="size")
    async def _measure(self) -> None:
        await sleep(_PAUSE)
        with explained(self.complaint.say):
            if brief := await self._brief():
                self._length.update(link(brief.summary, "brief"))

    @work(group=COMMAND)
    async def action_brief(self) -> None:
        with explained(self.complaint.say):
            if not self.writing and (brief := await self._brief()):
                self.open(BriefScreen(brief))

    def action_setup(self) -> None:
        def connected(made: Connection | None) -> None:
            if made:
                self._known.clear()
                self._has_set_up = True
                self._look()

        if self.has_class("-unconnected") and not self.writing and (place := self._known.get(self._where.value)):
            self.open(SetupDialog(place.project, place.offers), connected)

    # Choosing

    @on(Picker.Moved)
    def _moved(self) -> None:
        self.set_class(self._starts.typing, "-typing")
        self._words.cursor_blink = self._starts.typing
        self.set_focus(self._words)
        self._measure()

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
        self._measure()

    # Handing over

    @on(Picker.Picked)
    @on(Words.Submitted)
    def action_accept(self) -> None:
        try:
            direction = require_specific(self._words.value) if self._starts.typing else self._starts.selected.text
        except NeedsDecision as error:
            self.refuse(explain(error))
            return
        self._check(Chosen(direction, self._where.value, self._then.value))

    def _check(self, choice: Chosen) -> None:
        """Everything is read again after each question, since answering takes time too."""
        project, seen = self._project, self._assessment

        def check() -> tuple[Setting, list[str]]:
            place = setting_of(reread(project, seen, here=choice.here))
            is_free = choice.force or not choice.opening
            return place, [] if is_free else active_sessions(project, place.handover.there.directory)

        self.write(check, lambda found: self._decide(choice, *found))

    def _decide(self, choice: Chosen, place: Setting, running: list[str]) -> None:
        handover = place.handover
        if changes := news(self._warnings.assessment, handover.there, choice.direction):
            self._assessment, self._known = self._renewed(handover), {choice.here: place}
            self._warnings.show(handover.there)
            self._starts.renew(self._assessment)
            self._ask_where()
            self.open(ask_again(changes), lambda yes: self._check(choice) if yes else None)
        elif running:
            detail = f"{'; '.join(running)}\nTwo agents in one folder can undo each other's work."
            question = Confirm("Another session is active there.", "Start anyway", detail, risky=True)
            self.open(question, lambda yes: self._check(choice._replace(force=True)) if yes else None)
        else:
            self.write(partial(hand_over, handover, choice), self.leave)

    def _renewed(self, handover: Handover) -> Assessment:
        """It keeps its own directory, so that "Work in" can still be changed."""
        return replace(handover.assessment, directory=self._assessment.directory)


def _hook(place: Setting, has_set_up: bool) -> Content | None:
    """What would keep a waiting choice from arriving."""
    if place.offers:
        missing = Content.styled("No agent would get this choice.", CAUTION)
        return link(missing + " " + Content.styled("Ctrl+S", KEY) + " connects one.", "setup")
    if ready := next((each for each in place.connected if each.is_ready), None):
        return plain(f"✓ The next session of {ready.agent.label} gets it.", GOOD) if has_set_up else None
    steps = (step for each in place.connected for step in (*each.obstacles, *each.to_confirm))
    return next((unmarked(shorten(step), CAUTION) for step in steps), None)
