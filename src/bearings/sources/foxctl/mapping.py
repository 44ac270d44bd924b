"""foxctl's snapshots and sessions as checkpoints."""

import json
import os
from textwrap import indent

from bearings.formats.data import load_json
from bearings.formats.text import MAX_BYTES
from bearings.formats.tree import Tree, as_int, as_list, as_text, dig
from bearings.model.display import count, headline
from bearings.model.errors import Unreadable, cause_in
from bearings.model.legacy import Checkpoint, Section, Task, TaskState
from bearings.reader.items import as_items
from bearings.reader.titles import title_from_text
from bearings.sources.foxctl.contents import SESSION_LISTS, Entry, Record
from bearings.sources.foxctl.fields import add_list, read_object, refs_in, take_time

_NAME_PREFIX = "session-snapshot-"
_SESSION_TIMES = ("ended_at", "updated_at", "started_at")
_STATES: dict[str, TaskState] = {"in_progress": "in_progress", "blocked": "blocked"}
_FINISHED = ("completed", "done", "canceled", "cancelled")
_SNAPSHOT_SHAPES: dict[str, type] = {
    **dict.fromkeys(("snapshot_id", "workspace", "timestamp", "trigger", "summary"), str),
    **dict.fromkeys(("active_task", "active_plan"), dict),
    **dict.fromkeys(("pending_todos", "decisions", "insights"), list),
}


def read_entry(entry: Entry) -> Checkpoint:
    checkpoint = _snapshot(entry.snapshot, str(entry.database)) if entry.snapshot else Checkpoint(id=entry.part)
    if session := entry.session:
        _add_session(checkpoint, session)
        if not entry.snapshot:
            checkpoint.status = session["status"] or None
            take_time(checkpoint, {key: session[key] for key in _SESSION_TIMES if _is_set(session[key])})
    if checkpoint.session_id:
        checkpoint.facts["Session"] = checkpoint.session_id
        checkpoint.work.append(f"session:{checkpoint.session_id}")
    said = checkpoint.objective or title_from_text(checkpoint.summary) or checkpoint.next_action
    checkpoint.title = said or ("Snapshot with no task or plan" if entry.snapshot else f"Session {checkpoint.id}")
    return checkpoint


def _is_set(time: str) -> bool:
    """Go writes a time that was never set as the year 1."""
    return bool(time) and not time.startswith("0001-")


def items_restored(entry: Entry) -> int:
    """By foxctl's own count, in which an active task that is also pending counts twice."""
    tree = load_json(entry.snapshot["result"], entry.database).tree if entry.snapshot else None
    singles = sum(isinstance(dig(tree, key), dict) for key in ("active_plan", "active_task"))
    return singles + sum(len(as_list(dig(tree, key))) for key in ("pending_todos", "decisions", "insights"))


def with_gotchas_apart(snapshot: Checkpoint) -> Checkpoint:
    """Bearings counts gotchas among the risks. foxctl's own block has them under a heading of their own."""
    risks = ["See Gotchas & Learnings."] if snapshot.risks else []
    apart = snapshot.model_copy(update={"risks": risks, "sections": []})
    _add_learnings(apart, snapshot.risks)
    apart.sections += snapshot.sections
    return apart


def _snapshot(row: Record, database: str) -> Checkpoint:
    checkpoint = Checkpoint(id=row["name"].removeprefix(_NAME_PREFIX), session_id=row["session_id"] or None)
    try:
        if len(row["result"]) > MAX_BYTES:
            raise Unreadable(database, "too large, over the limit of 2 MB. Take a new snapshot.")
        fields = read_object(row["result"], database, _SNAPSHOT_SHAPES, checkpoint)
    except Unreadable as error:
        cause = cause_in(error.reason)  # Its advice is for a file, not for a row.
        raise Unreadable(database, f"snapshot {checkpoint.id}: {cause}. Take a new snapshot.") from error
    checkpoint.id = as_text(fields.get("snapshot_id")) or checkpoint.id
    filed_under_path = row["workspace"] if os.path.isabs(row["workspace"]) else None
    checkpoint.working_dir = as_text(fields.get("workspace")) or filed_under_path
    checkpoint.summary = as_text(fields.get("summary"))
    checkpoint.decisions = as_items(fields.get("decisions"))
    if trigger := as_text(fields.get("trigger")):
        checkpoint.facts["Trigger"] = trigger
    take_time(checkpoint, {"timestamp": as_text(fields.get("timestamp")), "created_at": row["created_at"]})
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
    if path:
        checkpoint.files.append(path)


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
        text = "\n".join([heading, *_details(active)])
        checkpoint.sections.append(Section(title="Active Task", text=text, role="task"))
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
    checkpoint.session_id, checkpoint.branch = session["id"], session["git_branch"].strip() or None
    checkpoint.working_dir = checkpoint.working_dir or session["workspace_path"] or None
    checkpoint.summary = "\n\n".join(dict.fromkeys(filter(None, [checkpoint.summary, summary]))) or None
    checkpoint.completed = list(dict.fromkeys(checkpoint.completed + lists["accomplished"]))
    checkpoint.decisions = list(dict.fromkeys(checkpoint.decisions + lists["decisions"]))
    checkpoint.risks += lists["gotchas"]
    if error := session["error_message"].strip():
        checkpoint.risks.append(f"The session ended with an error: {' '.join(error.split())}")
    checkpoint.files += lists["key_files"]
    if parent := session["parent_session_id"]:
        checkpoint.work.append(f"session:{parent}")
    if lists["tags"]:
        checkpoint.facts["Tags"] = ", ".join(lists["tags"])
    _add_learnings(checkpoint, lists["user_insights"])
    add_list(checkpoint, "Key questions", lists["key_questions"])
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
    return refs_in(tree) if column in ("key_files", "tags") else as_items(tree)


def _add_learnings(checkpoint: Checkpoint, learnings: list[str]) -> None:
    add_list(checkpoint, "Gotchas & Learnings", learnings, "gotchas")


def _as_document(title: str, fields: object) -> str:
    """A row has no file of its own to show."""
    return f"## {title}\n\n```json\n{json.dumps(fields, indent=2, ensure_ascii=False)}\n```\n"
