"""The brief before it goes: its exact text, its size, and what would be cut on the way."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.agents.agent import COMMAND_LINE, Agent, Cap
from bearings.resume.brief import brief
from bearings.resume.handover import Handover
from bearings.tui.screens.full import FullText
from bearings.tui.signs import CAUTION, DOT, muted
from bearings.tui.text import plain


class Carrier(NamedTuple):
    """What takes the brief to the agent."""

    name: str
    cap: Cap


LAUNCH = Carrier("the first prompt", COMMAND_LINE)


def hooks_of(agents: Sequence[Agent]) -> list[Carrier]:
    return [Carrier(f"{agent.label}'s hook", agent.cap) for agent in agents] or [Carrier("a hook", Agent.cap)]


class Measured(NamedTuple):
    whole: str
    carried: str
    carrier: Carrier
    cut: tuple[str, ...]
    """The headings of the parts that are shortened or left out."""

    @property
    def is_cut(self) -> bool:
        return self.carried != self.whole

    def size(self, text: str) -> str:
        return f"{self.carrier.cap.measure(text):,} {self.carrier.cap.unit}"

    @property
    def summary(self) -> Content:
        name, cap = self.carrier
        if not self.is_cut:
            return DOT.join([Content(self.size(self.whole)), plain(f"fits {name}")])
        fate = f"{name} takes {cap.size:,}, and would cut {', '.join(self.cut) or 'its end'}"
        return DOT.join([Content(self.size(self.whole)), plain(fate, CAUTION)])


def measured(handover: Handover, direction: str | None, carriers: Sequence[Carrier]) -> Measured:
    """For the carrier that has the least room."""
    whole, limits = handover.brief(direction), list[int]()
    carrier = max(carriers, key=lambda each: each.cap.measure(whole) / each.cap.size)
    if carrier.cap.measure(whole) <= carrier.cap.size:
        return Measured(whole, whole, carrier, ())

    def write(limit: int) -> str:
        limits.append(limit)
        return brief(handover.there, direction, limit=limit)

    carried = carrier.cap.fit(write)
    return Measured(whole, carried, carrier, handover.preview(direction, limits[-1]).cut)


class BriefScreen(FullText):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "cut", "Whole or cut"),
        Binding("ctrl+o", "back", show=False),
    ]

    def __init__(self, brief: Measured) -> None:
        super().__init__("The brief", brief.whole)
        self._brief, self._shows_cut = brief, False
        self._caption = Static(brief.summary, classes="caption")

    def body(self) -> ComposeResult:
        yield self._caption
        yield from super().body()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._brief.is_cut if action == "cut" else super().check_action(action, parameters)

    def action_cut(self) -> None:
        brief, self._shows_cut = self._brief, not self._shows_cut
        as_cut = plain(f"As {brief.carrier.name} carries it: {brief.size(brief.carried)}", CAUTION)
        rest = muted(". The agent is told where to find the rest.")
        self._caption.update(as_cut + rest if self._shows_cut else brief.summary)
        self.show(brief.carried if self._shows_cut else brief.whole, 0)
