"""What git says of a worktree at the moment that something is saved, so that its drift can later be exact."""

from pathlib import Path
from typing import NamedTuple

from bearings.checks.kinds import is_agent_setup
from bearings.repo.disk import content_hash, stamp, touched_at
from bearings.repo.project import Project
from bearings.repo.status import WorkingTree, working_tree
from bearings.sources.checkpoint.layout import FOLDER

MOST_LISTED = 500
HASHED_BYTES = 256 << 20
"""A hook has a time limit, so a file that no longer fits in this many bytes is listed without a hash."""


class GitSnapshot(NamedTuple):
    tree: WorkingTree
    uncommitted: list[str]
    unlisted: int
    file_hashes: dict[str, str]


def git_snapshot(project: Project) -> GitSnapshot | None:
    """None outside git. Raises `GitError`."""
    if not project.is_git:
        return None
    tree = working_tree(project.root)
    changed = list(filter(_is_work, tree.changed))
    listed = _latest(project.root, changed)
    return GitSnapshot(tree, listed, len(changed) - len(listed), _hashes(project.root, listed))


def _is_work(path: str) -> bool:
    is_nested_repository = path.endswith("/")
    return not (is_nested_repository or path.startswith(f"{FOLDER}/") or is_agent_setup(path))


def _latest(root: Path, paths: list[str]) -> list[str]:
    """Where a folder of generated files is not ignored, the work is likelier to be among those written last."""
    return sorted(sorted(paths, key=lambda path: touched_at(root, path))[-MOST_LISTED:])


def _hashes(root: Path, paths: list[str]) -> dict[str, str]:
    hashes, room = {}, HASHED_BYTES
    for path in paths:
        size = about[0] if (about := stamp(root / path)) else 0
        if size <= room and (digest := content_hash(root, path)) is not None:
            hashes[path], room = digest, room - size
    return hashes
