"""Keys that arrive together, from a fast typist or over SSH, each wait for the one before to take effect.

Textual sends a key to whatever has the focus as it arrives. Of `/invoice`, the letters would reach the list before
the filter had opened, and `i` would ignore an entry.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import TypeVar

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from bearings.tui.workarounds import MendedApp

COMMAND = "command"
"""The group of workers that run a command. What is typed meanwhile may be meant for its dialog."""

_PATIENCE, _LOOK_AGAIN = 5, 0.01
_NEVER_HELD = "ctrl+c"

Result = TypeVar("Result")


class InOrderApp(MendedApp[Result]):
    def __init__(self, *, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._typed: deque[events.Event] = deque()
        """The key that is taking effect, then those that wait."""

    async def on_event(self, event: events.Event) -> None:
        if _takes_its_turn(event):
            self._typed.append(event)
            if len(self._typed) > 1:
                return
            self.run_worker(self._play(), group="keys")
        await super().on_event(event)

    async def _play(self) -> None:
        while True:
            with suppress(TimeoutError):  # A stuck command must not take the keyboard with it.
                async with asyncio.timeout(_PATIENCE):
                    await self._taken_effect()
            self._typed.popleft()
            if not self._typed:
                return
            self.call_later(super().on_event, self._typed[0])

    async def _taken_effect(self) -> None:
        """Follow the key from the focused widget up to the app, and again until the focus rests."""
        await _caught_up(self)
        followed = None
        while self.screen_stack and (target := self.focused or self.screen) is not followed:
            followed = target
            for node in (*target.ancestors_with_self, *target.ancestors_with_self):  # The key, then what it set off.
                await _caught_up(node)
            if any(worker.group == COMMAND and not worker.is_finished for worker in self.workers):
                followed = None
                await asyncio.sleep(_LOOK_AGAIN)  # Not `worker.wait()`: running out of patience would cancel it.


def _takes_its_turn(event: events.Event) -> bool:
    if isinstance(event, events.Key):
        return not event.is_forwarded and event.key != _NEVER_HELD
    return isinstance(event, events.Paste) and not event.is_forwarded


async def _caught_up(node: MessagePump) -> None:
    """Wait until it has handled every message that it has been sent, or has been removed."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(lambda: reached.set_result(None)):  # Textual inspects a callback, and a built-in one slowly.
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
