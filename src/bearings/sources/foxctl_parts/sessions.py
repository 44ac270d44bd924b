"""What is true of foxctl's sessions right now: which one is current, which are running, and where one came from."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.model.checkpoint import Section
from bearings.model.errors import Unreadable
from bearings.parsing.data import load_json
from bearings.parsing.dates import parse_time
from bearings.parsing.text import read_text
from bearings.parsing.tree import as_text, dig
from bearings.repo.project import Project
from bearings.sources.foxctl_parts.contents import Record
from bearings.sources.foxctl_parts.stores import NAMES, identity_folders
from bearings.sources.foxctl_parts.workspace import path_hash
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


def current_session(workspaces: list[str], now: datetime) -> Identity | None:
    """The session that foxctl would take for the present one, by its own order."""
    return next(filter(None, _identities(workspaces, now)), None)


def recorded_parent(session_id: str, workspaces: list[str], now: datetime) -> str | None:
    """A session that has no row yet may have its parent in an identity file."""
    identities = filter(None, _identities(workspaces, now))
    return next((found.parent_id for found in identities if found.session_id == session_id and found.parent_id), None)


def running(sessions: dict[str, Record], project: Project, worktree: Path) -> list[Record]:
    """Status alone decides: an identity file outlives its session."""
    active = [session for session in sessions.values() if session["status"] == "running"]
    return [session for session in active if worktree_of(session["workspace_path"], project) == worktree]


def describe(session: Record) -> str:
    agent = f" of agent {session['agent_id']}" if session["agent_id"] else ""
    started = f", started {when}" if (when := _clock(session["started_at"])) else ""
    return f"foxctl session {session['id']}{agent}{started}"


def lineage(session_id: str, parent_id: str | None, sessions: dict[str, Record]) -> Section | None:
    """The chain from the first session to this one. None for a session with no parent."""
    chain = [session_id]
    while parent_id and parent_id not in chain and len(chain) < _LONGEST_LINEAGE:
        chain.append(parent_id)
        parent_id = sessions.get(parent_id, {}).get("parent_session_id")
    if len(chain) == 1:
        return None
    lines = [f"- {_link(name, sessions.get(name))}" for name in reversed(chain)]
    if parent_id:
        lines.insert(0, f"- The chain loops back to {parent_id}" if parent_id in chain else "- Earlier sessions…")
    return Section(title="Lineage", text="\n".join(lines))


def _link(name: str, session: Record | None) -> str:
    if not session:
        return f"`{name}` (not in the sessions store)"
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
