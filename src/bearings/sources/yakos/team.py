"""Who is on the team now. YakOS keeps no roster, so it is inferred from the logs, and only when they can tell."""

from datetime import datetime
from typing import NamedTuple

from bearings.sources.yakos.activity import Activity

_LEAD = frozenset({"lead", "team-lead", "operator", "user", "human", "me", "unknown", ""})


class Team(NamedTuple):
    roles: set[str]
    why_no_others: str

    def has(self, name: str) -> bool:
        return _role(name) in self.roles | _LEAD


def team_of(activity: Activity) -> Team | None:
    """Those seen since the team was created or last broken up. None if someone may be there unseen."""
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
