"""HANDOFF.json, the machine-readable half of a pause. A model writes it too, and strays from its schema."""

import re

from bearings.model.errors import Unreadable
from bearings.parsing.data import load_json
from bearings.parsing.items import as_items, for_person
from bearings.parsing.marks import state_of
from bearings.parsing.paths import listed_paths
from bearings.parsing.prose import read_fields, salvaged
from bearings.parsing.tree import Tree, as_list, as_text
from bearings.parsing.words import value_of
from bearings.sources.gsd_parts.layout import PLANNING, spot_of
from bearings.sources.gsd_parts.position import Document, is_finished, phase_in, set_task, take_position

_UNFINISHED = re.compile(r"await|wait|ready|need|pending|paus|progress|checkpoint|fail|\bnot", re.IGNORECASE)
_WORD = re.compile(r"[\w.-]*\w")


def read_handoff(text: str, path: str) -> Document:
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object. Pause again to have it written, or remove it.")
    lookup = take_position(tree)
    actions = as_list(tree.pop("human_actions_pending", None))
    _move_unfinished(tree)
    _drop_bookkeeping(tree, lookup("phase"))
    if isinstance(described := tree.get("uncommitted_files"), str):
        tree["uncommitted_files"], tree["about_the_tree"] = list(listed_paths(described)), described

    checkpoint = read_fields(tree)
    for action in actions:
        blocks = isinstance(action, dict) and value_of(as_text(action.pop("blocking", None)) or "") == "pass"
        (checkpoint.blockers if blocks else checkpoint.risks).extend(map(for_person, as_items([action])))
    set_task(checkpoint, lookup)
    if lost:
        checkpoint.findings.append(salvaged(lost))
    folder = spot_of(f"{PLANNING}/{lookup('phase_dir')}/file".replace("\\", "/")).phase_folder
    return Document(checkpoint, phase_in(folder, lookup("phase"), name=lookup("phase_name")))


def _objects(tree: dict[str, Tree], *keys: str) -> list[dict[str, Tree]]:
    return [entry for key in keys for entry in as_list(tree.get(key)) if isinstance(entry, dict)]


def _move_unfinished(tree: dict[str, Tree]) -> None:
    """GSD's template has the task under way among the completed ones, and models often list it in both."""
    tasks = as_list(tree.get("completed_tasks"))
    by_id = {_id(task): task for task in _objects(tree, "remaining_tasks") if task.get("id")}
    finished: list[Tree] = []
    unfinished: list[Tree] = []
    for task in tasks:
        if not isinstance(task, dict) or not _is_unfinished(as_text(task.get("status")) or ""):
            finished.append(task)
        elif again := by_id.get(_id(task)):
            again.update(task | again | _still_told(task, again))
        else:
            unfinished.append(task)
    if len(finished) < len(tasks):
        tree["completed_tasks"], tree["remaining_tasks"] = finished, unfinished + as_list(tree.get("remaining_tasks"))


def _id(task: dict[str, Tree]) -> tuple[str | None, str | None]:
    """Each plan numbers its tasks from 1."""
    return as_text(task.get("plan")), as_text(task.get("id"))


def _still_told(task: dict[str, Tree], again: dict[str, Tree]) -> dict[str, Tree]:
    """What a task's first listing says that its second would hide."""
    told = {f"earlier_{key}": task[key] for key in task.keys() & again.keys() - {"status"} if task[key] != again[key]}
    is_plain = state_of(as_text(again.get("status")) or "open") == "open"
    return dict(sorted(told.items())) | ({"status": task["status"]} if is_plain else {})


def _is_unfinished(status: str) -> bool:
    state = state_of(status)
    return state != "done" if state else bool(_UNFINISHED.search(status)) and not is_finished(status)


def _drop_bookkeeping(tree: dict[str, Tree], phase: str | None) -> None:
    """A task's id matters only where the prose refers to it, and a decision's phase only where it is another."""
    prose = set(_WORD.findall(as_text([tree.get(key) for key in ("next_action", "context_notes", "blockers")]) or ""))
    for task in _objects(tree, "completed_tasks", "remaining_tasks"):
        if len(task) > 2 and as_text(task.get("id")) not in prose:
            task.pop("id", None)
    for decision in _objects(tree, "decisions"):
        if decision.get("phase") == phase:
            decision.pop("phase", None)
