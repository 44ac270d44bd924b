"""Mends for faults in Textual 8.2. No other module uses its private names."""

import asyncio
import codecs
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import IO, TypeVar

from textual import events, messages, on
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette
from textual.content import Content
from textual.drivers._writer_thread import WriterThread
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input
from textual.worker import WorkerFailed


class _Output:
    """A terminal that may be closed at any time.

    A failed write ends Textual's writing thread. Thirty writes later the app waits for that thread, for ever.
    """

    def __init__(self, file: IO[str]) -> None:
        self._file, self.fileno = file, file.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


if sys.platform != "win32":
    from textual.drivers import linux_driver

    linux_driver.WriterThread = lambda file: WriterThread(_Output(file))  # type: ignore

    # Textual stops at input that is not UTF-8, such as a Latin-1 key or an old terminal's report of a click.
    _FORGIVING = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    linux_driver.getincrementaldecoder = lambda _: _FORGIVING  # type: ignore[attr-defined]

Result = TypeVar("Result")


class Separator(Content):
    def join(self, lines: Iterable[Content | str]) -> Content:
        """Once a separator has been measured, Textual counts it once too often in the width of what it joins."""
        joined = super().join(lines)
        return Content(joined.plain, list(joined.spans))


def draw_in_this_frame(widget: Widget) -> None:
    """A widget that its screen changes asks to be drawn just too late for the frame that a key has begun."""
    widget.screen.post_message(messages.Update(widget))


class MendedScreen(Screen[Result]):
    _after_frame: tuple[Callable[[], object], ...] = ()

    def _compositor_refresh(self) -> None:
        """While it starts, Textual renders the screen, throws that away, and then draws it a piece at a time."""
        if not self.app._batch_count:
            super()._compositor_refresh()
            for callback in self._after_frame:
                self.call_later(callback)
            self._after_frame = ()

    def call_after_first_frame(self, callback: Callable[[], object]) -> None:
        """While it starts, `call_after_refresh` waits for no frame, and just afterwards it waits for a second."""
        self._after_frame += (callback,)


class MendedApp(App[Result]):
    fault: BaseException | None = None
    """The bug that stopped it, if one did."""

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with the value of every variable. The command line reports `fault`."""

    def on_load(self) -> None:
        """From Python 3.12 on, Textual starts tasks eagerly, and then mounts a mode's screen before it has a stack."""
        asyncio.get_running_loop().set_task_factory(None)

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.MouseEvent) and self._aims_at_nothing(event)):
            await super().on_event(event)

    def _aims_at_nothing(self, event: events.MouseEvent) -> bool:
        """Until the next layout, Textual still finds a removed widget under the pointer, and then fails on it."""
        try:
            return not self.screen.get_widget_at(event.x, event.y)[0].is_attached
        except NoWidget:
            return False


class Palette(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual fails to turn the page of a list that has no room, or has not been given it yet."""
        if action == "command_list" and parameters[0] in ("page_up", "page_down"):
            return any(listed.scrollable_content_region for listed in self.query(CommandList))
        return True

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A double click beside it asks twice, and must not close the screen below."""
        self._stop_busy_countdown()
        self._stop_no_matches_countdown()
        return super().dismiss(result) if self.is_active else AwaitComplete()

    @on(Input.Changed)
    @on(Input.Submitted)
    @on(CommandList.OptionSelected)
    def _drop_if_closed(self, message: Message) -> None:
        """Like a countdown that ran on, a late message would look for a list that is being removed."""
        if not self.is_active:
            message.stop().prevent_default()
