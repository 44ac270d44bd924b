"""One scratchpad, or a checkpoint of one: where its files lie, and reading each so that a bad one costs only itself."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Skipped
from bearings.sources.walk import refuse, stamp, walk

DOCUMENTS = ("plan.md", "decisions.md", "kanban.md", "status.md", "contracts.md", "SESSION-SUMMARY.md")
MANIFESTS = ("manifest.json", "manifest.txt", "session-id.txt")
STARTED = ".session-started"
HISTORY = ".session-started-history.ndjson"
OLD_HISTORY = ".session-started-history"
MESSAGES = "messages.ndjson"

_KNOWN = frozenset(name.casefold() for name in (*DOCUMENTS, *MANIFESTS, STARTED, HISTORY, OLD_HISTORY, MESSAGES))


@dataclass
class Scratchpad:
    folder: Path
    project: Project
    problems: list[tuple[str, str]] = field(default_factory=list)
    """A file's name, and what is wrong with it."""

    @property
    def is_checkpoint(self) -> bool:
        return self.folder.parent.name == "checkpoints"

    @property
    def session_folder(self) -> Path:
        """`current`, or a former `current` in the archive."""
        return self.folder.parents[1] if self.is_checkpoint else self.folder

    @property
    def is_archived(self) -> bool:
        return self.session_folder.parent.name == "archive"

    @property
    def is_current(self) -> bool:
        return not (self.is_checkpoint or self.is_archived)

    @property
    def work(self) -> Path:
        return self.session_folder.parents[1 if self.is_archived else 0]

    @property
    def ledger(self) -> Path:
        return self.work / "sessions.ndjson"

    @cached_property
    def files(self) -> dict[str, str]:
        """Paths by name in lower case. The CLI copies a checkpoint's documents into a subfolder; the hook does not."""
        folders = [self.folder, self.folder / "scratchpad"] if self.is_checkpoint else [self.folder]
        paths = [path for folder in folders for path in self._listed(folder, lambda name: name.casefold() in _KNOWN)]
        return {os.path.basename(path).casefold(): path for path in paths}

    @cached_property
    def logs(self) -> list[str]:
        return self._listed(self.folder / "logs", lambda name: name.endswith(".ndjson"))

    def text(self, name: str) -> str | None:
        """None for a file that is absent, empty or unreadable."""
        if not (path := self.files.get(name.casefold())):
            return None
        try:
            text, notes = read_text(path)
        except Unreadable as error:
            self.report(path, error.reason)
            return None
        for note in notes:
            self.report(path, note)
        return text if text.strip() else None

    def modified(self, *names: str) -> float | None:
        """When the newest of these files was written."""
        paths = filter(None, (self.files.get(name.casefold()) for name in names))
        return max((stamp(path)[0] for path in paths), default=None)

    def may_open(self, path: Path) -> bool:
        if not os.path.lexists(path):
            return False
        if refusal := refuse(path, self.project):
            self.report(refusal.path, refusal.reason)
        return not refusal

    def report(self, path: str | Path, message: str) -> None:
        self.problems.append((os.path.basename(path), message))

    def _listed(self, folder: Path, wanted: Callable[[str], bool]) -> list[str]:
        paths = []
        for found in walk(folder, self.project, wanted):
            if isinstance(found, Skipped):
                self.report(found.path, found.reason)
            else:
                paths.append(found)
        return paths
