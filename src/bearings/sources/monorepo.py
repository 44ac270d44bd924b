"""Finding a tool's folder when it may lie in a subfolder, without walking the repository."""

import os
from pathlib import Path

from bearings.repo.project import Project

_PACKAGE_HOLDERS = frozenset({"apps", "crates", "libs", "modules", "packages", "projects", "services"})
_NOT_OURS = frozenset({"node_modules", "vendor", "third_party"})
_MOST_CHILDREN = 256


def folders_named(name: str, project: Project) -> list[Path]:
    """Each `name` that a session started somewhere in the project would have made.

    That is one at the top of every worktree, present or not, and any that exists in a top-level folder,
    in a monorepo's package, or on the way down to the working directory.
    """
    below = [path for root in project.roots for path in _subfolders(str(root))]
    below += [str(path) for path in (project.cwd, *project.cwd.parents) if project.root in path.parents]
    found = [Path(path, name) for path in below if os.path.lexists(f"{path}/{name}") and not _is_checkout(path)]
    return list(dict.fromkeys([*(root / name for root in project.roots), *found]))


def _subfolders(root: str) -> list[str]:
    top = _children(root)
    return top + [path for folder in top if os.path.basename(folder) in _PACKAGE_HOLDERS for path in _children(folder)]


def _children(folder: str) -> list[str]:
    try:
        with os.scandir(folder) as listing:
            paths = [
                entry.path
                for entry in listing
                if entry.is_dir(follow_symlinks=False) and entry.name[0] != "." and entry.name not in _NOT_OURS
            ]
    except OSError:
        return []
    return sorted(paths)[:_MOST_CHILDREN]


def _is_checkout(folder: str) -> bool:
    """A submodule or a nested clone is a project of its own, and a nested worktree is searched from its top."""
    return os.path.lexists(f"{folder}/.git")
