"""What Bearings needs to know of an agent's client to read its sessions, and which clients there are."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bearings.formats.records import Record, parse_record, text_at
from bearings.formats.text import text_in
from bearings.repo.gitdir import small_file
from bearings.repo.project import Project
from bearings.sources.base import Place, Running, Skipped
from bearings.sources.claude_home import config_dir
from bearings.state.former import former_folders

if TYPE_CHECKING:  # An absent agent should cost no more than a `stat`.
    from bearings.sources.session.recovered import Session

RUNNING = "running"
"""Starts the version of a candidate whose session is running."""


class Agent(NamedTuple):
    """Enough to tell that an agent is absent without loading its module."""

    name: str
    label: str
    resume: str
    variable: str
    home: Callable[[], Path]
    sessions: str
    """Where in its home it keeps them."""
    file_name: str
    """A pattern for the name of a transcript."""

    def client(self) -> "Client":
        found: Client = import_module(f"bearings.sources.session.{self.name}.client").CLIENT(self)
        return found


def _codex_home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def _gemini_home() -> Path:
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), ".gemini")


def _opencode_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "opencode")


AGENTS = (
    Agent("codex", "Codex", "codex resume", "CODEX_HOME", _codex_home, "sessions", r"rollout-.+\.jsonl(\.zst)?"),
    Agent("gemini", "Gemini CLI", "gemini --resume", "GEMINI_CLI_HOME", _gemini_home, "tmp", r"session-\d.+\.jsonl"),
    Agent("claude", "Claude Code", "claude --resume", "CLAUDE_CONFIG_DIR", config_dir, "projects", r".+\.jsonl"),
    Agent("opencode", "OpenCode", "opencode -s", "XDG_DATA_HOME", _opencode_home, "opencode.db", r".+(?<!\.json)"),
)


def installed() -> list["Client"]:
    return [agent.client() for agent in AGENTS if os.path.isdir(agent.home())]


def agent_of(path: str) -> Agent | None:
    """The first agent whose transcripts are named so. None for a snapshot."""
    return next((agent for agent in AGENTS if re.fullmatch(agent.file_name, os.path.basename(path))), None)


class Transcript(NamedTuple):
    session_id: str
    path: str
    running: bool = False
    depends: tuple[str, ...] = ()
    """Other files that say something of the session."""
    name: str = ""
    """The person's name for it, where the client keeps all names in one file."""
    row_version: str = ""
    """Given for a session in a database, whose file changes with every other session too."""


@dataclass(frozen=True)
class Client(ABC):
    """Each agent's `client.py` defines one, as `CLIENT`. Every listing loads it, so the reading is in `reading.py`."""

    agent: Agent

    @property
    def folder(self) -> Path:
        return self.agent.home() / self.agent.sessions

    @abstractmethod
    def places(self, project: Project) -> Iterable[Place]:
        """Everywhere that `find` looks."""

    @abstractmethod
    def find(self, project: Project) -> Iterable[Transcript | Skipped]:
        """Every transcript that may be the project's. Often only its content can tell."""

    @abstractmethod
    def files_of(self, session_id: str) -> list[str]:
        """The files of one session, whatever its project."""

    def read(self, session_id: str, paths: Sequence[str], project: Project | None) -> "Session":
        """Raises `Unreadable`, and may raise `NotACheckpoint` as soon as the session proves not to be `project`'s."""
        reading = import_module(f"bearings.sources.session.{self.agent.name}.reading")
        session: Session = reading.read(self, session_id, paths, project)
        return session

    @abstractmethod
    def running(self) -> Iterable[Running]:
        """Its sessions that are open now, in any project."""

    @abstractmethod
    def folders(self) -> Iterable[tuple[float, str]]:
        """Folders that it has worked in, each with the time of a session there."""

    def id_of(self, path: str) -> str:
        return Path(path).stem

    def renamed_to(self, session: "Session", path: str, project: Project) -> Path | None:
        """The worktree that a session belongs to, though the folder that it records is none of the project's."""
        return None


def first_text(path: Path, key: str, within: int = 1 << 16) -> str:
    """The first string under `key` near the start of a file, found without parsing its long lines."""
    found = re.search(rf'"{key}": ?"(?>(?:[^"\\]|\\.)*)"', small_file(path, within))
    return text_at(found and parse_record(f"{{{found[0]}}}"), key)


def record_in(path: Path) -> Record:
    """The object in one of the client's small JSON files. It may be gone or half written: the client is running."""
    return parse_record(text_in(path)) or {}


def former_tops(project: Project) -> list[Path]:
    """Where the project was before a move, unless something else is there now."""
    return [Path(folder) for folder in former_folders(project.key) if not os.path.lexists(folder)]


def former_top_of(cwd: str, project: Project) -> Path | None:
    is_gone = not os.path.exists(cwd)
    return next((top for top in former_tops(project) if Path(cwd).is_relative_to(top)), None) if is_gone else None


def is_ours(cwd: str, project: Project) -> bool:
    return bool(worktree_of(cwd, project) or former_top_of(cwd, project))


def worktree_of(cwd: str, project: Project) -> Path | None:
    """The worktree that a session ran in. A repository nested in it is a project of its own."""
    try:
        real = Path(os.path.realpath(cwd))
    except ValueError:
        return None
    root = project.root_of(real) if os.path.isabs(cwd) else None
    between = [folder for folder in (real, *real.parents) if root in folder.parents]
    return None if any(os.path.lexists(folder / ".git") for folder in between) else root
