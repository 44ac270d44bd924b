"""What YakOS's own recap would say of a scratchpad, and its logs as lines to read."""

from collections import Counter
from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import datetime

from bearings.formats.tail import count_lines
from bearings.model.checkpoint import Checkpoint, Context, Extra, listing
from bearings.model.display import age, ago, bulleted, clock
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.sources.yakos.activity import Activity, Event
from bearings.sources.yakos.scratchpad import MESSAGES, Scratchpad

_SHOWN = 10
_HOOKS_IN_RECAP = 4
_ENDINGS = {"team_deleted": "team deleted", "session_end_without_team_delete": "ended with its team still there"}


def context_of(contract_statuses: Iterable[str], activity: Activity) -> Context:
    """The part that does not change with the time."""
    counted = ", ".join(f"{number} {status}" for status, number in Counter(contract_statuses).items())
    ledger = Extra("Session ledger", bulleted(map(_ledger_line, reversed(activity.ledger[-_SHOWN:]))) or "It is empty.")
    return Context(recap={"Contracts": counted} if counted else {}, survey=(ledger,))


def recent_logs(activity: Activity) -> tuple[Extra, ...]:
    messages = listing("Messages", map(message_line, activity.messages[-_SHOWN:]))
    return messages + listing("Recent hooks", map(_hook_line, activity.hooks[-_SHOWN:]))


def recap_lines(
    saved: Checkpoint, pad: Scratchpad, activity: Activity, parsed: Container[str], now: datetime
) -> dict[str, str]:
    """In the words of YakOS's own recap. The hooks' line takes the place of the general one on validation."""
    lines = {"Plan": saved.overview.objective or "no plan.md"}
    written = pad.modified("decisions.md")
    updated = f", last updated {ago(now.timestamp() - written)}" if written and not pad.is_checkpoint else ""
    lines["Decisions"] = f"{len(saved.items_in(Section.DECISIONS))}{updated}" if written else "no decisions.md"
    for label, name in (("Plan", "plan.md"), ("Decisions", "decisions.md")):
        if name not in parsed and any(file.casefold() == name for file, _ in pad.problems):
            lines[label] = f"{name} cannot be read"
    if pad.is_checkpoint:
        return lines
    if started := activity.began:
        lines["Started"] = f"{clock(started)} ({ago((now - started).total_seconds())})"
    messages = len(activity.messages)
    with suppress(Unreadable):
        messages = messages if activity.all_messages else count_lines(pad.files[MESSAGES])
    outcomes = [f"{event.get('hook')} {event.severity}" for event in reversed(activity.hooks[-_HOOKS_IN_RECAP:])]
    return lines | {
        "Validation": "",
        "Messages": f"{messages:,} in this session",
        "Recent hooks": ", ".join(outcomes) or "none logged",
    }


def message_line(message: Event) -> str:
    said = " — ".join(dict.fromkeys(filter(None, [message.get("summary"), message.get("body")[:400]])))
    return f"{message.clock} {message.get('from') or '?'} → {message.get('to') or '?'}: {said}"


def _hook_line(event: Event) -> str:
    agent = f" ({event.get('agent')})" if event.get("agent") else ""
    reason = f": {event.get('reason')[:400]}" if event.get("reason") else ""
    return f"{event.clock} {event.get('hook')} {event.severity}{agent}{reason}"


def _ledger_line(event: Event) -> str:
    if event.get("action"):
        return f"{event.clock} {event.get('action')} {event.get('tag')}".rstrip()
    team, seconds = event.get("team_name"), event.fields.get("duration_seconds")
    length = f"after {age(seconds)}" if isinstance(seconds, int) and seconds >= 60 else ""
    parts = [team and f"team {team}", event.get("session_id"), ending(event), length]
    return f"{event.clock} {', '.join(filter(None, parts))}"


def ending(event: Event) -> str:
    return _ENDINGS.get(event.get("exit_kind"), event.get("exit_kind"))
