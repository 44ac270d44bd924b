"""Reading one of gstack's files."""

from dataclasses import replace
from pathlib import Path

from bearings.model.checkpoint import Content, Shelved
from bearings.reader.marks import state_of
from bearings.reader.read import with_file
from bearings.repo.project import Project
from bearings.sources.base import Candidate
from bearings.sources.freeform import checkpoint_text, ranked_by_path, read_checkpoint


def read(candidate: Candidate, project: Project) -> Content:
    path, text = candidate.path, checkpoint_text(candidate.path)
    content = with_file(read_checkpoint(text.text, path), text, path)
    shelved = Shelved.FINISHED if state_of(content.overview.status or "") == "done" else None
    return ranked_by_path(replace(content, id=Path(path).stem, rank=replace(content.rank, shelved=shelved)), candidate)
