"""All that the signs are weighed against. It is gathered once for a checkpoint, whatever the number of its items."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bearings.checks.evidence.commits import Work
from bearings.checks.evidence.task import Task
from bearings.model.drift import Evidence


@dataclass(frozen=True)
class NewFile:
    """A file that has been added since, and is no stub."""

    commit: str | None
    words: frozenset[str]


@dataclass(frozen=True)
class PlanFile:
    """One of a GSD phase's files, such as `07-01-SUMMARY.md`."""

    phase: str
    """Without leading zeros."""
    plan: str | None
    """`07-01`, or None for a file of the whole phase."""
    kind: str
    """PLAN, SUMMARY, CONTEXT, RESEARCH or VERIFICATION."""
    name: str
    is_new: bool
    commit: str | None = None
    has_passed: bool = False
    """It is a new verification report, and found nothing left to do."""
    words: frozenset[str] = frozenset()
    """Those of a new report on the phase that the checkpoint paused in."""


@dataclass(frozen=True)
class LaterNote:
    name: str
    at: float
    commit: str | None
    done: Sequence[Task]
    open: Sequence[Task]


@dataclass(frozen=True)
class Merge:
    """The pull request that brought a committed note into the present branch, along with code."""

    id: str
    commit: str
    has_later_code: bool
    """Some of that code was written after the note."""


@dataclass(frozen=True)
class Facts:
    commits: Sequence[Work] = ()
    """Those made since, oldest first, less any that were reverted."""
    earlier: Sequence[Work] = ()
    """The last ones up to the baseline."""
    saved_work: Work | None = None
    """The commit that took in the work that was uncommitted when it was saved."""
    saving: Sequence[Work] = ()
    """The commit that added the note, if that is the baseline. It may have done more than the note knew of."""
    own_words: frozenset[str] = frozenset()
    """Those of the note's file name, which the commit that adds it is likely to repeat."""
    own_merge: Merge | None = None
    word_counts: Counter[str] = field(default_factory=Counter)
    """How many of the later commits have each word in their subject."""
    listed_words: Sequence[frozenset[str]] = ()
    """Those of each of the checkpoint's tasks."""
    shared: frozenset[str] = frozenset()
    """The ids and files that several items have, or the checkpoint as a whole."""
    paths: Mapping[str, str] = field(default_factory=dict)
    """The project's path for each file as an item writes it, if there is or was such a file."""
    old_files: frozenset[str] = frozenset()
    """Those of the files as written that were there already."""
    new_files: Mapping[str, NewFile] = field(default_factory=dict)
    named_like_items: frozenset[str] = frozenset()
    """The new files that have an item's word in their name, and are no stubs."""
    removed: Mapping[str, str | None] = field(default_factory=dict)
    """The commit that deleted each. A file that was only moved is not here."""
    new_symbols: Mapping[str, Evidence] = field(default_factory=dict)
    plan_files: Sequence[PlanFile] = ()
    own_plan: str | None = None
    """The GSD plan whose tasks it lists."""
    own_phase: str | None = None
    checklists: Sequence[LaterNote] = ()
    """The boxes that have been ticked since, in any document."""
    notes: Sequence[LaterNote] = ()
    """Oldest first."""
