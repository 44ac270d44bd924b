"""Reading a handoff or a memory bank, with what is particular to the tool that wrote it."""

import os
from dataclasses import replace
from pathlib import Path

from bearings.formats.dates import time_in_name
from bearings.model.checkpoint import Content, Extra
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.reader.read import read_file
from bearings.reader.titles import title_of_work
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.combine import combined
from bearings.sources.freeform import ranked_by_path, require_substance
from bearings.sources.handoff import memory_bank

_OF_WORK = (Section.REMAINING, Section.COMPLETED, Section.DECISIONS, Section.BLOCKERS)


def read(candidate: Candidate, project: Project) -> Content:
    path, name = candidate.path, os.path.basename(candidate.path)
    is_bank = memory_bank.holds(path)
    content = _read_bank(candidate) if is_bank else read_file(path)
    require_substance(content)
    if candidate.depends and not _tells_of_work(content, is_documentation=Path(path).parent != candidate.root):
        raise NotACheckpoint("a manual, it seems: it does not say where any work stands")
    overview, text = content.overview, content.original.text
    # softaworks states the task only in its heading.
    if not overview.objective and text.lstrip().startswith("# Handoff:"):
        overview = replace(overview, objective=content.title or None)
    # HumanLayer's template says `complete` of the document, whatever the state of the work.
    if overview.status == "complete" and name.endswith(".md") and f"thoughts{os.sep}" in path:
        overview = replace(overview, status=None)
    title = title_of_work(content, project.name) or ("Memory bank" if is_bank else name)
    rank = replace(content.rank, edited_in_place=time_in_name(name) is None)
    return ranked_by_path(replace(content, title=title, overview=overview, rank=rank), candidate)


def _tells_of_work(content: Content, *, is_documentation: bool) -> bool:
    """A manual may have any one of these signs by chance, and a tutorial ends with its "Next steps"."""
    overview, location = content.overview, content.location
    has_step = overview.next_action and not overview.only_resumes  # A manual says how to resume too.
    if not is_documentation and (Section.REMAINING in content.recorded or has_step):
        return True
    lists = {item.section for item in content.items if not item.inferred} & set(_OF_WORK)
    values = (overview.status, overview.next_action, location.branch, location.commit, content.saved.at)
    return len(lists) + sum(map(bool, values)) >= 2


def _read_bank(candidate: Candidate) -> Content:
    """The two files that tell where the work stands, merged. The others are required reading."""
    states: dict[str, Content] = {}
    errors: list[Unreadable] = []
    background: tuple[str, ...] = ()
    for path in (candidate.path, *candidate.also):
        if memory_bank.is_background(path):
            background += (os.path.relpath(path, candidate.root) if candidate.root else path,)
            continue
        try:
            states[path] = read_file(path)
        except Unreadable as error:
            errors.append(error)
    if not states:
        raise errors[0]
    (_, bank), *others = states.items()
    for path, progress in others:
        bank = _with_progress(bank, progress, path)
    reading = bank.references.reading + background
    references = replace(bank.references, reading=reading, files=tuple(dict.fromkeys(bank.references.files + reading)))
    return replace(bank, references=references, problems=(*bank.problems, *map(str, errors)))


def _with_progress(context: Content, progress: Content, path: str) -> Content:
    """activeContext.md has the say on the present, so progress.md's summary becomes an extra section."""
    ours, theirs = context.overview, progress.overview
    aside = [Extra("Progress", theirs.summary)] if ours.summary and theirs.summary else []
    progress = replace(
        progress,
        title="",
        overview=replace(
            theirs, summary=None if aside else theirs.summary, next_action=ours.next_action or theirs.next_action
        ),
        items=tuple(replace(item, path=path) for item in progress.items),
        extras=tuple(replace(extra, path=path) for extra in (*aside, *progress.extras)),
    )
    is_later = progress.saved.at and (not context.saved.at or progress.saved.at > context.saved.at)
    return replace(
        combined(context, progress),
        saved=progress.saved if is_later else context.saved,
        items=tuple({(item.section, item.written): item for item in context.items + progress.items}.values()),
        original=replace(context.original, text=f"{context.original.text}\n\n---\n\n{progress.original.text}"),
    )
