"""The handoffs that people really write: HANDOFF.md, HumanLayer, Continuous-Claude, softaworks and the memory bank."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import as_candidates, documents_in, is_document
from bearings.sources.handoff import globs, memory_bank
from bearings.sources.walk import walk

_ANY_HANDOFF = ("*handoff*.md", "*hand-off*.md", "*handover*.md", "handoff.yaml", "handoff.yml")
_LOOSE_FILES = {
    "": (*_ANY_HANDOFF, "continuity_claude-*.md", "continuity.md"),
    ".claude": (*_ANY_HANDOFF, "handoff.json"),
    ".agents": _ANY_HANDOFF,
    ".codex": _ANY_HANDOFF,
    # Among a project's documentation, `agent-handoffs.md` is more likely a manual.
    "docs": ("handoff.md", "handover.md", "handoff[-_]20*.md", "session[-_]hand*.md", "*[-_]handoff.md"),
}
_FOLDERS = (
    "thoughts/shared/handoffs",
    "thoughts/handoffs",
    "thoughts/ledgers",
    ".claude/handoffs",
    ".claude/handoff",
    ".agents/handoffs",
    "docs/handoffs",
    "docs/handoff",
    ".handoffs",
    ".handoff",
)
# HumanLayer mirrors `thoughts/` here, and at times commits only the mirror.
_MIRROR, _MIRRORED = "thoughts/searchable/shared/handoffs", "thoughts/shared/handoffs"


class Handoffs(Source):
    name = "handoff"
    reader = "bearings.sources.handoff.reading"

    def places(self, project: Project) -> Iterator[Place]:
        for root in project.roots:
            yield from (Place(root / folder, names=names) for folder, names in _LOOSE_FILES.items())
            yield from (Place(root / folder) for folder in (*_folders(root), _MIRROR, *memory_bank.FOLDERS))
            yield from globs.places(root)

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            for folder, names in _LOOSE_FILES.items():
                yield from as_candidates(walk(root / folder, project, globs.name_matcher(names)), root)
            for folder in _folders(root):
                yield from documents_in(root / folder, root, project)
            for found in documents_in(root / _MIRROR, root, project):
                if not os.path.exists(root / _MIRRORED / os.path.relpath(found.path, root / _MIRROR)):
                    yield found
            yield from memory_bank.find(root, project)
            yield from globs.find(root, project)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        if not is_document(path.name) and path.suffix.lower() not in (".txt", ""):
            return None
        return memory_bank.claim(path, project) or Candidate(str(path), project.root_of(path))


def _folders(root: Path) -> list[str]:
    """Beside `thoughts/shared`, HumanLayer gives each person a folder. `global` is for other projects too."""
    try:
        people = sorted(set(os.listdir(root / "thoughts")) - {"shared", "searchable", "global"})
    except OSError:
        people = []
    personal = (f"thoughts/{person}/handoffs" for person in people)
    return [*_FOLDERS, *(folder for folder in personal if os.path.lexists(root / folder))]


SOURCE = Handoffs()
