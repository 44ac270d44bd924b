"""Reading one session from its transcript, its snapshot, or both, and deciding where it belongs."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bearings.model.checkpoint import Content
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.session.client import RUNNING, Client, Transcript, agent_of, former_top_of, installed, worktree_of
from bearings.sources.session.mapping import entry
from bearings.sources.session.recovered import Session
from bearings.sources.session.snapshot import GitFacts, Snapshot, load_snapshot
from bearings.sources.walk import stamp

_PLAIN_ID = re.compile(r"[\w-]{1,100}")


def read(candidate: Candidate, project: Project) -> Content:
    if not (agent := agent_of(candidate.path)):
        return _snapshot_entry(load_snapshot(Path(candidate.path)), project)
    snapshot, problems = None, []
    try:
        snapshot = next((load_snapshot(Path(path)) for path in candidate.also if not agent_of(path)), None)
    except Unreadable as error:
        problems.append(str(error))
    client, paths = agent.client(), [candidate.path, *filter(agent_of, candidate.also)]
    session_id = candidate.part or client.id_of(candidate.path)
    try:  # A snapshot is proof enough that the session is this project's.
        recorded = _worth_listing(client.read(session_id, paths, None if snapshot else project), client, candidate.path)
    except (Unreadable, NotACheckpoint):
        if snapshot:
            return _snapshot_entry(snapshot, project)
        raise
    session = _after_move(recorded, project)
    if not worktree_of(session.cwd, project) and (root := client.renamed_to(session, candidate.path, project)):
        session = _moved(session, _likely_top(session.cwd, root), root)
    session = _where_it_worked(session, project)
    if not (snapshot or worktree_of(session.cwd, project)):
        raise NotACheckpoint("a session of another project")
    running = (candidate.version or "").startswith(RUNNING)
    is_as_taken = snapshot and (snapshot.session.turns, snapshot.session.cwd) == (session.turns, recorded.cwd)
    git = _git_facts(snapshot, project) if snapshot and is_as_taken else None
    return entry(session_id, session, git, project, resumable=True, running=running, problems=problems)


def recover(session_id: str, said: str | None) -> tuple[str, Session] | None:
    """A session of any agent and its transcript's path, for a hook. None for an empty one. Raises `Unreadable`.

    The path that a hook is `said` can be missing or wrong, and is only one of a thread's files.
    """
    given = [os.path.abspath(said)] if said and os.path.isfile(said) else []
    agent = agent_of(given[0]) if given else None
    for client in [agent.client()] if agent else installed():
        found = client.files_of(session_id) if _PLAIN_ID.fullmatch(session_id) else []
        if paths := list({os.path.realpath(path): path for path in found + (given if agent else [])}.values()):
            with suppress(NotACheckpoint):
                session = client.read(session_id, paths, None)
                return None if session.is_empty else (max(paths, key=stamp), session)
    return None


def diagnose(project: Project) -> Iterator[Unreadable]:
    """The latest session of each agent, if its format is one that Bearings does not know."""
    for client in installed():
        found = [file for file in client.find(project) if isinstance(file, Transcript)]
        if latest := max(found, key=lambda file: stamp(file.path), default=None):
            with suppress(Unreadable, NotACheckpoint):  # The listing reports a file that cannot be opened.
                if not client.read(latest.session_id, [latest.path], None).is_understood:
                    yield _unknown_format(client, latest.path)


def _snapshot_entry(snapshot: Snapshot, project: Project) -> Content:
    session, git = _where_it_worked(_after_move(snapshot.session, project), project), _git_facts(snapshot, project)
    return entry(snapshot.session_id, session, git, project, resumable=os.path.isfile(snapshot.transcript))


def _git_facts(snapshot: Snapshot, project: Project) -> GitFacts:
    top = former_top_of(snapshot.git.worktree, project)
    return snapshot.git.model_copy(update={"worktree": _rebased(snapshot.git.worktree, top, project.main)})


def _worth_listing(session: Session, client: Client, path: str) -> Session:
    if session.cwd and not session.is_empty:
        return session
    if not session.is_understood or (session.damaged_lines and not session.cwd):
        raise _unknown_format(client, path)
    raise NotACheckpoint("an empty session")


def _unknown_format(client: Client, path: str) -> Unreadable:
    cause = f"this {client.agent.label} session is damaged, or in a new format that Bearings does not understand"
    return Unreadable(path, cause, "Upgrade Bearings, or ask the agent to save a checkpoint.")


def _where_it_worked(session: Session, project: Project) -> Session:
    """An agent that only looks into a subfolder has not moved. One that ends in another worktree has."""
    last = worktree_of(session.last_cwd, project)
    return replace(session, cwd=session.last_cwd) if last and last != worktree_of(session.cwd, project) else session


def _after_move(session: Session, project: Project) -> Session:
    top = former_top_of(session.cwd, project)
    return _moved(session, top, project.main) if top else session


def _likely_top(cwd: str, root: Path) -> Path | None:
    """The folder that has become `root`. None if `cwd` is still there, since then its files are too."""
    gone = [folder for folder in (Path(cwd), *Path(cwd).parents) if not os.path.exists(folder)]
    return next((top for top in reversed(gone) if os.path.isdir(_rebased(cwd, top, root))), None)


def _moved(session: Session, top: Path | None, root: Path) -> Session:
    return replace(
        session,
        cwd=_rebased(session.cwd, top, root) if top else str(root),
        last_cwd=_rebased(session.last_cwd, top, root),
        files=tuple(dict.fromkeys(_rebased(path, top, root) for path in session.files)),
    )


def _rebased(path: str, top: Path | None, root: Path) -> str:
    return str(root / Path(path).relative_to(top)) if top and Path(path).is_relative_to(top) else path
