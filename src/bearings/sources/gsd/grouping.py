"""Sorting GSD's files into checkpoints: those written by one pause go together, with the state that it left.

What is worked out here reaches the reader through a candidate's `depends`, so that a change has it read again:
- the workstream pointer, if it is the active workstream's;
- a state of its own folder, if that shows a pause to be over;
- the state of another worktree, if that is ahead.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Skipped
from bearings.sources.gsd.database import NEWEST_SCHEMA, Run, load_run
from bearings.sources.gsd.layout import Kind, Spot, Unit, is_later, is_past, is_same, kind_of, plan_names, spot_of
from bearings.sources.gsd.roadmap import Roadmap
from bearings.sources.gsd.skim import Skim, skim_file, stop_in
from bearings.sources.gsd.workstreams import is_active
from bearings.sources.walk import stamp

# A model writes the times of one pause, often without a zone or an hour, so they agree only this well.
_SAME_PAUSE = 86400
_SAME_MOMENT = 900
_ONLY_GSD_HAS = ("config.json", "ROADMAP.md", "PROJECT.md", "phases", "workstreams")

Files = dict[Kind | None, list[str]]


@dataclass(eq=False)
class _Pause:
    files: list[str]
    spot: Spot
    skimmed: Skim

    @property
    def when(self) -> float:
        return self.skimmed.saved.at.timestamp() if self.skimmed.saved else stamp(self.files[0])[0]


def entries(paths: Iterable[str], project: Project) -> Iterator[Candidate | Skipped]:
    by_stream: dict[Spot, Files] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        if _is_gsds(path, project):
            by_stream[spot_of(path)._replace(below=())][kind_of(path)].append(path)
        elif path.startswith(f"{spot_of(path).top}{os.sep}"):
            yield Skipped(path, "another tool's file: nothing in it or beside it is GSD's")
    streams = [_Stream(spot, files) for spot, files in by_stream.items()]
    for stream in streams:
        spot = stream.spot
        is_chosen = spot.stream and project.root_of(spot.top) == project.root and is_active(spot)
        pointer = [str(spot.pointer)] if is_chosen else []
        ahead = [other.states[0] for other in streams if other.is_ahead_of(stream, project)]
        yield from stream.problems
        for (lead, *others), consulted in stream.groups(pointer):
            yield Candidate(lead, project.root_of(lead), tuple(others), tuple(dict.fromkeys(consulted + ahead)))


def _is_gsds(path: str, project: Project) -> bool:
    """Other tools also have a `.planning` folder, a HANDOFF.json, or a `.continue-here.md` in `plugins/NAME/`."""
    spot, kind = spot_of(path), kind_of(path)
    if spot.is_gsd2 or spot.phase_folder or kind not in (Kind.NOTE, Kind.HANDOFF, Kind.STATE):
        return True
    if any(os.path.lexists(spot.home / name) for name in _ONLY_GSD_HAS):
        return True
    is_inside = Path(path).is_relative_to(spot.top)
    if "continue-here" in os.path.basename(path).lower():
        return is_inside or spot.top.parent in project.roots or spot.top.parent.parent.name != "plugins"
    if not (skimmed := skim_file(path)):
        return is_inside
    if not is_inside:
        return skimmed.has_gsd_keys or (skimmed.has_gsd_words and os.path.isdir(spot.top))
    return skimmed.has_gsd_keys or skimmed.has_gsd_words or (kind is Kind.HANDOFF and skimmed.has_next_action)


class _Stream:
    """One line of work with one state: a whole project, or a workstream."""

    def __init__(self, spot: Spot, files: Files) -> None:
        def at_home(kind: Kind) -> list[str]:
            return [path for path in files[kind] if Path(path).parent == spot.home]

        self.spot = spot
        self.problems: list[Skipped] = []
        self.states = at_home(Kind.STATE)[:1]
        """Its STATE.md, then its database."""
        self._state = skim_file(self.states[0]) if self.states else None
        self._run = next((self._load(path) for path in at_home(Kind.DATABASE) if spot.is_gsd2), None)
        self._roadmaps = at_home(Kind.ROADMAP)
        self._roadmap = Roadmap(self._roadmaps)
        plans, summaries, reports = (
            [path for path in files[kind] if spot_of(path).phase_folder and not spot_of(path).archived]
            for kind in (Kind.PLAN, Kind.SUMMARY, Kind.VERIFICATION)
        )
        stopped = [path for path in summaries if stop_in(path)]
        finished = {name for path in set(summaries) - set(stopped) for name in plan_names(path)}
        self._open_plans = [path for path in plans if finished.isdisjoint(plan_names(path))]
        if self._state:
            # A number that is also in the archive has been used again, by the present milestone.
            reused = {spot.phase for spot in map(spot_of, files[Kind.PLAN]) if spot.archived}
            phases = {spot_of(path).phase for path in self._open_plans} - reused
            shipped = {phase for phase in phases if self._roadmap.shipped_before(phase, self._state.phase)}
            self._open_plans = [path for path in self._open_plans if spot_of(path).phase not in shipped]
        self._plans, self._of_phases = plans, [*self._open_plans, *stopped, *reports]
        self._interruptions = files[Kind.AGENT] + files[Kind.JOB]
        self._pauses: list[_Pause] = []
        self._unmatched: list[str] = []
        for path in files[Kind.NOTE]:
            self._add_note(path)
        for path in files[Kind.HANDOFF]:
            self._add_handoff(path)

    @property
    def unit(self) -> Unit:
        return self._run.unit if self._run else self._state.unit if self._state else ()

    def groups(self, pointer: list[str]) -> Iterator[tuple[list[str], list[str]]]:
        """The state and all that is under way go with the current pause. With none, they stand alone."""
        waiting = [pause for pause in self._pauses if not pause.spot.archived]
        over = [pause for pause in waiting if self._is_over(pause)]
        waiting = [pause for pause in waiting if pause not in over]
        current = _newest(filter(self._can_go_with, waiting))
        logs = [f"{os.path.realpath(self.states[-1])}-wal"] if self._run else []
        consulted = [*self._of_phases, *self._interruptions, *self._roadmaps, *logs, *pointer]
        states = self.states if self._state or self._run else []
        if self.states and not (current and states):
            yield self.states, consulted + (pause.files[:1] if (pause := _newest(waiting)) else [])
        elif not current and (under_way := self._open_plans + self._interruptions):
            yield under_way[:1], consulted
        for pause in self._pauses:
            if pause is current:
                yield pause.files + states, consulted
            elif pause.spot.archived:
                yield pause.files, []
            else:
                yield pause.files, _of_phase(self._of_phases, pause) + (states if pause in over else [])
        yield from (([path], []) for path in self._unmatched)

    def is_ahead_of(self, other: "_Stream", project: Project) -> bool:
        """GSD 2 works on a milestone in a worktree, and the main checkout's copy of the state lags behind."""
        if not (self.unit and other.unit and is_later(self.unit, other.unit)):
            return False
        ours, theirs = self.spot.top.parent, other.spot.top.parent
        if ours not in project.roots or theirs not in project.roots:
            return False
        is_newer = stamp(self.states[-1])[0] > stamp(other.states[-1])[0]
        return self.unit[0] == other.unit[0] or (is_newer and os.path.isdir(theirs / ".git"))

    def _load(self, path: str) -> Run | None:
        try:
            run = load_run(path)
        except Unreadable as error:
            self.problems.append(Skipped(path, error.reason, problem=True))
            return None
        if run.schema > NEWEST_SCHEMA:
            schema = f"schema {run.schema}; Bearings knows up to {NEWEST_SCHEMA}"
            cause = f"a newer GSD wrote it ({schema}), so it is not read. Update Bearings."
            self.problems.append(Skipped(path, cause, problem=True))
            return None
        if not (run.milestone or run.finished or run.paused):
            return None
        self.states.append(path)
        return run

    def _is_over(self, pause: _Pause) -> bool:
        """Whether the work that it paused has been finished since. GSD leaves the note lying."""
        note, state = pause.skimmed, self._state
        if note.unit:
            return self._run.has_finished(note.unit) if self._run else is_later(self.unit, note.unit)
        if not state:
            return False
        later = _seconds_after(state, note)
        is_state_later, is_open = later is not None and later > _SAME_MOMENT, bool(_of_phase(self._open_plans, pause))
        shipped_that_day = (is_state_later or note.asks_to_close_milestone) and self._roadmap.has_overtaken(state)
        has_shipped = self._roadmap.shipped_since(note, or_that_day=shipped_that_day) and not pause.spot.side_work
        is_left = is_past(state.phase, note.phase)
        if has_shipped and (is_left or not is_open):
            return True
        if is_open or not (later is None or is_state_later):
            return False
        return (is_left and not _names(state, pause)) or (note.names_a_plan and bool(_of_phase(self._plans, pause)))

    def _can_go_with(self, pause: _Pause) -> bool:
        """Whether the state still stands where the pause left it."""
        note, state = pause.skimmed, self._state
        if self._run:
            # What a compaction writes says less than the database.
            return note.status != "compacted" and note.unit[:2] == self.unit[: len(note.unit[:2])]
        if not state or _names(state, pause):
            return True
        later = _seconds_after(state, note)
        if is_past(state.phase, note.phase):
            return later is not None and later <= _SAME_MOMENT
        return later is None or later <= _SAME_PAUSE

    def _add_note(self, path: str) -> None:
        if skimmed := skim_file(path):
            self._pauses.append(_Pause([path], spot_of(path), skimmed))
        else:
            self._unmatched.append(path)

    def _add_handoff(self, path: str) -> None:
        skimmed = skim_file(path)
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
            saved=partner.skimmed.saved or skimmed.saved,
            phase=partner.skimmed.phase or skimmed.phase,
            names_a_plan=partner.skimmed.names_a_plan or skimmed.names_a_plan,
        )


def _fit(pause: _Pause, handoff: Skim) -> tuple[bool, bool, float] | None:
    """How well they match, by moment, phase and nearness; None if one pause did not write both."""
    if any(kind_of(path) is Kind.HANDOFF for path in pause.files):
        return None
    note = pause.skimmed
    same_phase = handoff.phase_folder in pause.spot.below or is_same(note.phase, handoff.phase)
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


def _of_phase(paths: list[str], pause: _Pause) -> list[str]:
    return [path for path in paths if is_same(spot_of(path).phase, pause.skimmed.phase)]


def _names(state: Skim, pause: _Pause) -> bool:
    return "/".join(Path(pause.files[0]).parts[-2:]) in state.resume_file


def _seconds_after(one: Skim, other: Skim) -> float | None:
    return (one.saved.at - other.saved.at).total_seconds() if one.saved and other.saved else None
