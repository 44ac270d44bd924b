"""A handoff file in a workspace, as a checkpoint."""

from pathlib import Path

from bearings.formats.dates import time_in_name
from bearings.formats.text import read_text
from bearings.formats.tree import Tree, as_text
from bearings.model.display import headline
from bearings.model.legacy import Checkpoint, Task
from bearings.reader.fields import set_time
from bearings.reader.items import as_items
from bearings.reader.titles import title_from_text
from bearings.sources.base import NotACheckpoint
from bearings.sources.foxctl.fields import add_list, read_object, refs_in, take_time

_SESSION = "session:"
_SECTIONS = {"observations": "Observations", "promotion_candidates": "Promotion candidates"}
_SHAPES: dict[str, type] = {
    **dict.fromkeys(("task_id", "phase", "outcome", "summary", "created_at"), str),
    **dict.fromkeys(("next_actions", "tensions", "files_touched", "file_refs", *_SECTIONS), list),
}


def read_handoff(path: Path, workspace: Path) -> Checkpoint:
    text, notes = read_text(path)
    checkpoint = Checkpoint(id=path.stem, working_dir=str(workspace), text=text, problems=notes)
    fields = read_object(text, str(path), _SHAPES, checkpoint)
    if not fields.keys() & _SHAPES.keys():
        raise NotACheckpoint("it has none of a foxctl handoff's keys")

    checkpoint.objective = as_text(fields.get("task_id"))
    checkpoint.summary = as_text(fields.get("summary"))
    checkpoint.title = checkpoint.objective or title_from_text(checkpoint.summary) or ""
    checkpoint.status = as_text(fields.get("outcome"))
    checkpoint.remaining = [Task(text=item) for item in as_items(fields.get("next_actions"))]
    checkpoint.next_action = headline(checkpoint.remaining[0].text) if checkpoint.remaining else None
    checkpoint.risks = as_items(fields.get("tensions"))
    checkpoint.files = list(dict.fromkeys(refs_in(fields.get("file_refs")) + refs_in(fields.get("files_touched"))))
    if phase := as_text(fields.get("phase")):
        checkpoint.facts["Phase"] = phase
    for key, title in _SECTIONS.items():
        add_list(checkpoint, title, as_items(fields.get(key)))
    _add_evidence(checkpoint, fields.get("evidence_refs"))

    take_time(checkpoint, {"created_at": as_text(fields.get("created_at"))})
    if not checkpoint.saved_at and (named := time_in_name(path.stem)):
        set_time(checkpoint, named)
        checkpoint.saved_at_origin = "name"
    return checkpoint


def _add_evidence(checkpoint: Checkpoint, evidence: Tree) -> None:
    refs = refs_in(evidence, typed=True)
    if session := next((ref for ref in refs if ref.startswith(_SESSION)), None):
        checkpoint.session_id = checkpoint.facts["Session"] = session.removeprefix(_SESSION)
    add_list(checkpoint, "Evidence", [ref for ref in refs if ref != session])
