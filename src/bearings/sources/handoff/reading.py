"""A handoff or a memory bank as a checkpoint, with what is particular to the tool that wrote it."""

import os
import re

from bearings.formats.dates import time_in_name
from bearings.model.errors import Unreadable
from bearings.model.legacy import LISTS, Checkpoint, Section
from bearings.reader.document import read_document
from bearings.reader.titles import title_from_text
from bearings.sources.base import Candidate
from bearings.sources.freeform import describe, require_substance
from bearings.sources.handoff import memory_bank

_CHAIN = re.compile(r"(?im)^[^\w\n]*+(?:continues from|supersedes|previous handoff)\b(.{0,400})")
_FILE_NAME = re.compile(r"[\w.-]+\.(?:md|ya?ml)\b")
_TICKET_FOLDER = re.compile(r"[\\/]handoffs[\\/](?!(?:general|events|archived?|[\d-]+)[\\/])([^\\/]+)[\\/][^\\/]+$")
_SINGLE_FIELDS = ("objective", "status", "branch", "next_action", "next_command")


def read_entry(candidate: Candidate) -> Checkpoint:
    path = candidate.path
    is_bank = memory_bank.holds(path)
    checkpoint = _read_bank(candidate) if is_bank else read_document(path)
    require_substance(checkpoint)
    name = os.path.basename(path)
    checkpoint.edited_in_place = time_in_name(name) is None
    checkpoint.objective = checkpoint.objective or _titled_objective(checkpoint)
    checkpoint.title = checkpoint.title or title_from_text(checkpoint.summary) or ("Memory bank" if is_bank else name)
    # HumanLayer's template says `complete` of the document, whatever the state of the work.
    if checkpoint.status == "complete" and name.endswith(".md") and f"thoughts{os.sep}" in path:
        checkpoint.status = None
    checkpoint.work += _chain(path, checkpoint.text)
    return describe(checkpoint, candidate)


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


def _read_bank(candidate: Candidate) -> Checkpoint:
    """The two files that tell where the work stands, merged. The others are required reading."""
    states: dict[str, Checkpoint] = {}
    errors: list[Unreadable] = []
    background: list[str] = []
    for path in (candidate.path, *candidate.also):
        if memory_bank.is_background(path):
            background.append(os.path.relpath(path, candidate.root) if candidate.root else path)
            continue
        try:
            states[path] = read_document(path)
        except Unreadable as error:
            errors.append(error)
    if not states:
        raise errors[0]
    (_, checkpoint), *others = states.items()
    for path, other in others:
        _merge(checkpoint, other, path)
    checkpoint.problems += map(str, errors)
    checkpoint.reading += background
    checkpoint.files = list(dict.fromkeys(checkpoint.files + checkpoint.reading))
    return checkpoint


def _merge(checkpoint: Checkpoint, progress: Checkpoint, path: str) -> None:
    for name in (*LISTS, "uncommitted", "problems", "findings"):
        known = set(map(str, getattr(checkpoint, name)))
        getattr(checkpoint, name).extend(item for item in getattr(progress, name) if str(item) not in known)
    for name in _SINGLE_FIELDS:
        setattr(checkpoint, name, getattr(checkpoint, name) or getattr(progress, name))
    if progress.saved_at and (not checkpoint.saved_at or progress.saved_at > checkpoint.saved_at):
        checkpoint.saved_at, checkpoint.saved_at_precise = progress.saved_at, progress.saved_at_precise
    if checkpoint.summary and progress.summary:
        checkpoint.sections.append(Section(title="Progress", text=progress.summary, path=path))
    checkpoint.summary = checkpoint.summary or progress.summary
    checkpoint.sections += [section.model_copy(update={"path": path}) for section in progress.sections]
    checkpoint.says_none |= progress.says_none
    checkpoint.all_done = (checkpoint.all_done or progress.all_done) and not checkpoint.remaining
    checkpoint.text += f"\n\n---\n\n{progress.text}"
