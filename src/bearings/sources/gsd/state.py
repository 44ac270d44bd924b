"""STATE.md, GSD's running account of where the whole project stands."""

import re

from bearings.formats.dates import parse_time
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.tree import as_int, as_text, dig
from bearings.model.legacy import Checkpoint, Progress
from bearings.reader.checks import reported_checks
from bearings.reader.fields import set_time
from bearings.reader.paths import agent_command_in, is_path
from bearings.reader.prose import read_prose
from bearings.reader.scalars import commit_in
from bearings.reader.words import name_of
from bearings.sources.combine import adds_to
from bearings.sources.gsd.layout import spot_of
from bearings.sources.gsd.position import NO_PHASE, Document, Phase, given, is_finished, phase_in
from bearings.sources.gsd.template import without_instructions
from bearings.sources.labels import find_label

_FACTS = {
    "Phase": ("phase", "current_phase", "active_phase"),
    "Plan": ("plan", "current_plan"),
    "Milestone": ("active_milestone", "milestone"),
    "Slice": ("active_slice",),
    "Task": ("active_task",),
    "Last activity": ("last_activity",),
}
_ABOUT_THE_PRESENT = (
    *("current position", "position", "current status", "current phase", "session continuity", "session"),
    *("project reference", "project state", "gsd state", ""),
)
# Their `Status:` and `Phase:` lines say other things.
_OTHER_SENSES = ("project alignment", "performance metrics")
_NEXT = re.compile(r"(?i)[.;,—-] next(?: step| up)?: (.+)")
_BAR = re.compile(r"\[[^\w\]]+\]|[█▓▒░]+")


class _Labels:
    """The state's labelled values.

    GSD derives the front matter from the body, and it lags behind, so the sections about the present come first.
    Any other section may be about an earlier phase, and comes last.
    """

    def __init__(self, outline: Outline) -> None:
        self._front = outline.front
        parts = [part for part in outline.body.walk() if name_of(part.title) not in _OTHER_SENSES]
        self._present = [part for title in _ABOUT_THE_PRESENT for part in parts if name_of(part.title) == title]
        self._anywhere = parts

    def peek(self, *keys: str) -> str | None:
        return self._find(keys, remove=False)

    def take(self, *keys: str) -> str | None:
        """As `peek`, and the general reader will not see the value again."""
        value = self._find(keys, remove=True)
        for key in keys:
            if not isinstance(self._front.get(key), dict):
                self._front.pop(key, None)
        return value

    def _find(self, keys: tuple[str, ...], *, remove: bool) -> str | None:
        if stated := find_label(self._present, keys, remove=remove):
            return given(stated)
        derived = dig(self._front, *keys)
        is_usable = isinstance(derived, str) and given(derived)
        return given(as_text(derived) if is_usable else find_label(self._anywhere, keys, remove=remove))


def read_state(text: str, path: str) -> Document:
    outline = parse_outline(without_instructions(text), path)
    labels = _Labels(outline)
    moment = parse_time(labels.peek("last_updated")) or parse_time(labels.peek("last_session", "last_activity"))
    facts = {title: value for title, keys in _FACTS.items() if (value := labels.take(*keys))}
    if overall := _BAR.sub("", labels.take("progress") or "").strip():
        facts["Overall"] = overall
    if (milestone := labels.take("milestone_name")) and adds_to(facts.get("Milestone", ""), milestone):
        facts["Milestone"] = f"{facts.get('Milestone', '')} {milestone}".strip()
    status, focus = labels.take("status"), labels.take("current_focus")
    stops = [f"{name}: {stop}" for name in ("Stopped at", "Paused at") if (stop := labels.take(_as_key(name)))]
    resume_file = (labels.take("resume_file") or "").partition(" ")[0]
    derived_next = given(as_text(outline.front.pop("next_action", None)))

    checkpoint = read_prose(outline)
    # Its heading is the template's, and its ticked items are of past phases.
    checkpoint.title, checkpoint.project, checkpoint.all_done = "", None, False
    checkpoint.facts = facts
    checkpoint.status = status or checkpoint.status
    checkpoint.objective = focus or checkpoint.objective
    checkpoint.summary = "\n\n".join(filter(None, (*stops, checkpoint.summary))) or None
    checkpoint.next_action = checkpoint.next_action or labels.peek("next", "next_step") or derived_next
    if not checkpoint.next_action and (told := _NEXT.search("\n".join([*stops, status or ""]))):
        checkpoint.next_action = told[1]
    checkpoint.next_command = checkpoint.next_command or agent_command_in(checkpoint.next_action or "")
    checkpoint.commit = checkpoint.commit or commit_in(as_text(outline.front.get("state_head")) or "")
    for line in filter(None, (status, *facts.values(), *stops)):
        checkpoint.validation += [check for check in reported_checks(line) if check not in checkpoint.validation]
    if moment and not checkpoint.saved_at:
        set_time(checkpoint, moment)
    if is_path(resume_file):
        checkpoint.files = list(dict.fromkeys([resume_file, *checkpoint.files]))
    if spot_of(path).is_gsd2 and facts.keys() & {"Milestone", "Slice"}:
        # To GSD 2 a phase is a stage of the work, such as planning.
        checkpoint.status = facts.pop("Phase", None) or checkpoint.status
        return Document(checkpoint, NO_PHASE)
    if (plans := labels.peek("total_plans_in_phase")) and facts.get("Plan", "").isdecimal():
        facts["Plan"] += f" of {plans}"
    phase = _phase(checkpoint, labels)
    checkpoint.progress = _progress(checkpoint, phase, labels) or checkpoint.progress
    return Document(checkpoint, phase)


def _as_key(label: str) -> str:
    return label.lower().replace(" ", "_")


def _phase(state: Checkpoint, labels: _Labels) -> Phase:
    """From its `Phase:` line and its focus, which is either a phase too or a name for one."""
    focus = state.objective or ""
    focus_is_phase = re.match(r"phase\b", focus, re.IGNORECASE)
    name = labels.peek("current_phase_name")
    phase = phase_in(state.facts.get("Phase"), focus if focus_is_phase else None, name=name)
    # With no number, the line is more often a state than a name: `Not started (defining requirements)`.
    if focus and not focus_is_phase and not (phase.name and phase.number):
        phase = phase._replace(name=focus)
    counted, number = _total_phases(labels), as_int(phase.number)
    # Phases are numbered on through milestones, while the count is only of the present one's.
    if not phase.total and counted and number is not None and number <= counted:
        phase = phase._replace(total=counted)
    return phase


def _total_phases(labels: _Labels) -> int | None:
    return as_int(labels.peek("total_phases", "progress.total_phases"))


def _progress(state: Checkpoint, phase: Phase, labels: _Labels) -> Progress | None:
    number = as_int(phase.number)
    if phase.total and number is not None and number <= phase.total:
        finished = is_finished(state.status) or "complete" in state.facts.get("Phase", "").casefold()
        done = number if finished else max(number - 1, 0)
        return Progress(done=done, total=phase.total, label=f"phase {phase.number} of {phase.total}")
    completed, total = as_int(labels.peek("progress.completed_phases")), _total_phases(labels)
    if total and completed is not None and 0 <= completed <= total:
        return Progress(done=completed, total=total, label=f"{completed} of {total} phases")
    return None
