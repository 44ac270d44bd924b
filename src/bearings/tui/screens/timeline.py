"""A thread's timeline: its notes in order, the commits between them, and the work left at each."""

from asyncio import to_thread
from collections.abc import Iterator
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.catalog.compare import compare
from bearings.catalog.row import Row
from bearings.catalog.timeline import Stop, timeline
from bearings.checks.changes import commit_diff
from bearings.model.display import count
from bearings.model.drift import Commit
from bearings.model.item import Section
from bearings.resume.assess import Assessor
from bearings.tui.documents.document import Diff
from bearings.tui.failures import explained
from bearings.tui.outline.items import MOST_ROWS, folded
from bearings.tui.outline.nodes import Node
from bearings.tui.screens.compare import CompareScreen, tally
from bearings.tui.screens.full import FullText
from bearings.tui.screens.passage import Passages, day
from bearings.tui.signs import CODE, DOT, HEADING, MUTED, TASKS, muted
from bearings.tui.text import plain, remark, unmarked
from bearings.tui.typeahead import COMMAND

_FEW_COMMITS = 3
_RAIL = muted("│ ")


class TimelineScreen(Passages[Row]):
    """Its result is the note to go to."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("C", "compare", "Compare with the one before"),
        Binding("s", "select", "Select it"),
    ]

    def __init__(self, assessor: Assessor, row: Row) -> None:
        super().__init__(f"Timeline · {row.title}")
        self._assessor, self._row = assessor, row
        self._stops: list[Stop] = []
        self._note = Static("Reading the thread…", classes="caption")

    def body(self) -> ComposeResult:
        yield self._note
        yield self.outline

    @work(group=COMMAND)
    async def on_mount(self) -> None:
        with explained(self.complaint.say):
            stops = await to_thread(timeline, self._assessor.catalog, self._row)
            self.outline.show(None, await to_thread(list, self._outline(stops)), airy=False)
            self._stops = stops
            self.outline.go_to(next(f"{n} note" for n, stop in enumerate(stops) if stop.row == self._row))
            commits = count(sum(stop.commit_count for stop in stops), "commit")
            self.title_bar.aside = muted(f"{count(len(stops), 'note')} · {commits}")
            self._note.update(_caption(stops, self._row))

    def _outline(self, stops: list[Stop]) -> Iterator[Node]:
        """A node's key starts with the number of the note that it belongs to."""
        for number, stop in enumerate(stops):
            yield from _commits(number, stop.commits)
            yield self._stop(number, stop, stops[number - 1] if number else None)

    def _stop(self, number: int, stop: Stop, before: Stop | None) -> Node:
        note, is_own = stop.checkpoint, stop.row == self._row
        tasks = note.items_in(Section.REMAINING)

        def inside() -> Iterator[Node]:
            for task in tasks[:MOST_ROWS]:
                node = folded(task.text, "\n".join(task.sub_items), TASKS[task.state])
                node.key, node.action = f"{number} {task.text}", self.passage(note, task)
                yield node

        is_known = tasks or note.records(Section.REMAINING)
        facts = [Content(f"{stop.left:,} left") if is_known else muted("no list of work")]
        facts += [changes] if before and (changes := tally(compare(before.checkpoint, note))) else []
        facts += [muted("as committed in ") + plain(stop.commit.sha[:7], CODE)] if stop.commit else []
        title = unmarked(note.title[:200], HEADING if is_own else "bold")
        mark = Content.styled("● " if is_own else "○ ", "$text-primary") + muted(f"{day(note.saved.at)}  ")
        text = title + "\n" + DOT.join(facts)
        return Node(text, mark, key=f"{number} note", inside=inside if tasks else None, action=self.passage(note))

    @property
    def _number(self) -> int:
        return int(self.outline.top_key().partition(" ")[0] or 0)

    def action_compare(self) -> None:
        if number := self._number:
            self.open(CompareScreen(self._stops[number].checkpoint, self._stops[number - 1].checkpoint))
        else:
            self.notify("This is the first note of its thread.", severity="warning")

    def action_select(self) -> None:
        if self._stops and (row := self._stops[self._number].row):
            self.leave(row)
        elif self._stops:
            self.notify(
                "That version is only in git, so the list does not have it. Enter reads it.", severity="warning"
            )

    @work(group=COMMAND)
    async def action_commit(self, sha: str) -> None:
        with explained(self.complaint.say):
            diff = await to_thread(commit_diff, self._assessor.checkout, sha)
            self.open(FullText(f"Commit {sha[:7]}", diff, form=Diff))


def _caption(stops: list[Stop], row: Row) -> str:
    if len(stops) == 1:
        return "No other note continues the same work, and git has no earlier version of this one."
    if (listed := sum(stop.row is not None for stop in stops)) < row.thread_size:
        return f"Oldest first. These are {listed:,} of its {row.thread_size:,} notes."
    return "Oldest first, each with the work that it lists as left."


def _commits(number: int, commits: tuple[Commit, ...]) -> Iterator[Node]:
    def listed(mark: Content) -> Iterator[Node]:
        for commit in commits[:MOST_ROWS]:
            lead, action = mark + plain(commit.sha[:7], CODE) + " ", f"commit({commit.sha!r})"
            yield Node(plain(commit.subject, MUTED), lead, key=f"{number} {commit.sha}", clamp=1, action=action)
        if len(commits) > MOST_ROWS:
            yield Node(remark(f"… and {len(commits) - MOST_ROWS:,} more"), mark)

    if 0 < len(commits) <= _FEW_COMMITS:
        yield from listed(_RAIL)
    elif commits:
        text = muted(count(len(commits), "commit"))
        yield Node(text, _RAIL, key=f"{number} commits", inside=lambda: listed(Content()))
