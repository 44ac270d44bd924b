"""An assessment: a checkpoint with all that was found out about it. The front ends show nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from bearings.model.checkpoint import Checkpoint, Memory
from bearings.model.drift import Drift, Since, Trace, Verdict
from bearings.model.finding import Finding
from bearings.model.item import Item


@dataclass(frozen=True, slots=True)
class Problem:
    path: str
    message: str


class Mark(StrEnum):
    """What a person has said of an item."""

    DONE = "done"
    DROPPED = "dropped"
    EDITED = "edited"
    ADDED = "added"


@dataclass(frozen=True, slots=True)
class AssessedItem:
    key: str
    item: Item
    """As the person has reworded or moved it, if they have."""
    number: int | None = None
    """Its place in the checkpoint's own Remaining Work, from 1, whatever is marked."""
    trace: Trace | None = None
    mark: Mark | None = None

    @property
    def is_settled(self) -> bool:
        return self.mark in (Mark.DONE, Mark.DROPPED)

    @property
    def is_probably_done(self) -> bool:
        return not self.is_settled and self.trace is not None and self.trace.since == Since.LIKELY_DONE


@dataclass(frozen=True, slots=True)
class Assessment:
    checkpoint: Checkpoint
    items: tuple[AssessedItem, ...] = ()
    """In the order shown."""
    findings: tuple[Finding, ...] = ()
    """All of them, drift's too, the gravest first."""
    drift: Drift | None = None
    """None until the repository has been consulted."""
    rules: tuple[str, ...] = ()
    """The project's operating rules, quoted from its feedback memories."""
    related: tuple[Memory, ...] = ()
    problems: tuple[Problem, ...] = ()
    branch: str | None = None
    """The branch that the person is on."""
    directory: str = ""
    """Where the work should go on: the entry's own directory if it is there, else the person's."""

    @property
    def verdict(self) -> Verdict:
        return self.drift.verdict if self.drift else Verdict.UNKNOWN

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.needs_confirming]

    @property
    def mismatches(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.saved is not None]
