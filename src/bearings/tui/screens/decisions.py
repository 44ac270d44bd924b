"""The project's decisions and rejected approaches from every note, newest first: "why didn't we use X?"."""

import time
from asyncio import to_thread
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from bearings.catalog.catalog import Catalog
from bearings.catalog.decisions import Decision, decisions
from bearings.catalog.row import Row
from bearings.model.display import count
from bearings.tui.failures import explained
from bearings.tui.outline.items import folded
from bearings.tui.outline.nodes import Node
from bearings.tui.screens.frame import Searchable
from bearings.tui.screens.passage import Passages, day
from bearings.tui.signs import BAD, BULLET, DOT, HEADING, Sign, muted
from bearings.tui.text import remark, unmarked
from bearings.tui.widgets.finder import Finder

_REJECTED = Sign("✗", BAD)
_PAGE = 100
_BATCH_SECONDS = 0.25


class DecisionsScreen(Passages[None], Searchable[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Filter"),
        Binding("f", "only_rejected", "Only rejected, or all"),
    ]

    def __init__(self, catalog: Catalog, rows: Sequence[Row]) -> None:
        super().__init__(f"Decisions · {catalog.project.name}")
        self._catalog, self._rows = catalog, rows
        self._found: list[Decision] = []
        self._made: dict[tuple[int, bool, bool], Node] = {}
        self._is_reading, self._only_rejected, self._limit = True, False, _PAGE
        self.finder = Finder(self.outline, "Why didn't we use…")
        self._note = Static(classes="caption")

    def body(self) -> ComposeResult:
        yield from (self._note, self.outline, self.finder)

    def on_unmount(self) -> None:
        self._is_reading = False

    @work
    async def on_mount(self) -> None:
        self._show()
        with explained(self.complaint.say):
            stream = decisions(self._catalog, self._rows, lambda: not self._is_reading)
            while batch := await to_thread(_batch, stream):
                self._found += batch
                self._show()
        self._is_reading = False
        self._show()

    def _show(self) -> None:
        words, found = self.finder.words, self._found
        wanted = [n for n, each in enumerate(found) if each.rejected or not self._only_rejected]
        wanted = [n for n in wanted if self.finder.admits(_searched(found[n]))] if words else wanted
        shown = wanted[: self._limit]
        starts_note = (not place or found[n].row != found[shown[place - 1]].row for place, n in enumerate(shown))
        nodes = [self._node(n, is_first) for n, is_first in zip(shown, starts_note, strict=True)]
        if older := len(wanted) - len(shown):
            text = remark(f"… and {older:,} older. Enter shows more.")
            nodes.append(Node(text, action="more", spaced=True))
        self.outline.show(f"{words} {self._only_rejected}", nodes, airy=True)
        self.outline.highlight(words, None)
        self._describe(wanted)

    def _node(self, number: int, starts_note: bool) -> Node:
        """A filter unfolds each, since its words may be anywhere in it."""
        (item, row, rejected), is_open = self._found[number], bool(self.finder.words)
        if (key := (number, starts_note, is_open)) not in self._made:
            node = self._made[key] = folded(item.text, "\n".join(item.sub_items), _REJECTED if rejected else BULLET)
            node.key, node.starts_open = f"{number} {is_open}", is_open
            node.action, node.mark = self.passage(partial(self._catalog.load, row), item), node.mark.pad_left(2)
            if starts_note:
                node.spaced, node.caption = True, muted(f"{day(row.saved_at)}  ") + unmarked(row.title, HEADING)
        return self._made[key]

    def _describe(self, wanted: list[int]) -> None:
        rejected = sum(self._found[number].rejected for number in wanted)
        totals = [muted("Reading…")] * self._is_reading
        totals += [muted(count(len(wanted) - rejected, "decision"))] * (not self._only_rejected)
        self.title_bar.aside = DOT.join(
            [*totals, _REJECTED(f"{rejected:,} rejected") if rejected else muted("none rejected")]
        )
        self._note.display = not (wanted or self._is_reading)
        nothing = (
            "Nothing matches. Esc clears the filter." if self._found else "No note of this project records a decision."
        )
        self._note.update(Content(nothing))

    def action_only_rejected(self) -> None:
        self._only_rejected = not self._only_rejected
        self._filtered()

    def action_more(self) -> None:
        self._limit += _PAGE
        self._show()

    @on(Input.Changed)
    def _filtered(self) -> None:
        self._limit = _PAGE
        self._show()

    def action_back(self) -> None:
        if self._only_rejected and not self.finder.display:
            self.action_only_rejected()
        else:
            super().action_back()


def _searched(decision: Decision) -> str:
    return f"{decision.item.group or ''} {decision.item.markdown}"


def _batch(stream: Iterator[Decision]) -> list[Decision]:
    """What a short while brings. It is empty only at the end."""
    batch, until = [], time.monotonic() + _BATCH_SECONDS
    for decision in stream:
        batch.append(decision)
        if time.monotonic() > until:
            break
    return batch
