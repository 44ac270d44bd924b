"""A scratchpad, or a checkpoint of one, as a checkpoint."""

import shlex
from collections import Counter
from datetime import UTC, datetime
from functools import cached_property

from bearings.formats.data import load_data
from bearings.formats.dates import parse_time, time_in_name
from bearings.formats.outline import Outline, parse_outline
from bearings.formats.tree import as_text, dig
from bearings.model.display import age
from bearings.model.errors import Unreadable
from bearings.model.legacy import Check, Checkpoint, CheckResult, Progress, Section, SectionRole
from bearings.reader.fields import set_time
from bearings.sources.base import NotACheckpoint
from bearings.sources.yakos import documents
from bearings.sources.yakos.activity import Activity, Event, message_line, read_activity
from bearings.sources.yakos.control import control_of
from bearings.sources.yakos.documents import Card
from bearings.sources.yakos.scratchpad import DOCUMENTS, Scratchpad

_SHOWN = 10
_RESULTS: dict[str, CheckResult] = {"BLOCK": "blocked", "WARN": "pass", "PASS": "pass"}
_ENDINGS = {"team_deleted": "team deleted", "session_end_without_team_delete": "ended with its team still there"}
_ORDER = ("in_progress", "blocked", "open", "done")


class Reader:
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
        board, status, plan = map(self.outlines.get, ("kanban.md", "status.md", "plan.md"))
        cards = (
            (board and documents.cards(board, column_decides=True))
            or (status and documents.cards(status, column_decides=False))
            or (plan and documents.plan_cards(plan))
        )
        return sorted(cards or [], key=lambda card: _ORDER.index(card.state))

    def read(self) -> Checkpoint:
        pad = self.pad
        place = pad.folder.relative_to(pad.work).as_posix()
        entry = pad.folder.name if pad.is_checkpoint else f"{self.control.name}/{place}"
        checkpoint = Checkpoint(id=entry, working_dir=self.control.repository, latest=pad.is_current)
        self._add_plan(checkpoint)
        self._add_tasks(checkpoint)
        self._add_notes(checkpoint)
        checkpoint.text = "\n\n".join(f"# {name}\n\n{text.strip()}" for name, text in self.texts.items())
        if pad.is_checkpoint:
            self._add_manifest(checkpoint)
        else:
            self._add_activity(checkpoint)
        if not (checkpoint.text or checkpoint.saved_at):
            if pad.problems:
                raise Unreadable(pad.folder, pad.problems[0])
            raise NotACheckpoint("an empty scratchpad: no plan, task, decision or activity yet")
        checkpoint.title = (checkpoint.objective or f"YakOS session of {self.control.name}") + self._kind()
        checkpoint.shelved = "archived" if pad.is_archived else None
        checkpoint.text = checkpoint.text or f"# {checkpoint.title}\n\n{checkpoint.saved_at}"
        checkpoint.survey = [Section(title="Session ledger", text=self._ledger())]
        checkpoint.problems += dict.fromkeys(pad.problems)
        return checkpoint

    def _kind(self) -> str:
        """A title of its own also keeps a checkpoint from superseding the scratchpad that it copies."""
        if self.pad.is_checkpoint:
            return " (checkpoint)"
        return f" · {self.pad.folder.name}" if self.pad.is_archived else ""

    def _add_plan(self, checkpoint: Checkpoint) -> None:
        if plan := self.outlines.get("plan.md"):
            checkpoint.objective = documents.plan_title(plan)
            self._add_section(checkpoint, "Active Plan", "plan.md", "plan")
            if (risks := documents.plan_risks(plan)) is not None:
                checkpoint.risks += risks
                checkpoint.says_none.add("risks")

    def _add_tasks(self, checkpoint: Checkpoint) -> None:
        cards = self.cards
        checkpoint.completed = [card.text for card in cards if card.state == "done"]
        checkpoint.remaining = [card.as_task() for card in cards if card.state != "done"]
        checkpoint.blockers = [
            f"{card.title}: {card.blocker}" if card.blocker else card.title
            for card in cards
            if card.blocker or card.state == "blocked"
        ]
        if not cards:
            return
        free = [card for card in cards if card.state in ("in_progress", "open") and not card.blocker]
        done = len(checkpoint.completed)
        checkpoint.says_none |= {"remaining", "completed", "blockers"}
        checkpoint.next_action = free[0].title if free else None
        checkpoint.all_done = not checkpoint.remaining
        checkpoint.status = "in progress" if free else "blocked" if checkpoint.remaining else "done"
        checkpoint.progress = Progress(done=done, total=len(cards), label=f"{done} of {len(cards)} tasks done")

    def _add_notes(self, checkpoint: Checkpoint) -> None:
        if decided := self.outlines.get("decisions.md"):
            checkpoint.decisions = documents.decisions(decided)
            checkpoint.says_none.add("decisions")
        if summary := self.outlines.get("SESSION-SUMMARY.md"):
            checkpoint.summary = documents.without_title(summary)
        self._add_section(checkpoint, "Status", "status.md")
        self._add_section(checkpoint, "Contracts", "contracts.md")
        contracts = self.outlines.get("contracts.md")
        if contracts and (statuses := Counter(documents.contract_statuses(contracts))):
            checkpoint.recap["Contracts"] = ", ".join(f"{number} {status}" for status, number in statuses.items())

    def _add_section(self, checkpoint: Checkpoint, title: str, name: str, role: SectionRole = "other") -> None:
        if (outline := self.outlines.get(name)) and (text := documents.without_title(outline)):
            checkpoint.sections.append(Section(title=title, text=text, role=role, path=self.pad.files[name]))

    def _add_manifest(self, checkpoint: Checkpoint) -> None:
        """Its summary.md is placeholder text, so it is not read."""
        pad = self.pad
        name = "manifest.json" if "manifest.json" in pad.files else "manifest.txt"
        try:
            manifest, lost = load_data(pad.text(name) or "", name)
        except Unreadable as error:
            manifest, lost = None, f"all of it ({error.reason})"
        if lost:
            pad.report(name, f"damaged. Lost: {lost}")
        if created := parse_time(as_text(dig(manifest, "created"))):
            set_time(checkpoint, created)
        elif named := time_in_name(pad.folder.name):
            checkpoint.saved_at, checkpoint.saved_at_origin = named.at.replace(tzinfo=UTC), "name"
        if share := as_text(dig(manifest, "context_pct")):
            checkpoint.facts["Context used"] = f"{share.removesuffix('%')}%"
        checkpoint.work = [f"checkpoints:{pad.session_folder}"]
        session_id = as_text(dig(manifest, "session_id")) or (pad.text("session-id.txt") or "").strip()
        _add_session(checkpoint, session_id, as_text(dig(manifest, "runtime")))

    def _add_activity(self, checkpoint: Checkpoint) -> None:
        activity = self.activity
        times = [activity.latest, activity.started, *(event.at for event in activity.history)]
        checkpoint.saved_at = max(filter(None, times), default=None)
        if not checkpoint.saved_at and (written := self.pad.modified(*self.texts)):
            checkpoint.saved_at, checkpoint.saved_at_origin = datetime.fromtimestamp(written, UTC), "mtime"
        _add_session(checkpoint, activity.newest("session_id"), activity.newest("runtime"))
        if team := activity.newest("team_name"):
            checkpoint.facts["Team"] = team
        if self.pad.is_current and (end := activity.ended):
            checkpoint.facts["Ended"] = f"{end.clock}, {_ending(end)}"
        _add_outcomes(checkpoint, activity.hooks)
        for title, lines in (
            ("Messages", map(message_line, activity.messages[-_SHOWN:])),
            ("Recent hooks", map(_hook_line, activity.hooks[-_SHOWN:])),
        ):
            if text := "\n".join(f"- {line}" for line in lines):
                checkpoint.sections.append(Section(title=title, text=text))
                checkpoint.text += f"\n\n# {title}\n\n{text}"

    def _ledger(self) -> str:
        newest_first = reversed(self.activity.ledger[-_SHOWN:])
        return "\n".join(f"- {_ledger_line(event)}" for event in newest_first) or "It is empty."


def severity(event: Event) -> str:
    return "BLOCK" if event.get("decision").casefold() == "block" else event.get("severity").upper()


def _add_outcomes(checkpoint: Checkpoint, hooks: list[Event]) -> None:
    """Each hook's last verdict: one that blocked once may have passed since. Telemetry hooks only report."""
    outcomes = {event.get("hook"): event for event in hooks if severity(event) in _RESULTS}
    for hook, event in outcomes.items():
        verdict, reason = severity(event), event.get("reason")
        detail = f"warning: {reason}".removesuffix(": ") if verdict == "WARN" else reason
        checkpoint.validation.append(Check(check=f"{hook} hook", result=_RESULTS[verdict], detail=detail or None))
        if verdict == "BLOCK":
            agent = event.get("agent") or "an agent"
            checkpoint.blockers.append(f"The {hook} hook blocked {agent}: {reason or event.clock}")


def _add_session(checkpoint: Checkpoint, session_id: str | None, runtime: str | None) -> None:
    if session_id and session_id != "unknown" and session_id[0].isalnum():
        checkpoint.session_id = checkpoint.facts["Session"] = session_id
        options = ["--runtime", runtime] if runtime and runtime.isalnum() else []
        checkpoint.next_command = shlex.join(["yakos", "start", *options, "--resume", session_id])


def _hook_line(event: Event) -> str:
    agent = f" ({event.get('agent')})" if event.get("agent") else ""
    reason = f": {event.get('reason')[:400]}" if event.get("reason") else ""
    return f"{event.clock} {event.get('hook')} {severity(event)}{agent}{reason}"


def _ledger_line(event: Event) -> str:
    if event.get("action"):
        return f"{event.clock} {event.get('action')} {event.get('tag')}".rstrip()
    team, seconds = event.get("team_name"), event.fields.get("duration_seconds")
    length = f"after {age(seconds)}" if isinstance(seconds, int) and seconds >= 60 else ""
    parts = [team and f"team {team}", event.get("session_id"), _ending(event), length]
    return f"{event.clock} {', '.join(filter(None, parts))}"


def _ending(event: Event) -> str:
    return _ENDINGS.get(event.get("exit_kind"), event.get("exit_kind"))
