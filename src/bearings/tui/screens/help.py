"""The help screen: every key as it is declared, and what the signs mean."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from bearings.tui import keys, signs
from bearings.tui.documents.document import Document
from bearings.tui.screens.frame import Page
from bearings.tui.signs import HEADING, KEY, VERDICTS, muted
from bearings.tui.text import Line
from bearings.tui.widgets.reader import Reader

_KEY_WIDTH, _LABEL_WIDTH = 8, 18
_GROUPS = {
    **keys.COMMANDS,
    "Reviewing": [*keys.ITEM, *keys.REVIEW],
    "The list": [keys.PICK, *keys.LIST],
    "Moving": keys.MOVING,
    "Everywhere": keys.EVERYWHERE,
}
_VERDICT_MEANINGS = {
    "current": "Nothing that it describes has changed",
    "drifted": "Referenced files have changed since",
    "stale": "A file, its branch or its history is gone, or it is far behind",
    "unknown": "There is no history, or nothing to check it against",
}
_SIGN_MEANINGS = {
    signs.TASKS["open"]: "Still to do, or a check that never ran",
    signs.TASKS["in_progress"]: "In progress",
    signs.PROBABLY_DONE: "Probably done, by the evidence beside it. Only you tick",
    signs.MARKED_DONE: "You marked it done",
    signs.DROPPED: "You dropped it",
    signs.INFERRED: "Inferred from prose: its writer made no such list",
    signs.BLOCKER: "Blocked, or what blocks it",
    signs.RISK: "A risk",
    signs.MORE: "There is more to unfold",
}


class Sheet(Document):
    """Lines that are styled already."""

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__("\n".join(line.body.plain for line in lines))
        starts = accumulate((len(line.body) + 1 for line in lines), initial=0)
        self._lines = dict(zip(starts, lines, strict=False))

    def line(self, piece: int, width: int) -> Line:
        return self._lines[piece]


class HelpScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "back", show=False)]

    def __init__(self) -> None:
        super().__init__("Help")

    def body(self) -> ComposeResult:
        yield Reader(Sheet(list(_lines())))


def _lines() -> Iterator[Line]:
    for title, bindings in _GROUPS.items():
        yield Line(Content.styled(title, HEADING))
        yield from map(_key, bindings)
        yield Line(Content())
    yield Line(Content.styled("Is it still true?", HEADING))
    for name, meaning in _VERDICT_MEANINGS.items():
        yield Line(muted(meaning), VERDICTS[name](name.ljust(_KEY_WIDTH + 1)))
    yield Line(Content())
    yield Line(Content.styled("Signs", HEADING))
    yield from (Line(muted(meaning), sign()) for sign, meaning in _SIGN_MEANINGS.items())


def _key(binding: Binding) -> Line:
    key = Content.styled(keys.spelled(binding), KEY) if binding.key else muted("Ctrl+P")
    lead = key.truncate(_KEY_WIDTH, pad=True) + binding.description.ljust(_LABEL_WIDTH)
    return Line(muted(binding.tooltip), lead)
