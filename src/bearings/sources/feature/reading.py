"""A feature's state as a checkpoint, checked by the rules of the tool that writes it."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from bearings.formats.data import load_object
from bearings.formats.dates import parse_time
from bearings.formats.text import read_text
from bearings.formats.tree import Tree
from bearings.model.checkpoint import Content, Location, Original, Overview, Progress, Rank, References, Saved, Shelved
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Section
from bearings.reader.read import salvaged
from bearings.reader.titles import title_from_name
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.feature.source import FOLDER

# Each stage in order, with the document that it leaves and the commands that may follow it.
_STAGES: dict[str, tuple[str, tuple[str | None, ...]]] = {
    "brainstorm": ("00-brainstorm.md", ("/refine",)),
    "refine": ("01-spec.md", ("/design", "/plan")),
    "design": ("02-design.md", ("/plan",)),
    "plan": ("03-plan.md", ("/build",)),
    "build": ("03-plan.md", ("/review",)),
    "review": ("04-review.md", ("/ship",)),
    "ship": ("05-ship.md", (None,)),
}
_FAULTS = {"missing": "is missing", "extra_forbidden": "is not one of its keys", "literal_error": "is not 1"}


class _State(BaseModel, extra="forbid"):
    schema_version: Literal[1, "1"]
    feature_path: str | None
    branch: str | None
    current_stage: str | None
    last_phase_doc: str | None
    next_command: str | None
    last_activity: str | None
    stale_reason: str | None


def read(candidate: Candidate, project: Project) -> Content:
    text, notes = read_text(candidate.path)
    tree, lost = load_object(text, candidate.path)
    if not tree.keys() & {"feature_path", "current_stage", "last_phase_doc"}:
        raise NotACheckpoint("another tool's state.json: it names no feature or stage")
    name = os.path.basename(os.path.dirname(candidate.path))
    folder, title = f"{FOLDER}/{name}", title_from_name(name) or name
    state, faulty_keys = _validated(text, tree)
    faults = () if lost else (*faulty_keys, *_faulty_values(folder, state))
    stage, stale, moment = state.current_stage, state.stale_reason, parse_time(state.last_activity)
    documents = (f"{folder}/{state.last_phase_doc}",) if state.last_phase_doc else ()
    is_shipped = stage == "ship" and not state.next_command
    return Content(
        title=title,
        saved=Saved(moment.at, precise=moment.precise) if moment else Saved(),
        location=Location(branch=state.branch),
        overview=Overview(
            status=stage,
            objective=title,
            summary=stage and f"The last stage done is {stage}. The documents in `{folder}/` have the rest.",
            next_command=state.next_command,
            progress=_progress(stage),
        ),
        items=(Item(Section.RISKS, f"Marked stale: {stale}"),) if stale else (),
        references=References(files=documents, declared=documents),
        rank=Rank(Shelved.ARCHIVED if stale else Shelved.FINISHED if is_shipped else None, edited_in_place=True),
        original=Original(text),
        findings=(salvaged(lost),) if lost else (_invalid(faults),) if faults else (),
        problems=(*([moment.note] if moment and moment.note else []), *notes, *faults),
    )


def _validated(text: str, tree: dict[str, Tree]) -> tuple[_State, list[str]]:
    """The state with None for each value that is wrong or empty, and what is wrong with its keys."""
    values: dict[str, object] = dict(tree)
    # In a tree `false` and `5` have become text, so the types come from parsing the file again.
    with suppress(ValueError):
        values |= {key: value for key, value in json.loads(text).items() if key in tree and not isinstance(value, str)}
    wrong = {}
    try:
        _State.model_validate(values)
    except ValidationError as error:
        wrong = {fault["loc"][0]: _FAULTS.get(fault["type"], "is not text") for fault in error.errors()}
    valid = {key: None if key in wrong else values[key] or None for key in _State.model_fields}
    return _State.model_validate(valid | {"schema_version": 1}), [f"`{key}` {fault}" for key, fault in wrong.items()]


def _faulty_values(folder: str, state: _State) -> Iterator[str]:
    if state.feature_path not in (None, folder):
        yield f"`feature_path` is {state.feature_path}, which is not its folder"
    if state.last_activity and not parse_time(state.last_activity):
        yield f"`last_activity` is not a date: {state.last_activity}"
    if state.current_stage not in _STAGES:
        yield f"`current_stage` is not one of {', '.join(_STAGES)}"
        return
    document, commands = _STAGES[state.current_stage]
    if state.last_phase_doc != document or state.next_command not in commands:
        yield f"stage {state.current_stage} does not go with its `last_phase_doc` and `next_command`"


def _progress(stage: str | None) -> Progress | None:
    if stage not in _STAGES:
        return None
    done = list(_STAGES).index(stage) + 1
    return Progress(done, len(_STAGES), f"stage {done} of {len(_STAGES)}: {stage}")


def _invalid(faults: tuple[str, ...]) -> Finding:
    message = f"Its own tool would reject this state file: {faults[0]}."
    advice = "Go by the feature's documents instead."
    return Finding("state-invalid", Severity.WARNING, message, advice=advice, evidence=faults)
