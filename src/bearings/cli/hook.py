"""`bearings hook`: an agent's event on standard input, at most one JSON object on standard output.

It always exits 0, because a failing hook can block a compaction. What goes wrong is kept for `doctor`.
"""

import json
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from bearings.agents.hook import answer
from bearings.model.display import one_line
from bearings.model.errors import BearingsError
from bearings.state import failures

_LARGEST_EVENT = 16 << 20
_FOXCTL = (["--format", "foxctl"], ["--format=foxctl"])


def run_hook(argv: Sequence[str]) -> int:
    try:
        if list(argv) in _FOXCTL:
            _answer_foxctl()
        elif argv:
            raise BearingsError(f"Unknown arguments: {' '.join(argv)}. Use `bearings hook [--format foxctl]`.")
        elif event := _read_event():
            answer(event, time.time(), _send)
    except (Exception, KeyboardInterrupt) as error:
        _report(error)
    return 0


def _answer_foxctl() -> None:
    from bearings.agents.foxctl_hook import restore_output

    try:
        event = _read_event()
    except BearingsError as error:  # Its caller expects an object whatever happens, and every input has a default.
        _report(error)
        event = {}
    _send(restore_output(event, datetime.now(UTC)))


def _read_event() -> dict[str, Any]:
    if sys.stdin is None or sys.stdin.isatty():
        return {}
    try:
        event = json.loads(sys.stdin.buffer.read(_LARGEST_EVENT).strip() or b"{}")
    except (ValueError, RecursionError) as error:
        raise BearingsError(f"The event on standard input is not JSON ({error}), so it was passed over.") from error
    if not isinstance(event, dict):
        raise BearingsError("The event on standard input is not a JSON object, so it was passed over.")
    return event


def _send(output: Mapping[str, object]) -> None:
    # A stream of its own: were sys.stdout left with bytes that it cannot flush, Python would exit with 120.
    with open(sys.stdout.fileno(), "w", encoding="ascii", closefd=False) as stream:
        stream.write(json.dumps(output) + "\n")


def _report(error: BaseException) -> None:
    # Even with no state folder, or no home, standard error gets the message.
    message = one_line(" ".join([*getattr(error, "__notes__", []), str(error) or type(error).__name__]))
    with suppress(OSError, RuntimeError):
        if isinstance(error, BearingsError | OSError | KeyboardInterrupt):
            failures.note(message)
        else:
            message = failures.unforeseen(error)
    with suppress(OSError, AttributeError), open(sys.stderr.fileno(), "wb", closefd=False) as stream:
        stream.write(f"bearings hook: {message}\n".encode())
