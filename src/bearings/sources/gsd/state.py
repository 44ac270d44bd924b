"""STATE.md, GSD's running account of where the whole project stands."""

import re
from dataclasses import replace

from bearings.formats.dates import parse_time
from bearings.formats.names import name_of
from bearings.formats.outline import Outline
from bearings.formats.tree import as_int, as_text, dig
from bearings.model.checkpoint import Progress
from bearings.reader.paths import agent_command_in, is_path
from bearings.reader.read import read_markdown
from bearings.reader.scalars import commit_in
from bearings.sources.combine import adds_to
from bearings.sources.gsd.document import Document, checks_in, outline_of, paragraphs, with_files
from bearings.sources.gsd.layout import spot_of
from bearings.sources.gsd.position import Phase, Position, given, is_finished, phase_in
from bearings.sources.labels import find_label

_ABOUT_THE_PRESENT = (
    *("current position", "position", "current status", "current phase", "session continuity", "session"),
    *("project reference", "project state", "gsd state", ""),
)
# Their `Status:` and `Phase:` lines say other things.
_OTHER_SENSES = ("project alignment", "performance metrics")
_TOTAL_PHASES = ("total_phases", "progress.total_phases")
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

    def take(self, *keys: str) -> str | None:
        """As `peek`, and the general reader will not see the value again."""
        value = self.peek(*keys, remove=True)
        for key in keys:
            if not isinstance(self._front.get(key), dict):
                self._front.pop(key, None)
        return value

    def peek(self, *keys: str, remove: bool = False) -> str | None:
        if stated := find_label(self._present, keys, remove=remove):
            return given(stated)
        derived = dig(self._front, *keys)
        is_usable = isinstance(derived, str) and given(derived)
        return given(as_text(derived) if is_usable else find_label(self._anywhere, keys, remove=remove))


def read_state(text: str, path: str) -> Document:
    outline = outline_of(text, path)
    labels = _Labels(outline)
    moment = parse_time(labels.peek("last_updated")) or parse_time(labels.peek("last_session", "last_activity"))
    position = _take_position(labels)
    facts = {"Last activity": labels.take("last_activity"), "Overall": _BAR.sub("", labels.take("progress") or "")}
    status, focus = labels.take("status"), labels.take("current_focus")
    stops = [f"{how} at: {stop}" for how in ("Stopped", "Paused") if (stop := labels.take(f"{how.lower()}_at"))]
    resume_file = (labels.take("resume_file") or "").partition(" ")[0]
    derived_next = given(as_text(outline.front.pop("next_action", None)))
    content = read_markdown(outline)

    told = _NEXT.search("\n".join([*stops, status or ""]))
    next_action = content.overview.next_action or labels.peek("next", "next_step") or derived_next
    next_action = next_action or (told[1] if told else None)
    overview = replace(
        content.overview,
        status=status or content.overview.status,
        objective=focus or content.overview.objective,
        summary=paragraphs(*stops, content.overview.summary),
        next_action=next_action,
        next_command=content.overview.next_command or agent_command_in(next_action or ""),
    )
    lines = filter(None, (status, *position.facts.values(), *facts.values(), *stops))
    checks = dict.fromkeys(check for line in lines for check in checks_in(line) if check not in content.items)
    if spot_of(path).is_gsd2 and (position.milestone or position.slice):
        # To GSD 2 a phase is a stage of the work, such as planning.
        overview = replace(overview, status=position.phase_line or overview.status)
        position = replace(position, phase_line=None)
    else:
        position = replace(position, phase=_phase(position.phase_line, overview.objective or "", labels))
        overview = replace(overview, progress=_progress(position, overview.status, labels) or overview.progress)
    if moment and not content.saved.at:
        saved = replace(content.saved, at=moment.at, precise=moment.precise)
        content = replace(content, saved=saved, problems=(*content.problems, *filter(None, [moment.note])))
    if is_path(resume_file):
        content = with_files(content, resume_file, *content.references.files)
    commit = content.location.commit or commit_in(as_text(outline.front.get("state_head")) or "")
    content = replace(
        content,
        # Its heading is the template's, and its ticked items are of past phases.
        title="",
        rank=replace(content.rank, all_done=False),
        location=replace(content.location, project=None, commit=commit),
        overview=overview,
        items=(*content.items, *checks),
        facts={name: value.strip() for name, value in facts.items() if value and value.strip()},
    )
    return Document(content, position)


def _take_position(labels: _Labels) -> Position:
    phase_line, plan = labels.take("phase", "current_phase", "active_phase"), labels.take("plan", "current_plan")
    if plan and plan.isdecimal() and (plans := labels.peek("total_plans_in_phase")):
        plan = f"{plan} of {plans}"
    milestone, name = labels.take("active_milestone", "milestone") or "", labels.take("milestone_name")
    return Position(
        phase_line=phase_line,
        plan=plan,
        milestone=f"{milestone} {name}".strip() if name and adds_to(milestone, name) else milestone or None,
        slice=labels.take("active_slice"),
        task=labels.take("active_task"),
    )


def _phase(line: str | None, focus: str, labels: _Labels) -> Phase:
    """From its `Phase:` line and its focus, which is either a phase too or a name for one."""
    focus_is_phase = re.match(r"phase\b", focus, re.IGNORECASE)
    name = labels.peek("current_phase_name")
    phase = phase_in(line, focus if focus_is_phase else None, name=name)
    # With no number, the line is more often a state than a name: `Not started (defining requirements)`.
    if focus and not focus_is_phase and not (phase.name and phase.number):
        phase = phase._replace(name=focus)
    counted, number = as_int(labels.peek(*_TOTAL_PHASES)), as_int(phase.number)
    # Phases are numbered on through milestones, while the count is only of the present one's.
    if not phase.total and counted and number is not None and number <= counted:
        phase = phase._replace(total=counted)
    return phase


def _progress(position: Position, status: str | None, labels: _Labels) -> Progress | None:
    phase = position.phase
    number = as_int(phase.number)
    if phase.total and number is not None and number <= phase.total:
        finished = is_finished(status) or "complete" in (position.phase_line or "").casefold()
        done = number if finished else max(number - 1, 0)
        return Progress(done=done, total=phase.total, label=f"phase {phase.number} of {phase.total}")
    completed, total = as_int(labels.peek("progress.completed_phases")), as_int(labels.peek(*_TOTAL_PHASES))
    if total and completed is not None and 0 <= completed <= total:
        return Progress(done=completed, total=total, label=f"{completed} of {total} phases")
    return None
