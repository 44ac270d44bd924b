"""What is recovered of a session, whichever agent ran it. Every part is bounded, however long the session."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from bearings.model.display import headline
from bearings.model.item import State
from bearings.sources.session.commands import check_in, outcome
from bearings.sources.session.snapshot import Run, Session, Task

LINE, PARAGRAPH, PAGE = 300, 2000, 20_000
MOST_TASKS = 100
_MOST_PROMPTS = 5
_MOST_CHECKS = 20
_MOST_FILES = 200
_MOST_CALLS = 100
_STATES: dict[str, State] = {state.value: state for state in State}
_SURROGATE = re.compile("[\ud800-\udfff]")

_Value = TypeVar("_Value")


class Call(NamedTuple):
    tool: str
    subject: str = ""
    """Its command or its file."""
    on_success: Callable[..., None] | None = None


class Todo(NamedTuple):
    text: str
    status: str
    waits_for: tuple[str, ...] = ()
    """The ids of other todos."""


class Recovery:
    """Gathers a `Session` from what a transcript's reader tells it, in the order that it happened."""

    def __init__(self, agent: str) -> None:
        self.session = Session(agent=agent)
        self.calls: dict[str, Call] = {}
        self.todos: dict[str, Todo] = {}
        self.turns = 0
        self._latest = datetime.min.replace(tzinfo=UTC)
        self._files: dict[str, None] = {}
        self._checks: dict[str, Run] = {}
        self._edited_since: set[str] = set()

    def happened_at(self, timestamp: str) -> None:
        try:
            moment = datetime.fromisoformat(timestamp)
        except ValueError:
            return
        self._latest = max(self._latest, moment if moment.tzinfo else moment.replace(tzinfo=UTC))

    def prompted(self, text: str) -> None:
        if text := clip(text, PARAGRAPH):
            self.session.goal = self.session.goal or text
            self.session.prompts = [*self.session.prompts, text][-_MOST_PROMPTS:]
            self.calls.clear()  # The session went on, so it did not end in any of them.

    def called(self, call_id: str, call: Call) -> None:
        _keep_latest(self.calls, call_id, call._replace(subject=call.subject[:PAGE]), _MOST_CALLS)

    def edited(self, path: str, *, in_order: bool = True) -> None:
        """An edit that is not told `in_order` may have come before the checks or after them."""
        if path:
            _keep_latest(self._files, path[:PARAGRAPH], None, _MOST_FILES)
            self._edited_since.update(self._checks if in_order else ())

    def planned(self, todo_id: str, todo: Todo) -> None:
        if todo.status == "deleted":
            self.todos.pop(todo_id, None)
        elif todo.text:
            self.todos[todo_id] = todo._replace(text=clip(todo.text, PARAGRAPH))
            if len(self.todos) > MOST_TASKS:
                done = (key for key, other in self.todos.items() if other.status == "completed")
                del self.todos[next(done, todo_id)]

    def replanned(self, todos: list[Todo]) -> None:
        """A list that is sent whole each time, and has no ids."""
        self.todos = {key: todo for key, todo in self.todos.items() if not key.startswith("#")}
        for number, todo in enumerate(todos):
            self.planned(f"#{number}", todo)

    def ran(self, command: str, status: int | None, output: str) -> None:
        if check := check_in(command):
            result, detail = outcome(check, status, output)
            name = clip(check.name, LINE)
            run = Run(check=name, result=result, detail=clip(detail, LINE) or None, command=clip(command, PARAGRAPH))
            _keep_latest(self._checks, name, run, _MOST_CHECKS)
            self._edited_since.intersection_update(self._checks.keys() - {name})

    def finish(self, damaged_lines: int) -> Session:
        session = self.session
        for call in self.calls.values():
            self.ran(call.subject, None, "")
            session.unfinished.append(clip(f"{call.tool}: {call.subject}" if call.subject else call.tool, LINE))
        for name in self._edited_since:
            check = self._checks[name]
            check.detail = "; ".join(filter(None, [check.detail, "files were edited after this run"]))
        self._sort_todos()
        session.last_active = self._latest if self._latest.year > 1970 else None
        session.files, session.checks = list(self._files), list(self._checks.values())
        session.turns, session.damaged_lines = self.turns, damaged_lines
        return session

    def _sort_todos(self) -> None:
        for todo in {headline(todo.text): todo for todo in self.todos.values()}.values():
            if todo.status == "completed":
                self.session.completed.append(todo.text)
                continue
            awaited = [self.todos[key] for key in todo.waits_for if key in self.todos]
            names = [headline(other.text) for other in awaited if other.status != "completed"]
            state = State.BLOCKED if names else _STATES.get(todo.status, State.OPEN)
            self.session.remaining.append(Task(text=todo.text, state=state))
            if names:
                self.session.blockers.append(clip(f"“{headline(todo.text)}” waits for: {'; '.join(names)}", PARAGRAPH))


def clip(text: str, length: int) -> str:
    text = text.strip()
    return _SURROGATE.sub("\ufffd", text if len(text) <= length else f"{text[: length - 1]}…")


def _keep_latest(kept: dict[str, _Value], key: str, value: _Value, most: int) -> None:
    kept.pop(key, None)
    kept[key] = value
    if len(kept) > most:
        del kept[next(iter(kept))]
