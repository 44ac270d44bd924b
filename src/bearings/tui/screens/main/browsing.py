"""The main screen's keys for the list: filtering, sorting, selecting and unfolding. None reads or writes a file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bearings.tui.failures import Refusal
from bearings.tui.signs import VERDICTS
from bearings.tui.widgets.entries import HISTORY, UNREADABLE

if TYPE_CHECKING:
    from bearings.tui.screens.main.screen import MainScreen


def _needs_entries(main: "MainScreen", doing: str) -> None:
    if main.state.is_empty:
        raise Refusal(f"There are no entries to {doing}.")


def type_filter(main: "MainScreen") -> None:
    _needs_entries(main, "filter")
    main.sidebar.words.focus()


def only_source(main: "MainScreen", source: str | None) -> None:
    _needs_entries(main, "filter")
    main.sidebar.narrow(main.state.filters._replace(source=source))


def only_verdict(main: "MainScreen", verdict: str | None) -> None:
    _needs_entries(main, "filter")
    main.sidebar.narrow(main.state.filters._replace(verdict=verdict))


def next_source(main: "MainScreen") -> None:
    only_source(main, _after(main.state.filters.source, main.state.sources))


def next_verdict(main: "MainScreen") -> None:
    only_verdict(main, _after(main.state.filters.verdict, list(VERDICTS)))


def _after(current: str | None, choices: Sequence[str]) -> str | None:
    """The next of `choices`; after the last comes none of them."""
    ring = [None, *choices]
    return ring[(ring.index(current) + 1) % len(ring)] if current in ring else None


def sort(main: "MainScreen") -> None:
    _needs_entries(main, "sort")
    main.state.by_attention = main.state.is_sorting = not main.state.by_attention
    main.state.undecided = False
    main.entries.focus()
    main.show_list(from_top=True)


def pick_stale(main: "MainScreen") -> None:
    main.state.is_picking_stale = True
    main.state.catch_up()
    if not (main.state.picked or main.state.is_picking_stale):
        raise Refusal("No entry on offer is stale.")
    main.show_list()


def history(main: "MainScreen") -> None:
    if HISTORY not in main.entries.folded:
        raise Refusal("History is empty: nothing is finished, archived or ignored.")
    main.entries.toggle(HISTORY)
    main.entries.focus()


def unreadable(main: "MainScreen") -> None:
    if not main.state.listing.problems:
        raise Refusal("Every file could be read.")
    main.select(UNREADABLE)


def back(main: "MainScreen") -> None:
    """To the list. From there, it clears the selection and then the filters."""
    state = main.state
    if main.focused is main.entries and (state.picked or state.is_picking_stale):
        state.picked, state.is_picking_stale = set(), False
    elif main.focused in (main.entries, main.sidebar.words):
        main.sidebar.clear()
    main.show_list()
    if not state.is_empty:
        main.entries.focus()


def reload(main: "MainScreen") -> None:
    main.scanner.scan()
