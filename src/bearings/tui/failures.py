"""Turning a failure into a sentence, so that the app can say it and go on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual.dom import DOMNode

from bearings.model.display import visible
from bearings.model.errors import BearingsError
from bearings.state.failures import unforeseen
from bearings.state.folders import StateError


class Refusal(BearingsError):
    """A command has nothing to act on. The message says why."""


def explain(error: Exception) -> str:
    if isinstance(error, BearingsError | StateError):
        return visible(str(error))
    if isinstance(error, OSError) and error.filename:
        return visible(f"{error.filename}: {error.strerror}.")
    return visible(unforeseen(error))


@contextmanager
def explained(to: DOMNode | Callable[[str], object]) -> Iterator[None]:
    """A failure ends the block, and is told to a function or in a notification of a widget's app."""
    try:
        yield
    except Exception as error:
        if not isinstance(to, DOMNode):
            to(explain(error))
        elif isinstance(error, Refusal):
            to.app.notify(explain(error), severity="warning", markup=False)
        else:
            to.app.notify(explain(error), severity="error", markup=False, timeout=12)
