"""The command palette and its entries: every declared command, and a filter for each source and verdict."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual import on
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.message import Message
from textual.widgets import Input

from bearings.tui import keys
from bearings.tui.main.screen import MainScreen
from bearings.tui.signs import KEY, VERDICTS, muted

_KEY_WIDTH, _TITLE_WIDTH = 7, 24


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


class Command(NamedTuple):
    title: str
    meaning: str
    action: str
    key: str = ""
    listed: bool = True
    """It shows before anything is typed."""


class Commands(Provider):
    """One line each, in the order of the help screen."""

    async def discover(self) -> Hits:
        for command in self._commands():
            if command.listed:
                yield DiscoveryHit(_line(command, Content(command.title)), self._runner(command), text=command.title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for command in self._commands():
            if score := matcher.match(command.title):
                yield Hit(score, _line(command, matcher.highlight(command.title)), self._runner(command), command.title)

    def _runner(self, command: Command) -> Callable[[], object]:
        return partial(self.app.run_action, command.action, self.screen)

    def _commands(self) -> Iterator[Command]:
        if not isinstance(self.screen, MainScreen):
            yield from map(_declared, keys.ANY_SCREEN)
            return
        yield from (_declared(binding) for group in keys.COMMANDS.values() for binding in group)
        for source in self.screen.sources:
            yield Command(f"Only {source} entries", "Filter by source", f"only_source({source!r})", listed=False)
        for verdict in VERDICTS:
            yield Command(f"Only {verdict} entries", "Filter by verdict", f"only_verdict({verdict!r})", listed=False)


def _declared(binding: Binding) -> Command:
    return Command(binding.description, binding.tooltip, binding.action, keys.spelled(binding))


def _line(command: Command, title: Content) -> Content:
    key = Content.styled(command.key.ljust(_KEY_WIDTH), KEY)
    return Content.assemble(key, title.truncate(_TITLE_WIDTH, pad=True), muted(command.meaning))
