"""A feature's state as a checkpoint, checked by the rules of the tool that writes it."""

import json
import os
from collections.abc import Iterator

from bearings.formats.data import load_json
from bearings.formats.dates import parse_time
from bearings.formats.text import read_text
from bearings.formats.tree import Tree
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint, Progress
from bearings.reader.fields import set_time
from bearings.reader.prose import salvaged
from bearings.reader.titles import title_from_name
from bearings.sources.base import Candidate, NotACheckpoint

_KEYS = (
    "schema_version",
    "feature_path",
    "branch",
    "current_stage",
    "last_phase_doc",
    "next_command",
    "last_activity",
    "stale_reason",
)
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


def read_entry(candidate: Candidate, features: str) -> Checkpoint:
    """`features` is the folder that holds each feature's own, from the top of the project."""
    text, notes = read_text(candidate.path)
    tree, lost = load_json(text, candidate.path)
    if not isinstance(tree, dict):
        raise Unreadable(candidate.path, "not a JSON object. Mend it or remove it.")
    if not tree.keys() & {"feature_path", "current_stage", "last_phase_doc"}:
        raise NotACheckpoint("another tool's state.json: it names no feature or stage")
    folder = f"{features}/{os.path.basename(os.path.dirname(candidate.path))}"
    mistyped = _mistyped(text, tree)
    state = {key: value for key, value in tree.items() if value and isinstance(value, str) and key not in mistyped}
    checkpoint = _checkpoint(folder, state)
    checkpoint.text = text
    checkpoint.problems += notes
    if lost:
        checkpoint.findings.append(salvaged(lost))
    elif faults := [*_faulty_keys(tree, mistyped), *_faulty_values(folder, state)]:
        checkpoint.problems += faults
        checkpoint.findings.append(_invalid(faults))
    return checkpoint


def _checkpoint(folder: str, state: dict[str, str]) -> Checkpoint:
    stage, command, stale = state.get("current_stage"), state.get("next_command"), state.get("stale_reason")
    name = os.path.basename(folder)
    title = title_from_name(name) or name
    documents = [f"{folder}/{state['last_phase_doc']}"] if "last_phase_doc" in state else []
    checkpoint = Checkpoint(
        title=title,
        objective=title,
        status=stage,
        summary=f"The last stage done is {stage}. The documents in `{folder}/` have the rest." if stage else None,
        branch=state.get("branch"),
        next_command=command,
        files=documents,
        declared=documents,
        risks=[f"Marked stale: {stale}"] if stale else [],
        shelved="archived" if stale else "finished" if stage == "ship" and not command else None,
        edited_in_place=True,
    )
    if stage in _STAGES:
        done = list(_STAGES).index(stage) + 1
        checkpoint.progress = Progress(done=done, total=len(_STAGES), label=f"stage {done} of {len(_STAGES)}: {stage}")
    if moment := parse_time(state.get("last_activity")):
        set_time(checkpoint, moment)
    return checkpoint


def _mistyped(text: str, tree: dict[str, Tree]) -> list[str]:
    """In a tree `false` and `5` have become text, so the file is parsed anew where it can be."""
    try:
        typed = json.loads(text)
    except ValueError:
        typed = tree
    return [key for key in _KEYS if key != "schema_version" and not isinstance(typed.get(key), str | None)]


def _faulty_keys(tree: dict[str, Tree], mistyped: list[str]) -> Iterator[str]:
    yield from (f"`{key}` is missing" for key in _KEYS if key not in tree)
    yield from (f"`{key}` is not one of its keys" for key in tree if key not in _KEYS)
    yield from (f"`{key}` is not text" for key in mistyped)
    if tree.get("schema_version", "1") != "1":
        yield "`schema_version` is not 1"


def _faulty_values(folder: str, state: dict[str, str]) -> Iterator[str]:
    if state.get("feature_path", folder) != folder:
        yield f"`feature_path` is {state['feature_path']}, which is not its folder"
    if "last_activity" in state and not parse_time(state["last_activity"]):
        yield f"`last_activity` is not a date: {state['last_activity']}"
    stage = state.get("current_stage", "")
    if stage not in _STAGES:
        yield f"`current_stage` is not one of {', '.join(_STAGES)}"
        return
    document, commands = _STAGES[stage]
    if state.get("last_phase_doc") != document or state.get("next_command") not in commands:
        yield f"stage {stage} does not go with its `last_phase_doc` and `next_command`"


def _invalid(faults: list[str]) -> Finding:
    return Finding(
        code="state-invalid",
        severity="warning",
        message=f"Its own tool would reject this state file: {faults[0]}.",
        advice="Go by the feature's documents instead.",
        evidence=faults,
    )
