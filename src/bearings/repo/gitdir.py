"""Finding git's own folders, and reading the small files in them."""

import os
from pathlib import Path


def git_dir_of(folder: Path) -> Path | None:
    """The git directory of the worktree whose top is `folder`."""
    pointer = first_line(folder / ".git")
    git_dir = follow(folder, pointer.removeprefix("gitdir: ") if pointer.startswith("gitdir: ") else ".git")
    return git_dir if os.path.isfile(git_dir / "HEAD") else None


def common_dir_of(git_dir: Path) -> Path:
    """The git directory that all worktrees share."""
    return follow(git_dir, first_line(git_dir / "commondir"))


def follow(base: Path, target: str) -> Path:
    return Path(os.path.realpath(base / target.replace("\0", "")))


def first_line(path: Path) -> str:
    return small_file(path).partition("\n")[0].strip()


def small_file(path: Path, limit: int = 1 << 16) -> str:
    """The start of a regular file; nothing if there is none to read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return file.read(limit).decode("utf-8", "surrogateescape")
    except OSError:
        return ""
