"""Where in its roadmap a GSD file says the work is: the phase, the plan and the task."""

import re
from typing import NamedTuple

from bearings.formats.tree import Tree, as_int
from bearings.model.legacy import Checkpoint, Progress
from bearings.reader.paths import is_path
from bearings.reader.scalars import plain
from bearings.reader.words import value_of
from bearings.sources.gsd.layout import phase_number

Position = dict[str, str]
"""Those of `_KEYS` that a file has a value for."""

_LONGEST = 300
_KEYS = (
    *("phase", "phase_name", "phase_slug", "phase_dir", "plan", "total_plans", "task", "total_tasks"),
    *("milestone", "slice", "step", "total_steps"),
)
_NUMBER_AND_NAME = re.compile(r"(?:phase[\s_-]*)?\d[\d.]*[a-z]?(?: (?:of|/) (\d{1,4})|/(\d{1,4}))?(.*)", re.IGNORECASE)
_OUT_OF = re.compile(r"(\d{1,4}) ?(?:of|/) ?(\d{1,4})")
_NAME = re.compile(r"[\s:—–-]*(?:\((?P<aside>[^()]+)\)|(?P<rest>[^(—–]*?)(?: -+ | *[(—–]|$))")
_FINISHED = re.compile(r"(?:phase[ _])?(?:complete|done|verified)", re.IGNORECASE)
_SHOUTED = re.compile(r"[A-Z]{3,}(?:ED|ING|TE)\b")
_NO_VALUE = frozenset({"default", "milestone", "unknown", "tbd"})


class Phase(NamedTuple):
    number: str | None
    total: int | None
    name: str | None

    @property
    def title(self) -> str:
        counted = self.number and f"Phase {self.number}" + (f" of {self.total}" if self.total else "")
        return ": ".join(filter(None, (counted, self.name)))


NO_PHASE = Phase(None, None, None)


class Document(NamedTuple):
    """What one of GSD's files says."""

    checkpoint: Checkpoint
    phase: Phase


def take_position(keys: dict[str, Tree]) -> Position:
    """Remove and return the keys that mean something else to GSD than in other handoffs."""
    taken = {key: str(keys.pop(key)) for key in _KEYS if isinstance(keys.get(key), str)}
    if isinstance(kind_of_work := keys.get("context"), str) and " " not in kind_of_work:
        del keys["context"]
    return {key: value for key, text in taken.items() if (value := given(text))}


def given(value: str | None) -> str | None:
    """`value` on one line, unless it only stands in for one: `null`, `—`, `default`."""
    text = " ".join(plain(value or "").split())
    is_blank = not any(map(str.isalnum, text)) or value_of(text) == "none" or text.casefold() in _NO_VALUE
    return None if is_blank else text


def phase_in(*values: str | None, name: str | None = None) -> Phase:
    """From `03-csv-export`, `3 of 4 (CSV export)` and the like. Later values only fill the gaps of the first."""
    phases = [_phase(text[:_LONGEST]) for text in map(given, values) if text]
    number = next((phase.number for phase in phases if phase.number), None)
    same = [phase for phase in phases if phase.number == number]
    names = (given(name), *(phase.name for phase in same))
    total = next((phase.total for phase in same if phase.total), None)
    return Phase(number, total, next((spoken(name) for name in names if name), None))


def _phase(text: str) -> Phase:
    number, parts = phase_number(text), _NUMBER_AND_NAME.match(text)
    if not number or not parts:
        return Phase(None, None, text)
    found = _NAME.match(parts[3])
    name = (found["aside"] or found["rest"]).strip(" .,✅✓") if found else ""
    # What follows the number is as often its state: `3 — COMPLETE`.
    is_name = any(map(str.isalpha, name)) and not value_of(name.partition(" / ")[0]) and not _SHOUTED.match(name)
    return Phase(number, as_int(parts[1] or parts[2]), name if is_name else None)


def spoken(name: str) -> str:
    """A slug as words, without the id that starts a quick task's or a spike's."""
    return name if " " in name else re.sub(r"[-_]+", " ", re.sub(r"^(?:quick-)?(?:\d{6}-\w{3}|\d+)-(?=.)", "", name))


def is_finished(status: str | None) -> bool:
    return bool(_FINISHED.match(status or ""))


def set_task(checkpoint: Checkpoint, position: Position) -> None:
    """The milestone, the plan and the task that a pause was in, and with them its progress."""
    plan, total_plans = position.get("plan", "0"), position.get("total_plans")
    if "/" in plan and is_path(plan):
        checkpoint.declared.append(plan)
        checkpoint.files.append(plan)
    if plan != "0":
        checkpoint.facts["Plan"] = f"{plan} of {total_plans}" if total_plans else plan
    if milestone := position.get("milestone"):
        checkpoint.facts["Milestone"] = milestone
    noun = "step" if "step" in position else "task"
    current = position.get(noun, "").removesuffix(".0")
    if pair := _OUT_OF.match(current):
        number, total = as_int(pair[1]), as_int(pair[2])
    else:
        number = as_int(current) if current.isdecimal() else None
        total = as_int(position.get(f"total_{noun}s"))
    if total and number is not None and number <= total:
        done = number if is_finished(checkpoint.status) else max(number - 1, 0)
        label = f"{noun} {number} of {total}" if number else f"0 of {total} {noun}s"
        checkpoint.progress = Progress(done=done, total=total, label=label)
    elif current not in ("", "0"):
        checkpoint.facts[noun.capitalize()] = current
