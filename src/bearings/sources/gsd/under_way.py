"""What GSD's resume looks for beside a pause: incomplete plans, a verification, an interrupted agent and jobs."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import data_in, load_json
from bearings.formats.dates import parse_time
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.text import read_text
from bearings.formats.tree import Tree, as_list, as_text, dig, line_of, texts_in
from bearings.model.errors import Unreadable
from bearings.model.item import Check, Item, Result, Section, State
from bearings.reader.marks import is_placeholder
from bearings.sources.gsd.layout import Kind, is_same, kind_of, plan_names, spot_of
from bearings.sources.gsd.position import plan_number
from bearings.sources.gsd.skim import stop_in

_VERDICTS = {"passed": Result.PASS, "gaps_found": Result.FAIL, "human_needed": Result.NOT_RUN}
_JOB_STEPS = {
    "submitted": "Wait for the external job {}",
    "running": "Wait for the external job {}",
    "completed-unverified": "Verify the results of the external job {}",
    **dict.fromkeys(("failed", "cancelled", "timeout"), "Look into the external job {}"),
}
_JOB_DETAILS = ("plan_id", "terminal_details", "expected_artifacts", "verification_command", "resume_command")
_SCORE = re.compile(r"\b\d{1,4}/\d{1,4}\b")
_SENTENCE_END = re.compile(r"(?<=[\w`)]{2}\.) (?=[A-Z])")


class Plan(NamedTuple):
    path: str
    name: str
    """As GSD calls it: `03-02`."""
    objective: str | None
    line: int | None
    files: list[str]
    depends_on: list[str]
    text: str
    obstacle: str | None = None
    """Why it cannot be carried out now."""

    @property
    def title(self) -> str:
        return f"{self.name}: {self.objective}" if self.objective else self.name

    @property
    def phase(self) -> str | None:
        return spot_of(self.path).phase

    @property
    def item(self) -> Item:
        state, why = (State.BLOCKED, (f"- {self.obstacle}",)) if self.obstacle else (State.OPEN, ())
        return Item(Section.REMAINING, f"Plan {self.title}", why, state=state, path=self.path, line=self.line)

    def needs(self, other: "Plan") -> bool:
        """A dependency is named in full, or within the phase by its number alone."""
        is_sibling = self.phase == other.phase
        numbers = {plan_number(name) for name in self.depends_on if is_sibling and name.isdecimal()}
        return plan_number(other.name) in numbers or any(
            f"{other.name}-".startswith(f"{name}-") for name in self.depends_on if "-" in name
        )


@dataclass
class UnderWay:
    plans: list[Plan] = field(default_factory=list)
    interruptions: list[Item] = field(default_factory=list)
    """The jobs and the agent, in the order in which a resume takes them."""
    halts: list[Item] = field(default_factory=list)
    verifications: list[Item] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def has_report_of(self, item: Item) -> bool:
        """Whether `item` is a check that only quotes the score of a verification report."""
        details = " ".join(report.check.detail or "" for report in self.verifications if report.check)
        is_about_it = item.check and "verif" in item.text.casefold() and "test" not in item.text.casefold()
        return bool(is_about_it and set(_SCORE.findall(details)).intersection(_SCORE.findall(item.text)))


def under_way(paths: Sequence[str], phase: str | None) -> UnderWay:
    """Of the verification reports, only that of `phase` is read."""
    found = UnderWay()
    awaited: set[str | None] = set()
    summaries = [path for path in paths if kind_of(path) is Kind.SUMMARY]
    # Jobs first: a plan that waits for one is not also to be carried out.
    for path in sorted(paths, key=lambda path: kind_of(path) is not Kind.JOB):
        try:
            match kind_of(path):
                case Kind.JOB:
                    job = load_json(read_text(path).text, path).tree
                    found.interruptions += filter(None, [job_item(job, path)])
                    if dig(job, "status") in ("submitted", "running"):
                        awaited.add(as_text(dig(job, "plan_id")))
                case Kind.AGENT:
                    found.interruptions += _agent(path)
                case Kind.PLAN:
                    found.plans += [plan for plan in _plan(path) if plan.name not in awaited]
                case Kind.VERIFICATION if is_same(spot_of(path).phase, phase):
                    found.verifications += _verification(path)
        except Unreadable as error:
            found.problems.append(f"{os.path.basename(error.path)}: {error.reason}")
    for summary in summaries:
        _apply_stop(summary, found)
    return found


def _apply_stop(summary: str, found: UnderWay) -> None:
    """A blocked plan remains. A halted one stopped by design, and holds up those that depend on it."""
    stopped = next((plan for plan in found.plans if plan_names(plan.path) & plan_names(summary)), None)
    if not stopped:
        return
    line, reason = _reason(summary)
    if stop_in(summary) != "halted":
        obstacle = "Its summary says blocked" + (f": {reason}" if reason else "")
        found.plans[found.plans.index(stopped)] = stopped._replace(obstacle=obstacle)
        return
    found.plans.remove(stopped)
    held = [stopped]
    for cause in held:
        held += [plan for plan in found.plans if plan.needs(cause) and plan not in held]
    obstacle = f"Waits for plan {stopped.name}, which halted"
    found.plans = [plan._replace(obstacle=obstacle) if plan in held else plan for plan in found.plans]
    section, why = Section.BLOCKERS if held[1:] else Section.RISKS, (f"- {reason}",) if reason else ()
    found.halts.append(Item(section, f"Plan {stopped.name} halted with tasks left", why, path=summary, line=line))


def _reason(summary: str) -> tuple[int | None, str | None]:
    """The line of a summary's status, and its first paragraph."""
    try:
        outline = parse_outline(read_text(summary).text, summary)
    except Unreadable:
        return None, None
    blocks = (block for part in outline.body.walk() for block in part.blocks if block.kind == "paragraph")
    return line_of(outline.front.get("status")), next((block.text for block in blocks), None)


def _plan(path: str) -> Iterator[Plan]:
    text = read_text(path).text
    outline = parse_outline(text, path)
    if (as_text(outline.front.get("status")) or "").casefold() == "superseded":
        return
    name = re.sub(r"(?i)-?plan(?:-|$)", "", Path(path).stem) or spot_of(path).phase_folder or ""
    files, depends_on = (texts_in(outline.front.get(key)) for key in ("files_modified", "depends_on"))
    yield Plan(path, name, *_objective(outline), files, depends_on, text)


def _objective(outline: Outline) -> tuple[str | None, int]:
    """Its first sentence or point, and the line of that."""
    part = outline.body.find("objective", "goal")
    block = next(iter(part.blocks), None) if part else None
    text = re.sub(r"^\*\*What:\*\* ", "", block.text) if block else outline.body.label("objective", "goal")
    return None if not text or is_placeholder(text) else _SENTENCE_END.split(text)[0], block.line if block else 1


def _verification(path: str) -> Iterator[Item]:
    front = parse_outline(read_text(path).text, path).front
    if status := as_text(front.get("status")):
        details = (status.replace("_", " "), as_text(front.get("score")), as_text(front.get("verified")))
        moment = parse_time(as_text(front.get("verified")))
        name = f"Phase {spot_of(path).phase} verification"
        detail = ", ".join(filter(None, details))
        check = Check(_VERDICTS.get(status, Result.UNKNOWN), detail, at=moment.at if moment else None)
        yield Item(Section.VALIDATION, name, check=check, path=path, line=line_of(front["status"]))


def job_item(job: Tree, path: str | None = None) -> Item | None:
    """What there is to do about an external job; None when it is over."""
    status = (as_text(dig(job, "status")) or "status not recorded").replace("_", "-")
    if status in ("completed", "verified", "reconciled"):
        return None
    job_id = as_text(dig(job, "job_id") if isinstance(job, dict) else job) or (path and Path(path).stem) or "with no id"
    text = f"{_JOB_STEPS.get(status, 'Check the external job {}').format(job_id)} ({status})"
    details = (f"- {key.replace('_', ' ')}: {value}" for key in _JOB_DETAILS if (value := as_text(dig(job, key))))
    return Item(Section.REMAINING, text, tuple(details), state=State.IN_PROGRESS, path=path, line=line_of(job))


def _agent(path: str) -> Iterator[Item]:
    if not (agent := read_text(path).text.strip().partition("\n")[0]):
        return
    spawned = as_list(dig(data_in(Path(path).with_name("agent-history.json")), "entries"))
    task = next((as_text(dig(entry, "task_description")) for entry in spawned if dig(entry, "agent_id") == agent), None)
    text = f"Resume the interrupted agent {agent}" + (f": {task}" if task else "")
    yield Item(Section.REMAINING, text, state=State.IN_PROGRESS, path=path, line=1)
