"""Everything in `.claude/checkpoints/`: the current form, the legacy form, and whatever people made up themselves."""

from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.checkpoint.layout import FOLDER
from bearings.sources.documents import documents_in, is_document


class Checkpoints(Source):
    name = "checkpoint"
    reader_also_has = ("read_for_row",)

    def places(self, project: Project) -> list[Place]:
        return [Place(root / FOLDER) for root in project.roots]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            yield from documents_in(root / FOLDER, root, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        ours = path.parent.match(FOLDER) and is_document(path.name)
        return Candidate(str(path), project.root_of(path)) if ours else None


SOURCE = Checkpoints()
