"""A snapshot: what was recovered of a session when the hook ran, with git's facts of that moment."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from bearings.model.errors import Unreadable
from bearings.model.item import Result, State
from bearings.state import snapshots
from bearings.state.folders import StateError


class Task(BaseModel):
    text: str
    state: State = State.OPEN


class Run(BaseModel):
    check: str
    detail: str | None = None
    result: Result = Result.UNKNOWN
    command: str | None = None


class Session(BaseModel):
    """A snapshot stores this as it is, so a field may be added, with a default, but never renamed or retyped."""

    agent: str
    title: str = ""
    cwd: str = ""
    """Where it was launched."""
    branch: str = ""
    last_active: AwareDatetime | None = None
    turns: int = 0
    """How many things the agent has said or done."""
    goal: str = ""
    prompts: list[str] = Field(default_factory=list)
    reply: str = ""
    summary: str = ""
    plan: str = ""
    plan_path: str = ""
    remaining: list[Task] = Field(default_factory=list)
    completed: list[str] = Field(default_factory=list)
    blockers: list[str] = Field(default_factory=list)
    files: list[str] = Field(default_factory=list)
    checks: list[Run] = Field(default_factory=list)
    unfinished: list[str] = Field(default_factory=list)
    """Tool calls that have no result."""
    damaged_lines: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.goal or self.summary or self.remaining or self.completed or self.files or self.checks)


class GitFacts(BaseModel):
    at: AwareDatetime
    worktree: str
    branch: str | None = None
    commit: str | None = None
    uncommitted: list[str] = Field(default_factory=list)
    file_hashes: dict[str, str] = Field(default_factory=dict)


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
