"""Slow work, off the event loop. Results and failures come back to it as messages."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from bearings.model.display import visible
from bearings.model.errors import BearingsError
from bearings.state.failures import unforeseen
from bearings.state.folders import StateError

Item = TypeVar("Item")
Result = TypeVar("Result")


def explain(error: Exception) -> str:
    """A failure as a sentence that is safe to show."""
    if isinstance(error, BearingsError | StateError):
        return visible(str(error))
    if isinstance(error, OSError) and error.filename:
        return visible(f"{error.filename}: {error.strerror}.")
    return visible(unforeseen(error))


def in_background(
    owner: Widget,
    job: Callable[[], Result],
    then: Callable[[Result], object],
    *,
    group: str = "",
    failed: Callable[[str], object] | None = None,
) -> None:
    """Run `job` in a thread, then `then` on the event loop. A later job of the same `group` replaces it.

    A failure is explained to `failed`, or else in a notification.
    """

    def work() -> None:
        try:
            result = job()
        except Exception as error:
            deliver(failed or complain, explain(error))
        else:
            deliver(then, result)

    def deliver(receiver: Callable[[Item], object], value: Item) -> None:
        worker = get_current_worker()
        owner.call_later(lambda: None if worker.is_cancelled else receiver(value))

    def complain(reason: str) -> None:
        owner.notify(reason, severity="error", markup=False, timeout=12)

    owner.run_worker(work, group=group or "default", description=group, exclusive=bool(group), thread=True)


def in_a_moment(owner: Widget, seconds: float, then: Callable[[], object], *, group: str) -> Worker[None]:
    """Call `then` after a pause, unless a later job of the same `group` replaces it first."""

    async def wait() -> None:
        await asyncio.sleep(seconds)
        then()

    return owner.run_worker(wait, group=group, description=group, exclusive=True)


class Backlog(Generic[Item]):
    """Items waiting for one kind of work. One thread does them in order, however often the wishes change."""

    def __init__(self, owner: Widget, job: Callable[[Item], object]) -> None:
        self._owner = owner
        self._job = job
        self._items: deque[Item] = deque()
        self._lock = threading.Lock()
        self._working = False

    def want(self, items: Iterable[Item]) -> None:
        """Replace whatever was still waiting."""
        wanted = deque(items)
        with self._lock:
            self._items = wanted
            if self._working or not wanted:
                return
            self._working = True
        in_background(self._owner, self._drain, lambda _: None)

    def _drain(self) -> None:
        worker = get_current_worker()
        while True:
            with self._lock:
                if worker.is_cancelled or not self._items:
                    self._working = False
                    return
                item = self._items.popleft()
            try:
                self._job(item)
            except Exception:
                self._working = False
                raise
