"""The warnings of YakOS's recovery step, for the scratchpad that is in use."""

import os
import shlex
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from bearings.model.display import age, count
from bearings.model.finding import Finding, Severity
from bearings.sources.yakos.activity import Activity, Event, team_of
from bearings.sources.yakos.documents import Card
from bearings.sources.yakos.recap import message_line
from bearings.sources.yakos.scratchpad import Scratchpad

LONG_SESSION = timedelta(hours=4)
DECISIONS_LAG = timedelta(hours=2)
LARGE_SCRATCHPAD = 100 << 20

_EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_MOST_EVIDENCE = 20
_MOST_FILES_SIZED = 5000


def concerns(pad: Scratchpad, activity: Activity, cards: list[Card], name: str, now: datetime) -> tuple[Finding, ...]:
    restart = shlex.join(["yakos", "team", "restart", name])
    findings = (
        _long_session(activity, restart, now),
        _stale_decisions(pad, activity),
        _orphaned_tasks(activity, cards),
        _interrupted_edit(pad, activity),
        _large_scratchpad(pad, restart),
    )
    return tuple(filter(None, findings))


def _long_session(activity: Activity, restart: str, now: datetime) -> Finding | None:
    """A session that has ended grows no longer."""
    if not activity.began:
        return None
    length = (activity.ended.at if activity.ended else now) - activity.began
    if length <= LONG_SESSION:
        return None
    span = age(length.total_seconds())
    lasted = f"ran for {span}" if activity.ended else f"started {span} ago"
    return Finding("long-session", Severity.WARNING, f"The session {lasted}, over the 4 h advised", fix=restart)


def _stale_decisions(pad: Scratchpad, activity: Activity) -> Finding | None:
    """Measured against the team's latest activity, not the clock: a team that rests decides nothing."""
    written = pad.modified("decisions.md")
    latest = activity.latest.timestamp() if activity.latest else pad.modified("kanban.md", "status.md")
    if not (written and latest) or latest - written <= DECISIONS_LAG.total_seconds():
        return None
    since = [message for message in activity.messages if message.at.timestamp() > written]
    at_least = "at least " if len(since) == len(activity.messages) and not activity.all_messages else ""
    return Finding(
        "decisions-stale",
        Severity.WARNING,
        f"decisions.md is {age(latest - written)} behind the latest activity, "
        f"with {at_least}{count(len(since), 'message')} since",
        evidence=tuple(map(message_line, since[-_MOST_EVIDENCE:])),
        advice="Check what was decided since, and write it down.",
    )


def _orphaned_tasks(activity: Activity, cards: list[Card]) -> Finding | None:
    """Work that waits to be started needs no teammate yet."""
    team = team_of(activity)
    if team is None:
        return None
    begun = [card for card in cards if card.state in ("in_progress", "blocked")]
    orphans = [card for card in begun if card.assignee and not team.has(card.assignee)]
    if not orphans:
        return None
    tasks = count(len(orphans), "task")
    names = ", ".join(dict.fromkeys(card.assignee or "" for card in orphans))
    return Finding(
        "orphaned-task",
        Severity.WARNING,
        f"{tasks} in progress with a teammate that is gone ({names}): {team.why_no_others}",
        evidence=tuple(f"{card.title} (assigned to {card.assignee})" for card in orphans[:_MOST_EVIDENCE]),
        advice="Give the work to a new teammate.",
    )


def _interrupted_edit(pad: Scratchpad, activity: Activity) -> Finding | None:
    """Many hooks log only the start of an edit, so this is a note and never a claim."""
    folder = pad.folder / "artifacts"
    artifacts = sorted(os.path.relpath(path, folder) for path in _files_in(folder))
    edit = activity.hooks[-1] if activity.hooks and _starts_an_edit(activity.hooks[-1]) else None
    closed = activity.ended and activity.ended.get("exit_kind") == "team_deleted"
    if closed or not (edit or artifacts):
        return None
    cause = "If an edit was"
    if edit:
        target = edit.get("file_path") or edit.get("path") or edit.get("tool_input", "file_path") or "a file"
        cause = f"The last thing logged is the start of an edit to {target}. If it was"
    return Finding(
        "interrupted-edit",
        Severity.NOTE,
        f"{cause} interrupted, a file may be half changed: look in {folder}{os.sep}",
        evidence=tuple(artifacts[:_MOST_EVIDENCE]),
    )


def _starts_an_edit(event: Event) -> bool:
    tool = event.get("tool") or event.get("tool_name")
    return tool in _EDIT_TOOLS and event.get("event") == "PreToolUse" and event.get("decision") != "block"


def _large_scratchpad(pad: Scratchpad, restart: str) -> Finding | None:
    size = sum(os.lstat(path).st_size for path in _files_in(pad.folder) if os.path.lexists(path))
    if size <= LARGE_SCRATCHPAD:
        return None
    message = f"The scratchpad holds {size >> 20:,} MB, over the 100 MB advised"
    return Finding("scratchpad-large", Severity.NOTE, message, fix=restart)


def _files_in(folder: Path) -> list[str]:
    if folder.is_symlink():
        return []
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names if name != ".gitkeep")
    return list(islice(paths, _MOST_FILES_SIZED))
