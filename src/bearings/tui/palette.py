"""The command palette's entries: every declared command, and a filter for each source and verdict."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand

from bearings.tui import keys
from bearings.tui.main.screen import MainScreen
from bearings.tui.signs import VERDICTS


def commands(screen: MainScreen) -> Iterator[SystemCommand]:
    def command(title: str, meaning: str, action: str, *, listed: bool = True) -> SystemCommand:
        return SystemCommand(title, meaning, partial(screen.app.run_action, action, screen), listed)

    for group in keys.COMMANDS.values():
        for binding in group:
            key = f" ({keys.spelled(binding)})" if binding.key else ""
            yield command(binding.description, binding.tooltip + key, binding.action)
    for source in screen.sources:
        yield command(f"Only {source} entries", "Filter by source", f"only_source({source!r})", listed=False)
    for verdict in VERDICTS:
        yield command(f"Only {verdict} entries", "Filter by verdict", f"only_verdict({verdict!r})", listed=False)
