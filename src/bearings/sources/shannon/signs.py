"""What tells a checkpoint from the other memories that lie beside it."""

import re

from bearings.sources.shannon.pointers import pointed_name
from bearings.sources.shannon.record import TELLING_KEY

_CHECKPOINT_NAME = re.compile(r"checkpoint|hand[-_ ]?(?:off|over)|(?:^|/)shannon-(?:w\d|emergency)", re.IGNORECASE)
_SESSION_NAME = re.compile(
    r"session|continu|resume|next[-_ ]steps|(?:current|active)[-_ ](?:stat|work|task|context)|progress|(?<![a-z])wip",
    re.IGNORECASE,
)
_REUSED_NAME = re.compile(
    r"(?:(?:active|checkpoint|context|current|handoff|latest|progress|session|state|status|task|work)[-_ ]?)+",
    re.IGNORECASE,
)
_LOG_NAME = re.compile(r"checkpoint_(?:log|history)|restore_log_.*")
_CHECKPOINT_HEADING = re.compile(r"\s*#[^\n]{0,30}\b(?:checkpoint|handoff) *[:—–\n]", re.IGNORECASE)
_CHECKPOINT_LABEL = re.compile(r"^[^\w\n]*checkpoint id[^\w\n]*:", re.IGNORECASE | re.MULTILINE)
_OPENING = 1000


def is_checkpoint_name(name: str) -> bool:
    return bool(_CHECKPOINT_NAME.search(name))


def is_session_name(name: str) -> bool:
    """Such a memory is often a handoff, and as often a report of finished work."""
    return bool(_SESSION_NAME.search(name))


def is_reused_name(name: str) -> bool:
    """One that names no time and no work, such as `session_handoff`, is overwritten by each session."""
    return bool(_REUSED_NAME.fullmatch(name))


def is_checkpoint_text(text: str) -> bool:
    opening = text[:_OPENING]
    return bool(_CHECKPOINT_HEADING.match(opening) or _CHECKPOINT_LABEL.search(opening) or TELLING_KEY.search(text))


def is_bookkeeping(name: str, text: str) -> bool:
    """A pointer to a checkpoint or a log of them, whose name would pass for a checkpoint's."""
    return bool(_LOG_NAME.fullmatch(name) or pointed_name(name, text))
