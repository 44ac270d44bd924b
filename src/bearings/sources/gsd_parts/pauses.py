"""Sorting GSD's files into entries: those written by one pause go together, with the state that it left."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bearings.model.errors import Unreadable
from bearings.parsing.text import read_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate
from bearings.sources.gsd_parts.layout import ACTIVE_WORKSTREAM, Kind, Spot, kind_of, phase_order, spot_of
from bearings.sources.gsd_parts.marks import Marks, marks_of

# A model writes the times of one pause, often without a zone or an hour, so they agree only this well.
_SAME_PAUSE = 86400
_SAME_MOMENT = 900
_PLAN_NUMBER = re.compile(r"(?:plan-|summary-)?(\d+[a-z]?(?:[.-]\d+[a-z]?(?![a-z]))*)")

Files = dict[Kind | None, list[str]]


@dataclass
class _Pause:
    files: list[str]
    spot: Spot
    marks: Marks
    consulted: list[str] = field(default_factory=list)

    @property
    def when(self) -> float:
        return self.marks.saved.at.timestamp() if self.marks.saved else _modified(self.files[0])


def entries(paths: Iterable[str], project: Project) -> Iterator[Candidate]:
    """The entries that the files of one `.planning` or `.gsd` folder make."""
    streams: dict[Spot, Files] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        streams[spot_of(path)._replace(below=())][kind_of(path)].append(path)
    for stream, files in streams.items():
        pointer = [str(stream.top / ACTIVE_WORKSTREAM)] if _is_active(stream, project) else []
        for parts, consulted in _Stream(stream, files).entries(pointer):
            yield Candidate(parts[0], project.root_of(parts[0]), tuple(parts[1:]), tuple(dict.fromkeys(consulted)))


class _Stream:
    """One line of work with one STATE.md: a whole project, or a workstream."""

    def __init__(self, spot: Spot, files: Files) -> None:
        self._files = files
        self._state = next((path for path in files[Kind.STATE] if Path(path).parent == spot.home), None)
        self._plans = _without_summary(files[Kind.PLAN], files[Kind.SUMMARY])
        self._loose: list[str] = []
        self._pauses: list[_Pause] = []
        for path in files[Kind.NOTE]:
            self._add_note(path)
        for path in files[Kind.HANDOFF]:
            self._add_handoff(path)

    def entries(self, pointer: list[str]) -> Iterator[tuple[list[str], list[str]]]:
        """Each entry's own files, and the others that it is read with."""
        state = marks_of(self._state) if self._state else None
        waiting = [pause for pause in self._pauses if not pause.spot.archived]
        current = _current(waiting, state)
        under_way = [*self._plans, *self._files[Kind.AGENT], *self._files[Kind.JOB], *pointer]
        if current:
            current.files += [self._state] if self._state and state else []
            current.consulted += under_way
        if self._state and not (current and state):
            left_behind = [max(waiting, key=lambda pause: pause.when).files[0]] if waiting else []
            yield [self._state], under_way + left_behind + self._of_phase(state and state.phase)
        elif not current and (unfinished := [path for path in under_way if path not in pointer]):
            yield unfinished[:1], under_way
        for pause in self._pauses:
            if self._state and pause is not current and not pause.spot.archived:
                pause.consulted.append(self._state)
            yield pause.files, pause.consulted + ([] if pause.spot.archived else self._of_phase(pause.marks.phase))
        yield from (([path], []) for path in self._loose)

    def _add_note(self, path: str) -> None:
        if marks := marks_of(path):
            self._pauses.append(_Pause([path], spot_of(path), marks))
        else:
            self._loose.append(path)

    def _add_handoff(self, path: str) -> None:
        marks = marks_of(path)
        if not marks or not (marks.phase or marks.phase_folder or marks.has_next_action):
            self._loose.append(path)
            return
        fits = [(fit, pause) for pause in self._pauses if (fit := _fit(pause, marks))]
        if not fits:
            self._pauses.append(_Pause([path], spot_of(path), marks))
            return
        partner = max(fits, key=lambda pair: pair[0])[1]
        partner.files.append(path)
        partner.marks = partner.marks._replace(
            saved=partner.marks.saved or marks.saved, phase=partner.marks.phase or marks.phase
        )

    def _of_phase(self, phase: str | None) -> list[str]:
        """The phase's unfinished plans and its verification reports."""
        paths = self._plans + self._files[Kind.VERIFICATION]
        return [path for path in paths if phase and spot_of(path).phase == phase and not spot_of(path).archived]


def _fit(pause: _Pause, handoff: Marks) -> tuple[bool, bool, float] | None:
    """How well a note matches a HANDOFF.json: higher is better, and None is not at all."""
    if len(pause.files) > 1 or kind_of(pause.files[0]) is Kind.HANDOFF:
        return None
    note = pause.marks
    same_phase = handoff.phase_folder in pause.spot.below or (bool(note.phase) and note.phase == handoff.phase)
    other_phase = not same_phase and bool(note.phase and handoff.phase)
    gap = _seconds_after(note, handoff)
    if gap is None:
        return (False, same_phase, 0) if not pause.spot.archived and (same_phase or not note.phase) else None
    same_moment = abs(gap) <= _SAME_MOMENT
    same_day = abs(gap) <= _SAME_PAUSE and (same_phase or not (other_phase or pause.spot.below))
    return (same_moment and not other_phase, same_phase, -abs(gap)) if same_day or same_moment else None


def _current(pauses: list[_Pause], state: Marks | None) -> _Pause | None:
    """The pause that a resume would pick up, unless the state shows that work has gone on since."""
    if not state:
        return max(pauses, key=lambda pause: pause.when, default=None)
    live = [pause for pause in pauses if not _has_moved_on(state, pause)]
    return max(live, key=lambda pause: pause.when, default=None)


def _has_moved_on(state: Marks, pause: _Pause) -> bool:
    if "/".join(Path(pause.files[0]).parts[-2:]) in state.resume_file:
        return False
    later = _seconds_after(state, pause.marks)
    if is_past(state.phase, pause.marks.phase):
        return later is None or later > _SAME_MOMENT
    return later is not None and later > _SAME_PAUSE


def is_past(state_phase: str | None, phase: str | None) -> bool:
    return bool(state_phase and phase and phase_order(state_phase) > phase_order(phase))


def _seconds_after(one: Marks, other: Marks) -> float | None:
    return (one.saved.at - other.saved.at).total_seconds() if one.saved and other.saved else None


def _without_summary(plans: list[str], summaries: list[str]) -> list[str]:
    done = {name for summary in summaries for name in _plan_names(summary)}
    return [
        plan
        for plan in plans
        if (spot := spot_of(plan)).phase_folder and not spot.archived and done.isdisjoint(_plan_names(plan))
    ]


def _plan_names(path: str) -> set[tuple[str, str]]:
    """What a plan and its summary have in common: the rest of the name, or just its number."""
    folder, name = os.path.split(path.casefold())
    number = _PLAN_NUMBER.match(name)
    return {(folder, re.sub("plan|summary", "", name)), *([(folder, number[1])] if number else [])}


def _is_active(stream: Spot, project: Project) -> bool:
    if not stream.stream or project.root_of(stream.top) != project.root:
        return False
    if chosen := os.environ.get("GSD_WORKSTREAM" if stream.workstream else "GSD_PROJECT"):
        return stream.stream[-1] == chosen
    try:
        return stream.workstream == read_text(stream.top / ACTIVE_WORKSTREAM).text.strip()
    except Unreadable:
        return False


def _modified(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except OSError:
        return 0
