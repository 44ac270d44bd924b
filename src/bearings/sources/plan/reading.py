"""Reading a plan's files as one entry."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bearings.formats.outline import MOST_LINES, Part, parse_outline
from bearings.formats.text import read_text
from bearings.model.checkpoint import (
    Checkpoint,
    Content,
    Extra,
    Location,
    Original,
    Overview,
    Progress,
    Rank,
    References,
    listing,
)
from bearings.model.errors import Unreadable
from bearings.model.item import Item, Section, State
from bearings.reader.headings import read_heading
from bearings.reader.marks import is_placeholder, split_state
from bearings.reader.meaning import Meaning
from bearings.reader.paths import quoted_paths
from bearings.reader.read import read_markdown
from bearings.reader.scalars import plain
from bearings.reader.titles import title_from_name, title_from_text, title_in
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.plan import notes
from bearings.sources.plan.layouts import MAIN, Layout
from bearings.sources.plan.ledger import with_ledger
from bearings.sources.plan.source import layout_of
from bearings.sources.plan.tasks import Task, tasks_in

_KIND_OF_FILE = re.compile(
    r"(?i)^(?:tasks?|task plan|implementation (?:plan|tasks)|(?:design|requirements)(?: document)?|proposal|change"
    r"|feature(?: specification| \d+)?)\s*+(?:[:：—–-]\s*+|$)|[\s:—–-]*+(?:design \+ )?implementation plan$"
)
_BRANCH = re.compile(r"(?m)^\*\*(?:Feature )?Branch(?:\*\*:|:\*\*) *+`?([\w][\w./-]*+)")
_MOST_FILES = 100
_LONGEST_HEADING = 300


class _File(NamedTuple):
    path: str
    text: str
    body: Part


def read(candidate: Candidate, project: Project, *, for_row: bool = False) -> Content:
    path, root = Path(candidate.path), candidate.root or project.root
    if not (layout := layout_of(path, root)):
        raise NotACheckpoint("its tool no longer points to it")
    files, problems = _read_files(candidate)
    main = files[MAIN]
    has_tasks = not layout.files or path.name == layout.files[0]
    tasks = _tasks(main, layout) if has_tasks else []
    optional = [task.item for task in tasks if task.is_optional and task.item.section == Section.REMAINING]
    items = [task.item for task in tasks if not task.is_optional or task.item.section != Section.REMAINING]
    if layout.ledgers:
        for ledger in (file for file in files.values() if file.path in candidate.depends):
            items = with_ledger(items, layout.unit, ledger.text, ledger.path)
    goal = _goal(files, layout)
    if not (items or optional or goal or (len(files) > 1 and not layout.starts_with_tasks) or _has_prose(main, layout)):
        raise NotACheckpoint("a plan that has not been filled in")

    plan = path.parent if layout.files else path
    left = [item for item in items if item.section == Section.REMAINING]
    done = sum(item.section == Section.COMPLETED for item in items)
    companions = tuple(Path(other).relative_to(root).as_posix() for other in candidate.also)
    named = dict.fromkeys(quoted_paths("\n".join(item.markdown for item in left)))
    branches = (branch for file in files.values() for branch in _BRANCH.findall(file.text[:2000]))
    is_pointed_at = bool(layout.pointer and str(root / layout.pointer.file) in candidate.depends)
    return Content(
        id=(path if plan == root else plan).relative_to(root).as_posix(),
        title=_title(files, goal, "" if plan == root else plan.name.removesuffix(".md"), layout),
        location=Location(branch=next(branches, None)),
        overview=_overview(goal, _next_step(main) if left else None, left, done),
        items=(*items, *(() if for_row else _notes(files, layout, candidate))),
        recorded=frozenset([Section.REMAINING] if items else []),
        references=References((*companions, *list(named)[:_MOST_FILES]), reading=companions),
        facts={"Tool": layout.tool} | ({"Resume": layout.resumed_by} if layout.resumed_by and left else {}),
        extras=(*listing("Optional tasks", (task.text for task in optional)), *_extras(main, layout)),
        # Pointers lag too, and one to a finished plan must not hide the others.
        rank=Rank(
            all_done=bool(done) and not left, latest=is_pointed_at and bool(left), edited_in_place=True, is_plan=True
        ),
        original=Original("\n\n---\n\n".join(file.text for file in files.values())),
        problems=tuple(problems),
    )


def read_for_row(candidate: Candidate, project: Project) -> Content:
    return read(candidate, project, for_row=True)


def complete(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    """The resume command depends on how the tool is installed."""
    path, root = Path(checkpoint.path), Path(checkpoint.root or project.root)
    layout = layout_of(path, root)
    if not layout or not layout.commands or checkpoint.rank.all_done:
        return checkpoint
    command = next(command for sign, command in layout.commands if os.path.exists(root / sign))
    step = layout.steps[layout.files.index(path.name)] if layout.steps else ""
    command = command.format(name=path.parent.name, path=checkpoint.id, step=step)
    return checkpoint.with_overview(next_command=command)


def _read_files(candidate: Candidate) -> tuple[dict[str, _File], list[str]]:
    """By their paths in the plan's folder. Only the main one has to be readable."""
    files, problems = {}, []
    records = (path for path in candidate.depends if path.endswith(".md"))
    for path in (candidate.path, *candidate.also, *records):
        try:
            text = read_text(path)
            outline = parse_outline(text.text, path)
        except Unreadable as error:
            if path == candidate.path:
                raise
            problems.append(str(error))
            continue
        name = os.path.relpath(path, os.path.dirname(candidate.path))
        files[MAIN if path == candidate.path else name] = _File(path, text.text, outline.body)
        problems += text.notes
        problems += [f"Only the first {MOST_LINES:,} lines of {name} were read."] * outline.is_cut
    return files, problems


def _file(files: dict[str, _File], name: str) -> _File | None:
    """Before there are tasks, one of the other files is the main one."""
    return files[MAIN] if os.path.basename(files[MAIN].path) == name else files.get(name)


def _tasks(main: _File, layout: Layout) -> list[Task]:
    """A plan without boxes is read as any other note. That it mentions something finished does not finish it."""
    if tasks := tasks_in(main.body, layout):
        return tasks
    note = read_markdown(main.text)
    has_tasks = note.items_in(Section.REMAINING) or note.rank.all_done
    return list(map(Task, note.items_in(Section.REMAINING, Section.COMPLETED))) if has_tasks else []


def _has_prose(main: _File, layout: Layout) -> bool:
    blocks = (block for part in main.body.walk() for block in part.blocks)
    return not layout.starts_with_tasks and any(not is_placeholder(split_state(it.text)[1]) for it in blocks)


def _goal(files: dict[str, _File], layout: Layout) -> str | None:
    """Its first paragraph or list, under the tool's own heading or any that means the same."""
    for name, heading in layout.goal:
        if not (file := _file(files, name)):
            continue
        parts = (part for part in file.body.walk() if read_heading(part.title).meaning == Meaning.OBJECTIVE)
        part = file.body.find(heading) or next(parts, None)
        head = Part("", 0, runs=[run for it in (file.body, *file.body.parts[:1]) if it.level < 2 for run in it.runs])
        said = [block.text for block in part.blocks if block.kind in ("paragraph", "item")] if part else []
        goal = head.label(heading) or " ".join(said if said[:1] and said[0].endswith((":", "：")) else said[:1])
        if goal and not is_placeholder(goal):
            return goal.removeprefix("User description: ").strip('"')
    return None


def _title(files: dict[str, _File], goal: str | None, name: str, layout: Layout) -> str:
    """The first heading that says more than what kind of file it heads, else the plan's name.

    Where a plan has several files, a heading without a colon or a dash is taken for the kind, in whatever language.
    """
    own = (file for key, file in files.items() if os.sep not in key and key not in ("findings.md", "progress.md"))
    headings = (plain(part.title[:_LONGEST_HEADING]) for file in own for part in file.body.parts[:1] if part.level == 1)
    telling = (heading for heading in headings if not (name and layout.files) or re.search("[:：—–]| - ", heading))
    titles = (title for heading in telling if not is_placeholder(title := _KIND_OF_FILE.sub("", heading)))
    by_name = title_from_name(re.sub(r"^\d{3,4}-(?!\d)", "", name), files[MAIN].text)
    return next(filter(None, map(title_in, titles)), "") or by_name or title_from_text(goal) or name


def _next_step(main: _File) -> str | None:
    part = main.body.find("Next Step")
    return next((block.text for block in part.blocks[:1] if not is_placeholder(block.text)), None) if part else None


def _overview(goal: str | None, next_step: str | None, left: list[Item], done: int) -> Overview:
    total = done + len(left)
    # That nothing is ticked does not show that nothing has begun.
    is_begun = done or any(task.state != State.OPEN for task in left)
    return Overview(
        status="no tasks" if not total else "done" if not left else "in progress" if is_begun else None,
        objective=goal,
        next_action=next_step,
        progress=Progress(done, total, f"{done} of {total} tasks ticked") if total else None,
    )


def _notes(files: dict[str, _File], layout: Layout, candidate: Candidate) -> Iterable[Item]:
    found = [(file, notes.looked_up(file.body, it, layout)) for it in layout.lookups if (file := _file(files, it.file))]
    if layout.research and (research := _file(files, layout.research)):
        found.append((research, notes.labelled_decisions(research.body)))
    if layout.checklists:
        for name, file in files.items():
            is_checklist = file.path in candidate.depends
            found.append((file, notes.open_checklist(file.body, name) if is_checklist else notes.unsettled(file.body)))
    unique = {(item.section, item.text): replace(item, path=file.path) for file, items in found for item in items}
    return unique.values()


def _extras(main: _File, layout: Layout) -> Iterator[Extra]:
    for part in filter(None, map(main.body.find, layout.extras)):
        yield Extra(part.title, "\n".join(part.lines).strip().removesuffix("---").strip(), line=part.line)
