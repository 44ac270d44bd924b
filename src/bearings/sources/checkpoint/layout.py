"""The words of a saved checkpoint, which its writer and its exact reader share. Stored files depend on them."""

import hashlib
import re

SCHEMA = "1"
FOLDER = ".claude/checkpoints"
HASH_KEY = "content_hash"

NONE = "none"
NOT_RECORDED = "_Not recorded._"
DELETED = "deleted"

OBJECTIVE_LABELS = {"Goal": "objective", "Next action": "next_action"}
COMMAND_LABEL = "Recommended command"
COMMAND_LABELS = {"Why": "next_command_reason", "Preconditions": "next_command_preconditions"}
STATE_MARKS = {"in_progress": " (in progress)", "blocked": " (blocked)"}
FILE_LISTS = {"Files": "files", "Required reading": "reading"}
NOTES = "Notes"

_HASH_LINE = re.compile(rf"^{HASH_KEY}: .*\n", re.MULTILINE)


def content_hash(text: str) -> str:
    """Of the whole file, less the line that holds the hash."""
    rest = _HASH_LINE.sub("", text, count=1)
    return f"sha256:{hashlib.sha256(rest.encode('utf-8', 'surrogatepass')).hexdigest()}"
