"""What each of an agent's hook events is answered with.

This runs at every start of every session, and mostly has nothing to say. So whatever needs the model,
a source or git is imported only once there is something to save or deliver.
"""

import os
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from bearings.catalog.hint import resumable
from bearings.catalog.projects import open_project
from bearings.repo.project import Project
from bearings.resume.fitting import label
from bearings.sources.foxctl import stores
from bearings.state import briefed, pending, snapshots

Send = Callable[[Mapping[str, object]], None]
_Say = Callable[[str, str], None]
"""Takes what the model is to read, then the line that the person sees."""

_JUST_ENDED = 120
"""Seconds. `/clear` links its new session to the old one by nothing but time and place."""
_LONGEST_TITLE = 80
_PLAIN_ID = re.compile(r"\w[\w-]{0,63}")


class _Event(NamedTuple):
    """Named as in the agent's JSON. A field that is absent or is no string is empty."""

    hook_event_name: str
    session_id: str
    transcript_path: str
    cwd: str
    source: str


def answer(fields: Mapping[str, object], now: float, send: Send) -> None:
    event = _Event(*(value if isinstance(value := fields.get(name), str) else "" for name in _Event._fields))
    try:
        if event.hook_event_name == "SessionStart":
            _start(_project(event), event, now, send)
        elif event.hook_event_name in ("PreCompact", "SessionEnd") and event.session_id:
            from bearings.agents.snapshot import take_snapshot

            take_snapshot(_project(event), event.session_id, event.transcript_path or None, event.hook_event_name)
    except Exception as error:
        error.add_note(f"{event.hook_event_name} in {event.cwd or 'the working directory'}:")
        raise


def _project(event: _Event) -> Project:
    """The event's folder follows the agent's `cd`, which outside git would make each subfolder a project."""
    started_in = os.environ.get("CLAUDE_PROJECT_DIR", "")
    if not os.path.isdir(started_in):
        return open_project(event.cwd or os.curdir)
    project = open_project(event.cwd) if os.path.isdir(event.cwd) else None
    return project if project and project.is_git else open_project(started_in)


def _start(project: Project, event: _Event, now: float, send: Send) -> None:
    def say(context: str, notice: str) -> None:
        output = {"hookEventName": "SessionStart", "additionalContext": context}
        send({"hookSpecificOutput": output, "systemMessage": notice})

    ticket = os.environ.get(briefed.LAUNCH_VARIABLE)
    was_launched = bool(ticket and briefed.redeem(ticket, event.session_id))
    if event.source != "compact" and (was_launched or _deliver_choice(project, event, now, say)):
        return
    if event.source in ("compact", "resume") and event.session_id:
        _restore(project, event, say)
    elif hint := _cleared_hint(project, event, now) or _resume_hint(project, now):
        say(f"{hint} Nothing has been chosen or restored.", hint)


def _deliver_choice(project: Project, event: _Event, now: float, say: _Say) -> bool:
    with pending.take(project.key, project.root, now) as choice:
        if choice is None:
            return False
        from bearings.agents.delivery import of_choice

        delivery = of_choice(project, choice)
        say(delivery.text, delivery.notice)
    # Outside the block: once the brief is out, no failure may put the choice back.
    delivery.record(project, event.session_id)
    return True


def _restore(project: Project, event: _Event, say: _Say) -> None:
    began = briefed.recall(event.session_id)
    if began or snapshots.has(project.key, event.session_id) or stores.SNAPSHOTS.files():
        from bearings.agents.reminder import remind

        remind(project, event.session_id, began, say)


def _cleared_hint(project: Project, event: _Event, now: float) -> str | None:
    ended = snapshots.newest(project.key, str(project.root)) if event.source == "clear" else None
    if ended is None or now - ended.at > _JUST_ENDED:
        return None
    command = f"bearings open {ended.session_id}" if _PLAIN_ID.fullmatch(ended.session_id) else "bearings"
    return f"Bearings saved the session that just ended, {_quoted(ended.title)}. Run `{command}` to resume it."


def _resume_hint(project: Project, now: float) -> str | None:
    title = resumable(project, now)
    return f"Bearings has something to resume here, {_quoted(title)}. Run `bearings` to see it." if title else None


def _quoted(title: str) -> str:
    return f"“{label(title, _LONGEST_TITLE)}”"
