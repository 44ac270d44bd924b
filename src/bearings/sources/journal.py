"""Session handoffs kept in a private journal: private-journal-mcp's entries, as kc-hyperfocus writes them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.repo.project import Project, locate
from bearings.sources.base import Candidate, NotACheckpoint, Place, Skipped, Source
from bearings.sources.journal_parts.entry import Handoff, read_handoff
from bearings.sources.nearby import folders_named
from bearings.sources.walk import refuse, walk

FOLDER = ".private-journal"
VARIABLE = "PRIVATE_JOURNAL_PATH"

_REPOS = "_repos"
# Six digits end an ID, but the resume skill's own pattern shows seven, and models follow it.
_NAME = re.compile(r"\d\d-\d\d-\d\d-\d{6,7}\.md")
_ID = re.compile(r"(?:(?:resume|/kc-session-resume) )?(\d{4}-\d\d-\d\d/\d\d-\d\d-\d\d-\d{6,7})(?:\.md)?")
# The `part` of another project's handoff that the person has asked for by its ID or path.
_NAMED = "named"


class _Root(NamedTuple):
    folder: Path
    worktree: Path | None
    """None for a journal that all projects share."""


class Journal(Source):
    name = "journal"
    rivalry = "journal"

    def places(self, project: Project) -> Iterator[Place]:
        yield from (Place(root.folder) for root in _own_roots(project))
        yield from (Place(folder, VARIABLE) for folder in _shared_folders())
        # Watching passes over any folder of this name, and the skill's faulty slug makes one.
        yield Place(Path.home() / FOLDER / _REPOS / ".git")

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in _roots(project):
            for found in walk(root.folder, project, _NAME.fullmatch, depth=1):
                yield Candidate(found, root.worktree) if isinstance(found, str) else _quiet(found, root, project)

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        try:
            handoff = read_handoff(candidate.path)
        except Unreadable as error:
            if candidate.root or candidate.part or _is_named_for(Path(candidate.path).parts[-3], project):
                raise
            raise NotACheckpoint(f"in a shared journal, and whose it is cannot be told: {error.reason}") from error
        if not candidate.root and not _belongs(handoff, project):
            if candidate.part != _NAMED:
                raise NotACheckpoint("another project's handoff")
            handoff.checkpoint.findings.append(_from_elsewhere(handoff, project))
        return handoff.checkpoint

    def claim(self, path: Path, project: Project) -> Candidate | None:
        if not _ID.fullmatch("/".join(path.parts[-2:])):
            return None
        root = next((root for root in _own_roots(project) if path.is_relative_to(root.folder)), None)
        candidate = Candidate(str(path), root and root.worktree)
        try:
            is_foreign = not root and not _belongs(read_handoff(candidate.path), project)
        except NotACheckpoint as refusal:
            # Left to the general reader, an ordinary entry would be shown with its personal sections.
            raise Unreadable(path, f"{refusal}. `bearings list` shows the handoffs.") from refusal
        return candidate._replace(part=_NAMED) if is_foreign else candidate

    def by_id(self, ref: str, project: Project) -> Candidate | None:
        found = _ID.fullmatch(ref.strip())
        paths = [root.folder / f"{found[1]}.md" for root in _roots(project)] if found else []
        candidates, failure = [], None
        for path in paths:
            if os.path.isfile(path) and not refuse(path, project):
                # An older writer gives one ID to two files, of which only one holds the handoff.
                try:
                    with suppress(NotACheckpoint):
                        read_handoff(str(path))
                        candidates.append(self.claim(path, project))
                except Unreadable as error:
                    failure = error
        if failure and not candidates:
            raise failure
        return min(filter(None, candidates), key=lambda candidate: candidate.part, default=None)


def _roots(project: Project) -> Iterator[_Root]:
    yield from _own_roots(project)
    for folder in _shared_folders():
        yield from (_Root(slug, None) for slug in sorted((folder / _REPOS).glob("*")))
        yield _Root(folder, None)


def _own_roots(project: Project) -> list[_Root]:
    folders = (folder for folder in folders_named(FOLDER, project) if not _is_home(folder.parent))
    return [_Root(folder, project.root_of(folder)) for folder in folders]


def _is_home(folder: Path) -> bool:
    return str(folder) == os.path.realpath(Path.home())


def _shared_folders() -> list[Path]:
    moved = os.environ.get(VARIABLE)
    return [Path.home() / FOLDER, *([Path(os.path.abspath(os.path.expanduser(moved)))] if moved else [])]


def _quiet(skipped: Skipped, root: _Root, project: Project) -> Skipped:
    """Trouble in what may be another project's part of a shared journal is for `doctor` alone."""
    is_ours = root.worktree or _is_named_for(root.folder.name, project) or skipped.path == str(root.folder)
    return skipped._replace(problem=skipped.problem and bool(is_ours))


def _belongs(handoff: Handoff, project: Project) -> bool:
    """The paths that it records decide. The slug is unreliable, so it counts only when they lead nowhere."""
    checkpoint = handoff.checkpoint
    for recorded in filter(None, (checkpoint.worktree, checkpoint.working_dir)):
        path = os.path.expanduser(recorded.replace("\0", ""))
        if os.path.isabs(path) and os.path.isdir(path):
            there = locate(path)
            return there.main == project.main or (not there.is_git and bool(project.root_of(there.cwd)))
        if os.path.isabs(path) and project.root_of(os.path.realpath(path)):
            return True
    return any(_is_named_for(slug, project) for slug in handoff.slugs)


def _is_named_for(slug: str, project: Project) -> bool:
    return slug.casefold() == project.name.casefold()


def _from_elsewhere(handoff: Handoff, project: Project) -> Finding:
    where = handoff.checkpoint.worktree or handoff.checkpoint.working_dir
    return Finding(
        code="other-project",
        severity="warning",
        message=f"It was written {f'in {where}' if where else 'for another project'}, and this is {project.name}",
        advice="Open it from that project, unless this one has moved.",
    )


SOURCE = Journal()
