"""HANDOFF.json, the machine-readable half of a pause. A model writes it too, and strays from its schema."""

import re
from dataclasses import replace

from bearings.formats.data import load_json
from bearings.formats.tree import Tree, as_list, as_text
from bearings.model.errors import Unreadable
from bearings.model.item import Item, Section
from bearings.reader.marks import state_of
from bearings.reader.paths import listed_paths
from bearings.reader.read import items_of, read_tree, salvaged
from bearings.reader.words import value_of
from bearings.sources.combine import adds_to
from bearings.sources.gsd.document import Document
from bearings.sources.gsd.layout import phase_number
from bearings.sources.gsd.position import is_finished, phase_in, positioned, take_keys
from bearings.sources.gsd.under_way import job_item

Object = dict[str, Tree]

_UNFINISHED = re.compile(r"await|wait|ready|need|pending|paus|progress|checkpoint|fail|\bnot", re.IGNORECASE)
_WORD = re.compile(r"[\w.-]*\w")
_PHASE_FOLDER = re.compile(r"phases[/\\]+([^/\\]+)")


def read_handoff(text: str, path: str) -> Document:
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object", "Pause again to have it written, or remove it.")
    keys = take_keys(tree)
    actions, jobs = (as_list(tree.pop(key, None)) for key in ("human_actions_pending", "async_jobs"))
    _move_unfinished(tree)
    _drop_bookkeeping(tree, keys.get("phase"))
    if isinstance(described := tree.get("uncommitted_files"), str):
        tree["uncommitted_files"], tree["about_the_tree"] = list(listed_paths(described)), described

    content = read_tree(tree)
    items = (*filter(None, map(job_item, jobs)), *content.items, *(item for each in actions for item in _action(each)))
    content = replace(content, items=items, findings=(*content.findings, *([salvaged(lost)] if lost else [])))
    folder = _PHASE_FOLDER.search(keys.get("phase_dir", ""))
    name = keys.get("phase_name") or keys.get("phase_slug")
    return Document(*positioned(content, keys, phase_in(folder[1] if folder else None, keys.get("phase"), name=name)))


def _action(action: Tree) -> list[Item]:
    """What waits on a person is a blocker if it says that it blocks, and else a risk."""
    blocking = as_text(action.pop("blocking", None)) if isinstance(action, dict) else None
    section = Section.BLOCKERS if (blocking or "").casefold() in ("true", "yes") else Section.RISKS
    return [replace(item, needs_person=True) for item in items_of([action], section)]


def _objects(tree: Object, *keys: str) -> list[Object]:
    return [entry for key in keys for entry in as_list(tree.get(key)) if isinstance(entry, dict)]


def _move_unfinished(tree: Object) -> None:
    """GSD's template has the task under way among the completed ones, and models often list it in both."""
    tasks = as_list(tree.get("completed_tasks"))
    remaining = {_identity(task): task for task in _objects(tree, "remaining_tasks") if task.get("id")}
    finished: list[Tree] = []
    unfinished: list[Tree] = []
    for task in tasks:
        if not isinstance(task, dict) or not _is_unfinished(task):
            finished.append(task)
        elif _identity(task) in remaining:
            _fold(task, into=remaining[_identity(task)])
        else:
            unfinished.append(task)
    if len(finished) < len(tasks):
        tree["completed_tasks"] = finished
        tree["remaining_tasks"] = unfinished + as_list(tree.get("remaining_tasks"))


def _identity(task: Object) -> tuple[str | None, str | None]:
    """Each plan numbers its tasks from 1."""
    return as_text(task.get("plan")), as_text(task.get("id"))


def _is_unfinished(task: Object) -> bool:
    status = as_text(task.get("status")) or ""
    state = state_of(status)
    return state != "done" if state else bool(_UNFINISHED.search(status)) and not is_finished(status)


def _fold(task: Object, *, into: Object) -> None:
    """Add to a task's second listing what only its first says."""
    status = task.pop("status")
    if state_of(as_text(into.get("status")) or "open") == "open":
        into["status"] = status
    for key, value in task.items():
        if key not in into:
            into[key] = value
        elif adds_to(as_text(into[key]) or "", as_text(value) or ""):
            into[f"earlier_{key}"] = value


def _drop_bookkeeping(tree: Object, phase: str | None) -> None:
    """Remove the keys of tasks and decisions that would only clutter their items."""
    prose = as_text([tree.get(key) for key in ("next_action", "context_notes", "blockers")])
    mentioned = set(_WORD.findall(prose or ""))
    for task in _objects(tree, "completed_tasks", "remaining_tasks"):
        if len(task) > 2 and as_text(task.get("id")) not in mentioned:
            task.pop("id", None)
    for task in _objects(tree, "completed_tasks"):
        if value_of(as_text(task.get("status")) or "") == "done":
            del task["status"]
    for decision in _objects(tree, "decisions"):
        made_in = as_text(decision.get("phase"))
        if made_in == phase or (phase_number(phase) and phase_number(made_in) == phase_number(phase)):
            decision.pop("phase", None)
