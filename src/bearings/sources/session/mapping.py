"""A recovered session as the content of a checkpoint."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import indent

from bearings.model.checkpoint import (
    AgentSession,
    Content,
    Extra,
    Location,
    Original,
    Overview,
    Progress,
    Rank,
    References,
    Role,
    Saved,
    Shelved,
)
from bearings.model.display import count, headline
from bearings.model.finding import Finding, Severity
from bearings.model.item import Check, Item, Section, State, parse_item
from bearings.repo.project import Project
from bearings.sources.session.client import AGENTS, worktree_of
from bearings.sources.session.recovered import Rejection, Session
from bearings.sources.session.recovery import clip
from bearings.sources.session.snapshot import GitFacts

_LONGEST_TITLE = 80
# A session that Bearings launched has the brief as its first prompt.
_BRIEF_TITLE = re.compile(r"## Session Continuity Context\n\n- Title: “(.+)”")
_HEADING = re.compile(r"#+ +(.+)")
_STILL_RUNNING = Finding(
    "session-active",
    Severity.WARNING,
    "This session is still running.",
    advice="Go back to its terminal, or end it before you continue.",
)


def title_of(session: Session) -> str:
    first_line = headline(_short(session.goal) or session.summary).lstrip("# ")
    return session.title or clip(first_line, _LONGEST_TITLE) or "A session with no prompt"


def entry(
    session_id: str,
    session: Session,
    git: GitFacts | None,
    project: Project,
    *,
    resumable: bool,
    running: bool = False,
    problems: Iterable[str] = (),
) -> Content:
    """`git` is given if it was gathered after the last turn. A session is `resumable` while its transcript exists."""
    agent = next((agent for agent in AGENTS if agent.name == session.agent), None)
    resume = agent.resume if agent and resumable else ""
    session = session.going_on() if running else session
    interruption = _interruption(session)
    root = worktree_of(session.cwd, project)
    done, total = len(session.completed), len(session.completed) + len(session.remaining)
    uncommitted = tuple(git.uncommitted if git else ())
    files = tuple(dict.fromkeys([*(_from_top(path, root) for path in session.files), *uncommitted]))
    overview = Overview(
        status="active" if running else "interrupted" if interruption else None,
        objective=_short(session.goal) or session.title or None,
        summary=session.summary or session.reply or None,
        next_action=_next_action(session),
        next_command=f"{resume} {shlex.quote(session_id)}" if resume else None,
        progress=Progress(done, total, f"{done} of {count(total, 'task')} done") if total else None,
    )
    shelved = Shelved.SCRIPTED if session.scripted else Shelved.ARCHIVED if session.archived else None
    return Content(
        id=session_id,
        title=title_of(session),
        saved=Saved(git.at if git else session.last_active),
        location=_location(session, git, root),
        overview=overview,
        items=tuple(_items(session)),
        recorded=frozenset([Section.REMAINING] if total else []),
        references=References(files, uncommitted, hashes=git.file_hashes if git else {}),
        facts={"Agent": agent.label if agent else session.agent},
        extras=_extras(session),
        rank=Rank(shelved, hint=True, all_done=bool(done) and done == total),
        session=AgentSession(session_id, session.agent if resume else None),
        original=Original(_markdown(session, overview, files)),
        findings=tuple(filter(None, [_STILL_RUNNING if running else None, interruption])),
        problems=(*_losses(session), *problems),
    )


def _short(prompt: str) -> str:
    return f"Continue: {brief[1]}" if (brief := _BRIEF_TITLE.search(prompt)) else prompt


def _location(session: Session, git: GitFacts | None, root: Path | None) -> Location:
    cwd, branch = session.cwd or None, session.branch or None
    if not git:
        return Location(branch=branch, worktree=str(root) if root else None, working_dir=cwd)
    branch = git.branch if git.commit else git.branch or branch
    return Location(branch=branch, worktree=git.worktree, working_dir=cwd, commit=git.commit)


def _items(session: Session) -> Iterator[Item]:
    yield from (parse_item(Section.REMAINING, task.text, state=task.state) for task in session.remaining)
    yield from (Item(Section.DECISIONS, _rejected(rejection)) for rejection in session.rejections)
    for run in session.checks:
        yield Item(Section.VALIDATION, run.check, check=Check(run.result, run.detail, run.command))
    yield from (parse_item(Section.BLOCKERS, text) for text in session.blockers)
    yield from (parse_item(Section.COMPLETED, text) for text in session.completed)


def _rejected(rejection: Rejection) -> str:
    """It names the plan but quotes none of its steps, which the next agent might take for work to do."""
    title = _HEADING.match(rejection.plan)
    plan = f"The plan “{clip(title[1], _LONGEST_TITLE)}”" if title else "A plan"
    reason = " ".join(rejection.reason.split())
    return f"{plan} was rejected: {reason}" if reason else f"{plan} was not accepted"


def _next_action(session: Session) -> str | None:
    ready = [task for state in (State.IN_PROGRESS, State.OPEN) for task in session.remaining if task.state == state]
    return headline(ready[0].text) if ready else None


def _from_top(path: str, root: Path | None) -> str:
    inside = root and Path(path).is_relative_to(root)
    return Path(os.path.relpath(path, root)).as_posix() if inside else path


def _extras(session: Session) -> tuple[Extra, ...]:
    plan = session.plan or (session.plan_path and f"Not read. If one was written, it is `{session.plan_path}`.")
    extras = (
        Extra("Plan", plan, Role.PLAN, session.plan_path or None),
        Extra("Last prompts", _bullets(map(_short, session.prompts)), Role.PROMPTS),
        Extra("Last reply", session.reply if session.summary else ""),
    )
    return tuple(extra for extra in extras if extra.text)


def _interruption(session: Session) -> Finding | None:
    advice = "Its last step may be half done. Check the files that it edited."
    if session.stopped_by:
        message = f"The session was stopped by a usage limit or an API error: {session.stopped_by}"
    elif session.unfinished:
        message = f"The session ended in the middle of a tool call: {headline(session.unfinished[-1])}"
        advice = "Check whether the call took effect; it may have been half done."
    elif session.unanswered:
        message = "The session ended while it waited for the model, as after a usage limit or an API error"
    else:
        return None
    return Finding("session-interrupted", Severity.WARNING, message, advice=advice, evidence=session.unfinished)


def _losses(session: Session) -> Iterator[str]:
    if session.damaged_lines:
        yield f"{count(session.damaged_lines, 'line')} of the transcript could not be read."
    if not session.is_understood:
        yield f"{count(session.unknown_records, 'record')} may be in a newer format. Upgrade Bearings."


def _markdown(session: Session, overview: Overview, files: Iterable[str]) -> str:
    """What View full shows and the filter searches. The transcript itself may be of any size."""
    tasks = [f"- [x] {text}" for text in session.completed] + [f"- [ ] {task.text}" for task in session.remaining]
    checks = (f"`{run.check}`: {', '.join(filter(None, [run.result, run.detail]))}" for run in session.checks)
    parts = {
        "Goal": overview.objective,
        "Summary": overview.summary,
        "Tasks": "\n".join(tasks),
        "Checks": _bullets(checks),
        "Files": _bullets(f"`{path}`" for path in files),
        "Unfinished tool calls": _bullets(session.unfinished),
        "Rejected plans": _bullets(f"{_rejected(rejection)}\n\n{rejection.plan}" for rejection in session.rejections),
        "Earlier prompts": _bullets(map(_short, session.earlier_prompts)),
        **{extra.title: extra.text for extra in _extras(session)},
    }
    return f"# {title_of(session)}\n" + "".join(f"\n## {title}\n\n{text}\n" for title, text in parts.items() if text)


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {indent(text, '  ').lstrip()}" for text in texts)
