"""GSD's paused work and project state: `.planning/`, and GSD 2's `.gsd/`."""

import re
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.gsd.layout import GSD2, PLANNING, Kind, kind_of, spot_of
from bearings.sources.monorepo import folders_named
from bearings.sources.walk import walk

# A nested project, a workstream, a milestone's phase and its plans.
_DEPTH = 7
_BESIDE = ("*continue-here*.md", "HANDOFF.json")
_IN_GSD2 = ("STATE.md", "*continue*.md", "*HANDOFF*")
_IS_BESIDE = re.compile(r"\.?continue-here.*\.md|handoff\.json", re.IGNORECASE).fullmatch
_READ_ALONE = (Kind.NOTE, Kind.HANDOFF, Kind.STATE)


class Gsd(Source):
    name = "gsd"
    reader = "bearings.sources.gsd.reading"
    variables = ("GSD_",)
    rivalry = "plan"

    def places(self, project: Project) -> Iterator[Place]:
        for top in _planning_folders(project):
            yield Place(top)
            yield Place(top.parent, names=_BESIDE)
        for top in folders_named(GSD2, project):
            # Not the whole folder: it also holds whole worktrees and a busy database.
            yield Place(top, "GSD_STATE_DIR", names=_IN_GSD2)
            yield Place(top / "milestones", "GSD_STATE_DIR")

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for top in (*_planning_folders(project), *folders_named(GSD2, project)):
            yield from _find_in(top, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        top, kind = spot_of(str(path)).top, kind_of(str(path))
        is_inside = path.is_relative_to(top)
        if kind is None or not (is_inside or _IS_BESIDE(path.name)):
            return None
        candidates = (found for found in _find_in(top, project) if isinstance(found, Candidate))
        entry = next((found for found in candidates if str(path) in (found.path, *found.also)), None)
        if entry or not is_inside or kind not in _READ_ALONE:
            return entry
        return Candidate(str(path), project.root_of(path))


def _planning_folders(project: Project) -> list[Path]:
    """With those that a note in a subfolder would lie beside, had the folder been kept."""
    beside_notes = (note.with_name(PLANNING) for note in folders_named(".continue-here.md", project))
    return list(dict.fromkeys((*folders_named(PLANNING, project), *beside_notes)))


def _find_in(top: Path, project: Project) -> Iterator[Candidate | Skipped]:
    paths = []
    for found in _files(top, project):
        if isinstance(found, Skipped):
            yield found
        elif kind_of(found):
            paths.append(found)
    if paths:
        from bearings.sources.gsd.grouping import entries

        yield from entries(top, paths, project)


def _files(top: Path, project: Project) -> Iterator[str | Skipped]:
    if top.name == GSD2:
        yield from walk(top, project, lambda name: kind_of(f"/{GSD2}/{name}") in _READ_ALONE)
        yield from walk(top / "milestones", project, lambda name: kind_of(f"/{name}") is Kind.NOTE, _DEPTH)
    else:
        yield from walk(top, project, lambda name: name.endswith(".json") or kind_of(f"/{PLANNING}/{name}"), _DEPTH)
        yield from walk(top.parent, project, _IS_BESIDE)


SOURCE = Gsd()
