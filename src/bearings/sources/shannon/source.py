"""Shannon's checkpoints, and other handoffs that are kept among Serena's memories."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.shannon.store import (
    LOCATION,
    SUFFIXES,
    Store,
    config_file,
    dangling,
    latest_pointers,
    store_of,
    stores,
)


class Shannon(Source):
    name = "shannon"
    reader_also_has = ("complete",)
    variables = ("SERENA_HOME",)

    def places(self, project: Project) -> Iterator[Place]:
        yield from (Place(store.folder, LOCATION) for store, _ in stores(project))
        yield Place(config_file().parent, "SERENA_HOME", names=(config_file().name,))

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for store, served in stores(project):
            yield from _candidates(store, project.root_of(served))

    def claim(self, path: Path, project: Project) -> Candidate | None:
        store = store_of(path, project) if path.suffix in SUFFIXES else None
        if not store:
            return None
        served = next((folder for other, folder in stores(project) if other == store), path)
        pointers = [pointer for pointer in latest_pointers(store) if pointer.target]
        # A pointer opens what it names, as it does for Shannon.
        path = next((pointer.target or path for pointer in pointers if pointer.path == path), path)
        depends = tuple(str(pointer.path) for pointer in pointers if pointer.target == path)
        return Candidate(str(path), project.root_of(served), depends=depends)


def _candidates(store: Store, root: Path | None) -> Iterator[Candidate | Skipped]:
    if not os.path.lexists(store.folder):
        return
    # The one that is pointed to depends on its pointer, which is also how `read` knows it.
    pointed = {str(pointer.target): (str(pointer.path),) for pointer in latest_pointers(store) if pointer.target}
    for found in store.files():
        yield Candidate(found, root, depends=pointed.get(found, ())) if isinstance(found, str) else found
    yield from (Skipped(str(path), complaint, problem=True) for path, complaint in dangling(store))


SOURCE = Shannon()
