"""Session handoffs kept in a private journal: private-journal-mcp's entries, as kc-hyperfocus writes them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.journal import roots
from bearings.sources.journal.roots import FOLDER, REPOS, UNLISTED, VARIABLE, Root, is_named_for
from bearings.sources.walk import refuse, walk

# Six digits end an ID, but the resume skill's own pattern shows seven, and models follow it.
_NAME = re.compile(r"\d\d-\d\d-\d\d-\d{6,7}\.md")
_ID = re.compile(r"(\d{4}-\d\d-\d\d/\d\d-\d\d-\d\d-\d{6,7})(?:\.md)?")
# The skill prints a line to paste, which goes on with the branch and the description.
_RESUME_LINE = re.compile(rf"(?:(?:resume|/kc-session-resume) )?{_ID.pattern}(?:\s.*)?", re.DOTALL)


class Journal(Source):
    name = "journal"
    variables = (VARIABLE,)
    rivalry = "journal"

    def places(self, project: Project) -> Iterator[Place]:
        yield from (Place(root.folder) for root in roots.own_roots(project))
        yield from (Place(folder, VARIABLE) for folder in roots.shared_folders())
        # Watching passes over any folder of this name, and the skill's faulty slug makes one.
        yield Place(Path.home() / FOLDER / REPOS / ".git")

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in roots.all_roots(project):
            for found in walk(root.folder, project, _NAME.fullmatch, depth=1):
                yield Candidate(found, root.worktree) if isinstance(found, str) else _quiet(found, root, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        return _named(path, project) if _ID.fullmatch("/".join(path.parts[-2:])) else None

    def by_id(self, ref: str, project: Project) -> Candidate | None:
        if not (found := _RESUME_LINE.fullmatch(ref.strip())):
            return None
        paths = (root.folder / f"{found[1]}.md" for root in roots.all_roots(project))
        candidates = [_named(path, project) for path in paths if os.path.isfile(path) and not refuse(path, project)]
        # An older writer gives one ID to two files, of which only one holds the handoff.
        return min(candidates, key=lambda candidate: candidate.part == UNLISTED, default=None)


def _named(path: Path, project: Project) -> Candidate:
    from bearings.sources.journal.reading import is_listed

    worktree = next((root.worktree for root in roots.own_roots(project) if path.is_relative_to(root.folder)), None)
    candidate = Candidate(str(path), worktree)
    return candidate if is_listed(candidate, project) else candidate._replace(part=UNLISTED)


def _quiet(skipped: Skipped, root: Root, project: Project) -> Skipped:
    """Trouble in what may be another project's part of a shared journal is for `doctor` alone."""
    is_ours = root.worktree or is_named_for(root.folder.name, project) or skipped.path == str(root.folder)
    return skipped._replace(problem=skipped.problem and bool(is_ours))


SOURCE = Journal()
