"""One pause from its note, its HANDOFF.json and the state that it left."""

import os

from bearings.model.errors import Unreadable
from bearings.model.legacy import Checkpoint, Section, item_from, string_from
from bearings.sources.base import Candidate
from bearings.sources.combine import absorb, adds_to
from bearings.sources.combine import merged as _merged
from bearings.sources.gsd.files import read_file
from bearings.sources.gsd.layout import Kind, is_past, kind_of, spot_of
from bearings.sources.gsd.marks import marks_of
from bearings.sources.gsd.position import Document, Phase
from bearings.sources.gsd.under_way import UnderWay, plan_number


def read_pause(candidate: Candidate, beside: UnderWay) -> Document:
    checkpoint, phase = _joined(candidate)
    own_plans = [plan for plan in beside.plans if phase.number and spot_of(plan.path).phase == phase.number]
    if len(own_plans) > 1:
        paused_in = plan_number(checkpoint.facts.get("Plan"))
        objective = next((plan.objective for plan in own_plans if plan_number(plan.name) == paused_in), None)
    else:
        objective = own_plans[0].objective if own_plans else None
    checkpoint.objective = checkpoint.objective or objective or phase.name
    if beside.plans:
        listed = "\n".join(f"- {plan.item}" for plan in beside.plans)
        checkpoint.sections.append(Section(title="Incomplete plans", text=listed, role="plan"))
    if not own_plans and _is_left_behind(candidate):
        checkpoint.shelved = "finished"
    # Hooks write these unasked, and they say next to nothing.
    checkpoint.hint = checkpoint.status == "compacted" or (checkpoint.status == "auto-checkpoint" and not phase.number)
    return Document(checkpoint, phase)


def _joined(candidate: Candidate) -> Document:
    checkpoint, phase = read_file(candidate.path)
    for path in candidate.also:
        name = os.path.basename(path)
        try:
            other, its_phase = read_file(path)
        except Unreadable as error:
            checkpoint.problems.append(f"{name}: {error.reason}")
            continue
        other.problems = [f"{name}: {problem}" for problem in other.problems]
        is_same_phase = bool(phase.number) and its_phase.number == phase.number
        if kind_of(path) is Kind.STATE:
            phase = _fuller(phase, its_phase) if is_same_phase else phase
            _add_state(checkpoint, other, path, phase if is_same_phase else None)
            checkpoint.text += f"\n\n---\n\n# {name}\n\n{other.text}"
        else:
            phase = _fuller(phase, its_phase) if is_same_phase or not phase.number else phase
            absorb(checkpoint, other)
            checkpoint.text += f"\n\n---\n\n# {name}\n\n````json\n{other.text.strip()}\n````\n"
    return Document(checkpoint, phase)


def _is_left_behind(candidate: Candidate) -> bool:
    """Whether the state, which is not part of this pause, has reached a later phase."""
    own = marks_of(candidate.path)
    states = (marks_of(path) for path in candidate.depends if kind_of(path) is Kind.STATE)
    return any(state and own and is_past(state.phase, own.phase) for state in states)


def _fuller(phase: Phase, other: Phase) -> Phase:
    """A name that somebody wrote out beats one made from a folder's."""
    is_slug = not phase.name or (phase.name.islower() and bool(other.number))
    name = (other.name or phase.name) if is_slug else phase.name
    return Phase(phase.number or other.number, phase.total or other.total, name)


def _add_state(pause: Checkpoint, state: Checkpoint, path: str, shared_phase: Phase | None) -> None:
    """The state is about the whole project, so what it lists must not pass for this pause's tasks and blockers."""
    pause.decisions = merged(pause.decisions, state.decisions)
    concerns = [item for item in state.blockers + state.risks if item not in pause.blockers]
    pause.risks = merged(pause.risks, concerns)
    pause.problems += state.problems

    own = ("Milestone", "Slice", "Plan") if shared_phase else ("Milestone", "Slice")
    for name in own:
        fact = state.facts.get(name)
        if fact and _says_the_same(name, pause.facts.get(name), fact):
            pause.facts[name] = fact
    told = " ".join(filter(None, (shared_phase and shared_phase.title, *pause.facts.values())))
    position = {**state.facts, "Status": state.status, "Focus": state.objective, "Next": state.next_action}
    lines = [
        f"- {name}: {value}"
        for name, value in position.items()
        if value and value != pause.facts.get(name) and (name not in ("Phase", "Focus") or adds_to(told, value))
    ]
    parts = [
        ("Summary", state.summary),
        ("To do", "\n".join(f"- {task.text}" for task in state.remaining)),
        ("Completed", "\n".join(f"- {item}" for item in state.completed)),
        ("Checks", "\n".join(f"- {check.check}: {check.detail or check.result}" for check in state.validation)),
        *((section.title, section.text) for section in state.sections),
    ]
    texts = ["\n".join(lines), *(f"**{title}**\n{text}" for title, text in parts if text)]
    if text := "\n\n".join(filter(None, texts)):
        pause.sections.append(Section(title="Project state", text=text, path=path))


def _says_the_same(name: str, fact: str | None, fuller: str) -> bool:
    """Whether the state's `1 of 2` or `S01: Export` can stand for the pause's `1` or `S01`."""
    if name == "Plan":
        return fact is not None and plan_number(fact) is not None and plan_number(fact) == plan_number(fuller)
    return fact is None or fuller.startswith(fact)


def merged(a: list[str], b: list[str]) -> list[str]:
    return [string_from(i) for i in _merged(*([item_from("risks", t) for t in x] for x in (a, b)))]
