"""STATE.md, GSD's running account of where the whole project stands."""

import re

from bearings.model.checkpoint import Checkpoint, Progress
from bearings.parsing.dates import parse_time
from bearings.parsing.fields import set_time
from bearings.parsing.outline import Outline, Part, parse_outline
from bearings.parsing.paths import is_path
from bearings.parsing.prose import read_prose
from bearings.parsing.scalars import commit_in
from bearings.parsing.tree import as_int, as_text, dig
from bearings.parsing.words import name_of
from bearings.sources.gsd_parts.layout import spot_of
from bearings.sources.gsd_parts.position import NO_PHASE, Document, given, is_finished, phase_in

_FACTS = {
    "Phase": ("phase", "current_phase", "active_phase"),
    "Plan": ("plan", "current_plan"),
    "Milestone": ("active_milestone", "milestone"),
    "Slice": ("active_slice",),
    "Task": ("active_task",),
    "Last activity": ("last_activity",),
}
_SECTIONS = ("current position", "position", "current status", "current phase", "session continuity")
_OTHER_SENSES = ("project alignment", "performance metrics")


class _Labels:
    """The state's labelled values. The front matter is derived from the body and lags behind it, so it comes last."""

    def __init__(self, outline: Outline) -> None:
        self._front = outline.front
        sections = [part for title in _SECTIONS if (part := outline.body.find(title))]
        # Elsewhere the same labels say other things, such as the `Status:` of Project Alignment.
        others = [part for part in outline.body.walk() if name_of(part.title) not in _OTHER_SENSES]
        self._parts: list[Part] = sections + others

    def peek(self, *keys: str) -> str | None:
        return self._find(keys, remove=False) or given(as_text(dig(self._front, *keys)))

    def take(self, *keys: str) -> str | None:
        """As `peek`, and the general reader will not see the value again."""
        derived = [self._front.pop(key, None) for key in keys]
        return self._find(keys, remove=True) or next(filter(None, map(given, map(as_text, derived))), None)

    def _find(self, keys: tuple[str, ...], *, remove: bool) -> str | None:
        names = set(map(name_of, keys))
        for part in self._parts:
            for index, block in enumerate(part.blocks):
                if (label := block.label) and label.value and name_of(label.name) in names:
                    if remove and not block.below:
                        del part.blocks[index]
                    return given(label.value)
        return None


def read_state(text: str, path: str) -> Document:
    outline = parse_outline(text, path)
    labels = _Labels(outline)
    moment = parse_time(labels.peek("last_updated")) or parse_time(labels.peek("last_session", "last_activity"))
    facts = {title: value for title, keys in _FACTS.items() if (value := labels.take(*keys))}
    status, focus = labels.take("status"), labels.take("current_focus")
    stopped, paused = labels.take("stopped_at"), labels.take("paused_at")
    resume_file = (labels.take("resume_file") or "").partition(" ")[0]
    derived_next = given(as_text(outline.front.pop("next_action", None)))

    checkpoint = read_prose(outline)
    checkpoint.title, checkpoint.project, checkpoint.all_done, checkpoint.facts = "", None, False, facts
    checkpoint.status, checkpoint.objective = status or checkpoint.status, focus or checkpoint.objective
    checkpoint.next_action = checkpoint.next_action or labels.peek("next", "next_step") or derived_next
    checkpoint.commit = checkpoint.commit or commit_in(as_text(outline.front.get("state_head")) or "")
    stops = (stopped and f"Stopped at: {stopped}", paused and f"Paused at: {paused}", checkpoint.summary)
    checkpoint.summary = "\n\n".join(filter(None, stops)) or None
    if moment and not checkpoint.saved_at:
        set_time(checkpoint, moment)
    if is_path(resume_file):
        checkpoint.files = list(dict.fromkeys([resume_file, *checkpoint.files]))
    if spot_of(path).is_gsd2 and facts.keys() & {"Milestone", "Slice"}:
        # To GSD 2 a phase is a stage of the work, such as planning.
        checkpoint.status = facts.pop("Phase", None) or checkpoint.status
        return Document(checkpoint, NO_PHASE)
    return _in_roadmap(checkpoint, labels)


def _in_roadmap(checkpoint: Checkpoint, labels: _Labels) -> Document:
    written, focus = checkpoint.facts.get("Phase"), checkpoint.objective or ""
    focus_is_phase = re.match(r"phase\b", focus, re.IGNORECASE)
    phase = phase_in(written, focus if focus_is_phase else None, name=labels.peek("current_phase_name"))
    counted = as_int(labels.peek("total_phases") or labels.peek("progress.total_phases"))
    done, number = as_int(labels.peek("progress.completed_phases")), as_int(phase.number)
    # Phases are numbered on through milestones, while the count is only of the present one's.
    total = phase.total or (counted if counted and number is not None and number <= counted else None)
    if total and number is not None and number <= total:
        finished = is_finished(checkpoint.status) or "complete" in (written or "").casefold()
        label = f"phase {phase.number} of {total}"
        checkpoint.progress = Progress(done=number if finished else max(number - 1, 0), total=total, label=label)
    elif counted and done is not None and 0 <= done <= counted:
        checkpoint.progress = Progress(done=done, total=counted, label=f"{done} of {counted} phases")
    if (plans := labels.peek("total_plans_in_phase")) and checkpoint.facts.get("Plan", "").isdecimal():
        checkpoint.facts["Plan"] += f" of {plans}"
    return Document(
        checkpoint, phase._replace(total=total, name=phase.name or (None if focus_is_phase else focus or None))
    )
