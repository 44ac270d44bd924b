"""Reading each of GSD's own files by itself: a pause's note, its HANDOFF.json, and STATE.md."""

import re
from typing import NamedTuple

from bearings.model.checkpoint import Checkpoint, Progress
from bearings.model.errors import Unreadable
from bearings.parsing.data import load_json
from bearings.parsing.dates import parse_time
from bearings.parsing.fields import set_time
from bearings.parsing.items import as_items, for_person
from bearings.parsing.marks import state_of
from bearings.parsing.outline import Outline, parse_outline
from bearings.parsing.paths import is_path, listed_paths
from bearings.parsing.prose import read_fields, read_prose, salvaged
from bearings.parsing.text import read_text
from bearings.parsing.tree import Tree, as_int, as_list, as_text, dig
from bearings.parsing.words import value_of
from bearings.sources.base import NotACheckpoint
from bearings.sources.gsd_parts.layout import Kind, kind_of, spot_of
from bearings.sources.gsd_parts.position import Lookup, Phase, given, is_finished, phase_in, set_task

_POSITION_KEYS = ("phase", "phase_name", "phase_dir", "plan", "total_plans", "task", "total_tasks", "step")
_POSITION_KEYS_OF_GSD2 = ("milestone", "slice", "total_steps")
_UNFINISHED = re.compile(r"await|wait|ready|need|pending|paus|progress|checkpoint|fail|\bnot", re.IGNORECASE)
_STATE_FACTS = {
    "Milestone": ("active_milestone", "milestone"),
    "Slice": ("active_slice",),
    "Plan": ("plan", "current_plan"),
    "Task": ("active_task",),
    "Last activity": ("last_activity",),
}


class Document(NamedTuple):
    checkpoint: Checkpoint
    phase: Phase


def read_document(path: str) -> Document:
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty. Pause again to have it written, or remove it.")
    read = {Kind.HANDOFF: _handoff, Kind.STATE: _state}.get(kind_of(path) or Kind.NOTE, _note)
    document = read(text, path)
    document.checkpoint.text = text
    document.checkpoint.problems += notes
    return document


def _note(text: str, path: str) -> Document:
    outline = parse_outline(text, path)
    checkpoint, keys = _prose(outline)
    labelled = outline.body.label("phase", "current phase")
    set_task(checkpoint, _keyed(keys))
    if spot_of(path).is_gsd2:
        checkpoint.facts |= {
            key.capitalize(): value for key in ("milestone", "slice", "task") if (value := _keyed(keys)(key))
        }
        return Document(checkpoint, Phase(None, None, None))
    phase = phase_in(_keyed(keys)("phase"), spot_of(path).phase_folder, labelled, name=_keyed(keys)("phase_name"))
    return Document(checkpoint, phase)


def _handoff(text: str, path: str) -> Document:
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object. Pause again to have it written, or remove it.")
    lookup = _keyed(_take_position(tree))
    actions = as_list(tree.pop("human_actions_pending", None))
    _move_unfinished(tree)
    if isinstance(described := tree.get("uncommitted_files"), str):
        tree["uncommitted_files"], tree["working_tree_notes"] = list(listed_paths(described)), described
    checkpoint = read_fields(tree)
    for action in actions:
        blocks = isinstance(action, dict) and value_of(as_text(action.pop("blocking", None)) or "") == "pass"
        (checkpoint.blockers if blocks else checkpoint.risks).extend(map(for_person, as_items([action])))
    set_task(checkpoint, lookup)
    if lost:
        checkpoint.findings.append(salvaged(lost))
    folder = spot_of(f"/.planning/{lookup('phase_dir') or ''}/file".replace("\\", "/")).phase_folder
    return Document(checkpoint, phase_in(lookup("phase"), folder, name=lookup("phase_name")))


def _state(text: str, path: str) -> Document:
    outline = parse_outline(text, path)
    front, lookup = dict(outline.front), _labelled(outline)
    # The front matter is derived from the body, and lags behind it.
    stopped, status = lookup("stopped_at", "paused_at"), lookup("status")
    for key in ("status", "stopped_at", "paused_at", "next_action", "last_activity"):
        outline.front.pop(key, None)
    checkpoint, _ = _prose(outline)
    if not (checkpoint.sections or checkpoint.summary or checkpoint.says_none or status or lookup("phase")):
        raise NotACheckpoint("it records no state")
    checkpoint.title, checkpoint.project, checkpoint.all_done = "", None, False
    checkpoint.status = status or checkpoint.status
    checkpoint.objective = lookup("current_focus") or checkpoint.objective
    checkpoint.commit = checkpoint.commit or given(as_text(front.get("state_head")))
    checkpoint.next_action = checkpoint.next_action or lookup("next_action", "next", "next_step")
    if stopped and stopped not in (checkpoint.summary or ""):
        checkpoint.summary = "\n\n".join(filter(None, (f"Stopped at: {stopped}", checkpoint.summary)))
    if (
        moment := parse_time(lookup("last_updated", "last_session", "last_activity"))
        if not checkpoint.saved_at
        else None
    ):
        set_time(checkpoint, moment)
    if is_path(resume_file := (lookup("resume_file") or "").partition(" ")[0]):
        checkpoint.files.insert(0, resume_file)
    checkpoint.facts |= {title: value for title, names in _STATE_FACTS.items() if (value := lookup(*names))}
    if spot_of(path).is_gsd2 and lookup("active_milestone", "active_slice"):
        checkpoint.status = checkpoint.status or lookup("phase")
        return Document(checkpoint, Phase(None, None, None))
    return Document(checkpoint, _roadmap_phase(checkpoint, lookup, front))


def _roadmap_phase(checkpoint: Checkpoint, lookup: Lookup, front: dict[str, Tree]) -> Phase:
    written = lookup("phase", "current_phase", "active_phase")
    focus = checkpoint.objective if re.match(r"phase\b", checkpoint.objective or "", re.IGNORECASE) else None
    phase = phase_in(written, focus, name=lookup("current_phase_name"))
    counted = as_int(dig(front, "progress.total_phases") or lookup("total_phases"))
    done = as_int(dig(front, "progress.completed_phases"))
    number = as_int(phase.number)
    # Phases are numbered on through milestones, while the front matter counts only the present one's.
    total = phase.total or (counted if counted and number is not None and number <= counted else None)
    if total and number is not None and number <= total:
        finished = is_finished(checkpoint.status) or "complete" in (written or "").casefold()
        label = f"phase {phase.number} of {total}"
        checkpoint.progress = Progress(done=number if finished else max(number - 1, 0), total=total, label=label)
    elif counted and done is not None and 0 <= done <= counted:
        checkpoint.progress = Progress(done=done, total=counted, label=f"{done} of {counted} phases")
    return phase._replace(total=total)


def _prose(outline: Outline) -> tuple[Checkpoint, dict[str, Tree]]:
    keys = _take_position(outline.front)
    return read_prose(outline), keys


def _take_position(keys: dict[str, Tree]) -> dict[str, Tree]:
    """Remove the keys that mean something else to GSD than in other handoffs."""
    taken = {key: keys.pop(key) for key in _POSITION_KEYS + _POSITION_KEYS_OF_GSD2 if isinstance(keys.get(key), str)}
    if isinstance(kind := keys.get("context"), str) and " " not in kind:
        del keys["context"]
    return taken


def _keyed(keys: dict[str, Tree]) -> Lookup:
    return lambda *names: given(as_text(dig(keys, *names)))


def _labelled(outline: Outline) -> Lookup:
    """Looks in the sections on the present position first: other sections use the same labels for other things."""
    front = _keyed(dict(outline.front))
    sections = (outline.body.find("current position", "position"), outline.body.find("session continuity"))
    parts = [*filter(None, sections), outline.body]

    def lookup(*names: str) -> str | None:
        return next(filter(None, (given(part.label(*names)) for part in parts)), None) or front(*names)

    return lookup


def _move_unfinished(tree: dict[str, Tree]) -> None:
    """GSD's template has the task under way among the completed ones, and models often list it in both."""
    tasks, remaining = as_list(tree.get("completed_tasks")), as_list(tree.get("remaining_tasks"))
    by_id = {as_text(task.get("id")): task for task in remaining if isinstance(task, dict)}
    finished: list[Tree] = []
    unfinished: list[Tree] = []
    for task in tasks:
        if not isinstance(task, dict) or not _is_unfinished(as_text(task.get("status")) or ""):
            finished.append(task)
        elif task.get("id") and (again := by_id.get(as_text(task["id"]))):
            renamed = {} if task.get("name") == again.get("name") else {"listed_as": task.get("name")}
            state = {"status": task["status"]} if state_of(as_text(again.get("status")) or "open") == "open" else {}
            again.update(task | again | renamed | state)
        else:
            unfinished.append(task)
    if len(finished) < len(tasks):
        tree["completed_tasks"], tree["remaining_tasks"] = finished, unfinished + remaining


def _is_unfinished(status: str) -> bool:
    state = state_of(status)
    return state != "done" if state else bool(_UNFINISHED.search(status)) and not is_finished(status)
