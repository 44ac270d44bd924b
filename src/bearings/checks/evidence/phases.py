"""What the files of a GSD phase show of a task."""

import re

from bearings.checks.evidence.facts import Facts, PlanFile
from bearings.checks.evidence.task import Task
from bearings.checks.evidence.vocabulary import Action
from bearings.model.drift import Evidence

_PHASE_STEP = re.compile(r"\b(discuss|research|plan|execute|verify)(?:[- ](?:phase|work))+ (\d+(?:\.\d+)?)\b", re.I)
_STEP_FILES = {"discuss": "CONTEXT", "research": "RESEARCH", "plan": "PLAN", "verify": "VERIFICATION"}


def by_phase_files(task: Task, facts: Facts) -> list[Evidence] | None:
    """What GSD's own files say, which settles the matter. None if the task is not about one of its plans or phases."""
    known = {file.plan for file in facts.plan_files}
    plans = [id for id in task.ids if id in known]
    summaries = {file.plan: file for file in facts.plan_files if file.kind == "SUMMARY"}
    if not plans and facts.own_plan in summaries and any(kind == "task" for kind, _ in task.stages):
        plans = [str(facts.own_plan)]
    if not plans:
        steps = [(step.lower(), phase.lstrip("0")) for step, phase in _PHASE_STEP.findall(task.lead)]
        if not steps and re.match(r"\W*(?:(?:complete|finish|implement) )?phase \d", task.lead, re.IGNORECASE):
            steps = [("execute", number) for kind, number in task.stages if kind == "phase"]
        found = [_phase_step(step, phase, facts) for step, phase in steps]
        if not steps or not (known or facts.plan_files):
            return None
        return [_written(file) for file in found if file] if all(found) else []
    if task.action in (Action.CHECK, Action.SHIP) or all(
        plan in summaries and not summaries[plan].is_new for plan in plans
    ):
        return None
    if all(plan in summaries for plan in plans):
        return [_written(summaries[plan]) for plan in plans]
    # One of its tasks may be done while the plan is not.
    return None if any(kind == "task" for kind, _ in task.stages) else []


def _phase_step(step: str, phase: str, facts: Facts) -> PlanFile | None:
    """The new file that shows a step of a phase to be over."""
    files = [file for file in facts.plan_files if file.phase == phase]
    if step == "execute":
        planned, summarised = ({file.plan for file in files if file.kind == kind} for kind in ("PLAN", "SUMMARY"))
        if not planned <= summarised:
            return None
    kind = _STEP_FILES.get(step, "SUMMARY")
    return next((file for file in reversed(files) if file.kind == kind and file.is_new), None)


def _written(file: PlanFile) -> Evidence:
    return Evidence(f"adds {file.name}", file.commit)
