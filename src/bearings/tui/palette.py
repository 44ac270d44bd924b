"""The command palette and its entries: every declared command, and a filter for each source and verdict."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from textual.binding import Binding
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from bearings.tui import keys
from bearings.tui.screens.main.screen import MainScreen
from bearings.tui.signs import KEY, VERDICTS, muted

_KEY_WIDTH, _TITLE_WIDTH = 7, 24


class Commands(Provider):
    """One line each, in the order of the help screen."""

    async def discover(self) -> Hits:
        for command in self._declared():
            title = command.description
            yield DiscoveryHit(_line(command, Content(title)), self._runner(command), text=title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for command in (*self._declared(), *self._filters()):
            if score := matcher.match(title := command.description):
                yield Hit(score, _line(command, matcher.highlight(title)), self._runner(command), title)

    def _runner(self, command: Binding) -> Callable[[], object]:
        return partial(self.app.run_action, command.action, self.screen)

    def _declared(self) -> Iterable[Binding]:
        return chain(*keys.COMMANDS.values()) if isinstance(self.screen, MainScreen) else keys.ANY_SCREEN

    def _filters(self) -> Iterator[Binding]:
        if isinstance(self.screen, MainScreen):
            for kind, names in {"source": self.screen.state.sources, "verdict": list(VERDICTS)}.items():
                for name in names:
                    action = keys.browse(f"only_{kind}", name)
                    yield Binding("", action, f"Only {name} entries", tooltip=f"Filter by {kind}")


def _line(command: Binding, title: Content) -> Content:
    key = Content.styled(keys.spelled(command).ljust(_KEY_WIDTH), KEY)
    return Content.assemble(key, title.truncate(_TITLE_WIDTH, pad=True), muted(command.tooltip))
