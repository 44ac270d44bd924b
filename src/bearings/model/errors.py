"""Failures that are told to the person as they are: what, why, and the way out."""

import os


class BearingsError(Exception):
    """Something could not be done. The message is complete and fit to show."""


class NeedsDecision(BearingsError):
    """Nothing is wrong, but only a person can say how to go on."""


class Unreadable(BearingsError):
    """A file cannot be read. `reason` gives the cause and the way out, without the path."""

    def __init__(self, path: str | os.PathLike[str], reason: str) -> None:
        super().__init__(f"{os.fspath(path)}: {reason}")
        self.path = os.fspath(path)
        self.reason = reason


def cause_in(reason: str) -> str:
    """An `Unreadable`'s reason without its last sentence, the way out."""
    return reason.rpartition(". ")[0] or reason.removesuffix(".")


def own_fault(error: Exception) -> str:
    """A failure that nothing foresaw."""
    return f"Bearings failed: {type(error).__name__}: {error}. This is a bug; please report it."
