"""A snapshot: what was recovered of a session when the hook ran, with git's facts of that moment."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from bearings.model.errors import Unreadable
from bearings.sources.session.recovered import Session
from bearings.state import snapshots
from bearings.state.folders import StateError


class GitFacts(BaseModel):
    at: AwareDatetime
    worktree: str
    branch: str | None = None
    commit: str | None = None
    uncommitted: list[str] = []
    file_hashes: dict[str, str] = {}


class Snapshot(BaseModel):
    """The stored form, which every later release must open."""

    session_id: str
    title: str
    at: float
    trigger: str
    transcript: str
    git: GitFacts
    session: Session


def load_snapshot(path: Path) -> Snapshot:
    try:
        return Snapshot.model_validate(snapshots.load(path))
    except StateError as error:
        raise Unreadable(path, str(error).removeprefix(f"{path}: ")) from error
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise Unreadable(path, f"the snapshot is damaged at `{field}`", "Remove it.") from error
