"""The overview's list: a heading for each worktree, then its threads."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from bearings.catalog.overview import Unreachable
from bearings.catalog.row import Row
from bearings.model.display import age, count, one_line
from bearings.tui.screens.overview.board import Board, Thread, Tree
from bearings.tui.signs import BAD, BLOCKER, DOT, GOOD, HEADING, MUTED, SEVERITIES, VERDICTS, muted, spread
from bearings.tui.text import highlighted, plain, remark, shorten, tail, unmarked
from bearings.tui.widgets.picker import Picker

_ROOMY, _SHORTEST_PATH = 60, 12
_BULLET = re.compile(r"^\s*(?:[-*]|\d+\.) +")


class Entry(NamedTuple):
    """A place where the cursor stops."""

    key: tuple[Path, str]
    draw: Callable[[int], list[Content]]
    height: int = 1
    row: Row | None = None
    is_spaced: bool = False
    is_more: bool = False

    @property
    def path(self) -> Path:
        return self.key[0]


class Listing(Picker[Entry]):
    """Heights are known without drawing, so a verdict that comes in redraws only what is in view."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Go there")]

    def __init__(self) -> None:
        super().__init__(lambda entry, width: [Content()] * entry.is_spaced + entry.draw(width))
        self.words = ""
        self.is_touched = False

    def height_of(self, block: int) -> int:
        return self.items[block].height + self.items[block].is_spaced

    def renew(self, entries: list[Entry]) -> None:
        """The cursor keeps to its entry, at its height on the screen. Until it is moved, it is on the first thread."""
        held, above = self.selected.key if self.items else None, self.top_of(self.cursor) - self.scroll_offset.y
        places = {entry.key: place for place, entry in enumerate(entries)}
        if held and self.is_touched:
            self.cursor = places.get(held, places.get((held[0], ""), self.cursor))
        else:
            self.cursor = int(len(entries) > 1 and entries[1].row is not None)
        self.items = entries
        self.measure()
        self.scroll_line_to_top(self.top_of(self.cursor) - above if self.is_touched else 0)

    def line(self, block: int, offset: int, width: int) -> Content:
        return highlighted(super().line(block, offset, width), self.words)

    def marks(self, block: int, offset: int) -> bool:
        return block == self.cursor and offset >= self.items[block].is_spaced

    def cursor_moved(self) -> None:
        self.is_touched = True
        super().cursor_moved()


def entries(board: Board, here: Path | None, admits: Callable[[str], bool]) -> list[Entry]:
    """`here` is the worktree that the person has open, and `admits` the filter."""
    listed: list[Entry] = []
    for tree in board.in_order():
        name, threads = f"{tree.project} {tree.path.name} {tree.branch or ''}", tree.open[: board.shown_of(tree)]
        found = [each for each in threads if admits(" ".join([name, each.row.title, each.next_action, *each.blockers]))]
        if found or admits(name):
            is_spaced = bool(listed) and bool(tree.total or listed[-1].key[1])
            draw = partial(_heading, tree, board.cwd, tree.path == here)
            listed.append(Entry((tree.path, ""), draw, is_spaced=is_spaced))
            listed += _threads(tree, found)
            if admits(name):
                listed += _rest(tree, len(threads))
    lost = [each for each in sorted(board.lost.values()) if admits(str(each.path))]
    for each in lost:
        listed.append(Entry((each.path, ""), partial(_lost, each), is_spaced=bool(listed) and each is lost[0]))
    return listed


def _threads(tree: Tree, threads: list[Thread]) -> Iterator[Entry]:
    for thread in threads:
        height = 1 + bool(thread.blockers) + bool(thread.next_action)
        yield Entry((tree.path, thread.row.key), partial(_thread, thread, tree.is_judged), height, thread.row)


def _rest(tree: Tree, shown: int) -> Iterator[Entry]:
    finished = len(tree.threads) - len(tree.open)
    older = tree.total - shown - finished
    said = [count(older, "older thread")] * bool(older) + [f"{finished:,} probably finished"] * bool(finished)
    if said:
        line = remark(" · ".join(said)).pad_left(2) + muted(" ▸" * bool(older))
        yield Entry((tree.path, "rest"), lambda _: [line], is_more=bool(older))


def _heading(tree: Tree, cwd: Path, is_here: bool, width: int) -> list[Content]:
    name = plain(tree.project, HEADING if tree.total or tree.running else "")
    if tree.path != tree.main:
        name += muted(" › ") + plain(tree.path.name, HEADING)
    facts = [plain(tree.branch, MUTED)] if tree.branch else []
    facts += [remark("you are here")] * is_here + [remark("nothing open")] * (not tree.total)
    facts += [SEVERITIES["warning"](f"{tree.unreadable:,} unreadable")] * bool(tree.unreadable)
    left = name + "  " + DOT.join(facts)
    if agents := list(dict.fromkeys(tree.running)):
        return [spread(left, plain(f"● {', '.join(agents)} running", GOOD), width)]
    room, parent = width - left.cell_length - 2, tree.path.parent
    folder = one_line(shorten(str(tree.path.relative_to(cwd) if cwd in parent.parents else tree.path)))
    return [
        spread(
            left, muted(tail(folder, room) if room > _SHORTEST_PATH and parent != cwd and not is_here else ""), width
        )
    ]


def _thread(thread: Thread, is_judged: bool, width: int) -> list[Content]:
    row, standing = thread.row, thread.standing
    left = Content((f"{standing.left:,} left" if standing and standing.left else "").rjust(7))
    verdict = VERDICTS[standing.verdict](standing.verdict) if standing and is_judged else muted("…")
    columns = [left, verdict.truncate(9, pad=True), muted(f"{age(time.time() - row.saved):>6}")]
    title = unmarked(row.title or row.id, "bold") + (muted(f"  {row.source}") if width > _ROOMY else "")
    if standing and standing.is_blocked and not thread.blockers:
        title = BLOCKER("blocked  ") + title
    lines = [
        spread(title.pad_left(2), Content("  ").join(columns if width > _ROOMY else columns[:2]).pad_left(1), width)
    ]
    if thread.blockers:
        others = Content.styled(f" and {len(thread.blockers) - 1:,} more", BAD) if thread.blockers[1:] else Content()
        blocker = BLOCKER("Blocker").pad_left(4) + "  " + unmarked(thread.blockers[0])
        lines.append(blocker.truncate(width - others.cell_length, ellipsis=True) + others)
    if thread.next_action:
        lines.append(muted("    → Next     ") + unmarked(_BULLET.sub("", thread.next_action)))
    return lines


def _lost(project: Unreachable, _width: int) -> list[Content]:
    return [SEVERITIES["danger"]() + plain(project.name) + "  " + plain(shorten(project.reason), MUTED)]
