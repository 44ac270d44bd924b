"""foxctl's names for a workspace, and which rows of its shared stores are this project's."""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache, cached_property

from bearings.model.errors import BearingsError
from bearings.repo.git import read_config, subsections
from bearings.repo.project import Project
from bearings.sources.ownership import worktree_of

_URL = re.compile(r"(?:https?|ssh|git)://(?:[^/]*@)?(?P<host>[^/]+?)(?::\d*)?(?P<path>/.*)?", re.IGNORECASE)
_SCP = re.compile(r"(?!file:)(?:[^/:]*@)?(?P<host>[^/:]+):(?P<path>.*)")


def path_hash(path: str | os.PathLike[str]) -> str:
    """What identity files are named by."""
    return _sha256(os.fspath(path))[:16]


def remote_id(url: str) -> str:
    """What rows are filed under: the same for every spelling of one remote."""
    url = url.strip().rstrip("/").removesuffix(".git").rstrip("/")
    if parts := _URL.fullmatch(url) or _SCP.fullmatch(url):
        url = f"{parts['host'].lower()}/{(parts['path'] or '').strip('/')}".rstrip("/")
    return _sha256(url)[:32]


class Ownership:
    """Decides for one reading of the stores. Git is asked for the remote only when a row's path does not decide."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.owns = cache(self._owns)

    def is_other_clone(self, filed_under: str, recorded: str) -> bool:
        return not self.owns(filed_under, recorded) and filed_under in self._ids

    def _owns(self, filed_under: str, recorded: str) -> bool:
        """`filed_under` is the row's workspace column: an ID or, in old databases, a path."""
        recorded = recorded or filed_under
        if worktree_of(recorded, self._project):
            return True
        # Clones share an ID. One that is still there keeps its rows; those of a moved or removed one are ours.
        return not (os.path.isabs(recorded) and os.path.isdir(recorded)) and filed_under in self._ids

    @cached_property
    def _ids(self) -> set[str]:
        roots = self._project.roots
        ids = {*map(str, roots), *(f"ws-{path_hash(root)}" for root in roots)}
        if self._project.is_git:
            with suppress(BearingsError):
                if urls := subsections(read_config(self._project.root), "remote", "url"):
                    ids.add(remote_id(urls.get("origin") or urls.get("upstream") or urls[min(urls)]))
        return ids


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogateescape")).hexdigest()
