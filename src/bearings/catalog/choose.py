"""Which entry to offer when the person names none, or which to let them choose from."""

import os
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter

from bearings.catalog.cache import stamp
from bearings.catalog.row import History, Listing, Row
from bearings.model.display import count
from bearings.repo.project import Project
from bearings.sources.registry import sources

DAY = 86400
RECENT = 7 * DAY
_RIVALLING = 3 * DAY
_MOST_OFFERED = 3
_MOST_NAMED = 3


@dataclass(frozen=True)
class Choice:
    row: Row | None = None
    options: list[Row] = field(default_factory=list)
    """When there are any, `row` is None: the person must pick, and none is preselected."""
    question: str | None = None
    notes: list[str] = field(default_factory=list)
    """What was passed over, and why."""


def choose(listing: Listing, project: Project, now: datetime) -> Choice:
    clock = now.timestamp()
    reasons = _passed_over(listing.rows)
    eligible = [row for row in listing.rows if row.key not in reasons]
    if not eligible:
        return Choice(notes=_notes(listing, None, reasons, project))

    rivalry = {name: source.rivalry for name, source in sources().items()}
    plans = [row for row in eligible if rivalry.get(row.source) == "plan"]
    journal = [row for row in eligible if rivalry.get(row.source) == "journal" and clock - row.saved <= RECENT]
    if plans and any(clock - row.saved <= _RIVALLING for row in journal):
        plan, handoffs = preferred(plans, project, clock), _offered(journal, project)
        question = f"There is both {plan.source} state and a recent {handoffs[0].source} handoff. Which do you want?"
        return Choice(options=[plan, *handoffs], question=question)

    best = preferred(eligible, project, clock)
    if best in journal and len(handoffs := _offered(journal, project)) > 1:
        return Choice(options=handoffs, question=f"There are several recent {best.source} handoffs. Which do you want?")
    return Choice(row=best, notes=_notes(listing, best, reasons, project))


def _passed_over(rows: list[Row]) -> dict[str, str]:
    """By key, why each entry that cannot be the default cannot."""
    reasons = {row.key: f"it is {row.history}" for row in rows if row.history in (History.IGNORED, History.ARCHIVED)}
    rows = [row for row in rows if row.key not in reasons]
    pointed = {row.source for row in rows if row.latest}
    for row in rows:
        if row.source in pointed and not row.latest:
            reasons[row.key] = f"{row.source}'s own pointer names another"
    if blocked := [row for row in rows if row.blocked and row.source not in pointed]:
        open_work = {row.thread for row in rows if not row.blocked}
        for row in blocked:
            if row.thread in open_work:
                reasons[row.key] = "it is blocked, and the same work has an entry that is not"
    return reasons


def preferred(rows: list[Row], project: Project, clock: float) -> Row:
    """The newest, but among recent ones this worktree's, this branch's and the person's own."""
    best = min(map(_precedence, rows))
    rows = [row for row in rows if _precedence(row) == best]
    recent = [row for row in rows if clock - row.saved <= RECENT] or rows[:1]
    for recorded, ours in ((attrgetter("root"), str(project.root)), (attrgetter("branch"), project.branch)):
        if ours and any(recorded(row) == ours for row in recent):
            # One that records nothing may well be ours too.
            recent = [row for row in recent if recorded(row) in (ours, None)]
    return min(recent, key=lambda row: row.author is not None)


def _precedence(row: Row) -> int:
    """Lower is offered first: a live note, a live plan, a finished note, another hint, a script's session."""
    if row.history is History.SCRIPTED:
        return 5
    if _is_finished(row):
        return 4 if row.hint else 2
    return 0 if not row.hint else 1 if row.is_plan else 3


def _is_finished(row: Row) -> bool:
    return History.FINISHED in (row.history, row.superseded_by and row.superseded_by.history)


def _distance(row: Row, project: Project) -> str:
    if _is_finished(row):
        return "its work is finished"
    if row.root not in (None, str(project.root)):
        return "it is in another worktree"
    if row.branch not in (None, project.branch):
        return "it was saved on another branch"
    return f"it was written by {row.author}"


def _offered(handoffs: list[Row], project: Project) -> list[Row]:
    live = [row for row in handoffs if not row.superseded_by] or handoffs
    return sorted(live, key=lambda row: row.branch != project.branch)[:_MOST_OFFERED]


def _notes(listing: Listing, chosen: Row | None, reasons: dict[str, str], project: Project) -> list[str]:
    newer = [row for row in listing.rows if not row.hint and (not chosen or row.saved > chosen.saved)]
    named = newer[:_MOST_NAMED]
    titles = [row.title for row in (*named, chosen) if row]
    notes = [f"Passed over {_name(row, titles)}: {reasons.get(row.key) or _distance(row, project)}." for row in named]
    if len(newer) > _MOST_NAMED:
        notes.append(f"Passed over {len(newer) - _MOST_NAMED:,} more.")
    unread = [problem for problem in listing.problems if not chosen or _may_be_later(problem.path, chosen)]
    if len(unread) == 1:
        notes.append(f"Passed over {os.path.basename(unread[0].path)}: {unread[0].cause.removesuffix('.')}.")
    elif unread:
        notes.append(f"Passed over {count(len(unread), 'file')} that could not be read.")
    return notes


def _name(row: Row, titles: list[str]) -> str:
    return f"“{row.title}” ({row.id})" if titles.count(row.title) > 1 else f"“{row.title}”"


def _may_be_later(path: str, row: Row) -> bool:
    found = stamp(path)
    return not found or found[1] / 1e9 >= row.saved
