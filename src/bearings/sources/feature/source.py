"""`docs/features/*/state.json`: the stage that a feature has reached. It holds no decisions, so it is only a hint."""

from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.walk import walk

FOLDER = "docs/features"
_FILE = "state.json"


class Features(Source):
    name = "feature"
    hints_only = True

    def places(self, project: Project) -> list[Place]:
        return [Place(root / FOLDER) for root in project.roots]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            for found in walk(root / FOLDER, project, _FILE.__eq__, depth=1):
                yield found if isinstance(found, Skipped) else Candidate(found, root)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        return Candidate(str(path), project.root_of(path)) if path.match(f"{FOLDER}/*/{_FILE}") else None


SOURCE = Features()
