"""Listing a tool's files safely: regular files only, no loops, and no tracked link out of the project."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from bearings.repo.git import GitError, git
from bearings.repo.project import Project
from bearings.sources.base import Skipped

MAX_DEPTH = 8
_NEVER = frozenset({".git", "node_modules", "__pycache__", ".venv"})


def walk(folder: Path, project: Project, wanted: Callable[[str], object], depth: int = 0) -> Iterator[str | Skipped]:
    """The paths of the files in `folder` whose names are `wanted`, and in `depth` levels of folders below it.

    A folder that is not there costs one system call. What cannot be followed comes as a `Skipped`.
    """
    if not os.path.lexists(folder):
        return
    if refusal := refuse(folder, project):
        yield refusal
    elif os.path.isdir(folder):
        yield from _walk(str(folder), project, wanted, depth, {os.path.realpath(folder)})


def refuse(path: Path, project: Project) -> Skipped | None:
    """Why `path` must not be opened, if it, or a folder between it and its worktree, is a bad link."""
    root = project.root_of(path)
    steps = [step for step in (path, *path.parents) if root in step.parents] if root else [path]
    return next(filter(None, (_bad_link(str(step), project) for step in steps if os.path.islink(step))), None)


def unlistable(folder: str, error: OSError) -> Skipped:
    return Skipped(folder, f"cannot list this folder: {error.strerror}", problem=True, advice="Check its permissions.")


def files_in(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def stamp(path: str | Path) -> tuple[float, int]:
    """When the file was written, and its size."""
    with suppress(OSError):
        status = os.stat(path)
        return status.st_mtime, status.st_size
    return 0, 0


def _walk(
    folder: str, project: Project, wanted: Callable[[str], object], depth: int, seen: set[str]
) -> Iterator[str | Skipped]:
    try:
        with os.scandir(folder) as listing:
            # Links last, so that a folder reached both ways keeps its real name.
            entries = sorted(sorted(listing, key=attrgetter("name")), key=os.DirEntry.is_symlink)
    except FileNotFoundError:
        return
    except OSError as error:
        yield unlistable(folder, error)
        return
    for entry in entries:
        linked = entry.is_symlink()
        is_folder = os.path.isdir(entry.path) if linked else entry.is_dir()
        if not (depth > 0 and entry.name not in _NEVER if is_folder else wanted(entry.name)):
            continue
        if linked and (refusal := _bad_link(entry.path, project)):
            yield refusal
        elif is_folder:
            if (real := os.path.realpath(entry.path)) not in seen:
                seen.add(real)
                yield from _walk(entry.path, project, wanted, depth - 1, seen)
        elif entry.is_file():
            yield entry.path
        else:
            yield Skipped(entry.path, "not a regular file", problem=True, advice="Replace it with one, or remove it.")


def _bad_link(link: str, project: Project) -> Skipped | None:
    if not os.path.exists(link):
        return Skipped(link, "a link that leads nowhere, or in a loop", problem=True, advice="Mend it or remove it.")
    root = project.root_of(link)
    if root and project.is_git and not project.root_of(os.path.realpath(link)) and _may_be_tracked(link, root):
        cause = "a link that git tracks, leading out of the project"
        return Skipped(link, cause, problem=True, advice="Untrack it to have it followed.")
    return None


def _may_be_tracked(link: str, root: Path) -> bool:
    # Git knows the link by its real folder, however it was reached.
    real = Path(os.path.realpath(os.path.dirname(link)), os.path.basename(link))
    if not real.is_relative_to(root):
        return False
    try:
        return bool(git(root, "ls-files", "--", str(real.relative_to(root))))
    except GitError:
        return True
