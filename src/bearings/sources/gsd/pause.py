"""Reading GSD's files, and joining those of one pause: its note, its HANDOFF.json and the state that it left."""

import os
from dataclasses import replace

from bearings.formats.text import read_text
from bearings.model.checkpoint import Content, Extra, Original, Role, Shelved
from bearings.model.errors import Unreadable
from bearings.model.item import Check, Section
from bearings.sources.base import Candidate
from bearings.sources.combine import adds_to, combined, merged
from bearings.sources.gsd.document import Document, paragraphs, with_overview
from bearings.sources.gsd.handoff import read_handoff
from bearings.sources.gsd.layout import Kind, is_past, kind_of, spot_of
from bearings.sources.gsd.note import read_note
from bearings.sources.gsd.position import Phase, Position, plan_number
from bearings.sources.gsd.skim import skim
from bearings.sources.gsd.state import read_state
from bearings.sources.gsd.under_way import Plan

_READERS = {Kind.HANDOFF: read_handoff, Kind.STATE: read_state}


def read_file(path: str) -> Document:
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty", "Have GSD write it again, or remove it.")
    content, position = _READERS.get(kind_of(path) or Kind.NOTE, read_note)(text, path)
    return Document(replace(content, original=Original(text), problems=(*content.problems, *notes)), position)


def read_pause(candidate: Candidate, plans: list[Plan]) -> Document:
    document = read_file(candidate.path)
    for path in candidate.also:
        document = _with_file(document, path)
    content, position = document
    phase, status = position.phase, content.overview.status
    own = [plan for plan in plans if phase.number and spot_of(plan.path).phase == phase.number]
    paused_in = (plan for plan in own if len(own) == 1 or plan_number(plan.name) == plan_number(position.plan))
    objective = content.overview.objective or next((plan.objective for plan in paused_in), None) or phase.name
    listed = "\n".join(f"- {plan.item.text}" for plan in plans)
    rank = replace(
        content.rank,
        shelved=Shelved.FINISHED if not own and _is_left_behind(candidate) else content.rank.shelved,
        # Hooks write these unasked, and they say next to nothing.
        hint=status == "compacted" or (status == "auto-checkpoint" and not phase.number),
    )
    extras = (*content.extras, *([Extra("Incomplete plans", listed, Role.PLAN)] if plans else []))
    return Document(replace(with_overview(content, objective=objective), rank=rank, extras=extras), position)


def _with_file(pause: Document, path: str) -> Document:
    name, is_state = os.path.basename(path), kind_of(path) is Kind.STATE
    try:
        other = read_file(path)
    except Unreadable as error:
        problem = f"{name}: {error.reason}"
        return pause._replace(content=replace(pause.content, problems=(*pause.content.problems, problem)))
    content, position = _with_state(pause, other, path) if is_state else _with_handoff(pause, other)
    text = other.content.original.text
    quoted = text if is_state else f"````json\n{text.strip()}\n````\n"
    original = Original(f"{content.original.text}\n\n---\n\n# {name}\n\n{quoted}")
    problems = (*pause.content.problems, *(f"{name}: {problem}" for problem in other.content.problems))
    return Document(replace(content, original=original, problems=problems), position)


def _with_handoff(note: Document, handoff: Document) -> Document:
    ours, theirs = note.position, handoff.position
    is_same_phase = ours.phase.number in (None, theirs.phase.number)
    position = replace(
        ours,
        phase=_fuller(ours.phase, theirs.phase) if is_same_phase else ours.phase,
        plan=ours.plan or theirs.plan,
        milestone=ours.milestone or theirs.milestone,
        task=ours.task or theirs.task,
    )
    return Document(combined(note.content, handoff.content), position)


def _with_state(pause: Document, state: Document, path: str) -> Document:
    """The state is about the whole project, so what it lists must not pass for this pause's tasks and blockers."""
    content, position = pause.content, _filled_in(pause.position, state.position)
    blockers = {item.markdown for item in content.items_in(Section.BLOCKERS)}
    concerns = state.content.items_in(Section.BLOCKERS, Section.RISKS)
    risks = [replace(item, section=Section.RISKS) for item in concerns if item.markdown not in blockers]
    items = (
        *(item for item in content.items if item.section not in (Section.DECISIONS, Section.RISKS)),
        *merged(content.items_in(Section.DECISIONS), state.content.items_in(Section.DECISIONS)),
        *merged(content.items_in(Section.RISKS), risks),
    )
    rest = paragraphs(_differences(state, Document(content, position)), *_other_parts(state.content))
    extras = (*content.extras, *([Extra("Project state", rest, path=path)] if rest else []))
    return Document(replace(content, items=items, extras=extras), position)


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
    return bool(one.phase.number) and one.phase.number == other.phase.number


def _fuller(phase: Phase, other: Phase) -> Phase:
    """A name that somebody wrote out beats one made from a folder's."""
    is_slug = not phase.name or (phase.name.islower() and bool(other.number))
    name = (other.name or phase.name) if is_slug else phase.name
    return Phase(phase.number or other.number, phase.total or other.total, name)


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


def _other_parts(state: Content) -> list[str]:
    def listed(section: Section) -> str:
        return "\n".join(f"- {item.written}" for item in state.items_in(section))

    checks = ((item.markdown, item.check or Check()) for item in state.items_in(Section.VALIDATION))
    parts = [
        ("Summary", state.overview.summary),
        ("To do", listed(Section.REMAINING)),
        ("Completed", listed(Section.COMPLETED)),
        ("Checks", "\n".join(f"- {name}: {check.detail or check.result}" for name, check in checks)),
        *((extra.title, extra.text) for extra in state.extras),
    ]
    return [f"**{title}**\n{text}" for title, text in parts if text]


def _is_left_behind(candidate: Candidate) -> bool:
    """Whether the state, which is not part of this pause, has reached a later phase."""
    own = skim(candidate.path)
    states = (skim(path) for path in candidate.depends if kind_of(path) is Kind.STATE)
    return any(state and own and is_past(state.phase, own.phase) for state in states)
