"""What YakOS's recovery step adds to a scratchpad: its lines of the recap, and its warnings."""

from contextlib import suppress
from datetime import datetime

from bearings.formats.tail import count_lines
from bearings.model.display import ago
from bearings.model.errors import Unreadable
from bearings.model.legacy import Checkpoint
from bearings.sources.yakos.concerns import concerns
from bearings.sources.yakos.mapping import Reader, severity
from bearings.sources.yakos.scratchpad import MESSAGES, Scratchpad

_RECENT_HOOKS = 4


def add_recovery(checkpoint: Checkpoint, pad: Scratchpad, now: datetime) -> None:
    reader = Reader(pad)
    checkpoint.recap = _recap(reader, checkpoint, now) | checkpoint.recap
    if pad.is_current:
        checkpoint.findings += concerns(pad, reader.activity, reader.cards, reader.control.name, now)


def _recap(reader: Reader, checkpoint: Checkpoint, now: datetime) -> dict[str, str]:
    """In the words of YakOS's own recap. The hooks' line takes the place of the general one on validation."""
    pad, activity = reader.pad, reader.activity
    lines = {"Project": reader.control.name, "Plan": checkpoint.objective or "no plan.md"}
    written = pad.modified("decisions.md")
    updated = f", last updated {ago(now.timestamp() - written)}" if written and not pad.is_checkpoint else ""
    lines["Decisions"] = f"{len(checkpoint.decisions)}{updated}" if written else "no decisions.md"
    for label, name in (("Plan", "plan.md"), ("Decisions", "decisions.md")):
        if name not in reader.outlines and any(problem.casefold().startswith(name) for problem in pad.problems):
            lines[label] = f"{name} cannot be read"
    if pad.is_checkpoint:
        return lines
    if started := activity.began:
        lines["Started"] = f"{started.astimezone():%Y-%m-%d %H:%M} ({ago((now - started).total_seconds())})"
    outcomes = [f"{event.get('hook')} {severity(event)}" for event in reversed(activity.hooks[-_RECENT_HOOKS:])]
    return lines | {
        "Validation": "",
        "Messages": f"{_message_count(reader):,} in this session",
        "Recent hooks": ", ".join(outcomes) or "none logged",
    }


def _message_count(reader: Reader) -> int:
    if not reader.activity.all_messages:
        with suppress(Unreadable):
            return count_lines(reader.pad.files[MESSAGES])
    return len(reader.activity.messages)
