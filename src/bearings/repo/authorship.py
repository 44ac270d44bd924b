"""Who last committed each of many files, and when."""

import os
import posixpath
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bearings.repo import history
from bearings.repo.edits import uncommitted
from bearings.repo.git import read_config, stream
from bearings.repo.history import blobs

_MOST_PATHSPECS = 32


class LastCommit(NamedTuple):
    at: float
    """When it was authored: a rebase does not make a file newer."""
    author: str
    email: str
    modified: bool
    """The file has been edited since."""
    sha: str


def last_commits(root: Path, paths: list[str]) -> dict[str, LastCommit]:
    """For each of the absolute `paths` that is in HEAD, its last commit. Raises `GitError`."""
    prefix = os.path.join(root, "")
    inside = (path for path in paths if path.startswith(prefix) and f"{os.sep}..{os.sep}" not in path)
    wanted = {path[len(prefix) :].replace(os.sep, "/"): path for path in inside}
    head = history.head(root) if wanted else None
    if not head:
        return {}
    # Looking for a file that was never committed would walk the whole history.
    missing = wanted.keys() & blobs(root, head, _covering(wanted)).keys()
    if not missing:
        return {}
    pathspecs = _covering(missing)
    edited = uncommitted(root, read_config(root), pathspecs)
    found = {}
    log = ("log", "-z", "-c", "--name-only", "--no-renames", "--format=/%H%n%at%n%an%n%ae", head, "--", *pathspecs)
    with closing(stream(root, *log)) as parts:
        for part in parts:
            if part.startswith("/"):  # No path in a repository does.
                sha, at, author, email = part[1:].split("\n")
            elif (name := part.removeprefix("\n")) in missing:
                found[wanted[name]] = LastCommit(history.seconds(at), author, email, name in edited, sha)
                missing.remove(name)
                if not missing:
                    break
    return found


def _covering(paths: Collection[str]) -> list[str]:
    """A few paths that hold all of `paths`: git tries each one against every file of every commit."""
    covering = set(paths)
    depth = max(path.count("/") for path in covering)
    while len(covering) > _MOST_PATHSPECS and depth:
        covering = {posixpath.dirname(path) if path.count("/") == depth else path for path in covering}
        depth -= 1
    return sorted(covering) if len(covering) <= _MOST_PATHSPECS else ["."]
