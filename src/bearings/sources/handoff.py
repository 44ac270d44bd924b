"""The handoffs that people really write: HANDOFF.md, HumanLayer, Continuous-Claude, softaworks and the memory bank."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.parsing.dates import time_in_name
from bearings.parsing.document import is_document, read_document
from bearings.parsing.titles import title_from_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.documents import as_candidates, describe, documents_in, require_substance
from bearings.sources.handoff_parts import globs, memory_bank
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
_CHAIN = re.compile(r"(?im)^[^\w\n]*+(?:continues from|supersedes|previous handoff)\b(.{0,400})")
_FILE_NAME = re.compile(r"[\w.-]+\.(?:md|ya?ml)\b")
_TICKET_FOLDER = re.compile(r"[\\/]handoffs[\\/](?!(?:general|events|archived?|[\d-]+)[\\/])([^\\/]+)[\\/][^\\/]+$")


class Handoffs(Source):
    name = "handoff"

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

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        path = candidate.path
        is_bank = memory_bank.holds(path)
        checkpoint = memory_bank.read(candidate) if is_bank else read_document(path)
        require_substance(checkpoint)
        name = os.path.basename(path)
        checkpoint.edited_in_place = time_in_name(name) is None
        checkpoint.objective = checkpoint.objective or _titled_objective(checkpoint)
        checkpoint.title = (
            checkpoint.title or title_from_text(checkpoint.summary) or ("Memory bank" if is_bank else name)
        )
        # HumanLayer's template says `complete` of the document, whatever the state of the work.
        if checkpoint.status == "complete" and name.endswith(".md") and f"thoughts{os.sep}" in path:
            checkpoint.status = None
        checkpoint.work += _chain(path, checkpoint.text)
        return describe(checkpoint, candidate)


def _folders(root: Path) -> list[str]:
    """Beside `thoughts/shared`, HumanLayer gives each person a folder. `global` is for other projects too."""
    try:
        people = sorted(set(os.listdir(root / "thoughts")) - {"shared", "searchable", "global"})
    except OSError:
        people = []
    personal = (f"thoughts/{person}/handoffs" for person in people)
    return [*_FOLDERS, *(folder for folder in personal if os.path.lexists(root / folder))]


def _titled_objective(checkpoint: Checkpoint) -> str | None:
    """softaworks states the task only in its heading, `# Handoff: …`."""
    return checkpoint.title if checkpoint.text.lstrip().startswith("# Handoff:") and checkpoint.title else None


def _chain(path: str, text: str) -> list[str]:
    """Keys that it shares with the handoffs that it continues, and with those filed under the same ticket."""
    earlier = [name for line in _CHAIN.findall(text) for name in _FILE_NAME.findall(line)]
    keys = [
        f"file:{name.casefold()}" for name in dict.fromkeys([os.path.basename(path), *earlier]) if time_in_name(name)
    ]
    ticket = _TICKET_FOLDER.search(path)
    return [*keys, f"ticket:{ticket[1]}"] if ticket else keys


SOURCE = Handoffs()
