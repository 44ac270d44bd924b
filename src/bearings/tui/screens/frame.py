"""What all screens share: a page fills the window, a dialog floats over it, and Esc leaves either."""

from asyncio import to_thread
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any, ClassVar, TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Footer, Static

from bearings.tui.failures import explained
from bearings.tui.signs import BAD, SEVERITIES, Sign, spread
from bearings.tui.text import plain, shorten, unmarked
from bearings.tui.widgets.finder import Finder
from bearings.tui.widgets.hints import Hints

STYLESHEET = Path(__file__).with_name("frame.tcss")

Result = TypeVar("Result")
Answer = TypeVar("Answer")


class TitleBar(Widget):
    aside = reactive(Content(), always_update=True)

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = unmarked(title, "bold")

    def render(self) -> Content:
        return spread(self._title, self.aside, self.size.width)


class Signed(HorizontalGroup):
    """Text that hangs beside a sign."""

    def __init__(self, sign: Sign, text: Content) -> None:
        self.text = Static(text)
        super().__init__(Static(sign(), classes="sign"), self.text)


class Complaint(Signed):
    """Why something could not be done. It takes no room until there is a reason."""

    def __init__(self) -> None:
        super().__init__(SEVERITIES["danger"], Content())

    def say(self, reason: str = "") -> None:
        self.text.update(Content.styled(shorten(reason), BAD))
        self.screen.set_class(bool(reason), "-refused")


class Framed(ModalScreen[Result | None]):
    """Backing out gives None."""

    CSS_PATH: ClassVar[list[str | PurePath]] = [STYLESHEET]
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title
        self.complaint = Complaint()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def leave(self, result: Result | None = None) -> None:
        """Keys that were typed ahead can ask twice, and must not close the screen below."""
        if self.is_active:
            self.dismiss(result)

    def open(self, screen: "Framed[Answer]", then: Callable[[Answer | None], None] | None = None) -> None:
        if self.is_active:
            self.app.push_screen(screen, then)

    def action_back(self) -> None:
        self.leave()


class Page(Framed[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "back", show=False)]

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.title_bar = TitleBar(title)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.complaint
        yield from self.body()
        yield Footer(compact=True, show_command_palette=False)


class Searchable(Page[Result]):
    """A page with a `Finder`. The action `find` opens that, and Esc closes it before it leaves."""

    finder: Finder

    def action_find(self) -> None:
        self.finder.open()

    def action_back(self) -> None:
        if self.finder.display:
            self.finder.close()
        else:
            self.leave()


class Dialog(Framed[Result]):
    """Its head and foot always show, and its body scrolls between them when the window is short."""

    def __init__(self, title: str, accept: str) -> None:
        super().__init__(title)
        self.accept_button = Button(plain(accept), variant="primary", compact=True, id="accept")
        self.cancel_button = Button("Cancel", compact=True, id="cancel")
        self.writing = False
        """While it is set the dialog stays, so that what was written is never left untold."""

    def head(self) -> ComposeResult:
        yield from ()

    def foot(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="frame") as frame:
            frame.border_title = unmarked(self.heading)
            yield VerticalGroup(*self.head(), id="head")
            yield from self.body()
            buttons = HorizontalGroup(self.accept_button, self.cancel_button, Hints(), id="buttons")
            yield VerticalGroup(*self.foot(), self.complaint, buttons, id="foot")

    def action_accept(self) -> None:
        raise NotImplementedError

    def action_back(self) -> None:
        if not self.writing:
            self.leave()

    @work(description="write")
    async def write(self, job: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Run `job` off the event loop, unless one is running. If it fails, the dialog stays and says why."""
        if self.is_active and not self.writing:
            self.writing = True
            with explained(self.refuse):
                result = await to_thread(job)
                self.writing = False
                then(result)

    def refuse(self, reason: str) -> None:
        self.writing = False
        self.complaint.say(reason)

    @on(Button.Pressed)
    def _pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if event.button is self.accept_button:
            self.action_accept()
        else:
            self.action_back()
