"""Shannon's waves: which are done, which are to come, and what that makes the next step."""

from typing import NamedTuple

from bearings.formats.tree import Tree, as_int, as_list, as_text
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint, Progress, Section, Task
from bearings.reader.items import as_items
from bearings.reader.marks import State, state_of
from bearings.sources.shannon.record import Record

NEXT_WAVE_COMMAND = "/shannon:wave"


class Wave(NamedTuple):
    number: int | None
    name: str | None = None
    state: State | None = None
    details: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        counted = None if self.number is None else f"Wave {self.number}"
        return ": ".join(filter(None, (counted, self.name))) or "A wave"

    @property
    def item(self) -> str:
        return " — ".join(filter(None, (self.title, "; ".join(self.details))))


class Waves(NamedTuple):
    current: int | None
    total: int | None
    done: list[Wave]
    coming: list[Wave]
    problems: list[str]

    @property
    def next(self) -> Wave | None:
        """The wave to resume or to start; None when all are done, or none is recorded."""
        if self.current is None or self.current < 1:
            return next(iter(self.coming), None)
        if not any(wave.number == self.current for wave in self.done):
            listed = next((wave for wave in self.coming if wave.number == self.current), Wave(self.current))
            return listed._replace(state=listed.state or "in_progress")
        later = (wave for wave in self.coming if wave.number is None or wave.number > self.current)
        unlisted = Wave(self.current + 1) if self.current < (self.total or 0) else None
        return next(later, unlisted)


def take_waves(record: Record) -> Waves:
    counts = {key: record.text(key) for key in ("current_wave", "total_waves")}
    current, total = map(_number_in, counts.values())
    problems = [
        f"`{key}` is not a number: {text[:60]}" for key, text in counts.items() if text and _number_in(text) is None
    ]
    finished = record.take("completed_waves")
    if isinstance(finished, str) and finished.isdecimal() and len(finished) < 4:  # How many, not which.
        finished = [str(number + 1) for number in range(int(finished))]
    listed = [_wave(entry, "done") for entry in [*as_list(finished), *(record.entries("wave_history") or [])]]
    listed += [_wave(entry, None) for entry in record.entries("pending_waves") or []]
    done = [wave for wave in listed if wave.state == "done"]
    return Waves(current, total, done, [wave for wave in listed if wave.state != "done"], problems)


def _number_in(text: str | None) -> int | None:
    return as_int((text or "").casefold().removeprefix("wave").lstrip("_- "))


def _wave(entry: Tree, state: State | None) -> Wave:
    if not isinstance(entry, dict):
        text = as_text(entry) or ""
        return Wave(as_int(text), None, state) if text.isdecimal() else Wave(None, text, state)
    record = Record(entry)
    number, name = as_int(record.take("wave_number", "wave", "number")), record.text("name", "wave_name")
    state = state_of(record.text("status") or "") or state
    agents = ", ".join(as_items(record.take("agents", "agents_used")))
    results = record.text("results_key", "results_memory_key")
    details = [agents and f"agents: {agents}", results and f"results in {results}", as_text(record.rest)]
    return Wave(number, name, state, tuple(filter(None, details)))


def add_waves(checkpoint: Checkpoint, waves: Waves) -> None:
    checkpoint.problems += waves.problems
    checkpoint.completed += [wave.item for wave in waves.done]
    for wave in waves.coming:
        checkpoint.remaining.append(
            Task(text=wave.item, state=wave.state if wave.state and wave.state != "done" else "open")
        )
    if waves.done or waves.coming:
        lines = (f"- {wave.item} ({(wave.state or 'open').replace('_', ' ')})" for wave in waves.done + waves.coming)
        checkpoint.sections.insert(0, Section(title="Waves", text="\n".join(lines)))
    add_position(checkpoint, waves)
    _add_next_step(checkpoint, waves)


def add_position(checkpoint: Checkpoint, waves: Waves) -> None:
    current, total = waves.current, waves.total
    if current is None:
        return
    checkpoint.facts["Wave"] = str(current) if total is None else f"{current} of {total}"
    if total is None:
        return
    if 0 < current <= total:
        done = min(len(waves.done) or current - 1, total)
        label = f"wave {current} of {total}, {round(100 * done / total)}% done"
        checkpoint.progress = Progress(done=done, total=total, label=label)
    else:
        checkpoint.findings.append(invalid_state(f"It is at wave {current} of {total}, which cannot be"))


def invalid_state(message: str) -> Finding:
    advice = "Check it against the phase plan, or resume from an earlier checkpoint."
    return Finding(code="state-invalid", severity="warning", message=message, advice=advice)


def _add_next_step(checkpoint: Checkpoint, waves: Waves) -> None:
    if waves.current is not None and waves.total is not None and waves.current > waves.total:
        return
    if not (wave := waves.next):
        return
    is_begun = wave.state in ("in_progress", "blocked")
    named = wave.title.replace("Wave", "wave", 1) if wave.number else wave.title
    step = f"Resume {named}" if is_begun else f"Start {named}"
    checkpoint.next_action = "\n\n".join(filter(None, (checkpoint.next_action, step)))
    if not is_begun:
        checkpoint.next_command = checkpoint.next_command or NEXT_WAVE_COMMAND
