"""One of gstack's files as a checkpoint."""

from pathlib import Path

from bearings.formats.text import read_text
from bearings.model.legacy import Checkpoint
from bearings.reader.document import finish
from bearings.reader.marks import state_of
from bearings.sources.base import Candidate
from bearings.sources.freeform import describe, parse_checkpoint, require_text


def read_entry(candidate: Candidate) -> Checkpoint:
    path, text = candidate.path, read_text(candidate.path)
    require_text(text.text, path)
    checkpoint = finish(parse_checkpoint(text.text, path), text, path)
    checkpoint.id = Path(path).stem
    if state_of(checkpoint.status or "") == "done":
        checkpoint.shelved = "finished"
    return describe(checkpoint, candidate)
