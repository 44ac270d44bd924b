"""What a source is: where one tool keeps its files, and how they become checkpoints."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import datetime
from fnmatch import fnmatchcase
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from bearings.model.errors import Unreadable
from bearings.repo.project import Project

if TYPE_CHECKING:
    from bearings.model.checkpoint import Checkpoint, Content


class Place(NamedTuple):
    """A folder or file that a source looks at. It need not exist. The app watches it and `doctor` lists it."""

    path: Path
    moved_by: str | None = None
    """The variable or setting that moves it, as `doctor` words it."""
    names: tuple[str, ...] = ()
    """If given, only the folder's own files that match these globs count, in any letter case."""

    def holds(self, path: str) -> bool:
        if self.names:
            folder, name = os.path.split(path)
            return folder == str(self.path) and any(fnmatchcase(name.lower(), glob.lower()) for glob in self.names)
        return f"{path}{os.sep}".startswith(os.path.join(self.path, ""))


class Candidate(NamedTuple):
    """Something that may be a checkpoint, found without being read. Paths are strings: there may be 100,000."""

    path: str
    root: Path | None = None
    """The worktree that it was found in; None for a folder outside the project."""
    also: tuple[str, ...] = ()
    """Other files that are part of this entry. Each opens it by path."""
    depends: tuple[str, ...] = ()
    """Other files that `read` consults, present or not. A change to one of them has it read again."""
    part: str = ""
    """Which entry, in a file that holds several."""
    version: str | None = None
    """Changes whenever `read` would answer differently. If given, it is used in place of the files' times."""


class Skipped(NamedTuple):
    """Something that was passed over. `doctor` lists them all, and every listing shows the problems."""

    path: str
    cause: str
    """A clause without a full stop."""
    problem: bool = False
    advice: str = ""
    """A sentence that gives the way out."""

    @classmethod
    def of(cls, error: Unreadable) -> Skipped:
        return cls(error.path, error.cause, problem=True, advice=error.advice)

    @property
    def reason(self) -> str:
        return f"{self.cause}. {self.advice}" if self.advice else self.cause


class Running(NamedTuple):
    """An agent that is at work now."""

    agent: str
    folder: str
    detail: str


class NotACheckpoint(Exception):
    """The candidate is readable but is no entry of this project: a template, a stub, another project's."""


class Source(ABC):
    """Every command asks every source where its files are, so a source's module must be quick to import."""

    name: ClassVar[str]
    """Also that of its package, whose `reading.py` has its `read` function and is imported on first use."""
    reader_also_has: ClassVar[tuple[str, ...]] = ()
    """Which of `read_for_row`, `complete` and `diagnose` that module has too."""
    variables: ClassVar[tuple[str, ...]] = ()
    """The environment variables that change what it finds: their names, or the start that they share."""
    rivalry: ClassVar[Literal["plan", "journal"] | None] = None
    """When a plan's state and a recent journal handoff both exist, the person chooses between them."""
    hints_only: ClassVar[bool] = False
    """None of its entries is ever more than a hint."""

    @abstractmethod
    def places(self, project: Project) -> Iterable[Place]:
        """Everywhere that `find` looks."""

    @abstractmethod
    def find(self, project: Project) -> Iterable[Candidate | Skipped]:
        """Every candidate in every worktree. It runs at each refresh, so it lists folders and reads little."""

    def read(self, candidate: Candidate, project: Project) -> Content:
        """What the candidate says, or raise `Unreadable` or `NotACheckpoint`.

        Its row is cached, so the result may depend on the candidate's files and on the set of worktrees,
        but not on the time, the branch or the working directory. Those are for `complete`.
        """
        content: Content = self._reader.read(candidate, project)
        return content

    def read_for_row(self, candidate: Candidate, project: Project) -> Content:
        """As `read`, but the items and extra sections may be left out, if that is quicker."""
        quicker = self._from_reader("read_for_row")
        return quicker(candidate, project) if quicker else self.read(candidate, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        """The candidate for a file named by its path, if it is this source's kind. It may lie anywhere.

        Without this, a file inside one of the source's places is still looked for with `find`.
        """
        return None

    def by_id(self, ref: str, project: Project) -> Candidate | None:
        """The candidate with this id, if ids of this source are unmistakable. No other source is then scanned."""
        return None

    def complete(self, checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
        """The checkpoint with what is worked out afresh each time it is shown: memories, lineage, findings."""
        complete = self._from_reader("complete")
        return complete(checkpoint, project, now) if complete else checkpoint

    def memory_folders(self, project: Project) -> Iterable[Path]:
        """Where this tool keeps project memory: folders that may hold a MEMORY.md."""
        return ()

    def active_sessions(self, project: Project, directory: Path) -> Iterable[str]:
        """A description of each of this tool's sessions that is running in `directory`'s worktree."""
        return ()

    def running(self) -> Iterable[Running]:
        """This tool's sessions that are running, in any project."""
        return ()

    def known_folders(self) -> Iterable[str]:
        """The folders that this tool's own records name, newest first. They must not be touched: one may hang."""
        return ()

    def diagnose(self, project: Project) -> Iterable[Unreadable]:
        """Trouble that only `doctor` looks for, because it is slow to find or concerns no one project."""
        diagnose = self._from_reader("diagnose")
        return diagnose(project) if diagnose else ()

    def project_for(self, directory: Path) -> Path | None:
        """The repository that `directory` stands for, if it is this tool's control folder for one."""
        return None

    @cached_property
    def _reader(self) -> ModuleType:
        return import_module(f"bearings.sources.{self.name}.reading")

    def _from_reader(self, name: str) -> Any:
        return getattr(self._reader, name) if name in self.reader_also_has else None
