"""The overview: the open work in every project. It paints what it last knew, then scans, then fills in verdicts."""

import threading
from asyncio import Lock, sleep, to_thread
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from bearings.catalog.catalog import Catalog
from bearings.catalog.overview import Unreachable, Work, overview
from bearings.model.display import count, one_line
from bearings.tui.failures import explain, explained
from bearings.tui.screens.frame import Framed, Searchable
from bearings.tui.screens.overview.board import Board
from bearings.tui.screens.overview.listing import Listing, entries
from bearings.tui.signs import BLOCKER, DOT, GOOD, muted
from bearings.tui.text import shorten
from bearings.tui.widgets.finder import Finder
from bearings.tui.widgets.hints import Hints
from bearings.tui.widgets.picker import Picker
from bearings.tui.workarounds import MendedScreen

_MORE = 10
_BETWEEN_FRAMES, _BETWEEN_WRITES = 0.05, 2
_NO_PROJECT = "No project is known yet. Run Bearings in one, or in the folder that holds them."


class Destination(NamedTuple):
    directory: Path
    ref: str | None = None


class Overview(Searchable[Destination], MendedScreen[Destination | None]):
    """`here` is the worktree that is open below it, and `save_form` makes the form that saves a checkpoint there."""

    AUTO_FOCUS = "Listing"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "more", show=False),
        Binding("slash", "find", "Filter"),
        Binding("s", "save_first", "Save, then go"),
        Binding("ctrl+r", "reload", "Reload"),
    ]

    @dataclass
    class Found(Message):
        project: Work | Unreachable

    def __init__(
        self, board: Board, here: Path | None = None, save_form: Callable[[], Framed[Path]] | None = None
    ) -> None:
        super().__init__("Bearings · all projects")
        self._board, self._here, self._save_form = board, here, save_form
        self._listing = Listing()
        self.finder = Finder(self._listing, "A project, a branch or words of a thread")
        self._note = Static(classes="caption")
        self._ended, self._judging = threading.Event(), Lock()
        self._is_looking, self._is_due = True, False
        self._kept = board.to_keep()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.complaint, self._note, self._listing, self.finder, Hints())

    def on_mount(self) -> None:
        self._show()
        self.call_after_first_frame(self._look)
        self.set_interval(_BETWEEN_WRITES, self._keep)

    def on_unmount(self) -> None:
        self._ended.set()

    # Filling in

    @work(group="look")
    async def _look(self) -> None:
        in_view = {self._listing.items[place].path for place in self._listing.blocks_in_view}

        def look() -> None:
            for project in overview(self._board.cwd, cancelled=self._ended.is_set, first=in_view):
                self.post_message(self.Found(project))

        with explained(self.complaint.say):
            await to_thread(look)
        self.call_later(self._looked)

    @on(Found)
    def _found(self, found: Found) -> None:
        self._board.take(found.project)
        self._show_soon()
        self._judge()

    def _looked(self) -> None:
        self._is_looking = False
        self._board.forget_the_unfound()
        self._show()
        self._judge(then_keep=True)

    @work(group="judge")
    async def _judge(self, *, then_keep: bool = False) -> None:
        """One worktree at a time, those in view first."""
        board, listing = self._board, self._listing
        async with self._judging:
            while tree := board.next_to_judge(listing.items[place].path for place in listing.blocks_in_view):
                try:
                    judged = replace(tree, threads=await to_thread(board.judged, tree), is_judged=True)
                except Exception as error:  # One project's trouble must not hold up the others.
                    board.take(Unreachable(tree.main, explain(error)))
                else:
                    if board.trees.get(tree.path) is tree:
                        board.trees[tree.path] = judged
                self._show_soon()
            if then_keep:
                self._keep()

    def _keep(self) -> None:
        """Also on the way, since the person may leave long before the last verdict."""
        if (trees := self._board.to_keep()) != self._kept:
            self._kept = trees
            self.run_worker(partial(self._board.keep, trees), group="keep", thread=True)

    @work(group="show")
    async def _show_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            await sleep(_BETWEEN_FRAMES)
            self._is_due = False
            self._show()

    def _show(self) -> None:
        self._listing.words = self.finder.words
        self._listing.renew(entries(self._board, self._here, self.finder.admits))
        self.title_bar.aside = self._totals()
        if display := not (self._listing.items or self._is_looking):
            self._note.update("Nothing matches. Esc clears the filter." if self.finder.words else _NO_PROJECT)
        self._note.display = display

    def _totals(self) -> Content:
        trees = self._board.trees.values()
        is_busy = self._is_looking or not all(tree.is_judged for tree in trees)
        totals = [muted("Looking…" if self._is_looking else "Checking…")] if is_busy else []
        if running := sum(len(tree.running) for tree in trees):
            totals.append(Content.styled(f"● {running:,} running", GOOD))
        shown = (thread for tree in trees for thread in tree.open[: self._board.shown_of(tree)])
        if blocked := sum(bool(thread.standing and thread.standing.is_blocked) for thread in shown):
            totals.append(BLOCKER(f"{blocked:,} blocked"))
        return DOT.join([*totals, muted(count(len({tree.main for tree in trees}), "project"))])

    # Actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "save_first" or self._save_form is not None

    @on(Input.Changed)
    def _filtered(self) -> None:
        self._listing.is_touched = False
        self._show()

    @on(Picker.Moved)
    def _moved(self) -> None:
        self.complaint.say()

    def action_reload(self) -> None:
        if not self._is_looking:
            self._is_looking, self._board = True, self._board.anew()
            self._show()
            self._look()

    def action_more(self) -> None:
        board, listing = self._board, self._listing
        if listing.items and listing.selected.is_more and (tree := board.trees.get(listing.selected.path)):
            board.wanted[tree.path] = board.shown_of(tree) + _MORE
            board.trees[tree.path] = replace(tree, is_judged=False)
            listing.action_move(-1)
            self._judge()

    @on(Picker.Picked)
    def _go_there(self) -> None:
        if self._listing.items and self._listing.selected.is_more:
            self.action_more()
        elif destination := self._destination():
            self.leave(destination)

    def action_save_first(self) -> None:
        def saved(path: Path | None) -> None:
            if path:
                self.app.notify(f"Saved {one_line(shorten(str(path)))}", markup=False)
                self.leave(destination)

        if self._save_form and (destination := self._destination()):
            self.open(self._save_form(), saved)

    def _destination(self) -> Destination | None:
        if not self._listing.items:
            return None
        entry = self._listing.selected
        if lost := self._board.lost.get(entry.path):
            self.complaint.say(f"{lost.path}: {lost.reason}")
            return None
        return Destination(entry.path, entry.row.id if entry.row else None)


class FirstOverview(Overview, inherit_bindings=False):
    """The app's first screen, in a folder of repositories. There is nothing below it to go back to."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *Overview.BINDINGS,
        Binding("escape", "back", show=False),
        Binding("f", "own_folder", "This folder"),
        Binding("t", "app.toggle_dark", show=False),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, board: Board, own: Catalog, go: Callable[[Destination], object]) -> None:
        super().__init__(board)
        self._own, self._go = own, go

    @classmethod
    def prepared(cls, own: Catalog, go: Callable[[Destination], object]) -> Callable[[], "FirstOverview"]:
        """The cache is read now, before there is an event loop to hold up."""
        return partial(cls, Board.last_known(own.project.cwd), own, go)

    def on_mount(self) -> None:
        self.call_after_first_frame(self._scan_own_folder)

    @work(group="own")
    async def _scan_own_folder(self) -> None:
        """That the folder has no entries of its own was only the last that was known."""
        with explained(self.complaint.say):
            listing = await to_thread(self._own.scan, cancelled=self._ended.is_set)
            if (listing.rows or listing.problems) and not (self._listing.is_touched or self.finder.display):
                self.action_own_folder()

    def action_own_folder(self) -> None:
        self.leave(Destination(self._board.cwd))

    def leave(self, result: Destination | None = None) -> None:
        if result:
            self._go(result)
