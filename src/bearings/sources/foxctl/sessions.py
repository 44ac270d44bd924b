"""What is true of foxctl's sessions right now: which one is current, which are running, and where one came from."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import data_in
from bearings.formats.sqlite import Row
from bearings.formats.tree import as_text, dig
from bearings.model.checkpoint import Checkpoint, Context, Extra
from bearings.model.finding import Finding, Severity
from bearings.repo.project import Project
from bearings.sources.foxctl.contents import Contents, started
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


def with_live_state(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    held = Contents(project)
    known, unknown = held.sessions, "status unknown" if held.skipped else "not in the sessions store"
    worktree = worktree_of(checkpoint.location.working_dir, project) or project.root
    identities = list(filter(None, _identities(_spellings(worktree, checkpoint, project), now)))
    facts, recap, lineage = {}, {}, None
    if current := next(iter(identities), None):
        status = known.get(current.session_id, {}).get("status") or unknown
        facts["Current session"] = f"{current.session_id} ({status}), from {current.named_by}"
    if name := checkpoint.session.id:
        session = known.get(name, {})
        if state := session.get("status"):
            recap["Session"] = f"{name} (still active)" if state == "running" else f"{name} (ended: {state})"
        # A session that has no row yet may have its parent in an identity file.
        parents = [session.get("parent_session_id"), *(it.parent_id for it in identities if it.session_id == name)]
        lineage = _lineage(name, next(filter(None, parents), None), known, unknown)
    running = held.running_in(worktree)
    unread = (f"{os.path.basename(store.path)}: {store.reason}" for store in held.skipped)
    return replace(checkpoint, context=Context(recap=recap)).adding(
        facts=facts | recap,
        extras=[lineage] if lineage else [],
        findings=[_session_active(running, name)] if running else [],
        problems=(f"Whether a session is still active is not known. {it}" for it in unread),
    )


def _spellings(worktree: Path, checkpoint: Checkpoint, project: Project) -> list[str]:
    """An identity file is named by the workspace's path as it was given, which may be a link or a subfolder."""
    given = (variable("WORKSPACE"), os.environ.get("CLAUDE_PROJECT_DIR"), checkpoint.location.working_dir)
    ours = [path for path in given if path and worktree_of(path, project) == worktree]
    return list(dict.fromkeys([*ours, str(worktree)]))


def _session_active(running: dict[str, str], own: str | None) -> Finding:
    whose = f"Its session, {own}, is" if own in running else f"Another foxctl session, {next(iter(running))}, is"
    return Finding(
        "session-active",
        Severity.WARNING,
        f"{whose} still active in this workspace",
        evidence=tuple(running.values()),
        advice="Go on in that session, or end it first. If it has crashed, launch with --force.",
    )


def _lineage(session_id: str, parent_id: str | None, sessions: dict[str, Row], unknown: str) -> Extra | None:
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
    return Extra("Lineage", "\n".join(lines))


def _link(name: str, session: Row | None, unknown: str) -> str:
    if not session:
        return f"`{name}` ({unknown})"
    facts = ", ".join(filter(None, [session["status"], started(session), session["git_branch"]]))
    summary = session["summary"].strip().partition("\n")[0]
    return f"`{name}`" + (f" ({facts})" if facts else "") + (f": {summary}" if summary else "")


def _identities(workspaces: list[str], now: datetime) -> Iterator[Identity | None]:
    """In the order in which foxctl looks for the present session."""
    yield from map(_from_variable, _VARIABLES)
    for suffix in _IDENTITY_SUFFIXES:
        for folder in identity_folders():
            yield from (_from_file(folder / f"{path_hash(path)}{suffix}.json", now) for path in workspaces)
    yield _from_variable(_LAST_RESORT)


def _from_variable(name: str) -> Identity | None:
    value = os.environ.get(name, "").strip()
    return Identity(value, name) if value else None


def _from_file(path: Path, now: datetime) -> Identity | None:
    with suppress(OSError):  # foxctl, too, goes on to the next file.
        if path.stem.endswith(_HOOKS_SUFFIX) and now.timestamp() - path.stat().st_mtime > _HOOKS_TRUSTED_FOR:
            return None
        if session_id := as_text(dig(tree := data_in(path), "session_id")):
            return Identity(session_id, f"the identity file {path.name}", as_text(dig(tree, "parent_id")))
    return None
