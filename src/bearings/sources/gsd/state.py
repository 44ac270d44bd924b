"""STATE.md, GSD's running account of where the whole project stands."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from bearings.formats.dates import Moment, parse_time
from bearings.formats.names import name_of
from bearings.formats.outline import Outline
from bearings.formats.tree import as_int, as_text, dig
from bearings.model.checkpoint import Extra, Progress
from bearings.model.item import Item, Section
from bearings.reader.checks import reported_checks
from bearings.reader.paths import agent_command_in, is_path
from bearings.reader.read import read_markdown
from bearings.reader.scalars import commit_in, plain
from bearings.sources.combine import adds_to, unsaid
from bearings.sources.gsd.document import Document, outline_of, paragraphs, with_files
from bearings.sources.gsd.layout import is_same, phase_number, spot_of
from bearings.sources.gsd.position import Phase, Position, given, is_finished, phase_in
from bearings.sources.labels import find_label

_ABOUT_THE_PRESENT = (
    *("current position", "position", "current status", "current phase", "session continuity", "session"),
    *("project reference", "project state", "gsd state", ""),
)
# Their `Status:` and `Phase:` lines say other things.
_OTHER_SENSES = ("project alignment", "performance metrics")
# These are the project's history. Their check marks and remarks are no tasks or risks.
_RECORDS = (
    *("milestone registry", "roadmap evolution", "quick tasks completed"),
    *("history", "progress", "phase progress", "performance metrics"),
)
_TOTAL_PHASES = ("total_phases", "progress.total_phases")
_NEXT = re.compile(r"(?i)[.;,—-] next(?: step| up)?: (.+)")
_ABOUT_A_PHASE = re.compile(r"\W{0,3}(Phase \d[\w.-]{0,12})(?:\]|(?: risk)?\W{0,2}:)")
_GAUGE = re.compile("[█▓▒░]{3}")
_BAR = re.compile(r"\[[^\w\]]+\]|[█▓▒░]+")


class _Labels:
    """The state's labelled values.

    GSD derives the front matter from the sections about the present, so those come first, unless the front matter is
    plainly the fresher. Any other section may be about an earlier phase, and comes last.
    """

    def __init__(self, outline: Outline) -> None:
        self._front = outline.front
        parts = [part for part in outline.body.walk() if name_of(part.title) not in _OTHER_SENSES]
        self._present = [part for title in _ABOUT_THE_PRESENT for part in parts if name_of(part.title) == title]
        self._anywhere = parts
        front = _latest(as_text(self._front.get(key)) for key in ("last_updated", "last_activity"))
        session, activity = (find_label(self._present, [key]) for key in ("last_session", "last_activity"))
        self.saved = _latest([as_text(self._front.get("last_updated")), session, activity]) or front
        self._is_position_stale = _lags(_latest([session, activity]), front)
        self._is_stop_stale = _lags(_latest([session]) or _latest([activity]), front)

    def take(self, *keys: str) -> str | None:
        """As `peek`, and the general reader will not see the value again."""
        value = self.peek(*keys, remove=True)
        for key in keys:
            if not isinstance(self._front.get(key), dict):
                self._front.pop(key, None)
        return value

    def peek(self, *keys: str, remove: bool = False) -> str | None:
        value = dig(self._front, *keys)
        derived = given(value) if isinstance(value, str) else None
        if stated := find_label(self._present, keys, remove=remove):
            is_stale = self._is_stop_stale if "stopped_at" in keys else self._is_position_stale
            return derived if derived and is_stale and _contradicts(derived, stated) else given(stated)
        return derived or given(find_label(self._anywhere, keys, remove=remove))


def _latest(texts: Iterable[str | None]) -> Moment | None:
    return max(filter(None, map(parse_time, texts)), key=lambda moment: moment.at, default=None)


def _lags(body: Moment | None, front: Moment | None) -> bool:
    """A model writes the body's times, often without a zone or an hour, so it takes a day to be sure."""
    return bool(body and front and front.at - body.at > timedelta(days=1))


def _contradicts(derived: str, stated: str) -> bool:
    """`3` is only a shorter `3 of 4`, and `executing` a shorter `Executing phase 3`."""
    if (number := phase_number(derived)) and (other := phase_number(stated)) and " " not in derived:
        return number != other
    return adds_to(stated, derived)


def read_state(text: str, path: str) -> Document:
    outline = outline_of(text, path)
    labels = _Labels(outline)
    position = _take_position(labels)
    facts = {"Last activity": labels.take("last_activity"), "Overall": _BAR.sub("", labels.take("progress") or "")}
    status, focus = labels.take("status"), labels.take("current_focus")
    stops = [f"{how} at: {stop}" for how in ("Stopped", "Paused") if (stop := labels.take(f"{how.lower()}_at"))]
    resume_file = (labels.take("resume_file") or "").partition(" ")[0]
    derived_next = given(as_text(outline.front.pop("next_action", None)))
    records = _take_records(outline)
    content = read_markdown(outline)

    said = (content.overview.summary or "").split("\n\n")
    told = _NEXT.search("\n".join([*stops, status or ""]))
    next_action = content.overview.next_action or labels.peek("next", "next_step") or derived_next
    next_action = next_action or (told[1] if told else None)
    overview = replace(
        content.overview,
        status=status or content.overview.status,
        objective=focus or content.overview.objective,
        summary=paragraphs(*stops, *(text for text in said if not _GAUGE.search(text))),
        next_action=next_action,
        next_command=content.overview.next_command or agent_command_in(next_action or ""),
    )
    labelled = filter(None, (status, *position.facts.values(), *facts.values(), *stops))
    checks = unsaid(_checks_in(labelled, text), content.items_in(Section.VALIDATION))
    if spot_of(path).is_gsd2 and (position.milestone or position.slice):
        # To GSD 2 a phase is a stage of the work, such as planning.
        overview = replace(overview, status=position.phase_line or overview.status)
        position = replace(position, phase_line=None)
        # It writes "None recorded" whatever has been decided.
        content = replace(content, recorded=content.recorded - {Section.DECISIONS})
    else:
        position = replace(position, phase=_phase(position.phase_line, overview.objective or "", labels))
        overview = replace(overview, progress=_progress(position, overview.status, labels) or overview.progress)
    if moment := labels.saved:
        saved = replace(content.saved, at=moment.at, precise=moment.precise)
        content = replace(content, saved=saved).adding(problems=filter(None, [moment.note]))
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
        extras=(*content.extras, *records),
        items=(*(_as_of(position, item) for item in content.items), *checks),
        facts={name: value.strip() for name, value in facts.items() if value and value.strip()},
    )
    return Document(content, position)


def _as_of(position: Position, item: Item) -> Item:
    """A concern about another phase does not block this one."""
    about = _ABOUT_A_PHASE.match(item.text) if item.section is Section.BLOCKERS else None
    is_elsewhere = about and position.phase.number and not is_same(position.phase.number, phase_number(about[1]))
    return replace(item, section=Section.RISKS) if is_elsewhere else item


def _checks_in(values: Iterable[str], text: str) -> list[Item]:
    """The checks that the labelled `values` report in passing, each with its line in `text`."""
    found = {item.text: item for value in values for item in reported_checks(value.removeprefix("Stopped at: "))}
    lines = [" ".join(plain(line).split()) for line in text.split("\n")] if found else []
    return [
        replace(item, line=next((number for number, line in enumerate(lines, 1) if words in line), None))
        for words, item in found.items()
    ]


def _take_records(outline: Outline) -> list[Extra]:
    taken = []
    for part in outline.body.walk():
        if name_of(part.title) in _RECORDS and (text := "\n".join(part.lines).strip()):
            taken.append(Extra(part.title, text, line=part.line))
            part.blocks.clear()
            part.lines.clear()
    return taken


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
