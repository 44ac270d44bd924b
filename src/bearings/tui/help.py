"""The help screen: every key as it is declared, and what the signs mean."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bearings.tui import keys
from bearings.tui.screens.frame import Page
from bearings.tui.signs import HEADING, VERDICTS, muted

_KEY_WIDTH, _LABEL_WIDTH = 8, 20
_VERDICT_MEANINGS = {
    "current": "Nothing that it describes has changed",
    "drifted": "Files that it names have changed since",
    "stale": "A file, its branch or its history is gone, or it is far behind",
    "unknown": "There is no history, or nothing to check it against",
}


class HelpScreen(Page[None]):
    DEFAULT_CSS = "HelpScreen VerticalScroll > Static { margin: 0 1 1 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "back", show=False),
        Binding("j", "scroll(1)", "Down"),
        Binding("k", "scroll(-1)", "Up"),
    ]

    def __init__(self) -> None:
        super().__init__("Help")

    def body(self) -> ComposeResult:
        groups = {**keys.COMMANDS, "Moving": keys.MOVING, "Everywhere": keys.EVERYWHERE}
        verdicts = [
            VERDICTS[name](name.ljust(_KEY_WIDTH + 2)) + muted(text) for name, text in _VERDICT_MEANINGS.items()
        ]
        with VerticalScroll():
            yield from (_group(title, map(_key, bindings)) for title, bindings in groups.items())
            yield _group("Verdicts: is it still true?", verdicts)

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


def _group(title: str, lines: Iterable[Content]) -> Static:
    return Static(Content("\n").join([Content.styled(title, HEADING), *lines]))


def _key(binding: Binding) -> Content:
    key = Content.styled(keys.spelled(binding), "bold $text-accent") if binding.key else muted("palette")
    label = binding.description.ljust(_LABEL_WIDTH)
    return Content.assemble(key.truncate(_KEY_WIDTH, pad=True), label, muted(binding.tooltip))
