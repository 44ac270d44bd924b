"""Shannon's waves: which are done, which are to come, and what that makes the next step."""

from dataclasses import replace
from typing import NamedTuple

from bearings.formats.tree import Tree, as_int, as_list, as_text, line_of
from bearings.model.checkpoint import Content, Progress, listing
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Section, State
from bearings.reader.marks import state_of
from bearings.sources.shannon.record import Record, texts_of

NEXT_WAVE_COMMAND = "/shannon:wave"


class Wave(NamedTuple):
    number: int | None
    name: str | None = None
    state: str | None = None
    details: tuple[str, ...] = ()
    line: int | None = None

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
    done: tuple[Wave, ...] = ()
    coming: tuple[Wave, ...] = ()
    problems: tuple[str, ...] = ()

    @property
    def next(self) -> Wave | None:
        """The wave to resume or to start; None when all are done, or none is recorded."""
        if self.current is not None and self.total is not None and self.current > self.total:
            return None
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
    done = tuple(wave for wave in listed if wave.state == "done")
    return Waves(current, total, done, tuple(wave for wave in listed if wave.state != "done"), tuple(problems))


def _number_in(text: str | None) -> int | None:
    return as_int((text or "").casefold().removeprefix("wave").lstrip("_- "))


def _wave(entry: Tree, state: str | None) -> Wave:
    line = line_of(entry)
    if not isinstance(entry, dict):
        text = as_text(entry) or ""
        return Wave(as_int(text), None, state, (), line) if text.isdecimal() else Wave(None, text, state, (), line)
    record = Record(entry)
    number, name = as_int(record.take("wave_number", "wave", "number")), record.text("name", "wave_name")
    state = state_of(record.text("status") or "") or state
    agents = ", ".join(texts_of(record.take("agents", "agents_used")))
    results = record.text("results_key", "results_memory_key")
    details = [agents and f"agents: {agents}", results and f"results in {results}", as_text(record.rest)]
    return Wave(number, name, state, tuple(filter(None, details)), line)


def with_waves(content: Content, waves: Waves) -> Content:
    """The waves as work done and left, and the next of them as the next step."""
    overview = content.overview
    if wave := waves.next:
        is_begun = wave.state in ("in_progress", "blocked")
        named = wave.title.replace("Wave", "wave", 1) if wave.number else wave.title
        steps = filter(None, [overview.next_action, f"Resume {named}" if is_begun else f"Start {named}"])
        command = overview.next_command or (None if is_begun else NEXT_WAVE_COMMAND)
        content = content.with_overview(next_action="\n\n".join(steps), next_command=command)
    done = (Item(Section.COMPLETED, wave.item, line=wave.line) for wave in waves.done)
    coming = (Item(Section.REMAINING, it.item, state=State(it.state or "open"), line=it.line) for it in waves.coming)
    lines = (f"{wave.item} ({(wave.state or 'open').replace('_', ' ')})" for wave in waves.done + waves.coming)
    content = replace(content, extras=listing("Waves", lines) + content.extras)
    return with_position(content, waves).adding(items=[*done, *coming], problems=waves.problems)


def with_position(content: Content, waves: Waves) -> Content:
    current, total = waves.current, waves.total
    if current is None:
        return content
    content = content.adding(facts={"Wave": str(current) if total is None else f"{current} of {total}"})
    if total is None:
        return content
    if not 0 < current <= total:
        return with_invalid_state(content, f"It is at wave {current} of {total}, which cannot be")
    done = min(len(waves.done) or current - 1, total)
    progress = Progress(done, total, f"wave {current} of {total}, {round(100 * done / total)}% done")
    return content.with_overview(progress=progress)


def with_invalid_state(content: Content, message: str) -> Content:
    advice = "Check it against the phase plan, or resume from an earlier checkpoint."
    return content.adding(findings=[Finding("state-invalid", Severity.WARNING, message, advice=advice)])
