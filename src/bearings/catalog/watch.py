"""Noticing that entries, refs or the restore log have changed."""

import threading
import time
from collections.abc import Iterator

from bearings.catalog.catalog import Catalog
from bearings.catalog.watched_paths import Watched, changed_since, fingerprint, matters, watched_folders
from bearings.model.errors import BearingsError
from bearings.repo.project import Project, locate
from bearings.sources.base import Place
from bearings.sources.memory_folders import memory_folders
from bearings.state.folders import project_state

POLL_SECONDS = 2.0

_CHECKOUT_FILES = ("HEAD", "index", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "BISECT_LOG", "rebase-*")


def changes(catalog: Catalog, stop: threading.Event, since: int | None = None) -> Iterator[set[str]]:
    """Blocks, and yields after each change until `stop` is set. It polls if the system will not notify.

    It yields the paths that changed, or none if it cannot tell which.
    `since` is the `time.time_ns()` from which changes count, if that is earlier than this call.
    """
    try:
        yield from _notified(catalog.project, stop, since or time.time_ns())
    except (ImportError, OSError, RuntimeError):
        yield from _polled(catalog.project, stop)


def _notified(project: Project, stop: threading.Event, since: int) -> Iterator[set[str]]:
    folders = _folders(project)
    while not stop.is_set():
        watched = folders
        # Until a watch is set, changes go unheard. Its first tick looks for them.
        for tick, heard in enumerate(_ticks(watched, stop)):
            is_behind = tick == 0 and changed_since(watched, since)
            if heard or is_behind:
                since, folders = time.time_ns(), _folders(project)
                yield set() if is_behind else heard
                if folders != watched:
                    break


def _ticks(folders: Watched, stop: threading.Event) -> Iterator[set[str]]:
    """Twice a second, or sooner if so, the paths at which anything has happened."""
    from watchfiles import watch

    for events in watch(
        *folders,
        watch_filter=lambda _, path: matters(folders, path),
        recursive=False,
        stop_event=stop,
        step=100,
        debounce=800,
        rust_timeout=500,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        yield {path for _, path in events}


def _polled(project: Project, stop: threading.Event) -> Iterator[set[str]]:
    before = fingerprint(_folders(project))
    yield set()  # Whatever broke the watch may have been a change.
    while not stop.wait(POLL_SECONDS):
        if (now := fingerprint(_folders(project))) != before:
            before = now
            yield set()


def _folders(project: Project) -> Watched:
    try:
        project = locate(project.cwd)  # Worktrees come and go.
    except BearingsError:
        return watched_folders([Place(project.cwd)])
    places = [place for _, place in Catalog(project).places()]
    places += [Place(folder, names=("*.md",)) for folder in memory_folders(project)]
    places.append(Place(project_state(project.key)))
    places += [Place(worktree.git_dir, names=_CHECKOUT_FILES) for worktree in project.worktrees]
    if common := project.common_dir:
        places += [Place(common / name) for name in ("refs", "packed-refs", "reftable")]
        places.append(Place(common / "worktrees", names=("*",)))
    else:
        places.append(Place(project.root, names=(".git",)))
    return watched_folders(places)
