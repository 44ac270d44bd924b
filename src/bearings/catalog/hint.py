"""Whether there is something to resume, cheaply enough to ask at the start of every agent session."""

import os
import re

from bearings.catalog import cache
from bearings.catalog.choose import RECENT, preferred
from bearings.catalog.row import Row
from bearings.catalog.watched_paths import Lookout, fingerprint, lookout
from bearings.repo.project import Project
from bearings.sources.registry import sources
from bearings.state.log import log_path


def resumable(project: Project, now: float) -> Row | None:
    """The likeliest of the recent entries that are neither hints nor history.

    No source is loaded unless something has changed where they look.
    """
    path = cache.worktree_cache(project, "hint")
    known = cache.load(path)
    if not known or known[2] != _state(project, known[0], known[1]):
        known = _look(project)
        cache.store(path, known)
        cache.put_up_signpost(project)
    recent = [row for row in (Row(*fields) for fields in known[3]) if now - row.saved <= RECENT]
    return preferred(recent, project, now) if recent else None


def _look(project: Project) -> tuple[Lookout, list[str], bytes, list[tuple[object, ...]]]:
    from bearings.catalog.library import Library

    library = Library(project)
    telling = {name: source for name, source in sources().items() if not source.hints_only}
    places = [place for name, place in library.places() if name in telling]
    movers = " ".join(place.moved_by or "" for place in places)
    folders, variables = lookout(places), sorted({"HOME", *re.findall(r"\b[A-Z][A-Z_]+\b", movers)})
    state = _state(project, folders, variables)
    contenders: dict[object, Row] = {}
    for row in library.glimpse(telling.values()).rows:
        if not row.history and not row.hint:
            contenders.setdefault((row.root, row.branch, row.author), row)
    return folders, variables, state, list(map(Row.pack, contenders.values()))


def _state(project: Project, folders: Lookout, variables: list[str]) -> bytes:
    settings = [os.environ.get(name) for name in variables]
    return cache.digest(
        (fingerprint(folders), settings, list(map(str, project.roots)), cache.stamp(log_path(project.key)))
    )
