"""The words of a saved checkpoint, which its writer and its exact reader share. Stored files depend on them."""

import hashlib
import re

from bearings.model.item import Section, State

SCHEMA = "1"
FOLDER = ".claude/checkpoints"
HASH_KEY = "content_hash"

NONE = "none"
NOT_RECORDED = "_Not recorded._"
DELETED = "deleted"

GOAL, NEXT_ACTION = "Goal", "Next action"
COMMAND, REASON, PRECONDITIONS = "Recommended command", "Why", "Preconditions"
FILES, READING = FILE_LISTS = "Files", "Required reading"
STATE_MARKS = {State.OPEN: "", State.IN_PROGRESS: " (in progress)", State.BLOCKED: " (blocked)"}
TITLES = {
    Section.COMPLETED: "Progress State",
    Section.DECISIONS: "Decisions Made",
    Section.VALIDATION: "Validation State",
    Section.REMAINING: "Remaining Work",
    Section.BLOCKERS: "Blockers",
    Section.RISKS: "Handoff Risks",
}
NOTES = "Notes"

_HASH_LINE = re.compile(rf"^{HASH_KEY}: .*\n", re.MULTILINE)


def content_hash(text: str) -> str:
    """Of the whole file, less the line that holds the hash."""
    rest = _HASH_LINE.sub("", text, count=1)
    return f"sha256:{hashlib.sha256(rest.encode('utf-8', 'surrogatepass')).hexdigest()}"
