"""foxctl: snapshots and session summaries in its shared SQLite stores, and handoff files in the workspace."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.foxctl import stores
from bearings.sources.walk import walk

if TYPE_CHECKING:
    from bearings.sources.foxctl.contents import Contents


class Foxctl(Source):
    name = "foxctl"
    reader_also_has = ("complete",)
    variables = ("FOXCTL_", "AGENTCTL_")

    def places(self, project: Project) -> Iterator[Place]:
        for store in (stores.SNAPSHOTS, stores.SESSIONS):
            moved_by = ", ".join([*(f"FOXCTL_{name}" for name in store.variables), f"{store.setting} in config.yaml"])
            if store.chosen_file:
                yield Place(store.chosen_file, moved_by)
            else:  # The glob covers each driver's file and its WAL.
                yield from (Place(folder, moved_by, (f"{store.name}.*",)) for folder in store.folders())
        yield from (Place(folder, "FOXCTL_HOME", ("*.json",)) for folder in stores.identity_folders())
        yield from (Place(folder, names=("*.json",)) for folder in _handoff_folders(project))

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for folder in _handoff_folders(project):
            for found in walk(folder, project, lambda name: name.lower().endswith(".json")):
                yield found if isinstance(found, Skipped) else Candidate(found, project.root_of(found))
        if held := _stored(project):
            yield from (entry.candidate for entry in held.entries)
            yield from held.skipped

    def claim(self, path: Path, project: Project) -> Candidate | None:
        is_handoff = path.suffix.lower() == ".json" and path.parent.parts[-2:] == stores.HANDOFFS
        in_home = is_handoff and path.parents[2].name.removeprefix(".") in stores.NAMES
        return Candidate(str(path), project.root_of(path)) if in_home else None

    def active_sessions(self, project: Project, directory: Path) -> list[str]:
        held = _stored(project)
        return list(held.running_in(project.root_of(directory) or project.root).values()) if held else []


def _stored(project: Project) -> "Contents | None":
    if not stores.in_use():
        return None
    from bearings.sources.foxctl.contents import Contents

    return Contents(project)


def _handoff_folders(project: Project) -> list[Path]:
    """A folder between here and the worktree's top is a workspace of its own if it has foxctl's folder."""

    def inside(workspaces: Iterable[Path]) -> list[Path]:
        return [Path(workspace, f".{tool}", *stores.HANDOFFS) for workspace in workspaces for tool in stores.NAMES]

    between = [folder for folder in (project.cwd, *project.cwd.parents) if project.root in folder.parents]
    return [*inside(project.roots), *filter(os.path.isdir, inside(between))]


SOURCE = Foxctl()
