"""Running the app in this terminal."""

import sys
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
    with handling(ENDING, app.end_on):
        outcome = app.run()
    if app.ending_signal:
        exit_on(app.ending_signal)
    if app.fault:
        raise app.fault
    return outcome
