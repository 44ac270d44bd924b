"""Joining the files of one checkpoint: a note, its HANDOFF.json, and the state or database that they go with."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from bearings.formats.text import read_text
from bearings.model.checkpoint import Extra, Original
from bearings.model.display import bulleted
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.sources.combine import adds_to, combined, unsaid
from bearings.sources.gsd.document import Document, paragraphs
from bearings.sources.gsd.handoff import read_handoff
from bearings.sources.gsd.layout import Kind, is_same, kind_of, unit_in
from bearings.sources.gsd.note import read_note
from bearings.sources.gsd.position import Phase, Position, plan_number
from bearings.sources.gsd.run import read_run
from bearings.sources.gsd.state import read_state

_READERS = {Kind.HANDOFF: read_handoff, Kind.STATE: read_state}
_CONCERNS = (Section.BLOCKERS, Section.RISKS)
_OPENING = 40


def read_files(paths: Sequence[str]) -> Document:
    """What the files of one checkpoint say together. Only the first must be readable."""
    documents, problems = {paths[0]: _read(paths[0])}, []
    for path in paths[1:]:
        try:
            documents[path] = _read(path)
            problems += [f"{os.path.basename(path)}: {problem}" for problem in documents[path].content.problems]
        except Unreadable as error:
            problems.append(f"{os.path.basename(path)}: {error.reason}")
    by_kind = {kind_of(path): document for path, document in documents.items()}
    note, handoff, state, run = map(by_kind.get, (Kind.NOTE, Kind.HANDOFF, Kind.STATE, Kind.DATABASE))
    halves = {path: each.content.original.text for path, each in documents.items() if each is note or each is handoff}
    pause = _with_handoff(note, handoff, halves) if note and handoff else note or handoff
    if run:
        run = _with_its_rendering(run, state) if state else run
        content, position = _with_run(pause, run) if pause else run
    elif pause and state:
        content, position = _with_state(pause, state, paths[-1])
    else:
        content, position = pause or documents[paths[0]]
    lead = documents.pop(paths[0]).content
    texts = [lead.original.text, *(_quoted(path, each.content.original.text) for path, each in documents.items())]
    original = Original("\n\n---\n\n".join(texts))
    return Document(replace(content, original=original, problems=(*lead.problems, *problems)), position)


def _read(path: str) -> Document:
    if kind_of(path) is Kind.DATABASE:
        return read_run(path)
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty", "Have GSD write it again, or remove it.")
    content, position = _READERS.get(kind_of(path) or Kind.NOTE, read_note)(text, path)
    items = tuple(replace(item, path=path) for item in content.items)
    extras = tuple(replace(extra, path=path) for extra in content.extras)
    content = replace(content, items=items, extras=extras, original=Original(text))
    return Document(content.adding(problems=notes), position)


def _located(extra: Extra, texts: dict[str, str]) -> Extra:
    """A second wording that was set aside gets its place in a file, so that a brief can point to it."""
    opening = re.split(r'["\\\n]', extra.text.lstrip('"'))[0][:_OPENING]
    for path, text in reversed(texts.items()) if extra.path is None and opening else ():
        before, found, _ = text.partition(opening)
        if found:
            return replace(extra, path=path, line=before.count("\n") + 1)
    return extra


def _quoted(path: str, text: str) -> str:
    body = f"````json\n{text.strip()}\n````\n" if kind_of(path) is Kind.HANDOFF else text
    return f"# {os.path.basename(path)}\n\n{body}"


def _with_handoff(note: Document, handoff: Document, texts: dict[str, str]) -> Document:
    ours, theirs = note.position, handoff.position
    is_same_phase = not ours.phase.number or _is_same_phase(ours, theirs)
    position = replace(
        ours,
        phase=_fuller(ours.phase, theirs.phase) if is_same_phase else ours.phase,
        plan=ours.plan or theirs.plan,
        milestone=ours.milestone or theirs.milestone,
        task=ours.task or theirs.task,
    )
    content = combined(note.content, handoff.content, retold=True)
    return Document(replace(content, extras=tuple(_located(extra, texts) for extra in content.extras)), position)


def _with_its_rendering(run: Document, state: Document) -> Document:
    """GSD 2 renders STATE.md from its database. It adds the stage and what blocks, unless it is out of date."""
    ours, theirs = (unit_in(each.position.milestone, each.position.slice) for each in (run, state))
    if ours != theirs:
        return run
    blockers = unsaid(state.content.items_in(Section.BLOCKERS), run.content.items_in(Section.BLOCKERS))
    content = run.content.with_overview(status=run.content.overview.status or state.content.overview.status)
    return run._replace(content=content.adding(items=blockers))


def _with_run(note: Document, run: Document) -> Document:
    """The note knows best what comes next, and the database how far the slice has come."""
    overview, saved = run.content.overview, note.content.saved
    next_action = None if note.content.overview.next_action else overview.next_action
    summary = overview.summary if overview.status == "paused" else None
    content = combined(note.content, run.content.with_overview(next_action=next_action, summary=summary))
    if saved.at and run.content.saved.at and run.content.saved.at > saved.at:
        content = replace(content, saved=run.content.saved)
    return Document(content, run.position)


def _with_state(pause: Document, state: Document, path: str) -> Document:
    """The state is about the whole project, so what it lists must not pass for this pause's tasks and blockers."""
    content, position = pause.content, _filled_in(pause.position, state.position)
    decisions = unsaid(state.content.items_in(Section.DECISIONS), content.items_in(Section.DECISIONS))
    concerns = unsaid(state.content.items_in(*_CONCERNS), content.items_in(*_CONCERNS))
    added = (*decisions, *(replace(item, section=Section.RISKS) for item in concerns))
    items = (replace(item, group="Whole project") for item in added)
    rest = paragraphs(_differences(state, Document(content, position)), state.content.overview.summary)
    composed = [Extra("Project state", rest, path=path)] if rest else []
    if tasks := state.content.items_in(Section.REMAINING):
        to_do = bulleted(item.written for item in tasks)
        composed.append(Extra("To do in the whole project", to_do, path=path, line=tasks[0].line))
    return Document(content.adding(items=items, extras=[*composed, *state.content.extras]), position)


def _filled_in(pause: Position, state: Position) -> Position:
    """The state's `1 of 2` or `S01: Export` stands for the pause's `1` or `S01`."""

    def longer(ours: str | None, theirs: str | None) -> str | None:
        return theirs if theirs and theirs.startswith(ours or "") else ours

    position = replace(
        pause, milestone=longer(pause.milestone, state.milestone), slice=longer(pause.slice, state.slice)
    )
    if not _is_same_phase(pause, state):
        return position
    is_same_plan = plan_number(pause.plan) is not None and plan_number(pause.plan) == plan_number(state.plan)
    return replace(position, phase=_fuller(pause.phase, state.phase), plan=state.plan if is_same_plan else pause.plan)


def _is_same_phase(one: Position, other: Position) -> bool:
    return is_same(one.phase.number, other.phase.number)


def _fuller(phase: Phase, other: Phase) -> Phase:
    named = phase.named(other.name if other.number or not phase.name else None)
    if phase.number and other.number and phase.number != other.number:  # `03-24-hour-clock` was misread.
        return min(phase, other, key=lambda each: len(each.number or ""))
    return Phase(phase.number or other.number, phase.total or other.total, named.name)


def _differences(state: Document, pause: Document) -> str:
    """A list of what the state says of the position that the pause's header does not."""
    shown, overview = {**pause.content.facts, **pause.position.facts}, state.content.overview
    phase = pause.position.phase.title if _is_same_phase(pause.position, state.position) else ""
    header = " ".join([phase, *shown.values()])
    stated = {**state.position.facts, **state.content.facts}
    lines = {**stated, "Status": overview.status, "Focus": overview.objective, "Next": overview.next_action}
    return "\n".join(
        f"- {name}: {value}"
        for name, value in lines.items()
        if value and value != shown.get(name) and (name not in ("Phase", "Focus") or adds_to(header, value))
    )
