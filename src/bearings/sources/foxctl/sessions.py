"""What is true of foxctl's sessions right now: which one is current, which are running, and where one came from."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import load_json
from bearings.formats.dates import parse_time
from bearings.formats.text import read_text
from bearings.formats.tree import as_text, dig
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint, Section
from bearings.repo.project import Project
from bearings.sources.foxctl.contents import Record, load_sessions
from bearings.sources.foxctl.stores import NAMES, identity_folders, variable
from bearings.sources.foxctl.workspace import path_hash
from bearings.sources.ownership import worktree_of

_VARIABLES = tuple(f"{tool.upper()}_SESSION_ID" for tool in (*NAMES, "claude", "opencode", "cursor"))
_LAST_RESORT = "TERM_SESSION_ID"
_HOOKS_SUFFIX = "-claude"
_HOOKS_TRUSTED_FOR = 3600
_IDENTITY_SUFFIXES = (_HOOKS_SUFFIX, *(f"-{tool}" for tool in NAMES), "")
_LONGEST_LINEAGE = 50


class Identity(NamedTuple):
    session_id: str
    named_by: str
    parent_id: str | None = None


def add_live_state(checkpoint: Checkpoint, project: Project, now: datetime) -> None:
    held = load_sessions(project)
    known, unknown = held.sessions, "status unknown" if held.skipped else "not in the sessions store"
    checkpoint.problems += [
        f"Whether a session is still active is not known. {os.path.basename(store.path)}: {store.reason}"
        for store in held.skipped
    ]
    worktree = worktree_of(checkpoint.working_dir, project) or project.root
    workspaces = _spellings(worktree, checkpoint, project)
    if current := _current_session(workspaces, now):
        status = known.get(current.session_id, {}).get("status") or unknown
        checkpoint.facts["Current session"] = f"{current.session_id} ({status}), from {current.named_by}"
    if name := checkpoint.session_id:
        session = known.get(name, {})
        if session.get("status"):
            checkpoint.facts["Session"] = checkpoint.recap["Session"] = f"{name} ({_standing(session)})"
        parent = session.get("parent_session_id") or _recorded_parent(name, workspaces, now)
        checkpoint.sections += filter(None, [_lineage(name, parent, known, unknown)])
    if running := _running(known, project, worktree):
        checkpoint.findings.append(_session_active(running, checkpoint.session_id))


def active_in(worktree: Path, project: Project) -> list[str]:
    return list(map(_describe, _running(load_sessions(project).sessions, project, worktree)))


def _spellings(worktree: Path, checkpoint: Checkpoint, project: Project) -> list[str]:
    """An identity file is named by the workspace's path as it was given, which may be a link or a subfolder."""
    given = (variable("WORKSPACE"), os.environ.get("CLAUDE_PROJECT_DIR"), checkpoint.working_dir)
    ours = [path for path in given if path and worktree_of(path, project) == worktree]
    return list(dict.fromkeys([*ours, str(worktree)]))


def _standing(session: Record) -> str:
    return "still active" if session["status"] == "running" else f"ended: {session['status']}"


def _session_active(running: list[Record], own: str | None) -> Finding:
    names = [session["id"] for session in running]
    whose = f"Its session, {own}, is" if own in names else f"Another foxctl session, {names[0]}, is"
    return Finding(
        code="session-active",
        severity="warning",
        message=f"{whose} still active in this workspace",
        evidence=list(map(_describe, running)),
        advice="Go on in that session, or end it first. If it has crashed, launch with --force.",
    )


def _current_session(workspaces: list[str], now: datetime) -> Identity | None:
    """The session that foxctl would take for the present one, by its own order."""
    return next(filter(None, _identities(workspaces, now)), None)


def _recorded_parent(session_id: str, workspaces: list[str], now: datetime) -> str | None:
    """A session that has no row yet may have its parent in an identity file."""
    identities = filter(None, _identities(workspaces, now))
    return next((found.parent_id for found in identities if found.session_id == session_id and found.parent_id), None)


def _running(sessions: dict[str, Record], project: Project, worktree: Path) -> list[Record]:
    """Status alone decides: an identity file outlives its session."""
    active = [session for session in sessions.values() if session["status"] == "running"]
    return [session for session in active if worktree_of(session["workspace_path"], project) == worktree]


def _describe(session: Record) -> str:
    agent = f" of agent {session['agent_id']}" if session["agent_id"] else ""
    started = f", started {when}" if (when := _clock(session["started_at"])) else ""
    return f"foxctl session {session['id']}{agent}{started}"


def _lineage(session_id: str, parent_id: str | None, sessions: dict[str, Record], unknown: str) -> Section | None:
    """The chain from the first session to this one. None for a session with no parent."""
    chain = [session_id]
    while parent_id and parent_id not in chain and len(chain) < _LONGEST_LINEAGE:
        chain.append(parent_id)
        parent_id = sessions.get(parent_id, {}).get("parent_session_id")
    if len(chain) == 1:
        return None
    lines = [f"- {_link(name, sessions.get(name), unknown)}" for name in reversed(chain)]
    if parent_id:
        lines.insert(0, f"- The chain loops back to {parent_id}" if parent_id in chain else "- Earlier sessions…")
    return Section(title="Lineage", text="\n".join(lines))


def _link(name: str, session: Record | None, unknown: str) -> str:
    if not session:
        return f"`{name}` ({unknown})"
    facts = ", ".join(filter(None, [session["status"], _clock(session["started_at"]), session["git_branch"]]))
    summary = session["summary"].strip().partition("\n")[0]
    return f"`{name}`" + (f" ({facts})" if facts else "") + (f": {summary}" if summary else "")


def _clock(stamp: str) -> str | None:
    moment = parse_time(stamp)
    return moment and f"{moment.at.astimezone():%Y-%m-%d %H:%M}"


def _identities(workspaces: list[str], now: datetime) -> Iterator[Identity | None]:
    yield from map(_from_variable, _VARIABLES)
    for suffix in _IDENTITY_SUFFIXES:
        for folder in identity_folders():
            yield from (_from_file(folder / f"{path_hash(path)}{suffix}.json", now) for path in workspaces)
    yield _from_variable(_LAST_RESORT)


def _from_variable(name: str) -> Identity | None:
    value = os.environ.get(name, "").strip()
    return Identity(value, name) if value else None


def _from_file(path: Path, now: datetime) -> Identity | None:
    with suppress(OSError, Unreadable):  # foxctl, too, goes on to the next file.
        if path.stem.endswith(_HOOKS_SUFFIX) and now.timestamp() - path.stat().st_mtime > _HOOKS_TRUSTED_FOR:
            return None
        tree = load_json(read_text(path).text, path).tree
        if session_id := as_text(dig(tree, "session_id")):
            return Identity(session_id, f"the identity file {path.name}", as_text(dig(tree, "parent_id")))
    return None
