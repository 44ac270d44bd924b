"""`docs/features/*/state.json`: the stage that a feature has reached. It holds no decisions, so it is only a hint."""

import os
from collections.abc import Iterator
from pathlib import Path

from bearings.model.checkpoint import Checkpoint, Progress
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding
from bearings.parsing.data import load_json
from bearings.parsing.dates import parse_time
from bearings.parsing.fields import set_time
from bearings.parsing.prose import salvaged
from bearings.parsing.text import read_text
from bearings.parsing.titles import title_from_name
from bearings.parsing.tree import Tree
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Place, Skipped, Source
from bearings.sources.walk import walk

_FOLDER = "docs/features"
_FILE = "state.json"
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


class Features(Source):
    name = "feature"
    hints_only = True

    def places(self, project: Project) -> list[Place]:
        return [Place(root / _FOLDER) for root in project.roots]

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        for root in project.roots:
            for found in walk(root / _FOLDER, project, _FILE.__eq__, depth=1):
                yield found if isinstance(found, Skipped) else Candidate(found, root)

    def claim(self, path: Path, project: Project) -> Candidate | None:
        return Candidate(str(path), project.root_of(path)) if path.match(f"{_FOLDER}/*/{_FILE}") else None

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        text, notes = read_text(candidate.path)
        tree, lost = load_json(text, candidate.path)
        if not isinstance(tree, dict):
            raise Unreadable(candidate.path, "not a JSON object. Mend it or remove it.")
        if not tree.keys() & {"feature_path", "current_stage", "last_phase_doc"}:
            raise NotACheckpoint("another tool's state.json: it names no feature or stage")
        feature = os.path.basename(os.path.dirname(candidate.path))
        state = {key: value for key, value in tree.items() if value and isinstance(value, str)}
        checkpoint = _checkpoint(feature, state)
        checkpoint.text = text
        checkpoint.problems += notes
        if lost:
            checkpoint.findings.append(salvaged(lost))
        elif faults := [*_faulty_keys(tree), *_faulty_values(feature, state)]:
            checkpoint.problems += faults
            checkpoint.findings.append(_invalid(faults))
        return checkpoint


def _checkpoint(feature: str, state: dict[str, str]) -> Checkpoint:
    stage, command, stale = state.get("current_stage"), state.get("next_command"), state.get("stale_reason")
    title = title_from_name(feature) or feature
    folder = f"{_FOLDER}/{feature}/"
    documents = [folder + state["last_phase_doc"]] if "last_phase_doc" in state else []
    checkpoint = Checkpoint(
        title=title,
        objective=title,
        status=stage,
        summary=f"The last stage done is {stage}. The documents in `{folder}` have the rest." if stage else None,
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


def _faulty_keys(tree: dict[str, Tree]) -> Iterator[str]:
    yield from (f"`{key}` is missing" for key in _KEYS if key not in tree)
    yield from (f"`{key}` is not one of its keys" for key in tree if key not in _KEYS)
    yield from (f"`{key}` is not text" for key in _KEYS if isinstance(tree.get(key), list | dict))


def _faulty_values(feature: str, state: dict[str, str]) -> Iterator[str]:
    if state.get("feature_path", f"{_FOLDER}/{feature}") != f"{_FOLDER}/{feature}":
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


SOURCE = Features()
