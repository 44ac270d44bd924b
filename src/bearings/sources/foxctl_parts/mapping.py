"""foxctl's snapshots, sessions and handoff files as checkpoints."""

import json
import os
from textwrap import indent

from bearings.model.checkpoint import Checkpoint, Section, Task, TaskState
from bearings.model.display import count, headline
from bearings.model.errors import Unreadable
from bearings.parsing.data import load_json
from bearings.parsing.dates import parse_time, time_in_name
from bearings.parsing.fields import set_time
from bearings.parsing.items import as_items
from bearings.parsing.prose import salvaged
from bearings.parsing.text import MAX_BYTES, read_text
from bearings.parsing.titles import title_from_text
from bearings.parsing.tree import Tree, as_int, as_list, as_text, dig
from bearings.sources.base import NotACheckpoint
from bearings.sources.foxctl_parts.contents import SESSION_LISTS, Entry, Record

_GOTCHAS = "Gotchas & Learnings"
_NAME_PREFIX = "session-snapshot-"
_STATES: dict[str, TaskState] = {"in_progress": "in_progress", "blocked": "blocked"}
_FINISHED = ("completed", "done", "canceled", "cancelled")
_SHAPES: dict[type, str] = {str: "text", list: "a list", dict: "an object"}
_SNAPSHOT_SHAPES: dict[str, type] = {
    **dict.fromkeys(("snapshot_id", "workspace", "timestamp", "trigger", "summary"), str),
    **dict.fromkeys(("active_task", "active_plan"), dict),
    **dict.fromkeys(("pending_todos", "decisions", "insights"), list),
}
_HANDOFF_SECTIONS = {"observations": "Observations", "promotion_candidates": "Promotion candidates"}
_HANDOFF_SHAPES: dict[str, type] = {
    **dict.fromkeys(("task_id", "phase", "outcome", "summary", "created_at"), str),
    **dict.fromkeys(("next_actions", "tensions", "files_touched", "file_refs", *_HANDOFF_SECTIONS), list),
}

Fields = dict[str, Tree]


def read_entry(entry: Entry) -> Checkpoint:
    checkpoint = _snapshot(entry.snapshot, str(entry.database)) if entry.snapshot else Checkpoint(id=entry.part)
    if entry.session:
        _add_session(checkpoint, entry.session)
    if checkpoint.session_id:
        checkpoint.facts["Session"] = checkpoint.session_id
        checkpoint.work.append(f"session:{checkpoint.session_id}")
    checkpoint.title = checkpoint.objective or title_from_text(checkpoint.summary) or f"foxctl {checkpoint.id}"
    return checkpoint


def items_restored(entry: Entry) -> int:
    """By foxctl's own count, in which an active task that is also pending counts twice."""
    tree = load_json(entry.snapshot["result"], entry.database).tree if entry.snapshot else None
    singles = sum(isinstance(dig(tree, key), dict) for key in ("active_plan", "active_task"))
    return singles + sum(len(as_list(dig(tree, key))) for key in ("pending_todos", "decisions", "insights"))


def with_gotchas_apart(snapshot: Checkpoint) -> Checkpoint:
    """Bearings counts gotchas among the risks. foxctl's own block has them under a heading of their own."""
    apart = snapshot.model_copy(update={"risks": [], "sections": []})
    _add_learnings(apart, snapshot.risks)
    apart.sections += snapshot.sections
    return apart


def read_handoff(path: str, workspace: str) -> Checkpoint:
    text = read_text(path)
    checkpoint = Checkpoint(id=os.path.basename(path)[: -len(".json")], text=text.text, problems=text.notes)
    fields = _fields(text.text, path, _HANDOFF_SHAPES, checkpoint)
    if not fields.keys() & _HANDOFF_SHAPES.keys():
        raise NotACheckpoint("it has none of a foxctl handoff's keys")
    checkpoint.objective, checkpoint.summary = as_text(fields.get("task_id")), as_text(fields.get("summary"))
    checkpoint.title = checkpoint.objective or title_from_text(checkpoint.summary) or ""
    checkpoint.working_dir, checkpoint.status = workspace, as_text(fields.get("outcome"))
    checkpoint.remaining = [Task(text=item) for item in as_items(fields.get("next_actions"))]
    checkpoint.next_action = headline(checkpoint.remaining[0].text) if checkpoint.remaining else None
    checkpoint.risks = as_items(fields.get("tensions"))
    checkpoint.files = list(dict.fromkeys(_refs(fields.get("file_refs")) + _refs(fields.get("files_touched"))))
    evidence = _refs(fields.get("evidence_refs"), typed=True)
    checkpoint.session_id = next((ref.partition(":")[2] for ref in evidence if ref.startswith("session:")), None)
    facts = {"Phase": as_text(fields.get("phase")), "Session": checkpoint.session_id}
    checkpoint.facts = {label: value for label, value in facts.items() if value}
    for key, title in _HANDOFF_SECTIONS.items():
        _add_section(checkpoint, title, as_items(fields.get(key)))
    _add_section(checkpoint, "Evidence", [ref for ref in evidence if not ref.startswith("session:")])
    if not _set_time(checkpoint, "created_at", as_text(fields.get("created_at"))) and (
        named := time_in_name(checkpoint.id)
    ):
        set_time(checkpoint, named)
        checkpoint.saved_at_origin = "name"
    return checkpoint


def _snapshot(row: Record, database: str) -> Checkpoint:
    checkpoint = Checkpoint(id=row["name"].removeprefix(_NAME_PREFIX), session_id=row["session_id"] or None)
    try:
        if len(row["result"]) > MAX_BYTES:
            raise Unreadable(database, "too large, over the limit of 2 MB. Take a new snapshot.")
        fields = _fields(row["result"], database, _SNAPSHOT_SHAPES, checkpoint)
    except Unreadable as error:
        raise Unreadable(database, f"snapshot {checkpoint.id}: {error.reason}") from error
    checkpoint.id = as_text(fields.get("snapshot_id")) or checkpoint.id
    checkpoint.working_dir = as_text(fields.get("workspace")) or (
        row["workspace"] if os.path.isabs(row["workspace"]) else None
    )
    checkpoint.summary = as_text(fields.get("summary"))
    checkpoint.decisions = as_items(fields.get("decisions"))
    if trigger := as_text(fields.get("trigger")):
        checkpoint.facts["Trigger"] = trigger
    if not _set_time(checkpoint, "timestamp", as_text(fields.get("timestamp"))):
        _set_time(checkpoint, "created_at", row["created_at"])
    _add_plan(checkpoint, fields.get("active_plan"))
    _add_tasks(checkpoint, fields.get("active_task"), as_list(fields.get("pending_todos")))
    _add_learnings(checkpoint, as_items(fields.get("insights")))
    checkpoint.text = _as_document(f"Snapshot {checkpoint.id}", fields)
    return checkpoint


def _add_plan(checkpoint: Checkpoint, plan: Tree) -> None:
    title, name, path = (as_text(dig(plan, key)) for key in ("title", "file_name", "file_path"))
    if not (title or name):
        return
    lines = [f"**{title or name}**" + (f" (`{name}`)" if title and name else "")]
    if sections := as_items(dig(plan, "sections")):
        lines += ["Sections:", *(f"- {section}" for section in sections)]
    if linked := as_int(dig(plan, "linked_tasks")):
        lines.append(f"\n{count(linked, 'task')} linked to this plan.")
    checkpoint.sections.append(Section(title="Active Plan", text="\n".join(lines), role="plan", path=path))
    checkpoint.objective = title
    checkpoint.files += [path] if path else []


def _add_tasks(checkpoint: Checkpoint, active: Tree, pending: list[Tree]) -> None:
    """The active task comes first, and once, though the pending ones may repeat it."""
    tasks: dict[str, Tree] = {}
    for task in [active, *pending] if active else pending:
        if title := _title(task):
            tasks.setdefault(as_text(dig(task, "id")) or title, task)
        else:
            checkpoint.problems.append("A task has no title, and was left out.")
    for task in tasks.values():
        title, status = _title(task), as_text(dig(task, "status")) or ""
        if status in _FINISHED:
            checkpoint.completed.append(title)
        else:
            details = [] if task is active else _details(task)
            text = "\n".join([title, *(indent(f"- {detail}", "  ") for detail in details)])
            checkpoint.remaining.append(Task(text=text, state=_STATES.get(status, "open")))
        if gotchas := as_text(dig(task, "gotchas")):
            checkpoint.risks.append(f"**{title}**: {gotchas}".replace("\n", "\n  "))
    if title := _title(active):
        heading = f"**{title}**" + (f" (ID: {task_id})" if (task_id := as_text(dig(active, "id"))) else "")
        checkpoint.sections.append(
            Section(title="Active Task", text="\n".join([heading, *_details(active)]), role="task")
        )
        checkpoint.objective, checkpoint.status = title, as_text(dig(active, "status"))
    checkpoint.next_action = headline(checkpoint.remaining[0].text) if checkpoint.remaining else None


def _title(task: Tree) -> str:
    return " ".join((as_text(dig(task, "title") if isinstance(task, dict) else task) or "").split())


def _details(task: Tree) -> list[str]:
    notes = as_text(dig(task, "notes"))
    return list(filter(None, [as_text(dig(task, "description")), notes and f"Notes: {notes}"]))


def _add_session(checkpoint: Checkpoint, session: Record) -> None:
    """A snapshot's own lists of decisions and insights are never filled; its session's are."""
    lists = {column: _session_list(checkpoint, session, column) for column in SESSION_LISTS}
    summary = session["summary"].strip()
    if not checkpoint.text:
        checkpoint.status = session["status"] or None
        times = ("ended_at", "updated_at", "started_at")
        any(_set_time(checkpoint, column, session[column]) for column in times if session[column][:4] > "0001")
    checkpoint.session_id, checkpoint.branch = session["id"], session["git_branch"].strip() or None
    checkpoint.working_dir = checkpoint.working_dir or session["workspace_path"] or None
    checkpoint.summary = "\n\n".join(dict.fromkeys(filter(None, [checkpoint.summary, summary]))) or None
    checkpoint.completed = list(dict.fromkeys(checkpoint.completed + lists["accomplished"]))
    checkpoint.decisions = list(dict.fromkeys(checkpoint.decisions + lists["decisions"]))
    checkpoint.risks += lists["gotchas"]
    if error := session["error_message"].strip():
        checkpoint.risks.append(f"The session ended with an error: {' '.join(error.split())}")
    checkpoint.files += lists["key_files"]
    checkpoint.work += [f"session:{session['parent_session_id']}"] if session["parent_session_id"] else []
    if lists["tags"]:
        checkpoint.facts["Tags"] = ", ".join(lists["tags"])
    _add_learnings(checkpoint, lists["user_insights"])
    _add_section(checkpoint, "Key questions", lists["key_questions"])
    shown = {column: lists.get(column, value) for column, value in session.items() if column != "database"}
    checkpoint.text += _as_document(f"Session {session['id']}", {key: value for key, value in shown.items() if value})


def _session_list(checkpoint: Checkpoint, session: Record, column: str) -> list[str]:
    if not session[column].strip():
        return []
    try:
        tree, lost = load_json(session[column], session["database"])
    except Unreadable:
        tree, lost = None, "all of it"
    if lost:
        checkpoint.problems.append(f"The session's `{column}` is not valid JSON. Lost: {lost}.")
    return _refs(tree) if column in ("key_files", "tags") else as_items(tree)


def _add_learnings(checkpoint: Checkpoint, learnings: list[str]) -> None:
    if learnings:
        checkpoint.sections.append(Section(title=_GOTCHAS, text=_bullets(learnings), role="gotchas"))


def _add_section(checkpoint: Checkpoint, title: str, items: list[str]) -> None:
    if items:
        checkpoint.sections.append(Section(title=title, text=_bullets(items)))


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _fields(text: str, path: str, shapes: dict[str, type], checkpoint: Checkpoint) -> Fields:
    """The object in `text`. Damage and values of the wrong shape are reported on `checkpoint`."""
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object. Mend it or remove it.")
    if lost:
        checkpoint.findings.append(salvaged(lost))
    for key, shape in shapes.items():
        if tree.get(key) and not isinstance(tree[key], shape):
            checkpoint.problems.append(f"`{key}` should be {_SHAPES[shape]}, so it may be misread.")
    return tree


def _refs(tree: Tree, *, typed: bool = False) -> list[str]:
    """Older files have strings where newer ones have `{type, ref}`."""
    refs = []
    for entry in as_list(tree):
        kind, ref = as_text(dig(entry, "type")), as_text(dig(entry, "ref") if isinstance(entry, dict) else entry)
        if ref:
            refs.append(f"{kind}:{ref}" if typed and kind and not ref.startswith(f"{kind}:") else ref)
    return refs


def _set_time(checkpoint: Checkpoint, key: str, value: str | None) -> bool:
    if moment := parse_time(value):
        set_time(checkpoint, moment)
    else:
        checkpoint.problems.append(f"`{key}` is not a time." if value else f"`{key}` is missing.")
    return moment is not None


def _as_document(title: str, fields: object) -> str:
    """A row has no file of its own to show."""
    return f"## {title}\n\n```json\n{json.dumps(fields, indent=2, ensure_ascii=False)}\n```\n"
