"""Taking a session's snapshot when it is compacted or ends, and giving it back."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bearings.catalog import reading
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.repo.git import GitError
from bearings.repo.project import Project
from bearings.save.git_snapshot import git_snapshot
from bearings.sources.base import Candidate
from bearings.sources.session.mapping import title_of
from bearings.sources.session.reading import recover
from bearings.sources.session.recovered import Session
from bearings.sources.session.snapshot import GitFacts, Snapshot, load_snapshot
from bearings.sources.session.source import SOURCE
from bearings.state import snapshots


def take_snapshot(project: Project, session_id: str, transcript_path: str | None, trigger: str) -> Path | None:
    """The snapshot's file, or None for an empty session, which may not even have a transcript."""
    if not (recovered := recover(session_id, transcript_path)):
        return None
    transcript, session = recovered
    if "compact" in trigger.casefold():  # The session goes on, and its transcript may lag behind it.
        session = session.going_on()
    now = datetime.now(UTC)
    snapshot = Snapshot(
        session_id=session_id,
        title=title_of(session),
        at=now.timestamp(),
        trigger=trigger,
        transcript=transcript,
        git=_earlier_facts(project, session_id, session) or _git_facts(project, now),
        session=session,
    )
    return snapshots.put(project.key, session_id, snapshot.model_dump())


def snapshot_checkpoint(project: Project, session_id: str) -> Checkpoint | None:
    """The session's snapshot as it was taken. The transcript, which may be huge, is not read."""
    if not snapshots.has(project.key, session_id):
        return None
    return reading.read(SOURCE, Candidate(str(snapshots.path_for(project.key, session_id))), project)


def _earlier_facts(project: Project, session_id: str, session: Session) -> GitFacts | None:
    """Opening an old session and closing it again must not make what it knows look current."""
    with suppress(Unreadable):
        earlier = load_snapshot(snapshots.path_for(project.key, session_id))
        if earlier.session.turns == session.turns:
            return earlier.git
    return None


def _git_facts(project: Project, now: datetime) -> GitFacts:
    facts = GitFacts(at=now, worktree=str(project.root), branch=project.branch)
    with suppress(GitError):  # The session's own part is worth keeping even so.
        if git := git_snapshot(project):
            facts.commit, facts.uncommitted, facts.file_hashes = git.tree.head, git.uncommitted, git.file_hashes
    return facts
