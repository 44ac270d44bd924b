"""The names under which gstack files a project's checkpoints."""

import os
import re
from contextlib import suppress
from itertools import product
from pathlib import Path

from bearings.formats.text import text_in
from bearings.repo.git import GitError, read_config
from bearings.repo.project import Project

_PROJECT_MARKERS = (".git", ".project.yaml", "package.json", "pyproject.toml", "Cargo.toml", "Gemfile", "go.mod")
_WEAK_MARKERS = ("README.md", "README", "README.rst", "LICENSE", "LICENSE.md")


def slugs(project: Project, caches: list[Path]) -> list[str]:
    """gstack works the slug out from where it is started, which may be here or the top of any worktree."""
    if chosen := _slug(os.environ.get("GSTACK_PROJECT_SLUG", "")):
        return [chosen]
    starts = dict.fromkeys((project.cwd, *project.roots))
    found = [_cached_slug(start, project, caches) or _derived_slug(start, project) for start in starts]
    found += _other_spellings(project)
    return list(filter(None, dict.fromkeys(found)))


def _other_spellings(project: Project) -> list[str]:
    """Where gstack's own rule has put a checkpoint when there was no usual remote to go by."""
    if not project.is_git:
        return [_slug(project.cwd.as_posix().replace("/", "-"))]
    origin = _origin(project.root) or ""
    if not origin.endswith("/"):
        return []
    # Its pattern for `owner/repo` then keeps the whole address or, in earlier versions, an empty last part.
    return [_slug(origin), _slug("-".join(re.split(r"[/:]", origin)[-2:]))]


def _slug(text: str) -> str:
    slug = re.sub(r"[^A-Za-z0-9._-]", "", text)[:200]
    return slug if slug.strip(".") else ""


def _cached_slug(start: Path, project: Project, caches: list[Path]) -> str:
    """Later versions key the cache by the repository and mark its values `v2:`."""
    keys = [path.as_posix().replace("/", "_") for path in (project.common_dir, start, project.main) if path]
    for cache, key in product(caches, keys):
        if cached := text_in(cache / key):
            slug = _slug(cached.removeprefix("v2:"))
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
    with suppress(GitError):
        return read_config(root).get("remote.origin.url")
    return None
