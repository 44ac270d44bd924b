"""One GSD entry from its files: a pause, a state with nothing paused, or work under way with neither."""

from pathlib import Path

from bearings.model.display import count, headline
from bearings.model.legacy import Checkpoint, Task
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import absorb
from bearings.sources.gsd.files import read_file
from bearings.sources.gsd.layout import Kind, kind_of, spot_of
from bearings.sources.gsd.naming import set_scope, set_title
from bearings.sources.gsd.pause import read_pause
from bearings.sources.gsd.position import Document, Phase, phase_in
from bearings.sources.gsd.under_way import UnderWay, under_way

_OF_A_PAUSE = (Kind.NOTE, Kind.HANDOFF)


def read_entry(candidate: Candidate) -> Checkpoint:
    spot, kind = spot_of(candidate.path), kind_of(candidate.path)
    beside = under_way(candidate.depends)
    if kind in _OF_A_PAUSE:
        checkpoint, phase = read_pause(candidate, beside)
    elif kind is Kind.STATE:
        checkpoint, phase = _state_alone(candidate, beside)
    else:
        checkpoint, phase = _neither(beside)
    checkpoint.validation += beside.validation
    checkpoint.problems += beside.problems
    if beside.interruptions:
        _put_first(checkpoint, beside.interruptions)
    checkpoint.all_done &= not checkpoint.remaining
    checkpoint.latest = any(kind_of(path) is Kind.POINTER for path in candidate.depends)
    set_title(checkpoint, phase, spot)
    set_scope(checkpoint, phase, spot, candidate.root)
    return checkpoint


def _put_first(checkpoint: Checkpoint, interruptions: list[str]) -> None:
    """GSD's resume sees to a job or an interrupted agent before anything that a pause says."""
    tasks = [Task(text=item, state="in_progress") for item in interruptions]
    absorb(first := Checkpoint(remaining=tasks), Checkpoint(remaining=checkpoint.remaining))
    checkpoint.remaining = first.remaining
    checkpoint.next_action = "\n\n".join(filter(None, (headline(interruptions[0]), checkpoint.next_action)))


def _state_alone(candidate: Candidate, beside: UnderWay) -> Document:
    checkpoint, phase = read_file(candidate.path)
    if earlier := next((path for path in candidate.depends if kind_of(path) in _OF_A_PAUSE), None):
        said = f"Nothing is paused now: work has gone on since {'/'.join(Path(earlier).parts[-2:])} was written."
    elif (checkpoint.status or "").casefold().startswith("paused"):
        said = "Nothing is paused in a checkpoint file, though STATE.md says paused."
    else:
        said = "Nothing is paused."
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
    checkpoint.next_action = checkpoint.next_action or f"Carry out plan {first.title}"
    checkpoint.files = list(dict.fromkeys(checkpoint.files + first.files))
