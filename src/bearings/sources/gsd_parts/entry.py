"""One GSD entry from its files: a pause, a state with nothing paused, or work under way with neither."""

import os
from pathlib import Path

from bearings.model.checkpoint import Checkpoint, Section, Task
from bearings.model.display import count, headline
from bearings.model.errors import Unreadable
from bearings.parsing.text import read_text
from bearings.parsing.titles import title_from_text
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import absorb, merged
from bearings.sources.gsd_parts.handoff import read_handoff
from bearings.sources.gsd_parts.layout import Kind, Spot, kind_of, spot_of
from bearings.sources.gsd_parts.marks import marks_of
from bearings.sources.gsd_parts.note import read_note
from bearings.sources.gsd_parts.pauses import is_past
from bearings.sources.gsd_parts.position import Document, Phase, phase_in
from bearings.sources.gsd_parts.state import read_state
from bearings.sources.gsd_parts.under_way import UnderWay, under_way

_LONGEST_TITLE = 80
_READERS = {Kind.HANDOFF: read_handoff, Kind.STATE: read_state}


def read_entry(candidate: Candidate) -> Checkpoint:
    spot, kind = spot_of(candidate.path), kind_of(candidate.path)
    beside = under_way(candidate.depends)
    if kind in (Kind.NOTE, Kind.HANDOFF):
        checkpoint, phase = _pause(candidate, spot, beside)
    elif kind is Kind.STATE:
        checkpoint, phase = _state_alone(candidate, beside)
    else:
        checkpoint, phase = _neither(beside)
    checkpoint.validation += beside.validation
    checkpoint.problems += beside.problems
    checkpoint.remaining[:0] = [Task(text=item, state="in_progress") for item in beside.interruptions]
    if beside.interruptions:
        checkpoint.next_action = "\n\n".join(filter(None, (headline(beside.interruptions[0]), checkpoint.next_action)))
    checkpoint.all_done &= not checkpoint.remaining
    checkpoint.latest = any(kind_of(path) is Kind.POINTER for path in candidate.depends)
    _name(checkpoint, phase, spot)
    _place(checkpoint, phase, spot, candidate.root)
    return checkpoint


def _read(path: str) -> Document:
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty. Have GSD write it again, or remove it.")
    document = _READERS.get(kind_of(path) or Kind.NOTE, read_note)(text, path)
    document.checkpoint.text = text
    document.checkpoint.problems += notes
    return document


def _pause(candidate: Candidate, spot: Spot, beside: UnderWay) -> Document:
    checkpoint, phase = _read(candidate.path)
    for path in candidate.also:
        try:
            other = _read(path)
        except Unreadable as error:
            checkpoint.problems.append(f"{os.path.basename(path)}: {error.reason}")
            continue
        if kind_of(path) is Kind.STATE:
            _add_state(checkpoint, other.checkpoint, path)
        else:
            absorb(checkpoint, other.checkpoint)
        if other.phase.number == phase.number if phase.number else kind_of(path) is Kind.HANDOFF:
            phase = _fuller(phase, other.phase)
        checkpoint.text += f"\n\n---\n\n# {os.path.basename(path)}\n\n{_as_markdown(other.checkpoint.text, path)}"

    own = [plan for plan in beside.plans if phase.number and spot_of(plan.path).phase == phase.number]
    named = (plan for plan in own if plan.is_numbered(checkpoint.facts.get("Plan", "")))
    plan = next(named, own[0] if len(own) == 1 else None)
    checkpoint.objective = checkpoint.objective or (plan and plan.objective) or phase.name
    if beside.plans:
        listed = "\n".join(f"- {plan.item}" for plan in beside.plans)
        checkpoint.sections.append(Section(title="Incomplete plans", text=listed, role="plan"))
    if (
        not own
        and not any(kind_of(path) is Kind.POINTER for path in candidate.depends)
        and _is_behind(candidate, phase)
    ):
        checkpoint.shelved = "finished"
    # Hooks write these unasked, and they say next to nothing.
    checkpoint.hint = checkpoint.status == "compacted" or (checkpoint.status == "auto-checkpoint" and not phase.number)
    return Document(checkpoint, phase)


def _is_behind(candidate: Candidate, phase: Phase) -> bool:
    """Whether the state, which is not part of this pause, has reached a later phase."""
    states = (marks_of(path) for path in candidate.depends if kind_of(path) is Kind.STATE)
    return any(state and is_past(state.phase, phase.number) for state in states)


def _fuller(phase: Phase, other: Phase) -> Phase:
    """A name that somebody wrote out beats one made from a folder's."""
    is_slug = not phase.name or (phase.name.islower() and bool(other.number))
    name = (other.name or phase.name) if is_slug else phase.name
    return Phase(phase.number or other.number, phase.total or other.total, name)


def _add_state(checkpoint: Checkpoint, state: Checkpoint, path: str) -> None:
    """The state is about the whole project, so what it lists must not pass for this pause's tasks and blockers."""
    checkpoint.decisions = merged(checkpoint.decisions, state.decisions)
    checkpoint.risks = merged(
        checkpoint.risks, [item for item in state.blockers + state.risks if item not in checkpoint.blockers]
    )
    checkpoint.problems += [f"STATE.md: {problem}" for problem in state.problems]
    checkpoint.facts = {
        title: fact for title, fact in state.facts.items() if title in ("Milestone", "Slice")
    } | checkpoint.facts
    lines = {
        **state.facts,
        "Status": state.status,
        "Focus": state.objective,
        "Next": state.next_action,
    }
    parts = {
        "": "\n".join(f"- {name}: {value}" for name, value in lines.items() if value),
        "Summary": state.summary,
        "To do": "\n".join(f"- {task.text}" for task in state.remaining),
        "Completed": "\n".join(f"- {item}" for item in state.completed),
        "Checks": "\n".join(f"- {check.check}: {check.detail or check.result}" for check in state.validation),
    }
    texts = [*parts.items(), *((section.title, section.text) for section in state.sections)]
    text = "\n\n".join(f"**{title}**\n{text}" if title else text for title, text in texts if text)
    checkpoint.sections.append(Section(title="Project state", text=text, path=path))


def _as_markdown(text: str, path: str) -> str:
    return f"````json\n{text.strip()}\n````\n" if kind_of(path) is Kind.HANDOFF else text


def _state_alone(candidate: Candidate, beside: UnderWay) -> Document:
    checkpoint, phase = _read(candidate.path)
    earlier = [path for path in candidate.depends if kind_of(path) in (Kind.NOTE, Kind.HANDOFF)]
    said = "Nothing is paused."
    if earlier:
        said = f"Nothing is paused now: work has gone on since {'/'.join(Path(earlier[0]).parts[-2:])} was written."
    elif (checkpoint.status or "").casefold().startswith("paused"):
        said = "Nothing is paused in a checkpoint file, though STATE.md says paused."
    checkpoint.summary = "\n\n".join(filter(None, (said, checkpoint.summary)))
    checkpoint.edited_in_place = True
    _add_plans(checkpoint, beside, phase)
    if not phase.title and not checkpoint.objective:
        checkpoint.title = "Project state"
    return Document(checkpoint, phase)


def _neither(beside: UnderWay) -> Document:
    if not beside.plans and not beside.interruptions and not beside.problems:
        raise NotACheckpoint("nothing is under way")
    first = beside.plans[0] if beside.plans else None
    phase = phase_in(spot_of(first.path).phase_folder if first else None)
    checkpoint = Checkpoint(
        title="" if first else "Interrupted work",
        status="incomplete",
        objective=first.objective if first else None,
        summary="Nothing is paused, and there is no STATE.md.",
        text="\n\n".join([*beside.interruptions, *(plan.text for plan in beside.plans)]),
    )
    _add_plans(checkpoint, beside, phase)
    return Document(checkpoint, phase)


def _add_plans(checkpoint: Checkpoint, beside: UnderWay, phase: Phase) -> None:
    if not beside.plans:
        return
    checkpoint.remaining[:0] = [Task(text=plan.item) for plan in beside.plans]
    checkpoint.facts["Incomplete"] = count(len(beside.plans), "plan")
    first = next((plan for plan in beside.plans if spot_of(plan.path).phase == phase.number), beside.plans[0])
    checkpoint.next_action = checkpoint.next_action or f"Carry out {first.item[0].lower()}{first.item[1:]}"
    checkpoint.files = list(dict.fromkeys(checkpoint.files + first.files))


def _name(checkpoint: Checkpoint, phase: Phase, spot: Spot) -> None:
    facts = checkpoint.facts
    if spot.is_gsd2 and (units := [facts[unit] for unit in ("Milestone", "Slice", "Task") if unit in facts]):
        checkpoint.title = facts["Slice"] if ":" in facts.get("Slice", "") else " ".join(units)
    elif phase.number:
        is_own = checkpoint.title and not phase.name and not checkpoint.title.casefold().startswith("phase")
        checkpoint.title = phase._replace(name=checkpoint.title).title if is_own else phase.title
        checkpoint.facts = {"Phase": phase.title.removeprefix("Phase ")} | facts
    told = (checkpoint.title, phase.name, checkpoint.objective, checkpoint.summary, checkpoint.next_action)
    if len(checkpoint.title) > _LONGEST_TITLE or not checkpoint.title:
        title = next(filter(None, map(title_from_text, told)), "Paused work")
        checkpoint.title = title[:1].upper() + title[1:]


def _place(checkpoint: Checkpoint, phase: Phase, spot: Spot, root: Path | None) -> None:
    """Tell it from the same phase of another subfolder, workstream or milestone."""
    folder = spot.top.parent
    below_top = root is not None and folder != root and folder.is_relative_to(root)
    subfolder = folder.relative_to(root or "").as_posix() if below_top else ""
    if subfolder:
        checkpoint.working_dir = checkpoint.working_dir or str(folder)
    if spot.workstream:
        checkpoint.facts["Workstream"] = spot.workstream
    if scope := "/".join(name for name in (subfolder, *spot.stream) if name not in ("", "workstreams")):
        checkpoint.title += f" ({scope})"
    if spot.archived:
        checkpoint.shelved = "archived"
    unit = "/".join(spot.below[1::2]) if spot.is_gsd2 else phase.number
    if unit:
        checkpoint.work.append(f"phase:{scope}:{'/'.join(spot.below[:2]) if spot.archived else ''}:{unit}")
