"""Where to pick up: the entry's own directions, and under them a line for the person's words."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from bearings.model.assessment import Assessment
from bearings.model.item import Section, State
from bearings.resume.direction import Start, starts
from bearings.tui.markdown import passage
from bearings.tui.signs import BAD, CODE, DOT, MUTED, PROBABLY_DONE, TASKS, muted
from bearings.tui.text import hanging, plain
from bearings.tui.widgets.picker import Picker

OWN_WORDS = "Your own words"
LABEL_WIDTH = len(OWN_WORDS) + 2
_FEW, _LONGEST = 40, 1000


class Starts(Picker[Start], can_focus=False):
    def __init__(self, assessment: Assessment, item: int | None) -> None:
        super().__init__(self._start)
        self.set_reactive(Starts.has_focus, True)  # It is drawn so because `Words` passes the keys on to it.
        self._take(assessment)
        place = self._place_of(item)
        self.typing = place is None and (not self.items or self.items[0].probably_done)
        """The choice is the line under the list."""
        self.cursor = max(0, len(self.items) - 1) if self.typing else place or 0

    def _take(self, assessment: Assessment) -> None:
        self._assessment, self.items = assessment, starts(assessment)
        self._tasks = {each.item.written: each for each in assessment.live(Section.REMAINING)}

    def on_mount(self) -> None:
        self.show(self.items, None if len(self.items) <= _FEW else 1)

    def renew(self, assessment: Assessment) -> None:
        """The entry has been read again. If the choice is no longer among its own, nothing is chosen instead."""
        chosen = None if self.typing else self.selected.text
        self._take(assessment)
        self.on_mount()
        place = next((place for place, start in enumerate(self.items) if start.text == chosen), None)
        if place is None:
            self.start_typing()
        else:
            self._go_to(place)

    def _start(self, start: Start, width: int) -> list[Content]:
        is_command = start.text == self._assessment.checkpoint.overview.next_command
        text = plain(start.text, CODE) if is_command else _gist(start)
        text = muted(text.plain) if start.probably_done else text
        lead = Content.styled(start.label.ljust(LABEL_WIDTH), BAD if start.label == "Blocker" else MUTED)
        return hanging(lead, DOT.join([*self._remarks(start), text]), width, self._lines_each or 2)

    def _remarks(self, start: Start) -> list[Content]:
        if start.probably_done:
            return [PROBABLY_DONE("probably done")]
        state = self._tasks[start.text].item.state if start.text in self._tasks else State.OPEN
        return [] if state == State.OPEN else [TASKS[state](state.replace("_", " "))]

    def marks(self, block: int, offset: int) -> bool:
        return block == self.cursor and not self.typing

    def cursor_moved(self) -> None:
        self.typing = not self.items
        super().cursor_moved()

    def step(self, by: int) -> None:
        """Past the last of the list lies the line for typing."""
        place = self.cursor + self.typing + by
        if place >= len(self.items) or not self.items:
            self.start_typing()
        else:
            self._go_to(place)

    def go_to_item(self, item: int) -> bool:
        if (place := self._place_of(item)) is not None:
            self._go_to(place)
        return place is not None

    def start_typing(self) -> None:
        self.typing = True
        self.place_cursor(len(self.items) - 1)
        self.post_message(self.Moved())

    def _place_of(self, item: int | None) -> int | None:
        return next((place for place, start in enumerate(self.items) if item and start.item == item), None)


def _gist(start: Start) -> Content:
    """Its text run together. An item's sub-items are left out, unless its headline only announces them."""
    first, *rest = passage(start.text[:_LONGEST]).split("\n")
    if start.item and not first.plain.endswith(":"):
        return first
    unindented = (line[len(line) - len(line.plain.lstrip()) :] for line in rest)
    return Content(" ").join([first, *unindented])


class Words(Input):
    """It keeps the focus while the list is used, so that typing can begin at any moment and no key is lost."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "scroll_down", "Choose", key_display="↑↓")]

    def __init__(self, listed: Starts, sideways: Callable[[int], object]) -> None:
        super().__init__(placeholder="Type what to start with", compact=True, select_on_focus=False)
        self._listed = listed
        self._sideways = sideways

    def on_key(self, event: events.Key) -> None:
        if self._moves(event.key):
            event.stop().prevent_default()
        elif event.is_printable and not self._listed.typing:
            self._listed.start_typing()

    def on_paste(self) -> None:
        self._listed.start_typing()

    def on_click(self) -> None:
        self._listed.start_typing()

    def _moves(self, key: str) -> bool:
        listed = self._listed
        steps = {"up": -1, "down": 1, "pageup": -listed.size.height, "pagedown": listed.size.height}
        if not listed.typing:
            steps |= {"k": -1, "j": 1}
        if key in steps:
            listed.step(steps[key])
        elif key in ("left", "right") and not (listed.typing and self.value):
            self._sideways(1 if key == "right" else -1)
        else:
            return not listed.typing and key.isdecimal() and listed.go_to_item(int(key))
        return True
