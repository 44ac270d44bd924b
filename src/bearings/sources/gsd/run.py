"""GSD 2's database as a checkpoint: the active slice with its tasks, and the decisions and checks that concern it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bearings.formats.dates import parse_time
from bearings.formats.sqlite import Database, Query, Row, opened
from bearings.formats.tree import Tree, as_int, as_list, as_text, dig, texts_in
from bearings.model.checkpoint import Content, Location, Original, Overview, Progress, References, Saved
from bearings.model.display import one_line
from bearings.model.item import Check, Item, Result, Section, State
from bearings.reader.marks import says_none
from bearings.reader.results import result_of
from bearings.sources.combine import combined, merged
from bearings.sources.gsd.database import TOOL, Run, is_done, is_open, json_in, load_run
from bearings.sources.gsd.document import Document
from bearings.sources.gsd.layout import unit_in
from bearings.sources.gsd.note import read_note
from bearings.sources.gsd.position import Position

_DECISION = ("decision", "choice", "rationale", "superseded_by")
_DECISIONS = Query("decisions", ("id", *_DECISION), order_by="seq")
_MEMORIES = Query("memories", ("category", "content", "superseded_by", "structured_fields"), order_by="seq")
_OF_A_SLICE = ("milestone_id", "slice_id", "task_id")
_EVIDENCE = Query(
    "verification_evidence", (*_OF_A_SLICE, "command", "exit_code", "verdict", "created_at"), order_by="created_at"
)
_REPLANS = Query("replan_history", _OF_A_SLICE)
_NOTE_PARTS = {
    "confirmed_context": "Confirmed Context",
    "unresolved_summary": "Unresolved",
    "evidence_summary": "Evidence",
    "suggested_next_action": "Next Action",
}
_NOTES = Query("workflow_work_checkpoints", ("scope_key", "created_at", *_NOTE_PARTS), order_by="sequence")
_STATES = {"in_progress": State.IN_PROGRESS, "active": State.IN_PROGRESS, "blocked": State.BLOCKED}


def read_run(path: str) -> Document:
    run = load_run(path)
    with opened(Path(path), TOOL) as database:
        evidence, replans = (_of_slice(database, query, run) for query in (_EVIDENCE, _REPLANS))
        decisions, note = _decisions(database, run), _note(database, run, path)
    items = (*_work(run), *decisions, *_checks(evidence), *_concerns(run, was_replanned=bool(replans)))
    rows = (run.milestone, *run.slices, *run.tasks, *evidence)
    times = [row.get(key) for row in rows for key in ("created_at", "completed_at")]
    moments = filter(None, map(parse_time, [as_text(dig(run.paused, "pausedAt")), *times]))
    files = (file for task in filter(is_open, run.tasks) for file in texts_in(json_in(task["files"])))
    content = Content(
        saved=Saved(max((moment.at for moment in moments), default=None)),
        location=Location(worktree=as_text(dig(run.paused, "worktreePath"))),
        overview=_overview(run),
        items=items,
        recorded=frozenset({Section.REMAINING, Section.DECISIONS}),
        references=References(tuple(dict.fromkeys(files))),
    )
    if note:
        content = combined(content.with_overview(next_action=None) if note.overview.next_action else content, note)
    content = replace(content, items=tuple(replace(item, path=path, line=None) for item in content.items))
    position = Position(milestone=_name(run.milestone), slice=_name(run.slice), task=_name(run.task))
    return Document(replace(content, original=Original(_as_markdown(content, position))), position)


def _of_slice(database: Database, query: Query, run: Run) -> list[Row]:
    active = run.milestone.get("id"), run.slice.get("id")
    return [row for row in database.select(query) if (row["milestone_id"], row["slice_id"]) == active]


def _name(row: Row) -> str | None:
    return one_line(": ".join(filter(None, (row["id"], row["title"])))) if row else None


def _overview(run: Run) -> Overview:
    unit, reason = as_text(dig(run.paused, "unitId", "milestoneId")), as_text(dig(run.paused, "pauseReason"))
    if run.paused:
        summary = f"Auto mode was paused{f' in {unit}' if unit else ''}" + (f": {reason}" if reason else ".")
    else:
        summary = "Auto mode is not paused." if run.milestone else "No milestone is open."
    if run.task:
        next_action = f"Execute {_name(run.task)}"
    elif run.slice:
        next_action = f"{'Complete' if run.tasks else 'Plan'} slice {_name(run.slice)}"
    else:
        next_action = f"{'Complete' if run.slices else 'Plan'} milestone {_name(run.milestone)}"
    noun, counted = ("tasks", run.tasks) if run.tasks else ("slices", run.slices)
    done, left = sum(map(is_done, counted)), sum(map(is_open, counted))
    return Overview(
        status="paused" if run.paused else None,
        objective=run.slice.get("goal") or run.milestone.get("vision") or None,
        summary=summary,
        next_action=next_action if run.milestone else None,
        progress=Progress(done, done + left, f"{done} of {done + left} {noun}") if done + left else None,
    )


def _work(run: Run) -> Iterator[Item]:
    paused_in = unit_in(as_text(dig(run.paused, "unitId")))
    for task in run.tasks:
        if is_open(task):
            is_paused = task is run.task and paused_in == run.unit
            state = _STATES.get(task["status"], State.IN_PROGRESS if is_paused else State.OPEN)
            yield Item(Section.REMAINING, _name(task) or "", state=state)
        elif is_done(task):
            yield Item(Section.COMPLETED, _name(task) or "")
    for row in filter(is_open, run.slices):
        if row is not run.slice or not run.tasks:
            yield Item(Section.REMAINING, _name(row) or "", group=None if row is run.slice else "Later slices")


def _decisions(database: Database, run: Run) -> tuple[Item, ...]:
    """Newer releases keep each as a memory, with the columns of the older table in one JSON cell."""
    by_id: dict[str, Tree] = {row["id"]: dict(row) for row in database.select(_DECISIONS)}
    for row in database.select(_MEMORIES):
        if row["category"] == "architecture" and not row["superseded_by"]:
            fields = json_in(row["structured_fields"])
            name = as_text(dig(fields, "sourceDecisionId"))
            by_id.setdefault(name or row["content"], fields if name else {"decision": row["content"]})
    recorded = []
    for decision in by_id.values():
        topic, choice, why, superseded_by = (as_text(dig(decision, key)) for key in _DECISION)
        if not superseded_by and (text := ": ".join(filter(None, (topic, choice)))):
            recorded.append(_item(Section.DECISIONS, text, why))
    of_tasks = (text for task in run.tasks for text in texts_in(json_in(task["key_decisions"])))
    return merged(recorded, [_item(Section.DECISIONS, text) for text in of_tasks if not says_none(text)])


def _checks(evidence: list[Row]) -> Iterator[Item]:
    """Each command's latest run."""
    for command, row in {row["command"]: row for row in evidence if row["command"]}.items():
        code, result, moment = as_int(row["exit_code"]), result_of(row["verdict"]), parse_time(row["created_at"])
        # A command may be meant to fail, so the verdict outranks the exit code. -1 stands for none.
        if result is Result.UNKNOWN and code is not None and code >= 0:
            result = Result.FAIL if code else Result.PASS
        detail = ", ".join(filter(None, (row["task_id"], f"exit code {code}" if code and code > 0 else None)))
        check = Check(result, detail or None, command, moment.at if moment else None)
        yield Item(Section.VALIDATION, one_line(command), check=check)


def _concerns(run: Run, *, was_replanned: bool) -> Iterator[Item]:
    for task in run.tasks:
        issues = None if says_none(task["known_issues"]) else task["known_issues"].strip()
        if task["escalation_pending"] == "1":
            yield Item(Section.BLOCKERS, f"Answer the escalation of {_name(task)}", needs_person=True)
        if task["blocker_discovered"] == "1" and not was_replanned:
            yield _item(Section.BLOCKERS, f"{task['id']} found a blocker, so the slice must be planned again", issues)
        elif issues:
            yield _item(Section.RISKS, f"{task['id']}: {issues}")
    for risk in as_list(json_in(run.milestone.get("key_risks", ""))):
        if text := as_text(dig(risk, "risk") or risk):
            yield _item(Section.RISKS, text, as_text(dig(risk, "whyItMatters")))


def _item(section: Section, text: str, why: str | None = None) -> Item:
    return Item(section, one_line(text), (f"- {one_line(why)}",) if why else ())


def _note(database: Database, run: Run, path: str) -> Content | None:
    """The last note that gsd-pi stored for the active task, else for its slice, else for its milestone."""
    latest = {
        unit_in(row["scope_key"]): row for row in database.select(_NOTES) if row["scope_key"].startswith("continue:")
    }
    row = next((latest[unit] for depth in (3, 2, 1) if (unit := run.unit[:depth]) and unit in latest), None)
    if not row:
        return None
    parts = (f"## {title}\n\n{row[column]}\n" for column, title in _NOTE_PARTS.items() if row[column])
    return read_note("\n".join([f"**Saved:** {row['created_at']}\n", *parts]), path).content


def _as_markdown(content: Content, position: Position) -> str:
    """What View full shows and a search covers, since the file itself is no text."""
    overview = content.overview
    top = {**position.facts, "Goal": overview.objective, "State": overview.summary, "Next": overview.next_action}
    lines = [f"- **{name}:** {value}" for name, value in top.items() if value]
    for section in Section:
        if items := content.items_in(section):
            lines += [f"\n## {section.capitalize()}\n"]
            lines += (f"- {item.markdown}" + (f": {item.check.result}" if item.check else "") for item in items)
    return "\n".join(lines) + "\n"
