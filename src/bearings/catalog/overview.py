"""The open work in every known project.

A folder on a hung mount blocks whoever touches it, for good. So each is touched only by a thread of its own, which
is given up once it has been silent for too long.
"""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bearings.catalog.cache import project_roots
from bearings.catalog.catalog import Catalog
from bearings.catalog.moves import follow_move
from bearings.catalog.row import Row, Unlisted
from bearings.catalog.subfolders import DEPTH, subfolders
from bearings.model.errors import BearingsError
from bearings.repo.project import Project, locate
from bearings.sources.base import Running
from bearings.sources.registry import sources
from bearings.state.failures import as_unreadable

_SCANS_AT_ONCE = 3
_TICK = 0.1


class Work(NamedTuple):
    """One project, with all its worktrees."""

    catalog: Catalog
    rows: list[Row]
    """The newest note of each thread that is still live, newest first."""
    running: list[Running]
    problems: list[Unlisted]

    @property
    def name(self) -> str:
        return self.catalog.project.name

    @property
    def path(self) -> Path:
        return self.catalog.project.root


class Unreachable(NamedTuple):
    path: Path
    reason: str

    @property
    def name(self) -> str:
        return self.path.name


class _Folder(NamedTuple):
    """A folder to look at."""

    path: Path
    depth: int | None = None
    """Levels below the present folder. None for one that is known in its own right."""


_Found = Work | Unreachable | Project | _Folder


@dataclass(eq=False)
class _Job:
    path: Path
    is_scan: bool
    heard: float = field(default_factory=time.monotonic)

    def beat(self) -> bool:
        self.heard = time.monotonic()
        return False


def overview(
    cwd: Path, patience: float = 10.0, cancelled: Callable[[], bool] = lambda: False, first: Container[Path] = ()
) -> Iterator[Work | Unreachable]:
    """Each project as soon as it is read: those below `cwd`, those that Bearings was run in, and the agents'.

    Those in `first` are scanned before the others that wait.
    """
    answers: queue.SimpleQueue[tuple[_Job, list[_Found]]] = queue.SimpleQueue()
    jobs: set[_Job] = set()
    waiting: deque[Project] = deque()
    seen: set[str | Path] = set()
    running = [each for source in sources().values() for each in source.running()]

    def start(job: _Job, work: Callable[..., Iterable[_Found]], *given: object) -> None:
        jobs.add(job)
        threading.Thread(target=lambda: answers.put((job, _guarded(job, work, given))), daemon=True).start()

    for folder in (_Folder(cwd, 0), *map(_Folder, known_folders())):
        start(_Job(folder.path, is_scan=False), _look_at, folder)
    while (jobs or waiting) and not cancelled():
        while waiting and sum(job.is_scan for job in jobs) < _SCANS_AT_ONCE:
            scan = _Job(waiting[0].root, is_scan=True)
            start(scan, _scan, waiting.popleft(), running, scan.beat)
        try:
            job, found = answers.get(timeout=_TICK)
        except queue.Empty:
            job = min(jobs, key=lambda job: job.heard)
            if time.monotonic() - job.heard < patience:
                continue
            found = [Unreachable(job.path, "it does not answer. It may be on a mount that hangs.")]
        for each in found if job in jobs else ():
            name = each.key if isinstance(each, Project) else each.path
            if isinstance(each, _Folder):
                start(_Job(each.path, is_scan=False), _look_at, each)
            elif name not in seen:
                seen.add(name)
                if isinstance(each, Project):
                    (waiting.appendleft if each.root in first else waiting.append)(each)
                else:
                    yield each
        jobs.discard(job)


def known_folders() -> list[Path]:
    """Those that Bearings was run in and those that the agents' records name. None of them is touched."""
    folders = [root for _, root in project_roots().items()]
    for source in sources().values():
        with suppress(BearingsError, OSError):  # `doctor` reports a source that cannot be read.
            folders += source.known_folders()
    return [Path(folder) for folder in dict.fromkeys(folders) if os.path.isabs(folder) and "\0" not in folder]


def _guarded(job: _Job, work: Callable[..., Iterable[_Found]], given: tuple[object, ...]) -> list[_Found]:
    try:
        return list(work(*given))
    except Exception as error:  # One project's trouble must not hide the others.
        reason = str(error) if isinstance(error, BearingsError) else as_unreadable(str(job.path), error).reason
        return [Unreachable(job.path, reason)]


def _look_at(folder: _Folder) -> Iterator[_Found]:
    path, depth = folder
    if depth is None and _is_gone(path):
        # A deleted worktree or subfolder is no lost project.
        if not locate(next(filter(os.path.isdir, path.parents))).is_git:
            yield Unreachable(path, "it is no longer there. If it has moved, run Bearings in its new place.")
    elif not depth or _is_repository(path, depth):
        os.scandir(path).close()  # Raises if it may not be read.
        project = locate(path)
        yield locate(project.main if project.main in project.roots else project.root)
    if depth is not None and depth < DEPTH:
        yield from (_Folder(below, depth + 1) for below in subfolders(path))


def _is_repository(path: Path, depth: int) -> bool:
    """Raises if a folder just below the present one may not be entered: it may well be a project."""
    return (path / ".git").exists() if depth == 1 else os.path.exists(path / ".git")


def _is_gone(path: Path) -> bool:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return True
    return False


def _scan(project: Project, running: list[Running], beat: Callable[[], bool]) -> Iterator[Work]:
    follow_move(project)
    catalog = Catalog(project)
    listing = catalog.scan(cancelled=beat)
    live = {row.thread: row for row in reversed(listing.rows) if not row.history}
    if live or project.is_git:
        here = [each for each in running if project.root_of(each.folder)]
        yield Work(catalog, sorted(live.values(), key=lambda row: -row.saved), here, listing.problems)
