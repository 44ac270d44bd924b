"""What is recovered of a session, whichever agent ran it."""

from dataclasses import dataclass, replace
from datetime import datetime

from bearings.model.item import Result, State


@dataclass(frozen=True, slots=True)
class Task:
    text: str
    state: State = State.OPEN


@dataclass(frozen=True, slots=True)
class Run:
    check: str
    detail: str | None = None
    result: Result = Result.UNKNOWN
    command: str | None = None


@dataclass(frozen=True, slots=True)
class Rejection:
    plan: str
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Session:
    """A snapshot stores this as it is, so a field may be added, with a default, but never renamed or retyped."""

    agent: str
    title: str = ""
    cwd: str = ""
    """Where it was launched, or where the person has moved it since."""
    last_cwd: str = ""
    """Where the agent's own tools had taken it by the end."""
    repository: str = ""
    """What its client knows the repository by, apart from its folder."""
    branch: str = ""
    last_active: datetime | None = None
    turns: int = 0
    """How many things the agent has said or done, rewound ones included."""
    scripted: bool = False
    archived: bool = False
    goal: str = ""
    prompts: tuple[str, ...] = ()
    """The last few."""
    earlier_prompts: tuple[str, ...] = ()
    """All the others, and the whole of any that is cut short in `prompts`."""
    reply: str = ""
    summary: str = ""
    plan: str = ""
    plan_path: str = ""
    rejections: tuple[Rejection, ...] = ()
    remaining: tuple[Task, ...] = ()
    completed: tuple[str, ...] = ()
    blockers: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    checks: tuple[Run, ...] = ()
    unfinished: tuple[str, ...] = ()
    """Tool calls that have no result."""
    unanswered: bool = False
    """The model was sent a tool's result, and nothing came back."""
    stopped_by: str = ""
    """The usage limit or API error that ended it, in the client's words."""
    damaged_lines: int = 0
    unknown_records: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.goal or self.summary or self.remaining or self.completed or self.files or self.checks)

    @property
    def is_understood(self) -> bool:
        """Unknown records are ordinary, unless one whole side of the conversation is missing too."""
        has_both_sides = (self.goal or self.summary) and self.turns
        return bool(has_both_sides) or not (self.unknown_records or (self.damaged_lines and self.is_empty))

    def going_on(self) -> "Session":
        """While a session runs, a call with no result is only under way."""
        return replace(self, unfinished=(), unanswered=False)
