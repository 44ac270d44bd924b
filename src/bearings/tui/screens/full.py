"""View full: a whole text, rendered or raw, and searchable. Diffs, memories and the recap are read here too."""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.reactive import var
from textual.widgets import Input

from bearings.tui.documents.document import Data, Document, Numbered
from bearings.tui.documents.markdown import Markdown
from bearings.tui.screens.frame import Searchable
from bearings.tui.signs import CAUTION, DOT, SEVERITIES, muted
from bearings.tui.widgets.finder import Finder
from bearings.tui.widgets.reader import Reader

_DATA_SUFFIXES = (".json", ".yaml", ".yml")


class FullText(Searchable[None]):
    AUTO_FOCUS = "Reader"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Search"),
        Binding("n", "match(1)", "Next"),
        Binding("N", "match(-1)", "Previous"),
        Binding("r", "toggle('raw')", "Raw or rendered"),
        Binding("p", "toggle('personal')", "Personal sections"),
    ]
    raw, personal = var(False, init=False), var(False, init=False)

    def __init__(
        self,
        title: str,
        text: str,
        personal_text: str | None = None,
        *,
        path: str | None = None,
        form: Callable[[str], Document] | None = None,
        line: int | None = None,
        words: str = "",
    ) -> None:
        """The text is drawn as `form` says; without one, as its `path` and its first character suggest.

        It opens at `line`, searching for `words`.
        """
        super().__init__(title)
        self._text, self._personal_text = text, personal_text
        self._form = form or _form_of(text, path or "")
        self._reader = Reader(self._form(text), line)
        self._first_words = words
        self.finder = Finder(self._reader, "Search")

    def body(self) -> ComposeResult:
        yield self._reader
        yield self.finder

    def on_mount(self) -> None:
        self._describe()
        if self._first_words:
            self.call_after_refresh(self.finder.fill, self._first_words)

    def show(self, text: str, start: int) -> None:
        """Replace the text, and scroll to the offset `start`."""
        self._text = text
        self._redraw(start)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "match":
            return bool(self._reader.window.search.matches)
        return parameters != ("personal",) or self._personal_text is not None

    def watch_raw(self) -> None:
        self._redraw(self._reader.window.top.piece)

    watch_personal = watch_raw

    def action_match(self, step: int) -> None:
        self._reader.step_match(step)
        self._describe()

    def action_back(self) -> None:
        if self._first_words and self.finder.words == self._first_words:
            self.leave()
        else:
            super().action_back()

    @on(Input.Changed)
    def _find(self) -> None:
        self._reader.find(self.finder.words)
        self._describe()
        self.refresh_bindings()

    def _redraw(self, start: int) -> None:
        text = self._personal_text if self.personal and self._personal_text else self._text
        self._reader.show(Numbered(text) if self.raw else self._form(text), start)
        self._find()

    def _describe(self) -> None:
        notes: list[Content] = []
        search = self._reader.window.search
        if search.matches:
            notes.append(Content(f"{search.current + 1:,} of {len(search.matches):,}"))
        elif self.finder.words:
            notes.append(SEVERITIES["warning"]("no match"))
        if self._personal_text is not None:
            shown = Content.styled("personal sections shown", CAUTION)
            notes.append(shown if self.personal else muted("personal sections hidden"))
        if self.raw:
            notes.append(muted("raw"))
        self.title_bar.aside = DOT.join(notes)


def _form_of(text: str, path: str) -> type[Document]:
    return Data if path.lower().endswith(_DATA_SUFFIXES) or text[:80].lstrip().startswith("{") else Markdown
