"""foxctl's snapshots, sessions and handoff files as the content of checkpoints."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from bearings.formats.data import load_json
from bearings.formats.dates import parse_time, time_in_name
from bearings.formats.sqlite import Row
from bearings.formats.text import MAX_BYTES, read_text
from bearings.formats.tree import Tree, as_int, as_list, as_text, dig
from bearings.model.checkpoint import (
    AgentSession,
    Checkpoint,
    Content,
    Extra,
    Location,
    Original,
    Overview,
    Rank,
    References,
    Role,
    Saved,
    listing,
)
from bearings.model.display import count
from bearings.model.errors import Unreadable
from bearings.model.item import Item, Section, State
from bearings.model.time_origin import TimeOrigin
from bearings.reader.read import items_of, salvaged
from bearings.reader.titles import title_from_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.foxctl.contents import SESSION_LISTS, Entry, look_up
from bearings.sources.foxctl.sessions import with_live_state
from bearings.sources.foxctl.shapes import Handoff, Parsed, Plan, Snapshot, Task, parse
from bearings.sources.foxctl.stores import HANDOFFS

complete = with_live_state

_LEARNINGS = "Gotchas & Learnings"
_STATES = {state.value: state for state in State}
_FINISHED = ("completed", "done", "canceled", "cancelled")


def read(candidate: Candidate, project: Project) -> Content:
    if not candidate.part:
        return _handoff(Path(candidate.path))
    entry = look_up(candidate, project)
    content = _snapshot(entry.snapshot, str(entry.database)) if entry.snapshot else _bare_session(entry.session or {})
    if entry.session:
        content = _with_session(content, entry.session)
    overview, session = content.overview, content.session.id
    said = overview.objective or title_from_text(overview.summary) or overview.next_action
    chain = filter(None, [entry.session and entry.session["parent_session_id"], session])
    return replace(
        content.adding(facts={"Session": session}),
        # A row's JSON has lines, but they are in no file.
        items=tuple(dict.fromkeys(replace(item, line=None) for item in content.items)),
        title=said or ("Snapshot with no task or plan" if entry.snapshot else f"Session {content.id}"),
        rank=Rank(work=tuple(f"session:{name}" for name in chain)),
    )


def items_restored(entry: Entry) -> int:
    """By foxctl's own count, in which an active task that is also pending counts twice."""
    tree = load_json(entry.snapshot["result"], entry.database).tree if entry.snapshot else None
    singles = sum(isinstance(dig(tree, key), dict) for key in ("active_plan", "active_task"))
    return singles + sum(len(as_list(dig(tree, key))) for key in ("pending_todos", "decisions", "insights"))


def with_gotchas_apart(snapshot: Checkpoint) -> Checkpoint:
    """Bearings counts gotchas among the risks. foxctl's own block has them under a heading of their own."""
    if not (risks := snapshot.items_in(Section.RISKS)):
        return snapshot
    others = (item for item in snapshot.items if item.section is not Section.RISKS)
    gotchas = listing(_LEARNINGS, [risk.markdown for risk in risks], Role.GOTCHAS)
    items = (*others, Item(Section.RISKS, f"See {_LEARNINGS}."))
    return replace(snapshot, items=items, extras=gotchas + snapshot.extras)


def _snapshot(row: Row, database: str) -> Content:
    name = row["name"].removeprefix("session-snapshot-")
    snapshot, tree, lost, problems = _parsed(row["result"], name, database)
    name, active, plan = snapshot.snapshot_id or name, snapshot.active_task, snapshot.active_plan or Plan()
    saved, undated = _saved({"timestamp": snapshot.timestamp, "created_at": row["created_at"]})
    # The active task comes first, and once, though the pending ones may repeat it.
    tasks: dict[str, Task] = {}
    untitled = []
    for task in filter(None, [active, *snapshot.pending_todos]):
        if task.title:
            tasks.setdefault(task.id or task.title, task)
        elif task != Task():
            untitled.append("A task has no title, and was left out.")
    items = [item for task in tasks.values() for item in _task_items(task, is_active=task is active)]
    active = active if active and active.title else Task()
    filed_under_path = row["workspace"] if os.path.isabs(row["workspace"]) else None
    return Content(
        id=name,
        saved=saved,
        location=Location(working_dir=snapshot.workspace or filed_under_path),
        overview=Overview(
            status=active.status or None,
            objective=active.title or plan.title or None,
            summary=snapshot.summary or None,
            next_action=next((item.text for item in items if item.section is Section.REMAINING), None),
        ),
        items=(*items, *items_of(list(snapshot.decisions), Section.DECISIONS)),
        references=References((plan.file_path,) if plan.file_path and (plan.title or plan.file_name) else ()),
        facts={"Trigger": snapshot.trigger} if snapshot.trigger else {},
        extras=(*_plan(plan), *_active_task(active), *listing(_LEARNINGS, _texts(snapshot.insights), Role.GOTCHAS)),
        session=AgentSession(row["session_id"] or None),
        original=Original(_as_document(f"Snapshot {name}", tree)),
        findings=(salvaged(lost),) if lost else (),
        problems=(*problems, *undated, *untitled),
    )


def _parsed(text: str, name: str, database: str) -> Parsed[Snapshot]:
    try:
        if len(text) > MAX_BYTES:
            raise Unreadable(database, "too large, over the limit of 2 MB")
        return parse(Snapshot, text, database)
    except Unreadable as error:  # Its advice is for a file, not for a row.
        raise Unreadable(database, f"snapshot {name}: {error.cause}", "Take a new snapshot.") from error


def _task_items(task: Task, *, is_active: bool) -> Iterator[Item]:
    if task.status in _FINISHED:
        yield Item(Section.COMPLETED, task.title)
    else:
        details = [] if is_active else [line for detail in _details(task) for line in f"- {detail}".split("\n")]
        yield Item(Section.REMAINING, task.title, tuple(details), state=_STATES.get(task.status, State.OPEN))
    if task.gotchas:
        first, *below = task.gotchas.split("\n")
        yield Item(Section.RISKS, f"**{task.title}**: {first}", tuple(below))


def _details(task: Task) -> list[str]:
    return list(filter(None, [task.description, task.notes and f"Notes: {task.notes}"]))


def _active_task(task: Task) -> Iterator[Extra]:
    if task.title:
        heading = f"**{task.title}**" + (f" (ID: {task.id})" if task.id else "")
        yield Extra("Active Task", "\n".join([heading, *_details(task)]), Role.TASK)


def _plan(plan: Plan) -> Iterator[Extra]:
    if name := plan.title or plan.file_name:
        lines = [f"**{name}**" + (f" (`{plan.file_name}`)" if plan.title and plan.file_name else "")]
        if sections := _texts(plan.sections):
            lines += ["Sections:", *(f"- {section}" for section in sections)]
        if linked := as_int(plan.linked_tasks):
            lines.append(f"\n{count(linked, 'task')} linked to this plan.")
        yield Extra("Active Plan", "\n".join(lines), Role.PLAN, plan.file_path or None)


def _bare_session(session: Row) -> Content:
    # Go writes a time that was never set as the year 1.
    times = {key: session[key] for key in ("ended_at", "updated_at", "started_at")}
    saved, problems = _saved({key: time for key, time in times.items() if time and not time.startswith("0001-")})
    return Content(id=session["id"], saved=saved, overview=Overview(session["status"] or None), problems=problems)


def _with_session(content: Content, session: Row) -> Content:
    """A snapshot's own lists of decisions and insights are never filled; its session's are."""
    loaded = {column: _session_list(session[column]) for column in SESSION_LISTS}
    lists = {column: as_list(tree) for column, (tree, _) in loaded.items()}
    summaries = dict.fromkeys(filter(None, [content.overview.summary, session["summary"].strip()]))
    error, tags = " ".join(session["error_message"].split()), _refs(lists["tags"])
    items = (
        *items_of(lists["accomplished"], Section.COMPLETED),
        *items_of(lists["decisions"], Section.DECISIONS),
        *items_of(lists["gotchas"], Section.RISKS),
        *([Item(Section.RISKS, f"The session ended with an error: {error}")] if error else []),
    )
    shown = {key: value for key, text in session.items() if key != "database" and (value := lists.get(key, text))}
    damage = [f"The session's `{key}` is not valid JSON. Lost: {lost}." for key, (_, lost) in loaded.items() if lost]
    working_dir = content.location.working_dir or session["workspace_path"] or None
    content = replace(
        content.with_overview(summary="\n\n".join(summaries) or None),
        location=Location(branch=session["git_branch"].strip() or None, working_dir=working_dir),
        references=References((*content.references.files, *_refs(lists["key_files"]))),
        session=AgentSession(session["id"]),
        original=Original(content.original.text + _as_document(f"Session {session['id']}", shown)),
    )
    extras = listing(_LEARNINGS, _texts(lists["user_insights"]), Role.GOTCHAS)
    extras += listing("Key questions", _texts(lists["key_questions"]))
    return content.adding(items=items, extras=extras, problems=damage, facts={"Tags": ", ".join(tags)})


def _session_list(text: str) -> tuple[Tree, str | None]:
    """The column's value, and what was lost of it."""
    try:
        return load_json(text.strip() or "[]", "")
    except Unreadable:
        return None, "all of it"


def _handoff(path: Path) -> Content:
    text, notes = read_text(path)
    handoff, _, lost, problems = parse(Handoff, text, str(path))
    if not handoff.model_fields_set - {"evidence_refs"}:
        raise NotACheckpoint("it has none of a foxctl handoff's keys")
    saved, undated = _saved({"created_at": handoff.created_at})
    if not saved.at and (named := time_in_name(path.stem)):
        saved = Saved(named.at, TimeOrigin.NAME, named.precise)
    remaining = items_of(list(handoff.next_actions), Section.REMAINING)
    evidence = _refs(handoff.evidence_refs, typed=True)
    session = next((ref.removeprefix("session:") for ref in evidence if ref.startswith("session:")), None)
    return Content(
        id=path.stem,
        title=handoff.task_id or title_from_text(handoff.summary),
        saved=saved,
        location=Location(working_dir=str(path.parents[len(HANDOFFS) + 1])),
        overview=Overview(
            status=handoff.outcome or None,
            objective=handoff.task_id or None,
            summary=handoff.summary or None,
            next_action=remaining[0].text if remaining else None,
        ),
        items=remaining + items_of(list(handoff.tensions), Section.RISKS),
        references=References(tuple(dict.fromkeys(_refs(handoff.file_refs + handoff.files_touched)))),
        facts={name: value for name, value in (("Phase", handoff.phase), ("Session", session)) if value},
        extras=listing("Observations", _texts(handoff.observations))
        + listing("Promotion candidates", _texts(handoff.promotion_candidates))
        + listing("Evidence", [ref for ref in evidence if ref != f"session:{session}"]),
        session=AgentSession(session),
        original=Original(text),
        findings=(salvaged(lost),) if lost else (),
        problems=(*notes, *problems, *undated),
    )


def _saved(times: Mapping[str, str]) -> tuple[Saved, tuple[str, ...]]:
    """The time under the first key that holds one, and what is wrong with those before it."""
    problems: list[str] = []
    for key, value in times.items():
        if moment := parse_time(value):
            return Saved(moment.at, precise=moment.precise), (*problems, *filter(None, [moment.note]))
        problems.append(f"`{key}` is not a time." if value else f"`{key}` is missing.")
    return Saved(), tuple(problems)


def _refs(entries: Iterable[Tree], *, typed: bool = False) -> list[str]:
    """Older files have strings where newer ones have `{type, ref}`."""
    refs = []
    for entry in entries:
        kind, ref = as_text(dig(entry, "type")), as_text(dig(entry, "ref") if isinstance(entry, dict) else entry)
        if ref:
            refs.append(f"{kind}:{ref}" if typed and kind and not ref.startswith(f"{kind}:") else ref)
    return refs


def _texts(entries: Iterable[Tree]) -> list[str]:
    return [item.markdown for item in items_of(list(entries), Section.RISKS)]


def _as_document(title: str, fields: object) -> str:
    """A row has no file of its own to show."""
    return f"## {title}\n\n```json\n{json.dumps(fields, indent=2, ensure_ascii=False)}\n```\n"
