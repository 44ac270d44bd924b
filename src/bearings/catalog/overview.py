"""The other projects that Bearings knows of: those that it has been opened in, or asked about by the hook."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bearings.catalog.cache import project_roots
from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row
from bearings.model.errors import BearingsError
from bearings.repo.project import Project, locate
from bearings.sources.registry import sources


class KnownProject(NamedTuple):
    path: Path
    name: str
    newest: Row | None


def known_projects(current: Project) -> list[KnownProject]:
    """Those that still exist, the most recently saved first."""
    known = []
    for _, folder in list(project_roots().items()):
        with suppress(BearingsError):
            project = locate(folder)
            if project.key != current.key and os.path.samefile(project.root, folder):
                rows = Catalog(project).glimpse(sources().values()).rows
                newest = min(rows, key=lambda row: (bool(row.history), row.hint), default=None)
                known.append(KnownProject(project.root, project.name, newest))
    return sorted(known, key=lambda project: -project.newest.saved if project.newest else 0)
