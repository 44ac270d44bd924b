"""HANDOFF.json, the machine-readable half of a pause. A model writes it too, and strays from its schema."""

import re
from dataclasses import replace

from bearings.formats.data import load_object
from bearings.formats.tree import Leaf, Tree, as_list, as_text, line_of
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
_TASK_NUMBER = re.compile(r"(?:\btask |#)(\d+)", re.IGNORECASE)
_BLOCKED_ON = re.compile(r"blocked[_-](?:on|by)[_-](.+)", re.IGNORECASE)
_PATH = r'"(?:[^"\\]|\\.)+"|\S++'
_PORCELAIN = re.compile(rf" ?[MTADRCU?]{{1,2}} {{1,2}}(?:(?:{_PATH}) -> )?({_PATH})(?: [(—-].*)?")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_PHASE_FOLDER = re.compile(r"phases[/\\]+([^/\\]+)")


def read_handoff(text: str, path: str) -> Document:
    tree, lost = load_object(text, path, "Pause again to have it written, or remove it.")
    keys = take_keys(tree)
    actions, jobs = (as_list(tree.pop(key, None)) for key in ("human_actions_pending", "async_jobs"))
    _move_unfinished(tree)
    _drop_bookkeeping(tree, keys.get("phase"))
    if isinstance(described := tree.get("uncommitted_files"), str):
        tree["uncommitted_files"], tree["about_the_tree"] = list(listed_paths(described)), described
    changed = _take_porcelain(tree)

    content = read_tree(tree)
    files, uncommitted = content.references.files, content.references.uncommitted
    references = replace(content.references, files=(*changed, *files), uncommitted=(*changed, *uncommitted))
    items = (*filter(None, map(job_item, jobs)), *content.items, *(item for each in actions for item in _action(each)))
    content = replace(content, items=items, references=references).adding(findings=[salvaged(lost)] if lost else [])
    folder = _PHASE_FOLDER.search(keys.get("phase_dir", ""))
    name = keys.get("phase_name") or keys.get("phase_slug")
    return Document(*positioned(content, keys, phase_in(folder[1] if folder else None, keys.get("phase"), name=name)))


def _take_porcelain(tree: Object) -> list[str]:
    """Remove the uncommitted files that are lines of `git status --porcelain`, and return their paths."""
    entries = [(entry, _PORCELAIN.fullmatch(as_text(entry) or "")) for entry in as_list(tree.get("uncommitted_files"))]
    if paths := [_unquoted(found[1]) for _, found in entries if found]:
        tree["uncommitted_files"] = [entry for entry, found in entries if not found]
    return paths


def _unquoted(path: str) -> str:
    """Git quotes an unusual name as C does, with its bytes in octal."""

    def byte(escape: re.Match[bytes]) -> bytes:
        code = escape[1]
        return bytes([int(code, 8)]) if len(code) == 3 else {b"t": b"\t", b"n": b"\n"}.get(code, code)

    return _ESCAPE.sub(byte, path[1:-1].encode()).decode(errors="replace") if path.startswith('"') else path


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
    """Remove the keys that would only clutter an item. An id that is more than a count leads its task's name."""
    prose = as_text([tree.get(key) for key in ("next_action", "context_notes", "blockers")])
    mentioned = set(_TASK_NUMBER.findall(prose or ""))
    for task in _objects(tree, "completed_tasks", "remaining_tasks"):
        name, task_id = task.get("name"), as_text(task.get("id")) or ""
        is_telling = task_id and (not task_id.removesuffix(".0").isdecimal() or task_id in mentioned)
        if is_telling and isinstance(name, str):
            task["name"] = named = Leaf(name if task_id in name else f"{task_id}: {name}")
            named.line = line_of(name) or 1
        if isinstance(name, str) or (len(task) > 2 and not is_telling):
            task.pop("id", None)
    for task in _objects(tree, "completed_tasks"):
        if value_of(as_text(task.get("status")) or "") == "done":
            del task["status"]
    for task in _objects(tree, "remaining_tasks"):
        if awaited := _BLOCKED_ON.fullmatch(as_text(task.get("status")) or ""):
            task.update(status="blocked", waits_for=awaited[1].replace("_", " "))
    for blocker in _objects(tree, "blockers"):
        if (as_text(blocker.get("workaround")) or "").casefold() in ("none", "n/a"):
            del blocker["workaround"]
    for decision in _objects(tree, "decisions"):
        made_in = as_text(decision.get("phase"))
        if made_in == phase or (phase_number(phase) and phase_number(made_in) == phase_number(phase)):
            decision.pop("phase", None)
