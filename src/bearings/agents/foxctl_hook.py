"""foxctl's snapshots for hooks: one session's own, and the whole answer of foxctl's restore script."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bearings.agents.delivery import assess_snapshot
from bearings.catalog import reading
from bearings.catalog.projects import open_project
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import BearingsError, Unreadable
from bearings.model.resolution import Kind
from bearings.repo.project import Project
from bearings.resume import resolve
from bearings.resume.brief import HEADING, brief
from bearings.resume.quoting import HOOK_LIMIT, units
from bearings.sources.foxctl import contents, stores
from bearings.sources.foxctl.contents import Entry
from bearings.sources.foxctl.reading import items_restored, with_gotchas_apart
from bearings.sources.foxctl.source import SOURCE
from bearings.state import failures
from bearings.state.folders import StateError

_TRIGGERS = ("compact", "resume", "startup")
_AGE_UNITS = (("d", 86400), ("h", 3600), ("m", 60))


def session_snapshot(project: Project, session_id: str) -> Checkpoint | None:
    """foxctl's newest snapshot of that session. Raises `Unreadable` if trouble with the store may be hiding it."""
    found = _newest(project, session_id) if session_id and stores.SNAPSHOTS.files() else None
    return found[1] if found else None


def restore_output(event: Mapping[str, object], now: datetime) -> dict[str, object]:
    """Always an object that approves, whatever goes wrong: foxctl's callers expect one."""
    try:
        return _restore(event, now)
    except (BearingsError, StateError) as error:
        with suppress(OSError):
            failures.note(f"foxctl restore: {error}")
        return _nothing(f"nothing restored: {error}")


def _restore(event: Mapping[str, object], now: datetime) -> dict[str, object]:
    given = {key: value for key, value in event.items() if isinstance(value, str) and "\0" not in value}
    if not stores.SNAPSHOTS.files():
        return _nothing("no memory store")
    workspace = given.get("workspace") or stores.variable("WORKSPACE") or os.environ.get("CLAUDE_PROJECT_DIR")
    project = open_project(workspace or given.get("cwd") or os.curdir)
    if not (found := _newest(project, None)):
        return _nothing("no snapshots found")
    entry, snapshot = found
    saved = replace(snapshot.saved, at=(taken := snapshot.saved.at or now))
    overview = replace(snapshot.overview, summary=given.get("conversation_summary") or snapshot.overview.summary)
    assessment = assess_snapshot(project, replace(snapshot, saved=saved, overview=overview))
    age = _age((now - taken).total_seconds())
    since = age if age == "just now" else f"{age} ago"
    # Claude Code's own event names the trigger `source`.
    trigger = next((given[key] for key in ("trigger", "source") if given.get(key) in _TRIGGERS), _TRIGGERS[0])
    opening = f"\n\n_Restored after {trigger} (snapshot from {since})_"
    context = brief(assessment, None, limit=HOOK_LIMIT - units(opening)).replace(HEADING, HEADING + opening, 1)
    resolve.record(project, assessment, Kind.DELIVERED, session_id=given.get("session_id"))
    return {
        "hook_output": {
            "decision": "approve",
            "reason": f"Restored session snapshot from {since}",
            "context": context,
            "env": {"FOXCTL_SESSION_RESTORED": "true", "FOXCTL_SNAPSHOT_ID": snapshot.id},
        },
        "snapshot_id": snapshot.id,
        "snapshot_age": age,
        "items_restored": items_restored(entry),
    }


def _newest(project: Project, session_id: str | None) -> tuple[Entry, Checkpoint] | None:
    """Of one session, or else of this worktree. Snapshots from a folder that is gone stand in if it has none."""
    held = contents.Contents(project)
    entries = [entry for entry in held.entries if entry.snapshot and session_id in (None, entry.snapshot["session_id"])]
    entries.sort(key=lambda entry: entry.taken, reverse=True)
    trouble = [Unreadable(skipped.path, skipped.cause, skipped.advice) for skipped in held.skipped if skipped.problem]
    for entry in entries if session_id else contents.of_this_worktree(entries, project):
        try:
            snapshot = with_gotchas_apart(reading.read(SOURCE, entry.candidate, project))
        except Unreadable as error:
            trouble.append(error)
        else:
            passed_over = (f"Passed over: {error}" for error in trouble)
            return entry, replace(snapshot, problems=(*snapshot.problems, *passed_over))
    if trouble:
        raise trouble[0]
    return None


def _nothing(reason: str) -> dict[str, object]:
    return {"hook_output": {"decision": "approve", "reason": reason}, "items_restored": 0}


def _age(seconds: float) -> str:
    """In foxctl's spelling, which scripts may parse."""
    return next((f"{int(seconds // size)}{unit}" for unit, size in _AGE_UNITS if seconds >= size), "just now")
