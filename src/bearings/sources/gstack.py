"""gstack's checkpoints, which it keeps in the home folder under a slug for each project."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.parsing.document import finish
from bearings.parsing.marks import state_of
from bearings.parsing.text import read_text
from bearings.repo.git import GitError
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import describe, documents_in, parse_checkpoint, require_text

_MOVED_BY = "GSTACK_HOME"
_ROOT_VARIABLES = ("GSTACK_STATE_ROOT", _MOVED_BY, "GSTACK_STATE_DIR")
_USUAL_HOME = "~/.gstack"
_PROJECT_MARKERS = (".git", ".project.yaml", "package.json", "pyproject.toml", "Cargo.toml", "Gemfile", "go.mod")
_WEAK_MARKERS = ("README.md", "README", "README.rst", "LICENSE", "LICENSE.md")


class Gstack(Source):
    name = "gstack"

    def places(self, project: Project) -> list[Place]:
        return [Place(folder, _MOVED_BY) for folder in _folders(project)] or [Place(_home() / "projects", _MOVED_BY)]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for folder in _folders(project):
            yield from documents_in(folder, None, project, depth=0)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        return Candidate(str(path)) if path.match("projects/*/checkpoints/*.md") else None

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        path, text = candidate.path, read_text(candidate.path)
        require_text(text.text, path)
        checkpoint = finish(parse_checkpoint(text.text, path), text, path)
        checkpoint.id = Path(path).stem
        if state_of(checkpoint.status or "") == "done":
            checkpoint.shelved = "finished"
        return describe(checkpoint, candidate)


def _home() -> Path:
    chosen = next(filter(None, map(os.environ.get, _ROOT_VARIABLES)), None)
    as_plugin = "gstack" in os.environ.get("CLAUDE_PLUGIN_ROOT", "").lower()
    data = os.environ.get("CLAUDE_PLUGIN_DATA") if as_plugin else None
    return Path(os.path.abspath(os.path.expanduser(chosen or data or _USUAL_HOME)))


def _folders(project: Project) -> list[Path]:
    """gstack works the slug out from where it is started, which may be here or the top of any worktree."""
    projects = _home() / "projects"
    if not os.path.isdir(projects):
        return []
    chosen = _slug(os.environ.get("GSTACK_PROJECT_SLUG", ""))
    starts = dict.fromkeys((project.cwd, *project.roots))
    slugs = [chosen] if chosen else [_cached_slug(start, project) or _derived_slug(start, project) for start in starts]
    return [projects / slug / "checkpoints" for slug in dict.fromkeys(slugs) if slug]


def _slug(text: str) -> str:
    slug = re.sub(r"[^A-Za-z0-9._-]", "", text)[:200]
    return slug if slug.strip(".") else ""


def _cached_slug(start: Path, project: Project) -> str:
    """Later versions key the cache by the repository and mark its values `v2:`. Earlier plugins kept it at home."""
    keys = [path.as_posix().replace("/", "_") for path in (project.common_dir, start, project.main) if path]
    for home, key in product((_home(), Path(os.path.expanduser(_USUAL_HOME))), keys):
        with suppress(Unreadable):
            slug = _slug(read_text(home / "slug-cache" / key).text.removeprefix("v2:"))
            return "" if _is_known_bad(slug, start, project) else slug
    return ""


def _is_known_bad(slug: str, start: Path, project: Project) -> bool:
    """Early versions cached the name of a subfolder, or that of a stray repository above the project."""
    top = _outermost_project(start)
    if top == start:
        return False
    is_stray = top not in project.roots and os.path.lexists(top / ".git")
    return slug == _slug(start.name) or (is_stray and slug == _slug(top.name))


def _derived_slug(start: Path, project: Project) -> str:
    for folder in [*reversed(start.parents), start]:
        checkout = project.root if folder in project.roots else folder
        if os.path.lexists(folder / ".git") and (origin := _origin(checkout)):
            return _slug("-".join(re.split(r"[/:]", origin.rstrip("/").removesuffix(".git"))[-2:]))
    return _slug(_outermost_project(start).name)


def _outermost_project(start: Path) -> Path:
    for markers, folder in product((_PROJECT_MARKERS, _WEAK_MARKERS), [*reversed(start.parents), start][1:]):
        if any(os.path.lexists(folder / marker) for marker in markers):
            return folder
    return start


def _origin(root: Path) -> str | None:
    from bearings.repo.status import remotes

    with suppress(GitError):
        return remotes(root).get("origin")
    return None


SOURCE = Gstack()
