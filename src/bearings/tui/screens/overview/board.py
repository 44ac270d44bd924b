"""What the overview knows of each project. It is kept between runs, so that the first frame waits for no scan."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog.cache import Table
from bearings.catalog.overview import Unreachable, Work
from bearings.catalog.row import Row
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.tui.epoch import Epoch
from bearings.tui.standing import Standing

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment

_SHOWN = 3
"""How many unfinished threads of a worktree are shown at first."""
_MOST_JUDGED = 12
"""A worktree's newest threads may all be finished. No more than these are read to find the others."""
_LONGEST = 400


class Thread(NamedTuple):
    row: Row
    standing: Standing | None = None
    blockers: tuple[str, ...] = ()
    next_action: str = ""

    @property
    def is_finished(self) -> bool:
        return bool(self.standing and self.standing.is_finished)


@dataclass(frozen=True)
class Tree:
    """One worktree of a project."""

    path: Path
    project: str
    main: Path
    """The project's first worktree."""
    branch: str | None
    threads: tuple[Thread, ...]
    """The newest."""
    total: int
    running: tuple[str, ...] = ()
    """The agent of each session."""
    unreadable: int = 0
    is_judged: bool = False

    @property
    def open(self) -> list[Thread]:
        return [thread for thread in self.threads if not thread.is_finished]


@dataclass
class Board:
    cwd: Path
    trees: dict[Path, Tree] = field(default_factory=dict)
    lost: dict[Path, Unreachable] = field(default_factory=dict)
    found: dict[Path, tuple[Epoch, list[Row]]] = field(default_factory=dict)
    """The worktrees that have been scanned in this run, with all their live threads."""
    wanted: dict[Path, int] = field(default_factory=dict)
    """For those of which the person has asked to see more, how many threads."""

    @classmethod
    def last_known(cls, cwd: Path) -> Board:
        return cls(cwd, {tree.path: tree for tree in _kept().get(str(cwd)) or ()})

    def to_keep(self) -> list[Tree]:
        """Without what could be untrue the next time, and would look like news."""
        return [
            Tree(t.path, t.project, t.main, t.branch, t.threads[:_MOST_JUDGED], t.total) for t in self.trees.values()
        ]

    def keep(self, trees: list[Tree]) -> None:
        _kept().put(str(self.cwd), trees)

    def anew(self) -> Board:
        """For looking again. What it has shows meanwhile."""
        return Board(self.cwd, dict(self.trees), wanted=self.wanted)

    def shown_of(self, tree: Tree) -> int:
        return self.wanted.get(tree.path, _SHOWN)

    def take(self, found: Work | Unreachable) -> None:
        if isinstance(found, Unreachable):
            self.lost[found.path] = found
            self.trees = {path: tree for path, tree in self.trees.items() if tree.main != found.path}
            return
        project, epoch = found.catalog.project, Epoch(found.catalog)
        branches = {tree.path: tree.branch for tree in project.worktrees}
        rows: dict[Path, list[Row]] = {root: [] for root in (found.path, *project.roots)}
        for row in found.rows:
            rows.get(Path(row.root or found.path), rows[found.path]).append(row)
        for path, own in rows.items():
            running = tuple(each.agent for each in found.running if project.root_of(each.folder) == path)
            if own or running or path == found.path:
                known = {each.row: each for each in self.trees[path].threads} if path in self.trees else {}
                threads = tuple(known.get(row, Thread(row)) for row in own[: max(len(known), _SHOWN)])
                unreadable = len(found.problems) if path == found.path else 0
                facts = found.name, found.path, branches.get(path), threads, len(own), running, unreadable
                self.trees[path], self.found[path] = Tree(path, *facts), (epoch, own)

    def forget_the_unfound(self) -> None:
        self.trees = {path: tree for path, tree in self.trees.items() if path in self.found}

    def in_order(self) -> list[Tree]:
        """Projects at or below the present folder first, the last worked on first, each with its worktrees."""
        newest: dict[Path, float] = {}
        for tree in self.trees.values():
            newest[tree.main] = max([newest.get(tree.main, 0), *(thread.row.saved for thread in tree.threads)])
        below = {main for main in newest if self.cwd in (main, *main.parents)}

        def place(tree: Tree) -> tuple[object, ...]:
            last = newest[tree.main]
            return not last, tree.main not in below, -last, tree.main, tree.path != tree.main, tree.path

        return sorted(self.trees.values(), key=place)

    def judged(self, tree: Tree) -> tuple[Thread, ...]:
        """Its newest threads, checked against the repository until enough have work left. Slow."""
        (epoch, rows), wanted = self.found[tree.path], self.shown_of(tree)
        threads: list[Thread] = []
        for row in rows[: wanted + _MOST_JUDGED - _SHOWN]:
            try:
                threads.append(_thread(row, epoch.assessor().check(row)))
            except Unreadable:
                threads.append(Thread(row, Standing.of(row, None)))
            if sum(not thread.is_finished for thread in threads) == wanted:
                break
        return tuple(threads)

    def next_to_judge(self, first: Iterable[Path]) -> Tree | None:
        trees = (self.trees[path] for path in (*first, *self.trees) if path in self.found and path in self.trees)
        return next((tree for tree in trees if not tree.is_judged), None)


def _kept() -> Table[list[Tree]]:
    return Table("", "overview")


def _thread(row: Row, assessment: Assessment) -> Thread:
    blockers = tuple(each.item.text[:_LONGEST] for each in assessment.live(Section.BLOCKERS))
    step = assessment.next_action or next((each.item.text for each in assessment.left), "")
    return Thread(row, Standing.of(row, assessment), blockers, step[:_LONGEST])
