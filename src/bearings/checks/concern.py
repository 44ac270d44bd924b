"""Which part of a repository a checkpoint is about, so that work elsewhere does not age it."""

import posixpath
from functools import cached_property

from bearings.checks.kinds import MANIFESTS, is_bookkeeping, is_code, is_source, is_test
from bearings.checks.later import LaterChanges

_HOLDS_PACKAGES = ("packages", "apps", "services", "crates", "libs", "modules", "plugins", "projects")


class Concern:
    def __init__(self, later: LaterChanges) -> None:
        self._later = later
        self._packages: dict[str, str] = {"": ""}
        self._named = {*later.followed, *(path for paths in later.named.by_item.values() for path in paths)}

    def includes(self, path: str) -> bool:
        """Whether a change to this file could bear on the checkpoint."""
        if path in self._later.own or is_bookkeeping(path):
            return False
        if path in self._named or "" in self._parts:
            return True
        return self._part_of(path) in self._parts or is_test(f"{path.partition('/')[0]}/")

    def is_another_package(self, path: str) -> bool:
        """Whether it lies in a package of its own, while all the checkpoint's code lies in others."""
        package = self._package_of(posixpath.dirname(path))
        return bool(package) and package not in self._parts and all(map(self._package_of, self._parts))

    @cached_property
    def _parts(self) -> set[str]:
        """The packages or top folders that it names code in, or lies in. "" is the whole repository."""
        code = [path for path in self._named if is_code(path, tracked=True) and not is_test(path)]
        around = {self._package_of(folder) for folder in self._later.paths.bases}
        # A manifest or a Makefile at the top says nothing about where the work is.
        parts = {self._part_of(path) for path in code if "/" in path or is_source(path)} | around - {""}
        return parts or {""}

    def _part_of(self, path: str) -> str:
        *folders, _ = path.split("/")
        depth = 2 if folders and folders[0] in _HOLDS_PACKAGES else 1
        return self._package_of("/".join(folders)) or "/".join(folders[:depth])

    def _package_of(self, folder: str) -> str:
        """The nearest folder with a manifest, or "" for the top."""
        if folder not in self._packages:
            is_package = any(f"{folder}/{name}" in self._later.tree.paths for name in MANIFESTS)
            self._packages[folder] = folder if is_package else self._package_of(posixpath.dirname(folder))
        return self._packages[folder]
