"""The handoffs that people really write: HANDOFF.md, HumanLayer, Continuous-Claude, softaworks and the memory bank."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import as_candidates, documents_in, is_document
from bearings.sources.handoff import globs, memory_bank
from bearings.sources.handoff.names import HANDOFFS, LOOSE_FILES
from bearings.sources.monorepo import folders_named
from bearings.sources.walk import walk
from bearings.state.settings import PROJECT_FILE

_PACKAGE_FOLDER = ".claude/handoffs"
_FOLDERS = (
    "thoughts/shared/handoffs",
    "thoughts/handoffs",
    "thoughts/ledgers",
    ".claude/handoff",
    ".agents/handoffs",
    "docs/handoffs",
    "docs/handoff",
    "docs/superpowers/handoffs",
    ".planning/handoffs",
    ".handoffs",
    ".handoff",
)
# HumanLayer mirrors `thoughts/` here, and at times commits only the mirror.
_MIRROR, _MIRRORED = "thoughts/searchable/shared/handoffs", "thoughts/shared/handoffs"


class Handoffs(Source):
    name = "handoff"

    def places(self, project: Project) -> Iterator[Place]:
        yield from map(Place, folders_named(_PACKAGE_FOLDER, project))
        for root in project.roots:
            yield from (Place(root / folder, names=names) for folder, names in LOOSE_FILES.items())
            yield from (Place(root / folder) for folder in (*_folders(root), _MIRROR, *memory_bank.FOLDERS))
            yield from globs.places(root)

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for handoffs in folders_named(_PACKAGE_FOLDER, project):
            yield from documents_in(handoffs, project.root_of(handoffs), project)
        for root in project.roots:
            named = list(globs.find(root, project))
            yield from _loose_files(root, project, {found.path for found in named})
            for folder in _folders(root):
                yield from documents_in(root / folder, root, project)
            for found in documents_in(root / _MIRROR, root, project):
                if not os.path.exists(root / _MIRRORED / os.path.relpath(found.path, root / _MIRROR)):
                    yield found
            yield from memory_bank.find(root, project)
            yield from named

    def claim(self, path: Path, project: Project) -> Candidate | None:
        if not is_document(path.name) and path.suffix.lower() not in (".txt", ""):
            return None
        return memory_bank.claim(path, project) or Candidate(str(path), project.root_of(path))


def _loose_files(root: Path, project: Project, named: set[str]) -> Iterator[Candidate | Skipped]:
    """One that may be a manual has to prove itself unless the settings name it, and so it `depends` on them."""
    for folder, names in LOOSE_FILES.items():
        for found in as_candidates(walk(root / folder, project, globs.name_matcher(names)), root):
            is_sure = folder in HANDOFFS and globs.name_matcher(HANDOFFS[folder])(os.path.basename(found.path))
            if isinstance(found, Candidate) and found.path not in named and not is_sure:
                found = found._replace(depends=(str(root / PROJECT_FILE),))
            yield found


def _folders(root: Path) -> list[str]:
    """Beside `thoughts/shared`, HumanLayer gives each person a folder. `global` is for other projects too."""
    try:
        people = sorted(set(os.listdir(root / "thoughts")) - {"shared", "searchable", "global"})
    except OSError:
        people = []
    personal = (f"thoughts/{person}/handoffs" for person in people)
    return [*_FOLDERS, *(folder for folder in personal if os.path.lexists(root / folder))]


SOURCE = Handoffs()
