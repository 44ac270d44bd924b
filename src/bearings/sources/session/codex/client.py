"""Where Codex keeps its rollouts. A thread may go on in a second file, and an old file may be packed."""

import mmap
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from bearings.formats.records import parse_record, record_at, text_at
from bearings.repo.gitdir import small_file
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.session.client import Client, Transcript, first_text
from bearings.sources.session.recovered import Session
from bearings.sources.walk import files_in, stamp, walk

if sys.platform != "win32":
    import fcntl

_ROLLOUT = re.compile(r"rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+?)(?:_[\da-f-]{36})?\.jsonl(?:\.zst)?")
_NAMES = "session_index.jsonl"
_MOST_ASKED_FOR_FOLDERS = 500
_LONGEST_LOG = 1 << 24
_LONGEST_START = 1 << 20


class Codex(Client):
    def places(self, project: Project) -> Iterator[Place]:
        yield Place(self.folder, self.agent.variable)
        yield Place(self.agent.home(), self.agent.variable, (_NAMES,))

    def find(self, project: Project) -> Iterator[Transcript | Skipped]:
        running, names = self._open_threads(), self.names()
        for found in walk(self.folder, project, _ROLLOUT.fullmatch, depth=3):
            if isinstance(found, Skipped):
                yield found
            else:
                thread = self.id_of(found)
                yield Transcript(thread, found, thread in running, name=names.get(thread, ""))

    def files_of(self, session_id: str) -> list[str]:
        paths = map(str, files_in(self.folder, f"*/*/*/rollout-*-{session_id}*"))
        return [path for path in paths if self.id_of(path) == session_id]

    def id_of(self, path: str) -> str:
        return found[1] if (found := _ROLLOUT.fullmatch(os.path.basename(path))) else Path(path).stem

    def renamed_to(self, session: Session, path: str, project: Project) -> Path | None:
        return checkout_once_at(session.repository, session.cwd, project)

    def running(self) -> Iterator[Running]:
        """The lock's holder is often a shared server, so the folder comes from the rollout."""
        for thread in self._open_threads():
            for path in self.files_of(thread)[-1:]:
                start = record_at(parse_record(small_file(Path(path), _LONGEST_START).partition("\n")[0]), "payload")
                if "subagent" not in record_at(start, "source"):
                    yield Running(self.agent.label, last_folder(path) or text_at(start, "cwd"), f"session {thread}")

    def folders(self) -> Iterator[tuple[float, str]]:
        for path in files_in(self.folder, "*/*/*/rollout-*.jsonl")[-_MOST_ASKED_FOR_FOLDERS:]:
            yield stamp(path)[0], first_text(path, "cwd", within=4096)

    def names(self) -> dict[str, str]:
        return _names_in(path := self.agent.home() / _NAMES, stamp(path))

    def _open_threads(self) -> list[str]:
        locks = files_in(self.agent.home() / "thread-writer-locks", "[!.]*.lock")
        return [lock.stem for lock in locks if _is_held(lock)]


@lru_cache(maxsize=1)
def _names_in(index: Path, _stamp: object) -> dict[str, str]:
    """A new name is appended, so the last one counts."""
    records = map(parse_record, small_file(index, _LONGEST_LOG).split("\n"))
    return {text_at(record, "id"): text_at(record, "thread_name") for record in records}


def _is_held(lock: Path) -> bool:
    """A client that was killed leaves its file behind, but not its lock."""
    if sys.platform == "win32" or not lock.is_file():
        return lock.is_file()
    try:
        with lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def last_folder(path: str) -> str:
    """Where the last turn ran. A thread can be resumed in another folder than it began in."""
    with (
        suppress(OSError, ValueError),
        open(path, "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text,
    ):
        if (at := text.rfind(b'"type":"turn_context"')) >= 0:
            line = text[text.rfind(b"\n", 0, at) + 1 : text.find(b"\n", at)]
            return text_at(record_at(parse_record(line.decode(errors="replace")), "payload"), "cwd")
    return ""


def checkout_once_at(commit: str, cwd: str, project: Project) -> Path | None:
    """If the folder is gone, the worktree whose own reflog has the commit that the session began on."""
    if len(commit) < 40 or os.path.exists(cwd):
        return None
    logs = ((tree.path, tree.git_dir / "logs" / "HEAD") for tree in project.worktrees)
    return next((root for root, log in logs if commit in small_file(log, _LONGEST_LOG)), None)


CLIENT = Codex
