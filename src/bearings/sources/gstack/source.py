"""gstack's checkpoints, which it keeps in the home folder under a slug for each project."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import documents_in
from bearings.sources.gstack.slug import slugs

_MOVED_BY = "GSTACK_HOME"
_ROOT_VARIABLES = ("GSTACK_STATE_ROOT", _MOVED_BY, "GSTACK_STATE_DIR")
_USUAL_HOME = "~/.gstack"


class Gstack(Source):
    name = "gstack"
    variables = ("GSTACK_", "CLAUDE_PLUGIN_")

    def places(self, project: Project) -> list[Place]:
        return [Place(folder, _MOVED_BY) for folder in _folders(project)] or [Place(_home() / "projects", _MOVED_BY)]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for folder in _folders(project):
            yield from documents_in(folder, None, project, depth=0)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        return Candidate(str(path)) if path.match("projects/*/checkpoints/*.md") else None


def _home() -> Path:
    chosen = next(filter(None, map(os.environ.get, _ROOT_VARIABLES)), None)
    as_plugin = "gstack" in os.environ.get("CLAUDE_PLUGIN_ROOT", "").lower()
    data = os.environ.get("CLAUDE_PLUGIN_DATA") if as_plugin else None
    return Path(os.path.abspath(os.path.expanduser(chosen or data or _USUAL_HOME)))


def _folders(project: Project) -> list[Path]:
    home = _home()
    if not os.path.isdir(home / "projects"):
        return []
    # As a plugin, earlier versions moved the checkpoints but not the cache.
    caches = [folder / "slug-cache" for folder in (home, Path(os.path.expanduser(_USUAL_HOME)))]
    return [home / "projects" / slug / "checkpoints" for slug in slugs(project, caches)]


SOURCE = Gstack()
