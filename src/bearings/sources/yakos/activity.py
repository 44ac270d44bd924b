"""What a team did and when, and who is still on it, from the ends of its logs."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from bearings.formats.data import load_json
from bearings.formats.dates import parse_time
from bearings.formats.records import lookup
from bearings.formats.tail import tail_records
from bearings.formats.tree import as_list
from bearings.model.display import clock, count
from bearings.model.errors import Unreadable
from bearings.sources.yakos.scratchpad import HISTORY, MESSAGES, OLD_HISTORY, STARTED, Scratchpad

_RECENT = 20
_FURTHER = 200
_LEAD = frozenset({"lead", "team-lead", "operator", "user", "human", "me", "unknown", ""})
_END_CHECK = "session-end-check"
_TEAM_LOG = "team-lifecycle"


class Event(NamedTuple):
    at: datetime
    fields: dict[str, Any]
    log: str

    def get(self, *keys: str) -> str:
        """The text at a path of keys, on one line; empty for anything else."""
        value = lookup(self.fields, *keys)
        text = str(value) if isinstance(value, str | int | float) else ""
        return " ".join(text.encode("utf-8", "replace").decode().split())

    @property
    def severity(self) -> str:
        return "BLOCK" if self.get("decision").casefold() == "block" else self.get("severity").upper()

    @property
    def clock(self) -> str:
        return clock(self.at)


@dataclass
class Activity:
    """Every list is oldest first."""

    started: datetime | None
    history: list[Event]
    hooks: list[Event]
    messages: list[Event]
    ledger: list[Event]
    known_since: datetime | None
    """Where the longest log was cut off: of what went before, something may be missing."""
    all_messages: bool

    @property
    def latest(self) -> datetime | None:
        """When work was last done. Closing the session is none."""
        work = (event.at for event in (*self.hooks, *self.messages) if event.get("hook") != _END_CHECK)
        return max(work, default=None)

    @property
    def began(self) -> datetime | None:
        """Only a new team resets `started`, so after a later launch it is that of the session before."""
        launches = (event.at for event in self.history if event.get("type") == "session_launched")
        return max(filter(None, (self.started, *launches)), default=None)

    @property
    def last_end(self) -> Event | None:
        """The last end since this session began. Once its team is deleted, only a hook logs the session's own."""
        began = self.started or min((events[0].at for events in (self.hooks, self.messages) if events), default=None)
        ends = [event for event in self.ledger if event.get("exit_kind") and began and event.at >= began]
        checks = [event for event in self.hooks if event.get("hook") == _END_CHECK and began and event.at >= began]
        if checks and ends:  # The ledger says how it ended.
            return ends[-1]._replace(at=max(ends[-1].at, checks[-1].at))
        return next(reversed(ends or checks), None)

    @property
    def ended(self) -> Event | None:
        """`last_end`, unless work has gone on since. The hooks that record an end also log a line just after."""
        end, latest = self.last_end, self.latest
        if not end or (self.began and self.began > end.at):
            return None
        return None if latest and (latest - end.at).total_seconds() > 60 else end

    def newest(self, key: str) -> str | None:
        """The last value that any log gives for `key`."""
        events = sorted([*self.history, *self.hooks, *self.messages], key=lambda event: event.at, reverse=True)
        return next((value for event in events if (value := event.get(key)) not in ("", "unknown")), None)


class _Log(NamedTuple):
    events: list[Event]
    cut_at: datetime | None = None
    """The time of its first event, if earlier ones were left unread."""


def read_activity(pad: Scratchpad) -> Activity:
    hook_logs = [_hook_log(pad, path) for path in pad.logs]
    messages = _log(pad, pad.files.get(MESSAGES), _FURTHER)
    history = _log(pad, pad.files.get(HISTORY), _RECENT).events or _old_history(pad)
    return Activity(
        started=_started(pad, history),
        history=history,
        hooks=sorted((event for log in hook_logs for event in log.events), key=lambda event: event.at),
        messages=messages.events,
        ledger=_log(pad, pad.ledger, _RECENT).events if pad.may_open(pad.ledger) else [],
        known_since=max((log.cut_at for log in (*hook_logs, messages) if log.cut_at), default=None),
        all_messages=messages.cut_at is None,
    )


def _hook_log(pad: Scratchpad, path: str) -> _Log:
    hook = os.path.basename(path).removesuffix(".ndjson")
    return _log(pad, path, _FURTHER if hook == _TEAM_LOG else _RECENT, hook=hook)


def _log(pad: Scratchpad, path: str | Path | None, limit: int, **defaults: str) -> _Log:
    if not path:
        return _Log([])
    try:
        tail = tail_records(path, limit)
    except Unreadable as error:
        pad.report(path, error.reason)
        return _Log([])
    if tail.damaged:
        pad.report(path, f"{count(tail.damaged, 'line')} torn or not JSON, and left out.")
    events = _dated(pad, path, (defaults | record for record in tail.records))
    return _Log(events, events[0].at if events and not tail.whole else None)


def _dated(pad: Scratchpad, path: str | Path, records: Iterable[dict[str, Any]]) -> list[Event]:
    moments = [(parse_time(str(record.get("ts") or record.get("ts_end") or "")), record) for record in records]
    if undated := sum(moment is None for moment, _ in moments):
        pad.report(path, f"{count(undated, 'line')} without a time in `ts`, and left out.")
    events = (Event(moment.at, record, str(path)) for moment, record in moments if moment)
    return sorted(events, key=lambda event: event.at)


def _old_history(pad: Scratchpad) -> list[Event]:
    try:
        tree = load_json(pad.text(OLD_HISTORY) or "[]", OLD_HISTORY).tree
    except Unreadable as error:
        pad.report(OLD_HISTORY, error.reason)
        return []
    records = (entry if isinstance(entry, dict) else {"ts": entry} for entry in as_list(tree)[-_RECENT:])
    return _dated(pad, OLD_HISTORY, ({"event": "team_created", **record} for record in records))


def _started(pad: Scratchpad, history: list[Event]) -> datetime | None:
    """When the team was created. A session without a team has only its launch."""
    text = pad.text(STARTED)
    if moment := parse_time(text):
        if moment.note:
            pad.report(STARTED, moment.note)
        return moment.at
    if text:
        pad.report(STARTED, "not a time, so the session's start is taken from its history.")
    teams = [event for event in history if event.get("event") == "team_created"]
    return (teams or history)[-1].at if history else None


class Team(NamedTuple):
    roles: set[str]
    why_no_others: str

    def has(self, name: str) -> bool:
        return _role(name) in self.roles | _LEAD


def team_of(activity: Activity) -> Team | None:
    """YakOS keeps no roster. These were seen since the team was made or broken up; None if some may be unseen."""
    last_break = max(_breaks(activity), default=None)
    since, why = last_break or (activity.started, "no log or message of this session names it")
    events = [event for event in (*activity.hooks, *activity.messages) if not since or event.at > since]
    spawned = {event.get("tool_input", key) for event in events for key in ("name", "subagent_type")} - {""}
    heard_of = {event.get(key) for event in events for key in ("agent", "from", "to")}
    roles = set(map(_role, spawned | heard_of)) - _LEAD

    # The logs are read from their ends, so silence counts only if they reach back far enough.
    saw_everything = not activity.known_since or (since is not None and activity.known_since <= since)
    return Team(roles, why) if last_break or spawned or (roles and saw_everything) else None


def _breaks(activity: Activity) -> list[tuple[datetime, str]]:
    """What no teammate outlives, since the team was created."""
    happenings = {
        "a new session was launched": [event for event in activity.history if event.get("type") == "session_launched"],
        "the session ended": [activity.last_end] if activity.last_end else [],
        "the team was deleted": [event for event in activity.hooks if event.get("event") == "team_deleted"],
    }
    return [
        (event.at, f"{what} at {event.clock}")
        for what, events in happenings.items()
        for event in events
        if activity.started and event.at > activity.started
    ]


def _role(name: str) -> str:
    return name.casefold().lstrip("@").removeprefix("yakos:").partition(" ")[0]
