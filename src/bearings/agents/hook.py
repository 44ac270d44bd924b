"""What each of an agent's hook events is answered with.

This runs at every start of every session, and mostly has nothing to say. So whatever needs a reader
or git is imported only once there is something to save or deliver.
"""

import os
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from bearings.agents.agent import Agent, Event
from bearings.agents.known import sender_of
from bearings.catalog.hint import resumable
from bearings.catalog.projects import open_project
from bearings.repo.project import Project
from bearings.resume.quoting import label
from bearings.state import briefed, pending, snapshots
from bearings.state.briefed import Flag

Send = Callable[[Mapping[str, object]], None]

_JUST_ENDED = 120
"""Seconds. `/clear` links its new session to the old one by nothing but time and place."""
_SAME_TURN = 60
"""Seconds between the two starts of a resume that also compacts."""
_LONGEST_TITLE = 80
_PLAIN_ID = re.compile(r"\w[\w-]{0,63}")


def answer(fields: Mapping[str, object], now: float, send: Send) -> None:
    event = Event(*(value if isinstance(value := fields.get(name), str) else "" for name in Event._fields))
    if handle := _HANDLERS.get(event.hook_event_name):
        try:
            handle(_Call(sender_of(fields), _project(event), event, fields, now, send))
        except Exception as error:
            error.add_note(f"{event.hook_event_name} in {event.cwd or 'the working directory'}:")
            raise


class _Call(NamedTuple):
    """One run of the hook."""

    agent: Agent
    project: Project
    event: Event
    fields: Mapping[str, object]
    now: float
    send: Send

    def say(self, context: str, notice: str) -> None:
        """`context` is for the model, and `notice` is one line for the person."""
        output = {"hookEventName": self.event.hook_event_name, "additionalContext": context}
        self.send({"hookSpecificOutput": output, "systemMessage": notice})


def _project(event: Event) -> Project:
    """The event's folder follows the agent's `cd`, which outside git would make each subfolder a project."""
    started_in = os.environ.get("CLAUDE_PROJECT_DIR", "")
    if not os.path.isdir(started_in):
        return open_project(event.cwd or os.curdir)
    project = open_project(event.cwd) if os.path.isdir(event.cwd) else None
    return project if project and project.is_git else open_project(started_in)


def _on_start(call: _Call) -> None:
    agent, source, session = call.agent, call.event.source, call.event.session_id
    if source == "compact":
        resumed_at = briefed.take_flag(session, Flag.RESUMED)
        if resumed_at is None or call.now - resumed_at > _SAME_TURN:
            _remind(call)
    elif source == "clear" and not agent.hears_after_clear:
        briefed.set_flag(session, Flag.CLEARED, call.now)
        if not _choice_waits(call):
            _hint(call)
    elif source == "resume":
        # The compaction is answered in any case. Until then the session has forgotten nothing.
        can_wait = agent.is_about_to_compact(call.fields)
        was_told = _was_launched(call) or _deliver_choice(call) or (not can_wait and _remind(call))
        if was_told and agent.starts_twice:
            briefed.set_flag(session, Flag.RESUMED, call.now)
    elif not (_was_launched(call) or _deliver_choice(call) or briefed.recall(session)):
        _hint(call)


def _on_prompt(call: _Call) -> None:
    """Make up for the starts that this agent does not pass on to its model."""
    session = call.event.session_id
    if briefed.take_flag(session, Flag.CLEARED) is not None:
        _deliver_choice(call)
    elif briefed.take_flag(session, Flag.RESUMED) is None and call.agent.was_compacted(call.event):
        try:
            _save_snapshot(call, "PostCompact")
        finally:
            _remind(call)


def _on_compact(call: _Call) -> None:
    briefed.take_flag(call.event.session_id, Flag.RESUMED)  # What it was told at the resume is about to go.
    _save_snapshot(call, "PreCompact")


def _on_end(call: _Call) -> None:
    _save_snapshot(call, "SessionEnd")


_HANDLERS = {"SessionStart": _on_start, "BeforeAgent": _on_prompt, "PreCompact": _on_compact, "SessionEnd": _on_end}


def _was_launched(call: _Call) -> bool:
    """Whether Bearings started this session with the brief as its prompt."""
    if not call.agent.shares_a_server:
        ticket = os.environ.get(briefed.LAUNCH_VARIABLE)
    else:  # A launch withdraws the choice that waits, so if one does, it was made since.
        ticket = None if _choice_waits(call) else briefed.ticket_at(str(call.project.root), call.now)
    return bool(ticket and briefed.redeem(ticket, call.event.session_id))


def _choice_waits(call: _Call) -> bool:
    return any(choice.worktree == str(call.project.root) for choice in pending.waiting(call.project.key, call.now))


def _deliver_choice(call: _Call) -> bool:
    project = call.project
    with pending.take(project.key, project.root, call.now) as choice:
        if choice is None:
            return False
        from bearings.agents.delivery import of_choice

        delivery = of_choice(project, choice, call.agent)
        call.say(delivery.text, delivery.notice)
    # Outside the block: once the brief is out, no failure may put the choice back.
    delivery.record(project, call.event.session_id)
    return True


def _save_snapshot(call: _Call, trigger: str) -> None:
    if session := call.event.session_id:
        from bearings.agents.snapshot import take_snapshot

        take_snapshot(call.project, session, call.event.transcript_path or None, trigger)


def _remind(call: _Call) -> bool:
    from bearings.sources.foxctl import stores

    session = call.event.session_id
    began = briefed.recall(session)
    if not session or not (began or snapshots.has(call.project.key, session) or stores.SNAPSHOTS.files()):
        return False
    from bearings.agents.reminder import remind

    return remind(call.project, session, began, call.agent, call.say)


def _hint(call: _Call) -> None:
    if hint := _cleared_hint(call) or _resume_hint(call):
        call.say(call.agent.fit(lambda _: f"{hint} Nothing has been chosen or restored."), hint)


def _cleared_hint(call: _Call) -> str | None:
    ended = snapshots.newest(call.project.key, str(call.project.root)) if call.event.source == "clear" else None
    if ended is None or call.now - ended.at > _JUST_ENDED:
        return None
    command = f"bearings open {ended.session_id}" if _PLAIN_ID.fullmatch(ended.session_id) else "bearings"
    return f"Bearings saved the session that just ended, {_quoted(ended.title)}. Run `{command}` to resume it."


def _resume_hint(call: _Call) -> str | None:
    title = resumable(call.project, call.now, _quoted)  # Kept with the answer: masking secrets is slow to set up.
    return f"Bearings has something to resume here, {title}. Run `bearings` to see it." if title else None


def _quoted(title: str) -> str:
    return f"“{label(title, _LONGEST_TITLE)}”"
