"""One GSD checkpoint from its files: a pause, a state with nothing paused, or work under way with neither."""

import os
import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bearings.model.checkpoint import Checkpoint, Content, Original, Overview, Role, Shelved, listing
from bearings.model.display import count
from bearings.model.item import Section
from bearings.reader.titles import title_from_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import adds_to, merged, shares_words, unsaid
from bearings.sources.gsd.commands import resume_command
from bearings.sources.gsd.document import paragraphs, with_files
from bearings.sources.gsd.joining import read_files
from bearings.sources.gsd.layout import Kind, Spot, is_past, is_same, kind_of, phase_number, spot_of, unit_in
from bearings.sources.gsd.position import Position, phase_in, plan_number
from bearings.sources.gsd.roadmap import Roadmap
from bearings.sources.gsd.skim import skim_file
from bearings.sources.gsd.under_way import Plan, UnderWay, under_way

_OF_A_PAUSE = (Kind.NOTE, Kind.HANDOFF)
_STATES = (Kind.STATE, Kind.DATABASE)
_LONGEST_TITLE = 80
_NEXT_PLAN = re.compile(
    r"\W{0,4}(?:(?:execute|run|continue|resume|start) (?:with )?)?(?:plan )?(\d[\d.]{0,8}-\d\d)\b", re.I
)
_NEXT_PHASE = re.compile(r"\b(discuss|plan|execute|research)[- ]phase (\d[\d.-]{0,8})", re.IGNORECASE)
_WITHIN_A_MILESTONE = re.compile(
    r"phase|\bplan \d|\d-\d\d\b|verify-work|(?:complete|audit).(?:the )?milestone", re.IGNORECASE
)
_PHASE_COMMAND = re.compile(r"gsd[:-](?:\w+-phase|(?:audit|complete)-milestone)")
_NEXT_MILESTONE = re.compile(r"(?:new|next).milestone", re.IGNORECASE)


def read(candidate: Candidate, project: Project) -> Content:
    kind, roadmap = kind_of(candidate.path), Roadmap(_consulted(candidate, Kind.ROADMAP))
    if kind in (*_OF_A_PAUSE, *_STATES):
        content, position = read_files((candidate.path, *candidate.also))
    else:
        content, position = Content(), Position(phase_in(spot_of(candidate.path).phase_folder))
    beside = under_way(candidate.depends, position.phase.number)
    name, goal = roadmap.name_and_goal(position.phase.number)
    if name and (slug := position.phase.name) and not shares_words(slug, name):
        name = goal = None  # The roadmap has been renumbered.
    position = replace(position, phase=position.phase.named(name))
    if kind in _OF_A_PAUSE:
        content = _pause(content, position, beside.plans, candidate)
    elif kind in _STATES:
        content = _state(content, position, beside.plans, candidate, roadmap)
    else:
        content = _with_plans(_no_state(beside), position, beside.plans)
    if goal and not adds_to(position.phase.title, content.overview.objective or ""):
        content = content.with_overview(objective=goal)
    return _labelled(_with_under_way(content, beside), position, candidate)


def complete(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    """GSD's resume command is the next command, unless the checkpoint names one of its own."""
    if not (command := resume_command(checkpoint, project)):
        return checkpoint
    next_command = checkpoint.overview.next_command or command
    checkpoint = checkpoint.adding(facts={"Resume with": None if command in next_command else command})
    session = replace(checkpoint.session, resume_prompt=command)
    return replace(checkpoint, session=session).with_overview(next_command=next_command)


def _consulted(candidate: Candidate, *kinds: Kind) -> list[str]:
    return [path for path in candidate.depends if kind_of(path) in kinds]


def _pause(content: Content, position: Position, plans: list[Plan], candidate: Candidate) -> Content:
    phase, status, top = position.phase, content.overview.status, spot_of(candidate.path).top
    own = [plan for plan in plans if is_same(plan.phase, phase.number)]
    paused_in = (plan for plan in own if len(own) == 1 or plan_number(plan.name) == plan_number(position.plan))
    objective = content.overview.objective or next((plan.objective for plan in paused_in), None) or phase.name
    said_once = (plan.item.markdown.replace(f": {objective}", "", 1) for plan in plans)
    is_over = any(spot_of(path).top == top for path in _consulted(candidate, *_STATES))
    rank = replace(
        content.rank,
        shelved=Shelved.FINISHED if is_over else content.rank.shelved,
        # Hooks write these unasked, and they say next to nothing.
        hint=status == "compacted" or (status == "auto-checkpoint" and not phase.number),
    )
    content = content.adding(extras=listing("Incomplete plans", said_once, Role.PLAN))
    return replace(content, rank=rank).with_overview(objective=objective)


def _state(content: Content, position: Position, plans: list[Plan], candidate: Candidate, roadmap: Roadmap) -> Content:
    title = "" if position.phase.title or content.overview.objective else "Project state"
    content = replace(content, title=title, rank=replace(content.rank, edited_in_place=True))
    if any(kind_of(path) is Kind.DATABASE for path in (candidate.path, *candidate.also)):
        return content
    skimmed, next_action = skim_file(candidate.path), content.overview.next_action or ""
    if skimmed and roadmap.has_overtaken(skimmed):
        said = "Nothing is paused, and its milestone has shipped."
        plans = [plan for plan in plans if is_past(plan.phase, position.phase.number)]
        kept = (i for i in content.items if not (i.section is Section.REMAINING and _PHASE_COMMAND.search(i.text)))
        items = (replace(i, section=Section.RISKS) if i.section is Section.BLOCKERS else i for i in kept)
        content = replace(content, items=tuple(items))
        is_next_done = bool(_WITHIN_A_MILESTONE.search(next_action) and not _NEXT_MILESTONE.search(next_action))
    else:
        said, is_next_done = _not_paused(content, candidate), _is_done(next_action, position, plans, candidate)
    if is_next_done:
        content = content.with_overview(next_action=None, next_command=None)
    summary = f"{said} {content.overview.summary or ''}".rstrip()  # One paragraph, since the app folds any second.
    return _with_plans(content.with_overview(summary=summary), position, plans)


def _not_paused(state: Content, candidate: Candidate) -> str:
    if earlier := _consulted(candidate, *_OF_A_PAUSE):
        return f"Nothing is paused now: work has gone on since {'/'.join(Path(earlier[0]).parts[-2:])} was written."
    if (state.overview.status or "").casefold().startswith("paused"):
        return "Nothing is paused in a checkpoint file, though STATE.md says paused."
    if os.path.lexists(Path(candidate.path).with_name("gsd.db")):
        return "This is STATE.md alone: only GSD's database tells whether a run is paused."
    return "Nothing is paused."


def _is_done(next_action: str, position: Position, plans: list[Plan], candidate: Candidate) -> bool:
    """Whether a state's next step has been taken, going by the files of the plan or the phases that it names."""
    phases = spot_of(candidate.path).home / "phases"
    if (plan := _NEXT_PLAN.match(next_action)) and not any(each.name.startswith(plan[1]) for each in plans):
        return any(phases.glob(f"*/{plan[1]}-*SUMMARY.md"))
    steps = [(verb.casefold(), phase_number(number)) for verb, number in _NEXT_PHASE.findall(next_action)]
    if not steps or "--gaps" in next_action:
        return False
    planned = {spot_of(str(path)).phase for path in phases.glob("*/*PLAN.md")}
    unfinished = {plan.phase for plan in plans}
    return all(
        (phase in planned or is_past(position.phase.number, phase)) and not (verb == "execute" and phase in unfinished)
        for verb, phase in steps
    )


def _no_state(beside: UnderWay) -> Content:
    if not (beside.plans or beside.interruptions or beside.halts or beside.problems):
        raise NotACheckpoint("nothing is under way")
    first = beside.plans[0] if beside.plans else None
    texts = [*(item.markdown for item in beside.interruptions + beside.halts), *(plan.text for plan in beside.plans)]
    summary = "Nothing is paused, and there is no STATE.md."
    overview = Overview(status="incomplete", objective=first.objective if first else None, summary=summary)
    return Content(title="" if first else "Interrupted work", overview=overview, original=Original("\n\n".join(texts)))


def _with_plans(content: Content, position: Position, plans: list[Plan]) -> Content:
    if not plans:
        return content
    # GSD counts these as incomplete too, but more often than not only their summary was never written.
    earlier = [plan for plan in plans if is_past(position.phase.number, plan.phase)]
    if ready := [plan for plan in plans if not plan.obstacle and plan not in earlier]:
        first = next((plan for plan in ready if is_same(plan.phase, position.phase.number)), ready[0])
        content = with_files(content, *content.references.files, *first.files)
        content = content.with_overview(next_action=content.overview.next_action or f"Carry out plan {first.title}")
    items = [replace(plan.item, group="Earlier phases" if plan in earlier else None) for plan in plans]
    repeats = set(content.items_in(Section.REMAINING)) - set(unsaid(content.items_in(Section.REMAINING), items))
    items += (item for item in content.items if item not in repeats)
    return replace(content, items=tuple(items)).adding(facts={"Incomplete": count(len(plans), "plan")})


def _with_under_way(content: Content, beside: UnderWay) -> Content:
    """GSD's resume sees to a job or an interrupted agent before anything that a pause says."""
    if beside.interruptions:
        next_action = paragraphs(beside.interruptions[0].text, content.overview.next_action)
        content = content.with_overview(next_action=next_action)
    remaining = merged(beside.interruptions, content.items_in(Section.REMAINING))
    others = (i for i in content.items if i.section is not Section.REMAINING and not beside.has_report_of(i))
    return replace(
        content,
        items=(*remaining, *others, *beside.halts, *beside.verifications),
        rank=replace(content.rank, all_done=content.rank.all_done and not remaining),
        problems=(*content.problems, *beside.problems),
    )


def _labelled(content: Content, position: Position, candidate: Candidate) -> Content:
    """With its title, and what tells it from the same phase of another subfolder, workstream or milestone."""
    spot, root = spot_of(candidate.path), candidate.root
    title = _title(content, position, spot)
    facts = {**position.facts, **content.facts, **position.facts}
    facts = {name: value for name, value in facts.items() if name != "Phase" or adds_to(title, value)}
    folder = spot.top.parent
    subfolder = folder.relative_to(root).as_posix() if root and root in folder.parents else ""
    scope = "/".join(name for name in (subfolder, *spot.stream) if name not in ("", "workstreams"))
    # Each milestone may number its phases from 1 again.
    milestone = "/".join(spot.below[:2]) if spot.archived else ""
    number = ".".join(map(str, unit_in(position.milestone, position.slice))) if spot.is_gsd2 else position.phase.number
    if ahead := [spot_of(path).top for path in _consulted(candidate, *_STATES) if spot_of(path).top != spot.top]:
        said = f"The worktree {ahead[0].parent} is further on."
        content = content.with_overview(summary=paragraphs(said, content.overview.summary))
    working_dir = content.location.working_dir or (str(folder) if subfolder else None)
    return replace(
        content,
        title=f"{title} ({scope})" if scope else title,
        location=replace(content.location, working_dir=working_dir),
        facts=facts | ({"Workstream": spot.workstream} if spot.workstream else {}),
        rank=replace(
            content.rank,
            shelved=Shelved.ARCHIVED if spot.archived else content.rank.shelved,
            hint=content.rank.hint or bool(ahead),
            latest=bool(_consulted(candidate, Kind.POINTER)),
            work=(*content.rank.work, *([f"phase:{scope}:{milestone}:{number}"] if number else [])),
        ),
    )


def _title(content: Content, position: Position, spot: Spot) -> str:
    """Where the work is and what it is about: `Phase 3 of 4: CSV export`, `M001 S03: Refunds`."""
    phase, overview = position.phase, content.overview
    where, name = position.units if spot.is_gsd2 else ("", None)
    where = where or phase._replace(name=None).title
    heading = "" if where and re.match(r"(?i)(?:\w+ )?phase\b", content.title) else content.title
    name = (name or phase.name or heading) if where else heading
    if not name or len(f"{where}: {name}" if where else name) > _LONGEST_TITLE:
        # A state's summary is our own sentence.
        summary = None if content.rank.edited_in_place or overview.status == "incomplete" else overview.summary
        objective = overview.objective if adds_to(where, overview.objective or "") else None
        first_task = [item.text for item in content.items_in(Section.REMAINING)[:1]]
        told = (name, phase.name, objective, summary, overview.next_action, *first_task)
        name = next(filter(None, map(title_from_text, told)), "" if where else "Paused work")
        name = name if where or name[1:2].isdigit() else name[0].upper() + name[1:]
    return ": ".join(filter(None, (where, name)))
