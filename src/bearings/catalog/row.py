"""What the catalog knows of an entry without opening it. Plain data: the first frame cannot wait for pydantic."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bearings.model.legacy import Checkpoint

_JOINT = "\0"


def make_key(source: str, path: str, part: str) -> str:
    return f"{source}{_JOINT}{path}{_JOINT}{part}"


def split_key(key: str) -> list[str]:
    """The source, the path and the part."""
    return key.split(_JOINT, 2)


def key_of(checkpoint: "Checkpoint") -> str:
    return make_key(checkpoint.source, checkpoint.path, checkpoint.part)


@dataclass(slots=True)
class Row:
    key: str
    """Unique, and the same after its file is edited: what a selection holds on to."""
    id: str
    source: str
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
    """Its title, id, branch, project and phase, case-folded for the filter."""
    blocked: bool
    hint: bool
    latest: bool
    work: tuple[int, ...]
    """Entries that have one of these in common are the same work. Numbers, because 100,000 rows add up."""
    history: str | None
    """Why it is folded into History: ignored, archived, finished or superseded."""
    ignored: bool = False
    superseded_by: "Row | None" = field(default=None, repr=False, compare=False)

    def pack(self) -> tuple[object, ...]:
        """As the cache can store it, without the link to another row. `Row(*packed)` undoes it."""
        return tuple(getattr(self, name) for name in self.__slots__[:-1])

    @property
    def path(self) -> str:
        return split_key(self.key)[1]

    @property
    def saved_at(self) -> datetime:
        epoch = datetime.fromtimestamp(0, timezone(timedelta(seconds=self.offset)))
        return epoch + timedelta(seconds=self.saved)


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
