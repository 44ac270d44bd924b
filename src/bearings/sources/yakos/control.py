"""YakOS's control folders: which of them stand for a project, and where each keeps its work and its memory."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bearings.formats.text import text_in
from bearings.repo.project import Project
from bearings.sources.base import Skipped
from bearings.sources.claude_home import config_dir, project_folders
from bearings.sources.ownership import worktree_of

MARKER = ".project-path"

_SIGNS_OF_YAKOS = (".session-started", ".session-started-history.ndjson", "messages.ndjson", "hook-bypass.md")


class Control(NamedTuple):
    name: str
    work: Path
    repository: str
    """As recorded."""


def control_root() -> Path:
    return Path.home() / "agent-control"


def controls(project: Project) -> list[Control]:
    by_work: dict[Path, Control] = {}
    for control in (*_in_control_root(project), *_moved(project), *_in_place(project)):
        by_work.setdefault(control.work, control)
    return list(by_work.values())


def passed_over(project: Project) -> Iterator[Skipped]:
    """A control folder that has this project's name, but whose marker does not lead here."""
    for name in _names(project):
        marker = control_root() / name / MARKER
        if not os.path.lexists(marker) or _stands_for(marker.parent, project, unmarked=False):
            continue
        if repository := recorded_repository(marker.parent):
            yield Skipped(str(marker), f"it names another folder, {repository}. If the project has moved, correct it.")
        else:
            cause = "no absolute path can be read from it"
            yield Skipped(str(marker), cause, problem=True, advice="Write the repository's.")


def control_of(work: Path, project: Project) -> Control:
    """A work folder that is not in a control folder goes by the project's name."""
    folder = work.parent
    repository = recorded_repository(folder)
    is_control = repository or folder.parent == Path(os.path.realpath(control_root()))
    name = folder.name if is_control else project.name
    return Control(name, work, repository or str(project.root_of(work) or project.main))


def recorded_repository(folder: Path) -> str | None:
    path = os.path.expanduser(text_in(folder / MARKER).strip().partition("\n")[0].strip())
    return path if os.path.isabs(path) and "\0" not in path else None


def memory_folders(control: Control) -> list[Path]:
    """The agent runs in the control folder, and YakOS's own scripts spell a project's folder in two more ways."""
    repository = control.repository.rstrip("/")
    spellings = (re.sub(r"[/.]", "-", repository), repository.replace("/", "-").removeprefix("-"))
    homes = dict.fromkeys([config_dir(), Path.home() / ".claude"])
    return [
        *(folder / "memory" for folder in project_folders(control.work.parent)),
        *(home / "projects" / name for home in homes for name in spellings),
        Path.home() / ".yakos-state" / "memory" / control.name,
    ]


def _in_control_root(project: Project) -> list[Control]:
    try:
        folders = [control_root() / name for name in sorted(os.listdir(control_root()))]
    except OSError:
        return []
    ours = (folder for folder in folders if _stands_for(folder, project, unmarked=folder.name in _names(project)))
    return [control_of(Path(os.path.realpath(folder), "work"), project) for folder in ours]


def _names(project: Project) -> set[str]:
    """Hooks need no marker: they go by the variable, or by the name of the project's folder."""
    return {os.environ.get("YAKOS_PROJECT_NAME") or project.name, project.name}


def _moved(project: Project) -> list[Control]:
    chosen = os.environ.get("YAKOS_WORK_DIR")
    work = Path(os.path.realpath(chosen)) if chosen else None
    return [control_of(work, project)] if work and _stands_for(work.parent, project, unmarked=True) else []


def _in_place(project: Project) -> list[Control]:
    """The variable is set for the agent, seldom in the shell that Bearings runs in, so YakOS's files count too."""
    chosen = os.environ.get("YAKOS_INPLACE_WORK") == "1"
    works = (root / "work" for root in project.roots)
    return [control_of(work, project) for work in works if chosen or _has_signs(work / "current")]


def _has_signs(scratchpad: Path) -> bool:
    return os.path.isdir(scratchpad) and any(os.path.exists(scratchpad / name) for name in _SIGNS_OF_YAKOS)


def _stands_for(folder: Path, project: Project, *, unmarked: bool) -> bool:
    repository = recorded_repository(folder)
    if repository is None:
        return unmarked and not os.path.lexists(folder / MARKER)
    above = not project.is_git and project.cwd.is_relative_to(os.path.realpath(repository))
    return above or worktree_of(repository, project) is not None
