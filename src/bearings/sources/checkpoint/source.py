"""Everything in `.claude/checkpoints/`: the current form, the legacy form, and whatever people made up themselves."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.checkpoint.layout import FOLDER
from bearings.sources.documents import documents_in, is_document

if TYPE_CHECKING:
    from bearings.model.legacy import Checkpoint


class Checkpoints(Source):
    name = "checkpoint"

    def places(self, project: Project) -> list[Place]:
        return [Place(root / FOLDER) for root in project.roots]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            yield from documents_in(root / FOLDER, root, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        ours = path.parent.match(FOLDER) and is_document(path.name)
        return Candidate(str(path), project.root_of(path)) if ours else None

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        from bearings.sources.checkpoint.reading import read_entry

        return read_entry(candidate)


SOURCE = Checkpoints()
