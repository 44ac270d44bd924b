"""GSD's paused work and project state: `.planning/`, and GSD 2's `.gsd/`."""

import os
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
_IN_GSD2 = ("STATE.md", "*continue*.md", "*HANDOFF*", "gsd.db", "gsd.db-wal")
_GSD2_LAYOUTS = ("milestones", "phases")
_IS_BESIDE = re.compile(r"\.?continue-here.*\.md|handoff\.json", re.IGNORECASE).fullmatch
_READ_ALONE = (Kind.NOTE, Kind.HANDOFF, Kind.STATE, Kind.DATABASE)


class Gsd(Source):
    name = "gsd"
    reader_also_has = ("complete",)
    variables = ("GSD_",)
    rivalry = "plan"

    def places(self, project: Project) -> Iterator[Place]:
        for top in _planning_folders(project):
            yield Place(top)
            yield Place(top.parent, names=_BESIDE)
        for top in folders_named(GSD2, project):
            # Not the whole folder: it also holds whole worktrees.
            yield Place(top, "GSD_STATE_DIR", names=_IN_GSD2)
            yield from (Place(top / name, "GSD_STATE_DIR") for name in _GSD2_LAYOUTS)

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        return _find_in([*_planning_folders(project), *folders_named(GSD2, project)], project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        top, kind = spot_of(str(path)).top, kind_of(str(path))
        is_inside = path.is_relative_to(top)
        if kind is None or not (is_inside or _IS_BESIDE(path.name)):
            return None
        # What GSD 2's state means depends on how far the other worktrees have come.
        for found in _find_in([top, *(folders_named(GSD2, project) if top.name == GSD2 else [])], project):
            if isinstance(found, Candidate) and str(path) in (found.path, *found.also):
                return found
            if isinstance(found, Skipped) and found.path == str(path) and not found.problem:
                return None
        return Candidate(str(path), project.root_of(path)) if is_inside and kind in _READ_ALONE else None


def _planning_folders(project: Project) -> list[Path]:
    """With those that a note in a subfolder would lie beside, had the folder been kept."""
    beside_notes = (note.with_name(PLANNING) for note in folders_named(".continue-here.md", project))
    return list(dict.fromkeys((*folders_named(PLANNING, project), *beside_notes)))


def _find_in(tops: list[Path], project: Project) -> Iterator[Candidate | Skipped]:
    paths, seen = [], set()
    for top in tops:
        if top.name == GSD2 and os.path.lexists(top):
            # Each worktree's `.gsd` may be a link to the same folder.
            if (real := os.path.realpath(top)) in seen:
                continue
            seen.add(real)
        for found in _files(top, project):
            if isinstance(found, Skipped):
                yield found
            elif kind_of(found):
                paths.append(found)
    if paths:
        from bearings.sources.gsd.grouping import entries

        yield from entries(paths, project)


def _files(top: Path, project: Project) -> Iterator[str | Skipped]:
    if top.name == GSD2:
        yield from walk(top, project, lambda name: kind_of(f"/{GSD2}/{name}") in _READ_ALONE)
        for layout in _GSD2_LAYOUTS:
            yield from walk(top / layout, project, lambda name: kind_of(f"/{name}") is Kind.NOTE, _DEPTH)
    else:
        yield from walk(top, project, lambda name: name.endswith(".json") or kind_of(f"/{PLANNING}/{name}"), _DEPTH)
        yield from walk(top.parent, project, _IS_BESIDE)


SOURCE = Gsd()
