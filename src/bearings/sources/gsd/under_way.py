"""What GSD's resume looks for beside a pause: incomplete plans, a verification, an interrupted agent and jobs."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import load_json
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.text import read_text
from bearings.formats.tree import Tree, as_list, as_text, dig
from bearings.model.errors import Unreadable
from bearings.model.item import Check, Item, Result, Section, State
from bearings.sources.gsd.layout import Kind, kind_of, spot_of

_VERDICTS = {"passed": Result.PASS, "gaps_found": Result.FAIL, "human_needed": Result.NOT_RUN}
_JOB_STEPS = {
    "submitted": "Wait for the external job {}",
    "running": "Wait for the external job {}",
    "completed-unverified": "Verify the results of the external job {}",
    **dict.fromkeys(("failed", "cancelled", "timeout"), "Look into the external job {}"),
}
_JOB_DETAILS = ("plan_id", "terminal_details", "expected_artifacts", "verification_command", "resume_command")


class Plan(NamedTuple):
    path: str
    name: str
    """As GSD calls it: `03-02`."""
    objective: str | None
    files: list[str]
    text: str

    @property
    def title(self) -> str:
        return f"{self.name}: {self.objective}" if self.objective else self.name

    @property
    def item(self) -> Item:
        return Item(Section.REMAINING, f"Plan {self.title}")


@dataclass
class UnderWay:
    plans: list[Plan] = field(default_factory=list)
    interruptions: list[Item] = field(default_factory=list)
    """Items for the jobs and the agent, in the order in which a resume takes them."""
    validation: list[Item] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def under_way(paths: Iterable[str]) -> UnderWay:
    found = UnderWay()
    awaited: set[str | None] = set()
    # Jobs first: a plan that waits for one is not also to be carried out.
    for path in sorted(paths, key=lambda path: kind_of(path) is not Kind.JOB):
        try:
            match kind_of(path):
                case Kind.JOB:
                    job = load_json(read_text(path).text, path).tree
                    found.interruptions += filter(None, [job_item(job, Path(path).stem)])
                    if dig(job, "status") in ("submitted", "running"):
                        awaited.add(as_text(dig(job, "plan_id")))
                case Kind.AGENT:
                    found.interruptions += _agent(path)
                case Kind.PLAN:
                    found.plans += [plan for plan in _plan(path) if plan.name not in awaited]
                case Kind.VERIFICATION:
                    found.validation += _verification(path)
        except Unreadable as error:
            found.problems.append(f"{os.path.basename(error.path)}: {error.reason}")
    return found


def _plan(path: str) -> Iterator[Plan]:
    text = read_text(path).text
    outline = parse_outline(text, path)
    if (as_text(outline.front.get("status")) or "").casefold() == "superseded":
        return
    name = re.sub(r"(?i)-?plan(?:-|$)", "", Path(path).stem) or spot_of(path).phase_folder or ""
    files = [file for entry in as_list(outline.front.get("files_modified")) if (file := as_text(entry))]
    yield Plan(path, name, _objective(outline), files, text)


def _objective(outline: Outline) -> str | None:
    part = outline.body.find("objective", "goal")
    return next((block.text for block in part.blocks), None) if part else outline.body.label("objective", "goal")


def _verification(path: str) -> Iterator[Item]:
    front = parse_outline(read_text(path).text, path).front
    if status := as_text(front.get("status")):
        details = (status.replace("_", " "), as_text(front.get("score")), as_text(front.get("verified")))
        name = f"Phase {spot_of(path).phase} verification"
        check = Check(_VERDICTS.get(status, Result.UNKNOWN), ", ".join(filter(None, details)))
        yield Item(Section.VALIDATION, name, check=check)


def job_item(job: Tree, name: str = "with no id") -> Item | None:
    """What there is to do about an external job; None when it is over."""
    status = (as_text(dig(job, "status")) or "status not recorded").replace("_", "-")
    if status in ("completed", "verified", "reconciled"):
        return None
    job_id = as_text(dig(job, "job_id") if isinstance(job, dict) else job) or name
    step = _JOB_STEPS.get(status, "Check the external job {}").format(job_id)
    details = (f"- {key.replace('_', ' ')}: {value}" for key in _JOB_DETAILS if (value := as_text(dig(job, key))))
    return Item(Section.REMAINING, f"{step} ({status})", tuple(details), state=State.IN_PROGRESS)


def _agent(path: str) -> Iterator[Item]:
    if not (agent := read_text(path).text.strip().partition("\n")[0]):
        return
    history = Path(path).with_name("agent-history.json")
    try:
        spawned = as_list(dig(load_json(read_text(history).text, history).tree, "entries"))
    except Unreadable:  # The history only adds the task's name.
        spawned = []
    task = next((as_text(dig(entry, "task_description")) for entry in spawned if dig(entry, "agent_id") == agent), None)
    text = f"Resume the interrupted agent {agent}" + (f": {task}" if task else "")
    yield Item(Section.REMAINING, text, state=State.IN_PROGRESS)
