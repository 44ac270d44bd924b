"""The committed versions of one file."""

from contextlib import closing
from pathlib import Path

from bearings.model.drift import Commit
from bearings.repo import history
from bearings.repo.git import first_bytes, stream


def commits_of(root: Path, start: str, path: str, limit: int) -> list[Commit]:
    """The last commits up to `start` that wrote `path` since it was added, newest first. Raises `GitError`."""
    # Looking for a file that was never committed would walk the whole history.
    if path not in history.blobs(root, start, [path]):
        return []
    shas = []
    written = ("--no-renames", "--diff-filter=AM", f"--max-count={limit}")
    with closing(stream(root, "log", "-z", "--format=%H", "--name-status", *written, start, "--", path)) as parts:
        for sha, status, _ in zip(parts, parts, parts, strict=False):
            shas.append(sha.strip())
            if status.strip() == "A":  # Git would go on to the first commit.
                break
    return history.describe(root, shas)


def content_at(root: Path, sha: str, path: str, limit: int) -> bytes | None:
    """None if it is longer than `limit` bytes. Raises `GitError`."""
    text, is_whole = first_bytes(root, limit, "cat-file", "blob", f"{sha}:{path}")
    return text.encode("utf-8", "surrogateescape") if is_whole else None
