"""Where a project's memory is: Claude Code's auto-memory, and the folders that other tools keep."""

import os
from pathlib import Path

from bearings.formats.data import data_in
from bearings.formats.tree import dig
from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir, project_folders
from bearings.sources.registry import sources


def memory_folders(project: Project) -> list[Path]:
    """Claude Code's come first: of a memory that was copied, the one that the agent loads is the one to edit."""
    others = (folder for source in sources().values() for folder in source.memory_folders(project))
    return list(dict.fromkeys([*_claude_folders(project), *others]))


def _claude_folders(project: Project) -> list[Path]:
    """The client files memory under the main checkout. Older ones used the folder that they were started in."""
    started_in = dict.fromkeys([project.main, project.root, project.cwd])
    folders = [folder / "memory" for directory in started_in for folder in project_folders(directory)]
    if (name := os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")) and os.environ.get("CLAUDE_CONFIG_DIR"):
        folders.append(config_dir() / "projects" / name / "memory")
    # A project's shared settings may be anyone's, so only the person's own may point at a folder.
    settings = (project.root / ".claude" / "settings.local.json", config_dir() / "settings.json")
    return [*filter(None, map(_moved_by, settings)), *folders]


def _moved_by(settings: Path) -> Path | None:
    """Settings may hold secrets: nothing but this one value leaves the file."""
    folder = dig(data_in(settings), "autoMemoryDirectory")
    path = os.path.expanduser(folder) if isinstance(folder, str) and "\0" not in folder else ""
    return Path(path) if os.path.isabs(path) else None
