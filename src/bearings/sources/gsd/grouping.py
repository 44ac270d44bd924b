"""Sorting GSD's files into entries: those written by one pause go together, with the state that it left."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate
from bearings.sources.gsd.layout import ACTIVE_WORKSTREAM, Kind, Spot, is_past, kind_of, spot_of
from bearings.sources.gsd.skim import Skim, skim

# A model writes the times of one pause, often without a zone or an hour, so they agree only this well.
_SAME_PAUSE = 86400
_SAME_MOMENT = 900
_PLAN_NUMBER = re.compile(r"(?:plan-|summary-)?(\d+[a-z]?(?:[.-]\d+[a-z]?(?![a-z]))*)")

Files = dict[Kind | None, list[str]]


@dataclass
class _Pause:
    files: list[str]
    spot: Spot
    skimmed: Skim

    @property
    def when(self) -> float:
        return self.skimmed.saved.at.timestamp() if self.skimmed.saved else _modified(self.files[0])


def entries(top: Path, paths: Iterable[str], project: Project) -> Iterator[Candidate]:
    """The checkpoints that the files in and beside one `.planning` or `.gsd` folder make."""
    streams: dict[Spot, Files] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        if _is_gsds(path, top, project):
            streams[spot_of(path)._replace(below=())][kind_of(path)].append(path)
    for stream, files in streams.items():
        # An entry that depends on the pointer is the active workstream's, which is how its reader knows.
        pointer = [str(stream.top / ACTIVE_WORKSTREAM)] if _is_active(stream, project) else []
        for (lead, *others), consulted in _Stream(stream, files).groups(pointer):
            yield Candidate(lead, project.root_of(lead), tuple(others), tuple(dict.fromkeys(consulted)))


def _is_gsds(path: str, top: Path, project: Project) -> bool:
    """Other tools also use the two names that may lie beside `top`, one of them in `plugins/NAME/`."""
    if path.startswith(f"{top}{os.sep}") or os.path.isdir(top):
        return True
    if kind_of(path) is Kind.NOTE:
        return top.parent in project.roots or top.parent.parent.name != "plugins"
    skimmed = skim(path)
    return bool(skimmed and skimmed.has_gsd_keys)


class _Stream:
    """One line of work with one STATE.md: a whole project, or a workstream."""

    def __init__(self, spot: Spot, files: Files) -> None:
        self._states = [path for path in files[Kind.STATE] if Path(path).parent == spot.home][:1]
        plans = _without_summary(files[Kind.PLAN], files[Kind.SUMMARY])
        self._under_way = [*plans, *files[Kind.AGENT], *files[Kind.JOB]]
        self._by_phase: dict[str | None, list[str]] = defaultdict(list)
        for path in plans + files[Kind.VERIFICATION]:
            if spot_of(path).phase and not spot_of(path).archived:
                self._by_phase[spot_of(path).phase].append(path)
        self._pauses: list[_Pause] = []
        self._unmatched: list[str] = []
        for path in files[Kind.NOTE]:
            self._add_note(path)
        for path in files[Kind.HANDOFF]:
            self._add_handoff(path)

    def groups(self, pointer: list[str]) -> Iterator[tuple[list[str], list[str]]]:
        """The state and all that is under way go with the current pause. With none, they are an entry themselves."""
        state = skim(self._states[0]) if self._states else None
        waiting = [pause for pause in self._pauses if not pause.spot.archived]
        current = _newest(pause for pause in waiting if not (state and _has_moved_on(state, pause)))
        under_way = self._under_way + pointer
        if self._states and not (current and state):
            left_behind = pause.files[:1] if (pause := _newest(waiting)) else []
            yield self._states, under_way + left_behind + self._by_phase[state.phase if state else None]
        elif not current and self._under_way:
            yield self._under_way[:1], under_way
        for pause in self._pauses:
            of_phase = self._by_phase[pause.skimmed.phase]
            if pause is current:
                yield pause.files + (self._states if state else []), under_way + of_phase
            else:
                yield pause.files, [] if pause.spot.archived else self._states + of_phase
        yield from (([path], []) for path in self._unmatched)

    def _add_note(self, path: str) -> None:
        if skimmed := skim(path):
            self._pauses.append(_Pause([path], spot_of(path), skimmed))
        else:
            self._unmatched.append(path)

    def _add_handoff(self, path: str) -> None:
        skimmed = skim(path)
        if not skimmed or not (skimmed.phase or skimmed.phase_folder or skimmed.has_next_action):
            self._unmatched.append(path)
            return
        fits = [(fit, pause) for pause in self._pauses if (fit := _fit(pause, skimmed))]
        if not fits:
            self._pauses.append(_Pause([path], spot_of(path), skimmed))
            return
        partner = max(fits, key=lambda pair: pair[0])[1]
        partner.files.append(path)
        partner.skimmed = partner.skimmed._replace(
            saved=partner.skimmed.saved or skimmed.saved, phase=partner.skimmed.phase or skimmed.phase
        )


def _fit(pause: _Pause, handoff: Skim) -> tuple[bool, bool, float] | None:
    """How well they match, by moment, phase and nearness; None if one pause did not write both."""
    if any(kind_of(path) is Kind.HANDOFF for path in pause.files):
        return None
    note = pause.skimmed
    same_phase = handoff.phase_folder in pause.spot.below or (bool(note.phase) and note.phase == handoff.phase)
    other_phase = not same_phase and bool(note.phase and handoff.phase)
    gap = _seconds_after(note, handoff)
    if gap is None:
        can_be = not pause.spot.archived and (same_phase or not note.phase)
        return (False, same_phase, 0) if can_be else None
    # A note in no folder of its own may be about any phase, unless it names one.
    may_be_same_work = same_phase or not (other_phase or pause.spot.below)
    same_moment = abs(gap) <= _SAME_MOMENT
    can_be = same_moment or (may_be_same_work and abs(gap) <= _SAME_PAUSE)
    return (same_moment and not other_phase, same_phase, -abs(gap)) if can_be else None


def _newest(pauses: Iterable[_Pause]) -> _Pause | None:
    return max(pauses, key=lambda pause: pause.when, default=None)


def _has_moved_on(state: Skim, pause: _Pause) -> bool:
    """Whether the state shows that work went on after the pause. GSD leaves the note lying when it resumes."""
    if "/".join(Path(pause.files[0]).parts[-2:]) in state.resume_file:
        return False
    later = _seconds_after(state, pause.skimmed)
    if is_past(state.phase, pause.skimmed.phase):
        return later is None or later > _SAME_MOMENT
    return later is not None and later > _SAME_PAUSE


def _seconds_after(one: Skim, other: Skim) -> float | None:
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
