"""The `checkpoint` object of `show --json`."""

from typing_extensions import TypedDict

from bearings.cli.documents.common import each, make
from bearings.model import checkpoint as model
from bearings.model import item as items
from bearings.model.checkpoint import Progress
from bearings.model.item import Result, Section, State
from bearings.model.time_origin import TimeOrigin

_LISTS = ("remaining", "validation", "completed", "decisions", "blockers", "risks")


class Task(TypedDict):
    text: str
    state: State


class Check(TypedDict):
    check: str
    detail: str | None
    result: Result
    command: str | None


class Extra(TypedDict):
    title: str
    text: str


class Checkpoint(TypedDict):
    """What the file says, whatever is marked.

    An item's first line is its headline, and further lines are its sub-items, as indented Markdown. An item that only
    a person can settle starts with `Needs a person: `.
    """

    id: str
    source: str
    path: str
    paths: list[str]
    """Every file that it was read from."""
    title: str
    saved_at: str | None
    saved_at_origin: TimeOrigin
    author: str | None
    project: str | None
    branch: str | None
    worktree: str | None
    working_dir: str | None
    commit: str | None
    status: str | None
    objective: str | None
    summary: str | None
    next_action: str | None
    next_command: str | None
    """Bearings never runs it."""
    next_command_reason: str | None
    next_command_preconditions: str | None
    progress: Progress | None
    unrecorded: list[str]
    """The lists that the file lacks. An empty list that is not named here was recorded as "none"."""
    remaining: list[Task]
    """Ticked items are in `completed`."""
    validation: list[Check]
    completed: list[str]
    decisions: list[str]
    blockers: list[str]
    risks: list[str]
    files: list[str]
    """The files that it names, as written."""
    uncommitted: list[str]
    """Those that were uncommitted when it was saved."""
    reading: list[str]
    """Those to read first."""
    facts: dict[str, str]
    """Labelled values, such as an issue or a phase."""
    sections: list[Extra]
    """Whatever fits no other key."""


def as_written(checkpoint: model.Checkpoint) -> Checkpoint:
    saved, named = checkpoint.saved, checkpoint.references
    tasks, checks = checkpoint.items_in(Section.REMAINING), checkpoint.items_in(Section.VALIDATION)
    unrecorded = [name for name in _LISTS if not checkpoint.records(Section(name))]
    return make(
        Checkpoint,
        *(checkpoint, checkpoint.location, checkpoint.overview, saved, named),
        saved_at=saved.at and saved.at.isoformat(timespec="seconds"),
        saved_at_origin=saved.origin,
        unrecorded=unrecorded if named.files or named.recorded else [*unrecorded, "files"],
        remaining=[make(Task, task, text=task.written) for task in tasks],
        validation=[make(Check, item.check or items.Check(), check=item.written) for item in checks],
        sections=each(Extra, checkpoint.extras),
        **{name: [item.written for item in checkpoint.items_in(Section(name))] for name in _LISTS[2:]},
    )
