"""Two entries compared: what the later one dropped, finished, added and kept."""

from asyncio import to_thread
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.catalog.compare import Comparison, compare
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import TITLES
from bearings.model.item import Item, Section
from bearings.tui import signs
from bearings.tui.failures import explained
from bearings.tui.outline.items import MOST_ROWS, folded
from bearings.tui.outline.nodes import Node
from bearings.tui.screens.entry_picker import Choices, EntryPicker
from bearings.tui.screens.passage import Passages, day
from bearings.tui.signs import CAUTION, DOT, GOOD, HEADING, MUTED, muted
from bearings.tui.text import plain, remark, unmarked

_SECTIONS = (Section.BLOCKERS, Section.RISKS, Section.REMAINING, Section.DECISIONS)


class CompareScreen(Passages[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "other", "Compare with another")]

    def __init__(self, entry: Checkpoint, other: Checkpoint, choices: Choices | None = None) -> None:
        super().__init__("Compare")
        self._entry, self._other, self._choices = entry, other, choices
        self._sides = Static(id="sides", classes="caption")

    def body(self) -> ComposeResult:
        yield self._sides
        yield self.outline

    @work(exclusive=True, group="compare")
    async def _compare(self) -> None:
        earlier, later = sorted(
            (self._other, self._entry), key=lambda each: each.saved.at.timestamp() if each.saved.at else 0
        )
        self._sides.update(Content("\n").join([_side("Earlier", earlier), _side("Later", later)]))
        with explained(self.complaint.say):
            found = await to_thread(compare, earlier, later)
            self.title_bar.aside = tally(found)
            self.outline.show(None, list(self._groups(found, earlier, later)), airy=True)

    def on_mount(self) -> None:
        self._compare()

    def _groups(self, found: Comparison, earlier: Checkpoint, later: Checkpoint) -> Iterator[Node]:
        not_repeated = [item for item in found.dropped if item.section == Section.DECISIONS]
        for title, style, meaning, items in (
            ("Dropped", CAUTION, "open then, and not mentioned since", found.lost),
            ("Finished", GOOD, "given as done since", found.finished),
            ("Added", HEADING, "only in the later one", found.added),
            ("Kept", HEADING, "in both", found.kept),
            ("Earlier decisions", HEADING, "not repeated", not_repeated),
        ):
            heading = Content.styled(title, f"bold {style}" if items else MUTED)
            heading += muted(f" ({len(items):,})  {meaning}" if items else "  none")
            inside = partial(self._items, title, items, earlier, later) if items else None
            is_news = title in ("Dropped", "Finished", "Added")
            if items or is_news:
                yield Node(heading, key=title, inside=inside, starts_open=is_news, heading=True, spaced=True)

    def _items(self, group: str, items: Sequence[Item], earlier: Checkpoint, later: Checkpoint) -> Iterator[Node]:
        section, own = None, set(later.items if group in ("Added", "Kept") else ())
        for item in sorted(items, key=lambda item: _SECTIONS.index(item.section))[:MOST_ROWS]:
            sign = signs.DONE if group == "Finished" else signs.SECTIONS.get(item.section, signs.TASKS[item.state])
            node = folded(item.text, "\n".join(item.sub_items), sign)
            node.key, node.action = f"{group} {item.text}", self.passage(later if item in own else earlier, item)
            if item.section != section:
                section, node.caption = item.section, muted(TITLES[item.section])
            yield node
        if len(items) > MOST_ROWS:
            yield Node(remark(f"… and {len(items) - MOST_ROWS:,} more. `bearings diff` prints them all."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "other" or bool(self._choices and self._choices.rows)

    def action_other(self) -> None:
        if self._choices:
            self.open(EntryPicker(self._entry, self._choices), self._compare_with)

    def _compare_with(self, other: Checkpoint | None) -> None:
        if other:
            self._other = other
            self._compare()


def tally(found: Comparison) -> Content:
    counts = [(found.finished, "finished", GOOD), (found.added, "added", MUTED), (found.lost, "dropped", CAUTION)]
    return DOT.join(Content.styled(f"{len(items):,} {word}", style) for items, word, style in counts if items)


def _side(label: str, checkpoint: Checkpoint) -> Content:
    when = muted(f"{label:9}{day(checkpoint.saved.at)}  ")
    return when + unmarked(checkpoint.title, "bold") + "  " + plain(checkpoint.id, MUTED)
