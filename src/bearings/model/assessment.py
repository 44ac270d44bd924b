"""An assessment: a checkpoint with all that was found out about it. The front ends show nothing else."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bearings.model.checkpoint import Checkpoint, Memory
from bearings.model.drift import Drift, Since, Trace
from bearings.model.finding import Finding, Verdict
from bearings.model.item import Item, Section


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
class Marking:
    """One `marked` record of the restore log: one thing that a person did to one item."""

    mark: Mark | None
    """None undoes the last."""
    fingerprint: str
    item: Item
    """As it stood then."""
    neighbours: frozenset[str] = frozenset()
    """The keys around it then. They tell an item that was since reworded from one that was always there."""
    text: str | None = None
    section: Section | None = None
    """With `text`, what an edit changes."""
    inherited: bool = False
    """It was made on an earlier checkpoint of the thread."""


@dataclass(frozen=True, slots=True)
class AssessedItem:
    key: str
    item: Item
    """As the person has reworded or moved it, if they have."""
    number: int | None = None
    """Its place in the checkpoint's own Remaining Work, from 1, whatever is marked."""
    trace: Trace | None = None
    mark: Mark | None = None
    lapsed: Mark | None = None
    """The mark that it had until its text was changed in the file."""
    original: Item | None = None
    """As its checkpoint has it. None if the person added it."""
    fingerprint: str = ""
    """What its marks hold on to."""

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
    next_action: str | None = None
    """The checkpoint's own, or the first item left if that one is done."""
    earlier_ids: tuple[str, ...] = ()
    """The notes before it in its thread, oldest first. Marks follow an item from there."""
    previous: Checkpoint | None = None
    """The one before it in its thread."""
    omitted: tuple[Item, ...] = ()
    """The open items of `previous` that this one neither repeats nor finishes."""
    dropped: tuple[AssessedItem, ...] = ()
    """`omitted` as shown: without those that were settled back then, or have been taken back."""
    markings: tuple[Marking, ...] = ()

    def items_in(self, *sections: Section) -> tuple[AssessedItem, ...]:
        return tuple(each for section in sections for each in self.items if each.item.section == section)

    def live(self, section: Section) -> tuple[AssessedItem, ...]:
        """Those that the person has neither ticked nor dropped."""
        return tuple(each for each in self.items_in(section) if not each.is_settled)

    @property
    def left(self) -> tuple[AssessedItem, ...]:
        """The work that nothing shows to be done."""
        return tuple(each for each in self.live(Section.REMAINING) if not each.is_probably_done)

    @property
    def probably_done(self) -> tuple[AssessedItem, ...]:
        return tuple(each for each in self.items_in(Section.REMAINING) if each.is_probably_done)

    @property
    def all_done(self) -> bool:
        """It lists work, and all of that is ticked, settled by the person or probably done."""
        return not self.left and (self.checkpoint.rank.all_done or bool(self.items_in(Section.REMAINING)))

    @property
    def next_command(self) -> str | None:
        """The checkpoint's own, unless every task that names it is done. A tool's way to resume is never done."""
        command = self.checkpoint.overview.next_command
        if not command or command == self.checkpoint.session.resume_prompt:
            return command
        names_it = re.compile(rf"(?<![\w/-]){re.escape(command)}(?![\w-]|\.\w)").search
        tasks = [each for each in self.items_in(Section.REMAINING) if names_it(each.item.markdown)]
        return None if tasks and all(each.is_settled or each.is_probably_done for each in tasks) else command

    @property
    def is_blocked(self) -> bool:
        """It was saved as blocked, and has neither got past its work nor had every blocker settled."""
        finished = self.items_in(Section.REMAINING) and not self.left
        cleared = self.checkpoint.items_in(Section.BLOCKERS) and not self.live(Section.BLOCKERS)
        return self.checkpoint.overview.is_blocked and not finished and not cleared

    @property
    def verdict(self) -> Verdict:
        return self.drift.verdict if self.drift else Verdict.UNKNOWN

    @property
    def shown_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.implied]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.shown_findings if finding.needs_confirming]

    @property
    def mismatches(self) -> list[Finding]:
        return [finding for finding in self.shown_findings if finding.saved is not None]
