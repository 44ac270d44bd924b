"""What the catalog knows of an entry without opening it. Plain data: the first frame cannot wait for pydantic."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Row:
    key: str
    """Unique, and the same after its file is edited: what a selection holds on to."""
    id: str
    source: str
    path: str
    title: str
    saved: float
    """Seconds since the epoch."""
    offset: int
    """The saved time's offset from UTC, in seconds."""
    origin: str
    """Where the saved time comes from: recorded, name, git or mtime."""
    status: str | None
    branch: str | None
    root: str | None
    """The worktree that it belongs to, where that is known."""
    author: str | None
    """Only when that is someone else."""
    digest: str
    labels: str
    """Its project, phase and such, for the filter."""
    blocked: bool
    hint: bool
    latest: bool
    work: tuple[str, ...]
    history: str | None
    """Why it is folded into History: ignored, archived, finished or superseded."""
    ignored: bool = False
    superseded_by: "Row | None" = field(default=None, repr=False, compare=False)


class Unlisted(NamedTuple):
    """A file that gave no entry, and why."""

    source: str
    path: str
    message: str


@dataclass(slots=True)
class Listing:
    rows: list[Row] = field(default_factory=list)
    """Newest first. An entry's number is its place here, from 1."""
    problems: list[Unlisted] = field(default_factory=list)
    skipped: list[Unlisted] = field(default_factory=list)
    unread: int = 0
    """Candidates that a scan under way has yet to read."""
