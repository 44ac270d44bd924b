"""One GSD checkpoint from its files: a pause, a state with nothing paused, or work under way with neither."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bearings.model.checkpoint import Checkpoint, Content, Original, Overview, Shelved
from bearings.model.display import count
from bearings.model.item import Section
from bearings.reader.titles import title_from_text
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import adds_to, merged
from bearings.sources.gsd.commands import resume_command
from bearings.sources.gsd.document import Document, paragraphs, with_files, with_overview
from bearings.sources.gsd.layout import Kind, Spot, kind_of, spot_of
from bearings.sources.gsd.pause import read_file, read_pause
from bearings.sources.gsd.position import Position, phase_in
from bearings.sources.gsd.under_way import Plan, UnderWay, under_way

_OF_A_PAUSE = (Kind.NOTE, Kind.HANDOFF)
_LONGEST_TITLE = 80


def read(candidate: Candidate, project: Project) -> Content:
    kind, beside = kind_of(candidate.path), under_way(candidate.depends)
    if kind in _OF_A_PAUSE:
        content, position = read_pause(candidate, beside.plans)
    else:
        content, position = _with_plans(_state(candidate) if kind is Kind.STATE else _no_state(beside), beside.plans)
    return _labelled(_with_under_way(content, beside), position, candidate)


def complete(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    """GSD's resume command is the next command, unless the checkpoint names one of its own."""
    if not (command := resume_command(checkpoint, project)):
        return checkpoint
    next_command = checkpoint.overview.next_command or command
    return replace(
        checkpoint,
        overview=replace(checkpoint.overview, next_command=next_command),
        session=replace(checkpoint.session, resume_prompt=command),
        facts=checkpoint.facts if command in next_command else {**checkpoint.facts, "Resume with": command},
    )


def _state(candidate: Candidate) -> Document:
    content, position = read_file(candidate.path)
    if earlier := next((path for path in candidate.depends if kind_of(path) in _OF_A_PAUSE), None):
        said = f"Nothing is paused now: work has gone on since {'/'.join(Path(earlier).parts[-2:])} was written."
    elif (content.overview.status or "").casefold().startswith("paused"):
        said = "Nothing is paused in a checkpoint file, though STATE.md says paused."
    else:
        said = "Nothing is paused."
    title = "" if position.phase.title or content.overview.objective else "Project state"
    content = with_overview(content, summary=paragraphs(said, content.overview.summary))
    return Document(replace(content, title=title, rank=replace(content.rank, edited_in_place=True)), position)


def _no_state(beside: UnderWay) -> Document:
    if not beside.plans and not beside.interruptions and not beside.problems:
        raise NotACheckpoint("nothing is under way")
    first = beside.plans[0] if beside.plans else None
    texts = [*(item.markdown for item in beside.interruptions), *(plan.text for plan in beside.plans)]
    content = Content(
        title="" if first else "Interrupted work",
        overview=Overview(
            status="incomplete",
            objective=first.objective if first else None,
            summary="Nothing is paused, and there is no STATE.md.",
        ),
        original=Original("\n\n".join(texts)),
    )
    return Document(content, Position(phase_in(spot_of(first.path).phase_folder if first else None)))


def _with_plans(document: Document, plans: list[Plan]) -> Document:
    if not plans:
        return document
    content, position = document
    first = next((plan for plan in plans if spot_of(plan.path).phase == position.phase.number), plans[0])
    content = with_files(content, *content.references.files, *first.files)
    content = with_overview(content, next_action=content.overview.next_action or f"Carry out plan {first.title}")
    facts = {**content.facts, "Incomplete": count(len(plans), "plan")}
    return Document(replace(content, items=(*(plan.item for plan in plans), *content.items), facts=facts), position)


def _with_under_way(content: Content, beside: UnderWay) -> Content:
    """GSD's resume sees to a job or an interrupted agent before anything that a pause says."""
    if beside.interruptions:
        next_action = paragraphs(beside.interruptions[0].text, content.overview.next_action)
        content = with_overview(content, next_action=next_action)
    remaining = merged(beside.interruptions, content.items_in(Section.REMAINING))
    others = (item for item in content.items if item.section is not Section.REMAINING)
    return replace(
        content,
        items=(*remaining, *others, *beside.validation),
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
    number = spot.slice if spot.is_gsd2 else position.phase.number
    working_dir = content.location.working_dir or (str(folder) if subfolder else None)
    return replace(
        content,
        title=f"{title} ({scope})" if scope else title,
        location=replace(content.location, working_dir=working_dir),
        facts=facts | ({"Workstream": spot.workstream} if spot.workstream else {}),
        rank=replace(
            content.rank,
            shelved=Shelved.ARCHIVED if spot.archived else content.rank.shelved,
            latest=any(kind_of(path) is Kind.POINTER for path in candidate.depends),
            work=(*content.rank.work, *([f"phase:{scope}:{milestone}:{number}"] if number else [])),
        ),
    )


def _title(content: Content, position: Position, spot: Spot) -> str:
    phase, title, overview = position.phase, content.title, content.overview
    if spot.is_gsd2:
        title = position.units_title or title
    elif phase.number:
        can_name_it = title and not phase.name and not title.casefold().startswith("phase")
        title = phase._replace(name=title).title if can_name_it else phase.title
    if title and len(title) <= _LONGEST_TITLE:
        return title
    told = (title, phase.name, overview.objective, overview.summary, overview.next_action)
    title = next(filter(None, map(title_from_text, told)), "Paused work")
    return title[0].upper() + title[1:]
