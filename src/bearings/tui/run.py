"""Running the app in this terminal."""

import codecs
import sys
from functools import partial
from os import PathLike

from bearings.state.signals import ENDING, exit_on, handling
from bearings.tui.app import BearingsApp
from bearings.tui.outcome import Outcome

# A thread that scans keeps the interpreter for this long each time the event loop asks for it: 5 ms by default.
_SWITCH_INTERVAL = 0.001


def run_app(directory: str | PathLike[str], ref: str | None = None, *, launching: bool = True) -> Outcome | None:
    """What the person chose, or None if they left without choosing."""
    app = BearingsApp(directory, ref, launching=launching)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    _forgive_stray_bytes()
    with handling(ENDING, app.end_on):
        outcome = app.run()
    if app.ending_signal:
        exit_on(app.ending_signal)
    if app.fault:
        raise app.fault
    return outcome


def _forgive_stray_bytes() -> None:
    """Textual stops at input that is not UTF-8, such as a Latin-1 key or an old terminal's report of a click."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        forgiving = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        linux_driver.getincrementaldecoder = lambda _: forgiving  # type: ignore[attr-defined]
