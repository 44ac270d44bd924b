"""The files of one commit."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from bearings.repo.git import Root, fields, git


class Tree:
    def __init__(self, paths: Iterable[str] = ()) -> None:
        self.paths = frozenset(paths)

    def ending_in(self, tail: str) -> list[str]:
        """The files whose last folders and name are `tail`."""
        return [path for path in self._by_name.get(tail.rpartition("/")[2], ()) if f"/{path}".endswith(f"/{tail}")]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.paths:
            index.setdefault(path.rpartition("/")[2], []).append(path)
        return index


def read_tree(root: Root, sha: str) -> Tree:
    return Tree(fields(git(root, "ls-tree", "-r", "-z", "--name-only", sha)))


def blobs(root: Root, sha: str, paths: Sequence[str]) -> dict[str, str]:
    """The id of the content of each file at or under `paths`."""
    entries = (entry.partition("\t") for entry in fields(git(root, "ls-tree", "-r", "-z", sha, "--", *paths)))
    return {path: about.rpartition(" ")[2] for about, _, path in entries}
