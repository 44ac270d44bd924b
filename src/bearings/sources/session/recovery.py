"""Gathering a `Session` from what a transcript's reader tells, turn by turn, so that rewound turns can be left out."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypedDict

from bearings.formats.records import Record, text_at
from bearings.formats.text import read_text
from bearings.model.display import headline
from bearings.model.errors import Unreadable
from bearings.model.item import State
from bearings.sources.session.commands import check_in, outcome
from bearings.sources.session.recovered import Rejection, Run, Session, Task

LINE, PARAGRAPH, PAGE = 300, 2000, 20_000
_ALL_PROMPTS = 1_000_000
_MOST_PROMPTS = 5
_MOST_REJECTIONS = 5
_MOST_CHECKS = 20
_MOST_TASKS = 100
_MOST_CALLS = 100
_MOST_FILES = 200
_STATES = {state.value: state for state in State}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Call(NamedTuple):
    tool: str
    subject: str = ""
    """Its command or its file."""
    on_success: Callable[..., None] | None = None


class Todo(NamedTuple):
    """A task, or a change to one: what is empty stays as it was."""

    id: str
    text: str = ""
    status: str = ""
    waits_for: tuple[str, ...] = ()
    """The ids of other todos."""


class _Edit(NamedTuple):
    path: str
    in_order: bool


class Latest(TypedDict, total=False):
    """Values of which only the last counts."""

    reply: str
    summary: str
    explanation: str
    """Of the todo list. It stands in for a summary."""
    todo_list: list[Todo]
    plan_path: str
    proposed_plan: str
    accepted_plan: str
    is_plan_rejected: bool
    stopped_by: str


@dataclass(slots=True, eq=False)
class Turn:
    """A prompt and all that followed it. Every client rewinds by whole turns."""

    parent: "Turn | None" = None
    prompts: list[str] = field(default_factory=list)
    latest: Latest = field(default_factory=Latest)
    work: list[_Edit | Run | Todo | Rejection] = field(default_factory=list)


class Recovery:
    """A reader tells it what happened, in order. Only the turns that lead to the last one make the `Session`."""

    def __init__(self) -> None:
        self.start = self.turn = Turn()
        self.calls: dict[str, Call] = {}
        self.actions = self.unknown_records = self.damaged_lines = 0
        self._last_active = "1971"
        self._proposed = ""
        self._touched: dict[str, Turn] = {}

    def happened_at(self, timestamp: object) -> None:
        """A client spells all its times alike, so they are compared as text, and only the latest is parsed."""
        if isinstance(timestamp, str) and self._last_active < timestamp < "3":
            self._last_active = timestamp

    def prompted(self, text: str, after: Turn | None = None) -> None:
        """A new turn. If it comes `after` an earlier one than the last, those in between were rewound."""
        self.rewound_to(Turn(after or self.turn))
        self.remarked(text)

    def remarked(self, text: str) -> None:
        """What the person typed in the middle of a turn."""
        if text := clip(text, PAGE):
            self.turn.prompts.append(text)

    def rewound_to(self, turn: Turn | None) -> None:
        self.turn = turn or self.start
        self.calls.clear()  # The session went on, so it did not end in any of them.

    def acted(self, reply: str = "") -> None:
        self.actions += 1
        self.turn.latest["stopped_by"] = ""
        if reply and (reply := clip(reply, PARAGRAPH)):
            self.turn.latest["reply"] = reply

    def stopped(self, error: str) -> None:
        self.turn.latest["stopped_by"] = clip(" ".join(error[:PAGE].split()), LINE) or "an API error"

    def summarised(self, summary: str) -> None:
        if summary := clip(summary, PAGE):
            self.turn.latest["summary"] = summary

    def called(self, call_id: str, call: Call) -> None:
        self.calls[call_id] = call
        if len(self.calls) > _MOST_CALLS:
            del self.calls[next(iter(self.calls))]

    def edited(self, path: str, *, in_order: bool = True) -> None:
        """An edit that is not told `in_order` may have come before the checks or after them."""
        if path:
            self.turn.work.append(_Edit(clip(path, PARAGRAPH), in_order))

    def delegated(self, subagent: Session) -> None:
        """Of a subagent's work, only its edits count."""
        for path in subagent.files:
            self.edited(path, in_order=False)

    def ran(self, command: str, status: int | None, output: str) -> None:
        if check := check_in(command):
            result, detail = outcome(check, status, output)
            run = Run(clip(check.name, LINE), clip(detail, LINE) or None, result, clip(command, PARAGRAPH))
            self.turn.work.append(run)

    def changed_task(self, todo: Todo) -> None:
        self.turn.work.append(todo._replace(text=clip(todo.text, PARAGRAPH)))

    def listed_tasks(self, tasks: Iterable[Record], key: str) -> None:
        """A list that is sent whole each time. Each task has a `status`, and its text under `key`."""
        self.turn.latest["todo_list"] = [
            Todo(f"#{number}", clip(text_at(task, key), PARAGRAPH), text_at(task, "status"))
            for number, task in enumerate(tasks)
        ]

    def proposed_plan(self, text: str) -> None:
        self._proposed = clip(text, PAGE) or self._proposed
        self.turn.latest.update({"proposed_plan": self._proposed, "is_plan_rejected": False})

    def accepted_plan(self) -> None:
        self.turn.latest.update({"accepted_plan": self._proposed, "is_plan_rejected": False})

    def rejected_plan(self, reason: str) -> None:
        self.turn.latest["is_plan_rejected"] = True
        self.turn.work.append(Rejection(clip(self._proposed, PARAGRAPH), clip(reason, PARAGRAPH)))

    def touched(self, thing: str) -> None:
        """Something that the client keeps in a file of its own, which no rewind changes back."""
        self._touched[thing] = self.turn

    def spoilt(self) -> set[str]:
        """The things last `touched` in a turn that was rewound."""
        live = set(self._live_turns())
        return {thing for thing, turn in self._touched.items() if turn not in live}

    def finish(self, known: Session, plan_folders: Iterable[Path] = ()) -> Session:
        """`known` has what belongs to no turn. A transcript can name any file, so a plan must be in `plan_folders`."""
        for call in self.calls.values():
            self.ran(call.subject, None, "")
        turns = self._live_turns()
        latest = Latest()
        for turn in turns:
            latest.update(turn.latest)
        prompts = [prompt for turn in turns for prompt in turn.prompts]
        last_prompts = tuple(clip(prompt, PARAGRAPH) for prompt in prompts[-_MOST_PROMPTS:])
        work = [step for turn in turns for step in turn.work]
        todos = _todos([*(step for step in work if isinstance(step, Todo)), *latest.get("todo_list", [])])
        plan, plan_path = self._plan(latest, plan_folders)
        edited = _last_of(step.path for step in work if isinstance(step, _Edit))
        files = _last_of(os.path.join(known.cwd, path) for path in edited)
        unfinished = (f"{call.tool}: {call.subject}" if call.subject else call.tool for call in self.calls.values())
        return replace(
            _with_tasks(known, todos),
            title=clip(known.title, LINE),
            cwd=clip(known.cwd, PARAGRAPH),
            last_cwd=clip(known.last_cwd, PARAGRAPH),
            branch=clip(known.branch, LINE),
            last_active=_time(self._last_active),
            turns=self.actions,
            goal=clip(prompts[0], PARAGRAPH) if prompts else "",
            prompts=last_prompts,
            earlier_prompts=_within_bounds([prompt for prompt in dict.fromkeys(prompts) if prompt not in last_prompts]),
            reply=latest.get("reply", ""),
            summary=latest.get("summary") or latest.get("explanation", ""),
            plan=plan,
            plan_path=plan_path,
            rejections=tuple(step for step in work if isinstance(step, Rejection))[-_MOST_REJECTIONS:],
            files=tuple(clip(path, PARAGRAPH) for path in files[-_MOST_FILES:]),
            checks=tuple(_checks(work))[-_MOST_CHECKS:],
            unfinished=tuple(clip(call, LINE) for call in unfinished),
            stopped_by=latest.get("stopped_by", ""),
            damaged_lines=self.damaged_lines,
            unknown_records=self.unknown_records,
        )

    def _live_turns(self) -> list[Turn]:
        turns = [self.turn]
        while parent := turns[-1].parent:
            turns.append(parent)
        return turns[::-1]

    def _plan(self, latest: Latest, folders: Iterable[Path]) -> tuple[str, str]:
        """Its text and its file. After a rejection the file holds the rejected one."""
        if latest.get("is_plan_rejected"):
            return latest.get("accepted_plan", ""), ""
        text, path = latest.get("proposed_plan", ""), clip(latest.get("plan_path", ""), PARAGRAPH)
        if path in self.spoilt():
            return text, ""
        with suppress(Unreadable, ValueError):
            if path and any(Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top)) for top in folders):
                return clip(read_text(path).text, PAGE), path
        return text, path


def clip(text: str, length: int) -> str:
    text = text.strip()
    text = text if len(text) <= length else f"{text[: length - 1]}…"
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _time(timestamp: str) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(timestamp)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _last_of(values: Iterable[str]) -> list[str]:
    """Each once, in the order of their last occurrences."""
    return list(dict.fromkeys(reversed(list(values))))[::-1]


def _within_bounds(prompts: list[str]) -> tuple[str, ...]:
    """The longest are cut first, since they are mostly pasted output."""
    length = PAGE
    while length > 1 and sum(min(len(prompt), length) for prompt in prompts) > _ALL_PROMPTS:
        length //= 2
    return tuple(clip(prompt, length) for prompt in prompts)


def _checks(work: list[_Edit | Run | Todo | Rejection]) -> Iterator[Run]:
    """The last run of each."""
    last_edit = max((at for at, step in enumerate(work) if isinstance(step, _Edit) and step.in_order), default=-1)
    runs = {step.check: (at, step) for at, step in enumerate(work) if isinstance(step, Run)}
    for at, run in sorted(runs.values()):
        detail = "; ".join(filter(None, [run.detail, "files were edited after this run" if at < last_edit else None]))
        yield replace(run, detail=detail or None)


def _todos(changes: list[Todo]) -> dict[str, Todo]:
    todos: dict[str, Todo] = {}
    for change in changes:
        was = todos.get(change.id, Todo(change.id))
        if change.status in ("deleted", "cancelled"):
            todos.pop(change.id, None)
        elif text := change.text or was.text:
            waits_for = tuple(dict.fromkeys(was.waits_for + change.waits_for))[-_MOST_TASKS:]
            todos[change.id] = Todo(change.id, text, change.status or was.status, waits_for)
        if len(todos) > _MOST_TASKS:
            del todos[next((todo.id for todo in todos.values() if todo.status == "completed"), change.id)]
    return todos


def _with_tasks(session: Session, todos: dict[str, Todo]) -> Session:
    remaining, completed, blockers = [], [], []
    for title, todo in {headline(todo.text): todo for todo in todos.values()}.items():
        awaited = [todos[key] for key in todo.waits_for if key in todos]
        if todo.status == "completed":
            completed.append(todo.text)
        elif names := [headline(other.text) for other in awaited if other.status != "completed"]:
            remaining.append(Task(todo.text, State.BLOCKED))
            blockers.append(clip(f"“{title}” waits for: {'; '.join(names)}", PARAGRAPH))
        else:
            remaining.append(Task(todo.text, _STATES.get(todo.status, State.OPEN)))
    return replace(session, remaining=tuple(remaining), completed=tuple(completed), blockers=tuple(blockers))
