"""The signals that ask this process to end, and handling them for the length of a block."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
SUSPENDING = [getattr(signal, name) for name in ("SIGTSTP", "SIGCONT") if hasattr(signal, name)]


def exit_on(number: int, _frame: object = None) -> NoReturn:
    """With the status that a shell gives a process that this signal killed."""
    raise SystemExit(128 + number)


@contextmanager
def handling(signals: list[signal.Signals], handler: Callable[[int, Any], None] | signal.Handlers) -> Iterator[None]:
    on_main_thread = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, handler) for number in signals if on_main_thread}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
