"""foxctl's snapshots for hooks: one session's own, and the whole answer of foxctl's restore script.

A hook mostly finds no store at all, so all that is slow to import waits until there is one.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from bearings.catalog.catalog import Catalog, open_project
from bearings.model.errors import BearingsError, Unreadable
from bearings.repo.project import Project
from bearings.sources.foxctl import stores
from bearings.state import failures
from bearings.state.folders import StateError

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment
    from bearings.model.legacy import Checkpoint
    from bearings.sources.foxctl.contents import Entry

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

    from bearings.resume import resolve
    from bearings.resume.brief import HEADING, brief
    from bearings.resume.fitting import HOOK_LIMIT, units
    from bearings.sources.foxctl.mapping import items_restored

    entry, snapshot = found
    snapshot.summary = given.get("conversation_summary") or snapshot.summary
    snapshot.saved_at = snapshot.saved_at or now
    assessment = resolve.staying(project, _assess(project, snapshot))
    age = _age((now - snapshot.saved_at).total_seconds())
    since = age if age == "just now" else f"{age} ago"
    # Claude Code's own event names the trigger `source`.
    trigger = next((given[key] for key in ("trigger", "source") if given.get(key) in _TRIGGERS), _TRIGGERS[0])
    opening = f"\n\n_Restored after {trigger} (snapshot from {since})_"
    context = brief(assessment, None, limit=HOOK_LIMIT - units(opening)).replace(HEADING, HEADING + opening, 1)
    resolve.record(project, assessment, "delivered", session_id=given.get("session_id"))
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
    from bearings.sources.foxctl import contents

    held = contents.load(project)
    entries = [entry for entry in held.entries if entry.snapshot and session_id in (None, entry.snapshot["session_id"])]
    trouble = [Unreadable(skipped.path, skipped.reason) for skipped in held.skipped if skipped.problem]
    if entries:
        from bearings.catalog import reading
        from bearings.sources.foxctl.mapping import with_gotchas_apart
        from bearings.sources.foxctl.source import SOURCE

        entries.sort(key=lambda entry: entry.taken, reverse=True)
        for entry in entries if session_id else contents.of_this_worktree(entries, project):
            try:
                snapshot = reading.read(SOURCE, entry.candidate, project)
            except Unreadable as error:
                trouble.append(error)
            else:
                snapshot.problems += [f"Passed over: {error}" for error in trouble]
                return entry, with_gotchas_apart(snapshot)
    if trouble:
        raise trouble[0]
    return None


def _assess(project: Project, snapshot: Checkpoint) -> Assessment:
    """With no warning that a session is active: it is the very one that asks."""
    from bearings.resume.assess import Assessor

    assessment = Assessor(Catalog(project)).assess_checkpoint(snapshot)
    findings = [finding for finding in assessment.findings if finding.code != "session-active"]
    return replace(assessment, findings=findings)


def _nothing(reason: str) -> dict[str, object]:
    return {"hook_output": {"decision": "approve", "reason": reason}, "items_restored": 0}


def _age(seconds: float) -> str:
    """In foxctl's spelling, which scripts may parse."""
    return next((f"{int(seconds // size)}{unit}" for unit, size in _AGE_UNITS if seconds >= size), "just now")
