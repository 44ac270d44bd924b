"""What the catalog knows of a checkpoint without opening it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from bearings.model.time_origin import TimeOrigin

if TYPE_CHECKING:
    from bearings.catalog.ignored import Ignored
    from bearings.model.checkpoint import Checkpoint

_SEPARATOR = "\0"


def make_key(source: str, path: str, part: str) -> str:
    return f"{source}{_SEPARATOR}{path}{_SEPARATOR}{part}"


def split_key(key: str) -> list[str]:
    """The source, the path and the part."""
    return key.split(_SEPARATOR, 2)


def key_of(checkpoint: Checkpoint) -> str:
    return make_key(checkpoint.source, checkpoint.path, checkpoint.part)


class History(StrEnum):
    """Why a row is folded away."""

    IGNORED = "ignored"
    ARCHIVED = "archived"
    FINISHED = "finished"
    SUPERSEDED = "superseded"
    SCRIPTED = "scripted"


class Row(NamedTuple):
    """As a frozen dataclass, 10,000 take half as long again to load from the cache, and five times as long to copy."""

    key: str
    """Unique, and the same after its file is edited: what a selection holds on to."""
    id: str
    source: str
    title: str
    saved: float
    """Seconds since the epoch."""
    offset: int = 0
    """The saved time's offset from UTC, in seconds."""
    origin: TimeOrigin = TimeOrigin.RECORDED
    undated: bool = False
    """Its source gave no time, so the catalog supplies one."""
    status: str | None = None
    branch: str | None = None
    root: str | None = None
    """The worktree that it belongs to, where that is known."""
    author: str | None = None
    """Only when that is someone else."""
    commit: str | None = None
    """The last commit to its file, unless that has been edited since."""
    digest: str = ""
    labels: str = ""
    """Its title, id, branch, project and phase, case-folded for the filter."""
    blocked: bool = False
    all_done: bool = False
    """It lists remaining work, and every item is ticked."""
    hint: bool = False
    is_plan: bool = False
    latest: bool = False
    signs: str = ""
    """What ties it to other notes: its `Signs`, packed."""
    signs_digest: int = 0
    """Changes with anything of its own that its thread depends on."""
    carried_from: str | None = None
    """The path of the checkpoint that it was saved from."""
    thread: str = ""
    """An id that all notes of the same work share."""
    thread_size: int = 1
    follows: str | None = None
    """The key of the earlier note that it continues."""
    history: History | None = None
    superseded_by: Row | None = None

    @property
    def ignored(self) -> bool:
        return self.history is History.IGNORED

    @property
    def path(self) -> str:
        return split_key(self.key)[1]

    @property
    def saved_at(self) -> datetime:
        epoch = datetime.fromtimestamp(0, timezone(timedelta(seconds=self.offset)))
        return epoch + timedelta(seconds=self.saved)


class Unlisted(NamedTuple):
    """A file that gave no row, and why."""

    source: str
    path: str
    cause: str
    advice: str = ""

    @property
    def message(self) -> str:
        return f"{self.cause}. {self.advice}" if self.advice else self.cause


@dataclass(frozen=True, slots=True)
class Listing:
    rows: list[Row] = field(default_factory=list)
    """Newest first. A checkpoint's number is its place here, from 1."""
    problems: list[Unlisted] = field(default_factory=list)
    skipped: list[Unlisted] = field(default_factory=list)
    unread: int = 0
    """Candidates that a scan under way has yet to read."""
    ignored: Ignored | None = None
    """What the log said. None if it could not be read."""
