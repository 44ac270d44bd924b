"""A scratchpad, or a checkpoint of one, as the content of a checkpoint."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import load_data
from bearings.formats.dates import parse_time, time_in_name
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.tree import as_text, dig
from bearings.model.checkpoint import (
    AgentSession,
    Checkpoint,
    Content,
    Extra,
    Location,
    Original,
    Overview,
    Progress,
    Rank,
    Role,
    Saved,
    Shelved,
)
from bearings.model.errors import Unreadable
from bearings.model.item import Check, Item, Result, Section, State
from bearings.model.time_origin import TimeOrigin
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.yakos import documents
from bearings.sources.yakos.activity import Activity, Event, read_activity
from bearings.sources.yakos.concerns import concerns
from bearings.sources.yakos.control import control_of
from bearings.sources.yakos.documents import Card
from bearings.sources.yakos.recap import context_of, ending, recap_lines, recent_logs
from bearings.sources.yakos.scratchpad import DOCUMENTS, Scratchpad

_RESULTS = {"BLOCK": Result.BLOCKED, "WARN": Result.PASS, "PASS": Result.PASS}
_ORDER = ("in_progress", "blocked", "open", "done")
_EXTRAS = (
    ("Active Plan", "plan.md", Role.PLAN),
    ("Status", "status.md", Role.OTHER),
    ("Contracts", "contracts.md", Role.OTHER),
)


class _Work:
    """A scratchpad's documents and logs, each parsed when it is first needed."""

    def __init__(self, pad: Scratchpad) -> None:
        self.pad = pad
        self.control = control_of(pad.work, pad.project)
        self.texts = {name: text for name in DOCUMENTS if (text := pad.text(name))}

    @cached_property
    def activity(self) -> Activity:
        return read_activity(self.pad)

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        outlines = {}
        for name, text in self.texts.items():
            try:
                outlines[name] = parse_outline(text, name)
            except Unreadable as error:
                self.pad.report(name, error.reason)
        return outlines

    @cached_property
    def cards(self) -> list[Card]:
        """From the first of the board, the status file and the plan that has any; work under way first."""
        readers: dict[str, Callable[[Outline], list[Card]]] = {
            "kanban.md": partial(documents.cards, column_decides=True),
            "status.md": partial(documents.cards, column_decides=False),
            "plan.md": documents.plan_cards,
        }
        for name, cards_in in readers.items():
            if name in self.outlines and (cards := cards_in(self.outlines[name])):
                placed = (card._replace(item=replace(card.item, path=self.pad.files[name])) for card in cards)
                return sorted(placed, key=lambda card: _ORDER.index(card.state))
        return []

    def placed(self, items: list[Item] | None, section: Section, name: str) -> list[Item]:
        return [replace(item, section=section, path=self.pad.files[name]) for item in items or []]


class _Run(NamedTuple):
    """What a checkpoint's manifest, or else the logs, say of the session."""

    saved: Saved
    session_id: str | None
    runtime: str | None
    facts: dict[str, str]
    items: tuple[Item, ...] = ()
    extras: tuple[Extra, ...] = ()


def read(candidate: Candidate, project: Project) -> Content:
    pad = Scratchpad(Path(candidate.path), project)
    work = _Work(pad)
    plan, decided = work.outlines.get("plan.md"), work.outlines.get("decisions.md")
    summary, contracts = work.outlines.get("SESSION-SUMMARY.md"), work.outlines.get("contracts.md")
    run = _from_manifest(pad) if pad.is_checkpoint else _from_logs(work)
    text = "\n\n".join(f"# {name}\n\n{text.strip()}" for name, text in work.texts.items())
    text += "".join(f"\n\n# {extra.title}\n\n{extra.text}" for extra in run.extras)
    if not (text or run.saved.at):
        if pad.problems:
            raise Unreadable(pad.folder, ": ".join(pad.problems[0]))
        raise NotACheckpoint("an empty scratchpad: no plan, task, decision or activity yet")
    objective, risks = (documents.plan_title(plan), documents.plan_risks(plan)) if plan else (None, None)
    # A title of its own also keeps a checkpoint from superseding the scratchpad that it copies.
    kind = " (checkpoint)" if pad.is_checkpoint else f" · {pad.folder.name}" if pad.is_archived else ""
    title = (objective or f"YakOS session of {work.control.name}") + kind
    session_id = run.session_id if run.session_id != "unknown" and (run.session_id or "")[:1].isalnum() else None
    within_work = pad.folder.relative_to(pad.work).as_posix()
    runtime = ["--runtime", run.runtime] if run.runtime and run.runtime.isalnum() else []
    has = {
        **dict.fromkeys((Section.REMAINING, Section.COMPLETED, Section.BLOCKERS), bool(work.cards)),
        Section.DECISIONS: decided is not None,
        Section.RISKS: risks is not None,
    }
    return Content(
        id=pad.folder.name if pad.is_checkpoint else f"{work.control.name}/{within_work}",
        title=title,
        saved=run.saved,
        location=Location(working_dir=work.control.repository),
        overview=replace(
            _standing(work.cards),
            objective=objective,
            summary=documents.without_title(summary) if summary else None,
            next_command=session_id and shlex.join(["yakos", "start", *runtime, "--resume", session_id]),
        ),
        items=(
            *_card_items(work.cards),
            *work.placed(documents.decisions(decided) if decided else None, Section.DECISIONS, "decisions.md"),
            *work.placed(risks, Section.RISKS, "plan.md"),
            *run.items,
        ),
        recorded=frozenset(filter(has.get, Section)),
        facts={**({"Session": session_id} if session_id else {}), **run.facts},
        extras=(*_document_extras(work), *run.extras),
        context=context_of(documents.contract_statuses(contracts) if contracts else [], work.activity),
        rank=Rank(
            shelved=Shelved.ARCHIVED if pad.is_archived else None,
            all_done={card.state for card in work.cards} == {"done"},
            latest=pad.is_current,
            work=(f"checkpoints:{pad.session_folder}",) if pad.is_checkpoint else (),
        ),
        session=AgentSession(session_id),
        original=Original(text or f"# {title}\n\n{run.saved.at}"),
        problems=tuple(map(": ".join, dict.fromkeys(pad.problems))),
    )


def complete(checkpoint: Checkpoint, project: Project, now: datetime) -> Checkpoint:
    """Adds what YakOS's recovery step would: its lines of the recap, and its warnings."""
    work = _Work(pad := Scratchpad(Path(checkpoint.path), project))
    lines = recap_lines(checkpoint, pad, work.activity, work.outlines, now)
    recap = {"Project": work.control.name, **lines, **checkpoint.context.recap}
    findings = concerns(pad, work.activity, work.cards, work.control.name, now) if pad.is_current else ()
    return replace(checkpoint, context=replace(checkpoint.context, recap=recap), findings=findings)


def _standing(cards: list[Card]) -> Overview:
    if not cards:
        return Overview()
    free = [card for card in cards if card.state in ("in_progress", "open") and not card.blocker]
    done = sum(card.state == "done" for card in cards)
    return Overview(
        status="in progress" if free else "blocked" if done < len(cards) else "done",
        next_action=free[0].title if free else None,
        progress=Progress(done, len(cards), f"{done} of {len(cards)} tasks done"),
    )


def _card_items(cards: list[Card]) -> Iterator[Item]:
    for card in cards:
        if card.state == "done":
            yield replace(card.item, section=Section.COMPLETED)
            continue
        state = State.BLOCKED if card.blocker else State(card.state)
        yield replace(card.item, state=state)
        if state is State.BLOCKED:
            text = f"{card.title}: {card.blocker}" if card.blocker else card.title
            yield Item(Section.BLOCKERS, text, path=card.item.path, line=card.item.line)


def _document_extras(work: _Work) -> Iterator[Extra]:
    for title, name, role in _EXTRAS:
        if (outline := work.outlines.get(name)) and (text := documents.without_title(outline)):
            yield Extra(title, text, role, work.pad.files[name])


def _from_manifest(pad: Scratchpad) -> _Run:
    """A checkpoint's summary.md is placeholder text, so it is not read."""
    name = "manifest.json" if "manifest.json" in pad.files else "manifest.txt"
    try:
        manifest, lost = load_data(pad.text(name) or "", name)
    except Unreadable as error:
        manifest, lost = None, f"all of it ({error.reason})"
    if lost:
        pad.report(name, f"damaged. Lost: {lost}")
    created, share, session_id, runtime = (
        as_text(dig(manifest, key)) for key in ("created", "context_pct", "session_id", "runtime")
    )
    saved = Saved()
    if moment := parse_time(created):
        saved = Saved(moment.at, precise=moment.precise)
        if moment.note:
            pad.report(name, moment.note)
    elif named := time_in_name(pad.folder.name):
        saved = Saved(named.at.replace(tzinfo=UTC), TimeOrigin.NAME)
    facts = {"Context used": f"{share.removesuffix('%')}%"} if share else {}
    return _Run(saved, session_id or (pad.text("session-id.txt") or "").strip(), runtime, facts)


def _from_logs(work: _Work) -> _Run:
    activity = work.activity
    times = [activity.latest, activity.started, *(event.at for event in activity.history)]
    saved = Saved(max(filter(None, times), default=None))
    if not saved.at and (written := work.pad.modified(*work.texts)):
        saved = Saved(datetime.fromtimestamp(written, UTC), TimeOrigin.MTIME)
    end = activity.ended if work.pad.is_current else None
    facts = {
        "Team": activity.newest("team_name"),
        "Ended": f"{end.clock}, {ending(end)}".removesuffix(", ") if end else None,
    }
    return _Run(
        saved,
        activity.newest("session_id"),
        activity.newest("runtime"),
        {name: fact for name, fact in facts.items() if fact},
        tuple(_outcomes(activity.hooks)),
        recent_logs(activity),
    )


def _outcomes(hooks: list[Event]) -> Iterator[Item]:
    """Each hook's last verdict: one that blocked once may have passed since. Telemetry hooks only report."""
    for hook, event in {event.get("hook"): event for event in hooks if event.severity in _RESULTS}.items():
        reason = event.get("reason")
        detail = f"warning: {reason}".removesuffix(": ") if event.severity == "WARN" else reason
        check = Check(_RESULTS[event.severity], detail or None)
        yield Item(Section.VALIDATION, f"{hook} hook", check=check, path=event.log)
        if event.severity == "BLOCK":
            agent = event.get("agent") or "an agent"
            yield Item(Section.BLOCKERS, f"The {hook} hook blocked {agent}: {reason or event.clock}", path=event.log)
