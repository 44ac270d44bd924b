"""Whether there is something to resume, cheaply enough to ask at the start of every agent session."""

import math
import os
from collections.abc import Callable
from typing import NamedTuple

from bearings.catalog import cache
from bearings.catalog.projects import remember_project
from bearings.catalog.watched_paths import Watched, fingerprint, watched_folders
from bearings.repo.project import Project
from bearings.sources.registry import sources
from bearings.state.log import log_path


class _Answer(NamedTuple):
    """A hint or none, with all that it rests on."""

    title: str | None
    expires: float
    """When one of the checkpoints that it was chosen from stops being recent."""
    folders: Watched
    variables: tuple[str, ...]
    state: bytes


def resumable(project: Project, now: float, worded: Callable[[str], str] = str) -> str | None:
    """The title of the likeliest of the recent checkpoints that are neither hints nor history.

    No source is loaded unless something has changed where they look. The title is kept as `worded` gives it.
    """
    answers = cache.Table[_Answer](project.key, "hints")
    name = f"{project.root} {project.branch}"
    answer = answers.get(name)
    if not answer or now > answer.expires or answer.state != _state(project, answer.folders, answer.variables):
        answer = _work_out(project, now, worded)
        answers.put(name, answer)
        remember_project(project)
    return answer.title


def _work_out(project: Project, now: float, worded: Callable[[str], str]) -> _Answer:
    from bearings.catalog.catalog import Catalog
    from bearings.catalog.choose import RECENT, preferred

    catalog = Catalog(project)
    telling = {name: source for name, source in sources().items() if not source.hints_only}
    folders = watched_folders(place for name, place in catalog.places() if name in telling)
    variables = ("HOME", *(variable for source in telling.values() for variable in source.variables))
    state = _state(project, folders, variables)  # Before reading, so that a change meanwhile is not missed.
    contenders = {
        (row.root, row.branch, row.author): row
        for row in reversed(catalog.glimpse(telling.values()).rows)
        if not row.history and not row.hint and now - row.saved <= RECENT
    }
    rows = sorted(contenders.values(), key=lambda row: (row.saved, row.id), reverse=True)
    title = worded(preferred(rows, project, now).title) if rows else None
    return _Answer(title, rows[-1].saved + RECENT if rows else math.inf, folders, variables, state)


def _state(project: Project, folders: Watched, variables: tuple[str, ...]) -> bytes:
    settings = sorted(setting for setting in os.environ.items() if setting[0].startswith(variables))
    return cache.digest(
        (fingerprint(folders), settings, list(map(str, project.roots)), cache.stamp(log_path(project.key)))
    )
