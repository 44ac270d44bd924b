"""The committed versions of one file."""

from pathlib import Path

from bearings.model.drift import Commit
from bearings.repo import history
from bearings.repo.git import first_bytes, git


def commits_of(root: Path, path: str, limit: int) -> list[Commit]:
    """The last commits that wrote `path`, newest first. It is relative to `root`. Raises `GitError`."""
    head = history.head(root)
    # Looking for a file that was never committed would walk the whole history.
    if not head or path not in history.blobs(root, head, [path]):
        return []
    written = ("--no-renames", "--diff-filter=AM", f"--max-count={limit}")
    shas = git(root, "log", "--format=%H", *written, head, "--", path)
    return history.describe(root, shas.split())


def content_at(root: Path, sha: str, path: str, limit: int) -> bytes | None:
    """None if it is longer than `limit` bytes. Raises `GitError`."""
    text, is_whole = first_bytes(root, limit, "cat-file", "blob", f"{sha}:{path}")
    return text.encode("utf-8", "surrogateescape") if is_whole else None
