"""What a heading, label or key can stand for. The vocabulary's tables are keyed by these values."""

from enum import StrEnum, auto


class Meaning(StrEnum):
    # Single values.
    TITLE = auto()
    OBJECTIVE = auto()
    STATUS = auto()
    BRANCH = auto()
    COMMIT = auto()
    SAVED_AT = auto()
    STARTED = auto()
    AUTHOR = auto()
    SESSION_ID = auto()
    PROJECT = auto()
    LOCATION = auto()
    WORKTREE = auto()
    WORKING_DIR = auto()
    NEXT_COMMAND = auto()
    NEXT_COMMAND_REASON = auto()
    NEXT_COMMAND_PRECONDITIONS = auto()

    # Running text.
    DOCUMENT = auto()
    """The whole note, or one session of it: `Handoff`, `Session 4`."""
    SUMMARY = auto()
    NEXT_ACTION = auto()
    RESUME = auto()
    DETAILS = auto()
    """Bookkeeping, such as the state of git."""
    NOTES = auto()
    LEARNINGS = auto()
    """Remarks of which some are warnings."""
    PROGRESS = auto()
    """Work of which each item tells its own state."""
    PLAN = auto()
    """Steps that are still to be taken, unless the note says elsewhere how the work stands."""
    VERIFY = auto()
    """How to check the work, which is not to say that anyone did."""
    REFERENCE = auto()
    """A manual or a map. Nothing is taken from it."""
    IGNORED = auto()

    # Lists.
    REMAINING = auto()
    IN_PROGRESS = auto()
    NEEDS_PERSON = auto()
    LOOSE_ENDS = auto()
    """Tasks and troubles, mixed."""
    COMPLETED = auto()
    PROGRESS_TABLE = auto()
    DECISIONS = auto()
    VALIDATION = auto()
    UNVERIFIED = auto()
    BLOCKERS = auto()
    CONSTRAINTS = auto()
    ISSUES = auto()
    RISKS = auto()
    FILES = auto()
    UNCOMMITTED = auto()
    READING = auto()
    DECLARED = auto()


OPEN_WORK = frozenset({Meaning.REMAINING, Meaning.IN_PROGRESS, Meaning.NEEDS_PERSON, Meaning.LOOSE_ENDS})
WORK = OPEN_WORK | {Meaning.COMPLETED, Meaning.PROGRESS_TABLE}
CHECKS = frozenset({Meaning.VALIDATION, Meaning.UNVERIFIED})
WARNINGS = frozenset({Meaning.BLOCKERS, Meaning.CONSTRAINTS, Meaning.ISSUES, Meaning.RISKS})
FILES = frozenset({Meaning.FILES, Meaning.UNCOMMITTED, Meaning.READING, Meaning.DECLARED})
LISTS = WORK | CHECKS | WARNINGS | {Meaning.DECISIONS}
OPEN_MATTERS = OPEN_WORK | WARNINGS | {Meaning.NEXT_ACTION, Meaning.DECISIONS, Meaning.UNVERIFIED}
STATE = frozenset({Meaning.SUMMARY, Meaning.STATUS})
MANUALS = FILES | {Meaning.REFERENCE, Meaning.VERIFY}
INSTRUCTIONS = frozenset({Meaning.NEXT_ACTION, Meaning.NEXT_COMMAND, Meaning.RESUME})
