"""The command palette and its entries: every declared command, and a filter for each source and verdict."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from bearings.tui import keys
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.signs import KEY, VERDICTS, muted

_KEY_WIDTH, _TITLE_WIDTH = 7, 24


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
        for source in self.screen.state.sources:
            yield Command(f"Only {source} entries", "Filter by source", f"only_source({source!r})", listed=False)
        for verdict in VERDICTS:
            yield Command(f"Only {verdict} entries", "Filter by verdict", f"only_verdict({verdict!r})", listed=False)


def _declared(binding: Binding) -> Command:
    return Command(binding.description, binding.tooltip, binding.action, keys.spelled(binding))


def _line(command: Command, title: Content) -> Content:
    key = Content.styled(command.key.ljust(_KEY_WIDTH), KEY)
    return Content.assemble(key, title.truncate(_TITLE_WIDTH, pad=True), muted(command.meaning))
