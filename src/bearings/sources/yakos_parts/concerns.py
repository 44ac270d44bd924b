"""The warnings of YakOS's recovery step, for the scratchpad that is in use."""

import os
import shlex
from datetime import datetime, timedelta
from pathlib import Path

from bearings.model.display import age, count
from bearings.model.finding import Finding
from bearings.sources.yakos_parts.activity import Activity, Event
from bearings.sources.yakos_parts.documents import Card
from bearings.sources.yakos_parts.scratchpad import Scratchpad

LONG_SESSION = timedelta(hours=4)
DECISIONS_LAG = timedelta(hours=2)
LARGE_SCRATCHPAD = 100 << 20

_LEAD = frozenset({"lead", "team-lead", "operator", "user", "human", "me", "unknown", ""})
_EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_MOST_EVIDENCE = 20
_MOST_FILES_SIZED = 5000


def concerns(pad: Scratchpad, activity: Activity, cards: list[Card], name: str, now: datetime) -> list[Finding]:
    restart = shlex.join(["yakos", "team", "restart", name])
    findings = (
        _long_session(activity, restart, now),
        _stale_decisions(pad, activity),
        _orphaned_tasks(activity, cards),
        _interrupted_edit(pad, activity),
        _large_scratchpad(pad, restart),
    )
    return list(filter(None, findings))


def message_line(message: Event) -> str:
    said = " — ".join(dict.fromkeys(filter(None, [message.get("summary"), message.get("body")[:400]])))
    return f"{message.clock} {message.get('from') or '?'} → {message.get('to') or '?'}: {said}"


def _long_session(activity: Activity, restart: str, now: datetime) -> Finding | None:
    """A session that has ended grows no longer."""
    if not activity.started:
        return None
    length = (activity.ended.at if activity.ended else now) - activity.started
    if length <= LONG_SESSION:
        return None
    span = age(length.total_seconds())
    lasted = f"ran for {span}" if activity.ended else f"started {span} ago"
    return Finding(
        code="long-session", severity="warning", message=f"The session {lasted}, over the 4 h advised", fix=restart
    )


def _stale_decisions(pad: Scratchpad, activity: Activity) -> Finding | None:
    """Measured against the team's latest activity, not the clock: a team that rests decides nothing."""
    written = pad.modified("decisions.md")
    latest = activity.latest.timestamp() if activity.latest else pad.modified("kanban.md", "status.md")
    if not (written and latest) or latest - written <= DECISIONS_LAG.total_seconds():
        return None
    since = [message for message in activity.messages if message.at.timestamp() > written]
    at_least = "at least " if len(since) == len(activity.messages) and not activity.all_messages else ""
    return Finding(
        code="decisions-stale",
        severity="warning",
        message=f"decisions.md is {age(latest - written)} behind the latest activity, "
        f"with {at_least}{count(len(since), 'message')} since",
        evidence=[message_line(message) for message in since[-_MOST_EVIDENCE:]],
        advice="Check what was decided since, and write it down.",
    )


def _orphaned_tasks(activity: Activity, cards: list[Card]) -> Finding | None:
    """Work that waits to be started needs no teammate yet."""
    begun = [card for card in cards if card.assignee and card.state in ("in_progress", "blocked")]
    team, why = _team(activity) if begun else (None, "")
    orphans = [card for card in begun if team is not None and _role(card.assignee or "") not in team | _LEAD]
    if not orphans:
        return None
    names = ", ".join(dict.fromkeys(card.assignee or "" for card in orphans))
    return Finding(
        code="orphaned-task",
        severity="warning",
        message=f"{count(len(orphans), 'task')} in progress with a teammate that is gone ({names}): {why}",
        evidence=[f"{card.title} (assigned to {card.assignee})" for card in orphans[:_MOST_EVIDENCE]],
        advice="Give the work to a new teammate.",
    )


def _team(activity: Activity) -> tuple[set[str] | None, str]:
    """Who is known to be there and why no one else is, or None if the logs cannot tell."""
    deleted = [event for event in activity.hooks if event.get("event") == "team_deleted"]
    launched = [event for event in activity.history if event.get("type") == "session_launched"]
    breaks = [
        (event.at, f"{what} at {event.clock}")
        for what, events in (
            ("a new session was launched", launched),
            ("the session ended", [activity.last_end] if activity.last_end else []),
            ("the team was deleted", deleted),
        )
        for event in events
        if activity.started and event.at > activity.started
    ]
    since, why = max(breaks, default=(activity.started, "no log or message of this session names it"))
    events = [event for event in (*activity.hooks, *activity.messages) if not since or event.at > since]
    spawned = {event.get("tool_input", key) for event in events for key in ("name", "subagent_type")} - {""}
    team = set(map(_role, spawned | {event.get(key) for event in events for key in ("agent", "from", "to")})) - _LEAD
    saw_everything = not activity.known_since or (since is not None and activity.known_since <= since)
    return team if breaks or spawned or (team and saw_everything) else None, why


def _role(name: str) -> str:
    return name.casefold().lstrip("@").removeprefix("yakos:").partition(" ")[0]


def _interrupted_edit(pad: Scratchpad, activity: Activity) -> Finding | None:
    """Many hooks log only the start of an edit, so this is a note and never a claim."""
    folder = pad.folder / "artifacts"
    artifacts = sorted(os.path.relpath(path, folder) for path in _files_in(folder))
    last = activity.hooks[-1] if activity.hooks else None
    editing = last and last.get("event") == "PreToolUse" and last.get("decision") != "block" and _is_edit(last)
    closed = activity.ended and activity.ended.get("exit_kind") == "team_deleted"
    if closed or not (editing or artifacts):
        return None
    target = last and (last.get("file_path") or last.get("path") or last.get("tool_input", "file_path"))
    cause = (
        f"The last thing logged is the start of an edit{f' to {target}' if target else ''}. If it was"
        if editing
        else "If an edit was"
    )
    return Finding(
        code="interrupted-edit",
        severity="note",
        message=f"{cause} interrupted, a file may be half changed: look in {folder}{os.sep}",
        evidence=artifacts[:_MOST_EVIDENCE],
    )


def _is_edit(event: Event) -> bool:
    return (event.get("tool") or event.get("tool_name")) in _EDIT_TOOLS


def _large_scratchpad(pad: Scratchpad, restart: str) -> Finding | None:
    size = sum(os.lstat(path).st_size for path in _files_in(pad.folder) if os.path.lexists(path))
    if size <= LARGE_SCRATCHPAD:
        return None
    message = f"The scratchpad holds {size >> 20:,} MB, over the 100 MB advised"
    return Finding(code="scratchpad-large", severity="note", message=message, fix=restart)


def _files_in(folder: Path) -> list[str]:
    paths: list[str] = []
    for parent, _, names in () if folder.is_symlink() else os.walk(folder):
        paths += [os.path.join(parent, name) for name in names if name != ".gitkeep"]
        if len(paths) > _MOST_FILES_SIZED:
            break
    return paths
