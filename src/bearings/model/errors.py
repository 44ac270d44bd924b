"""Failures that are told to the person as they are: what, why, and the way out."""

import os


class BearingsError(Exception):
    """Something could not be done. The message is complete and fit to show."""


class NeedsDecision(BearingsError):
    """Nothing is wrong, but only a person can say how to go on."""


class Unreadable(BearingsError):
    """A file cannot be read."""

    def __init__(self, path: str | os.PathLike[str], cause: str, advice: str = "") -> None:
        """`cause` is a clause without a full stop, and `advice` a sentence that gives the way out."""
        self.path, self.cause, self.advice = os.fspath(path), cause, advice
        super().__init__(f"{self.path}: {self.reason}")

    @property
    def reason(self) -> str:
        """The cause and the way out, without the path."""
        return f"{self.cause}. {self.advice}" if self.advice else self.cause
