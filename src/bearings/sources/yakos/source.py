"""YakOS: a team's current scratchpad, its checkpoints and its archive, in a control folder outside the repository."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.walk import refuse, unlistable
from bearings.sources.yakos import control
from bearings.sources.yakos.scratchpad import Scratchpad

_MOVED_BY = "YAKOS_WORK_DIR, YAKOS_INPLACE_WORK, YAKOS_PROJECT_NAME"


class Yakos(Source):
    name = "yakos"
    reader_also_has = ("complete",)
    variables = ("YAKOS_",)

    def places(self, project: Project) -> Iterator[Place]:
        # Other projects' teams write all the time, so their folders are not watched: only the coming of a new one is.
        yield Place(control.control_root(), names=("*",))
        works = [found.work for found in control.controls(project)]
        yield from (Place(work, _MOVED_BY) for work in works or [control.control_root() / project.name / "work"])

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        yield from control.passed_over(project)
        for found in control.controls(project):
            yield from _scratchpad(found.work / "current", project)
            yield from _scratchpads_in(found.work / "archive", project)

    def memory_folders(self, project: Project) -> list[Path]:
        return [folder for found in control.controls(project) for folder in control.memory_folders(found)]

    def project_for(self, directory: Path) -> Path | None:
        recorded = next(filter(None, map(control.recorded_repository, (directory, *directory.parents))), None)
        return Path(recorded) if recorded else None


def _scratchpad(folder: Path, project: Project) -> Iterator[Candidate | Skipped]:
    """The scratchpad in `folder`, then its checkpoints."""
    if refusal := os.path.lexists(folder) and refuse(folder, project):
        yield refusal
    elif os.path.isdir(folder):
        pad = Scratchpad(folder, project)
        depends = (str(pad.ledger), str(pad.work.parent / control.MARKER))
        yield Candidate(str(folder), project.root_of(folder), (*pad.files.values(), *pad.logs), depends)
        if not pad.is_checkpoint:
            yield from _scratchpads_in(folder / "checkpoints", project)


def _scratchpads_in(folder: Path, project: Project) -> Iterator[Candidate | Skipped]:
    try:
        names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    except OSError as error:
        yield unlistable(str(folder), error)
    else:
        yield from (found for name in names for found in _scratchpad(folder / name, project))


SOURCE = Yakos()
