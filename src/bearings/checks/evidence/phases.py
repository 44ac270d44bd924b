"""What the files of a GSD phase show of a task."""

import re

from bearings.checks.evidence.facts import Facts, PlanFile
from bearings.checks.evidence.task import Task
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import share
from bearings.formats.patterns import lazy_regex
from bearings.model.drift import Evidence

_NUMBERED_STEP = lazy_regex(
    r"\b(discuss|research|plan|execute|verify)(?:[- ](?:phase|work))+ (\d+(?:\.\d+)?)\b", re.IGNORECASE
)
_WHOLE_PHASE = lazy_regex(
    r"(?i)\W*(?:(?:then|next|phase|complete|finish|implement|continue|proceed|move|on|to|with)\W+)*phase \d"
)
# The steps of a phase that a note may name without the phase's number.
_OWN_STEPS = {
    "verify": lazy_regex(r"(?i)\b(?:gsd-|spawn )verifier|\bphase (?:goal )?verifi"),
    "plan": lazy_regex(
        r"(?i)\bgsd-planner|\bgsd.plan-phase\b|\bplans needed|\bPLAN\.md files|^\W*phase [\d.]+ planning\b"
    ),
}
_STEP_FILES = {"discuss": "CONTEXT", "research": "RESEARCH", "plan": "PLAN", "verify": "VERIFICATION"}
_MARK_COMPLETE = lazy_regex(r"(?i)\b(?:mark|roadmap\S*) (?:the )?phase\b.{0,20}\b(?:complete|done)")
_BEYOND_THE_PHASE = lazy_regex(r"(?i)\b(?:milestone|phases|next phase)\b")


def by_phase_files(task: Task, facts: Facts) -> list[Evidence] | None:
    """What GSD's own files say, which settles the matter. None if the task is not about one of its plans or phases."""
    if not facts.plan_files or task.action == Action.COMMIT:
        return None
    summaries = {file.plan: file for file in facts.plan_files if file.kind == "SUMMARY" and file.plan}
    is_numbered = any(kind == "task" for kind, _ in task.stages)
    plans = _plans(task, facts) or [plan for plan in summaries if is_numbered and plan == facts.own_plan]
    if not plans or _OWN_STEPS["plan"].search(task.headline):
        found = [_phase_step(step, phase, facts) for step, phase in _steps(task, facts)]
        if found and all(found):
            return [_written(file) for file in found if file]
        # A whole phase is often built without GSD's files, but no commit stands in for a step of its workflow.
        return [] if found and not _WHOLE_PHASE.match(task.lead) else None
    is_news = any(plan not in summaries or summaries[plan].is_new for plan in plans)
    if task.action in (Action.CHECK, Action.SHIP) or not is_news:
        return None
    if all(plan in summaries for plan in plans):
        return [_written(summaries[plan]) for plan in plans]
    # One of its tasks may be done while the plan is not.
    return None if is_numbered else []


def by_own_phase(task: Task, facts: Facts) -> list[Evidence]:
    """The phase that it paused in has been finished since, and a new report of it has the task's words."""
    other_phases = set(_phases(task)) - {facts.own_phase}
    if other_phases or task.action in (Action.SHIP, Action.THINK) or _BEYOND_THE_PHASE.search(task.lead):
        return []
    if not facts.own_phase or not _phase_step("execute", facts.own_phase, facts) or len(task.lead_words) < 2:
        return []
    # A summary tells what was built, not that it was tested.
    kinds = ("VERIFICATION",) if task.action == Action.CHECK else ("SUMMARY", "VERIFICATION")
    reports = (file for file in facts.plan_files if file.phase == facts.own_phase and file.kind in kinds)
    telling = (file for file in reports if share(task.lead_words, file.words) >= 0.75)
    return [Evidence(f"{file.name} reports it", file.commit) for file in telling][:1]


def by_roadmap(task: Task, facts: Facts) -> list[Evidence]:
    """It says to mark a phase complete, and that phase's box has been ticked."""
    if not _MARK_COMPLETE.search(task.headline):
        return []
    phase = next(iter(_phases(task)), facts.own_phase)
    return [
        Evidence(f"{note.name} ticks phase {phase}", note.commit)
        for note in facts.checklists
        if any(_WHOLE_PHASE.match(done.lead) and phase in _phases(done) for done in note.done)
    ][:1]


def _phases(task: Task) -> list[str]:
    return sorted(number for kind, number in task.stages if kind == "phase")


def _plans(task: Task, facts: Facts) -> list[str]:
    """Those that it names in full, as `07-01`, or within its own phase, as `Plan 1`."""
    numbers = {number for kind, number in task.stages if kind == "plan"}
    own = (file.plan for file in facts.plan_files if file.plan and file.phase == facts.own_phase)
    known = {file.plan for file in facts.plan_files}
    in_full = [id for id in task.ids if id in known]
    return in_full or list(dict.fromkeys(plan for plan in own if plan.rpartition("-")[2].lstrip("0") in numbers))


def _steps(task: Task, facts: Facts) -> list[tuple[str, str]]:
    """The steps of GSD's workflow that it asks for, each with its phase."""
    if numbered := _NUMBERED_STEP.findall(task.lead):
        return [(step.lower(), phase.lstrip("0")) for step, phase in numbered]
    phases = _phases(task)
    if named := [step for step, pattern in _OWN_STEPS.items() if pattern.search(task.headline)]:
        return [(step, phase) for step in named for phase in phases or filter(None, [facts.own_phase])]
    return [("execute", phase) for phase in phases] if _WHOLE_PHASE.match(task.lead) else []


def _phase_step(step: str, phase: str, facts: Facts) -> PlanFile | None:
    """The new file that shows a step of a phase to be over."""
    files = [file for file in facts.plan_files if file.phase == phase]
    if step == "execute":
        planned, summarised = ({file.plan for file in files if file.kind == kind} for kind in ("PLAN", "SUMMARY"))
        if not (summarised and planned <= summarised):
            return next((file for file in files if file.has_passed), None)
    kind = _STEP_FILES.get(step, "SUMMARY")
    return next((file for file in reversed(files) if file.kind == kind and file.is_new), None)


def _written(file: PlanFile) -> Evidence:
    return Evidence(f"adds {file.name}", file.commit)
