"""Where in its roadmap a GSD file says the work is: the milestone, the phase, the plan and the task."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from bearings.formats.tree import Tree, as_int
from bearings.model.checkpoint import Content, Progress
from bearings.reader.paths import is_path
from bearings.reader.scalars import plain
from bearings.reader.words import value_of
from bearings.sources.gsd.layout import split_phase

_LONGEST = 300
_KEYS = (
    *("phase", "phase_name", "phase_slug", "phase_dir", "plan", "total_plans", "task", "total_tasks"),
    *("milestone", "slice", "step", "total_steps"),
)
_TOTAL = re.compile(r"(?: of | / |/)(\d{1,4})")
_PLAN_NUMBER = re.compile(r"(?:\d[\d.]*[a-z]?-){0,2}(\d+)")
_OUT_OF = re.compile(r"(\d{1,4}) ?(?:of|/) ?(\d{1,4})")
_NAME = re.compile(r"[\s:—–-]*(?:\((?P<aside>[^()]+)\)|(?P<rest>[^(—–]*?)(?: -+ | *[(—–✅]|$))")
_FINISHED = re.compile(r"(?:phase[ _])?(?:complete|done|verified)", re.IGNORECASE)
_SHOUTED = re.compile(r"[A-Z]{3,}(?:ED|ING|TE)\b")
_CUT_SLUGS = (40, 60)
"""The lengths to which GSD cuts a slug, even within a word."""
_NO_VALUE = frozenset({"default", "milestone", "unknown", "tbd"})


class Phase(NamedTuple):
    number: str | None = None
    total: int | None = None
    name: str | None = None

    @property
    def title(self) -> str:
        counted = self.number and f"Phase {self.number}" + (f" of {self.total}" if self.total else "")
        return ": ".join(filter(None, (counted, self.name)))

    def named(self, name: str | None) -> "Phase":
        """A name that somebody wrote out beats one made from a folder's."""
        return self._replace(name=name) if name and (not self.name or self.name.islower()) else self


NO_PHASE = Phase()


@dataclass(frozen=True, slots=True)
class Position:
    """All but `phase` are as written, such as `1 of 2` or `S03: Exports`."""

    phase: Phase = NO_PHASE
    phase_line: str | None = None
    """The `Phase:` line of a STATE.md, which may say more than `phase` holds."""
    plan: str | None = None
    milestone: str | None = None
    slice: str | None = None
    task: str | None = None

    @property
    def facts(self) -> dict[str, str]:
        values = (self.phase_line, self.plan, self.milestone, self.slice, self.task)
        names = ("Phase", "Plan", "Milestone", "Slice", "Task")
        return {name: value for name, value in zip(names, values, strict=True) if value}

    @property
    def units(self) -> tuple[str, str | None]:
        """GSD 2's `M001 S03` and `Exports`: each unit's id, and the name of the smallest that has one."""
        units = [unit.partition(" ") for unit in (self.milestone, self.slice, self.task) if unit]
        names = [name.lstrip("—–-: ") for _, _, name in units if name]
        return " ".join(unit_id.rstrip(":") for unit_id, _, _ in units), names[-1] if names else None


def plan_number(plan: str | None) -> int | None:
    """A plan's number within its phase: 2 from `2`, `03-02`, `03-02-export` and `2 of 3`."""
    found = _PLAN_NUMBER.match(plan or "")
    return as_int(found[1]) if found else None


def take_keys(keys: dict[str, Tree]) -> dict[str, str]:
    """Remove and return the keys that mean something else to GSD than in other handoffs."""
    taken = {key: str(keys.pop(key)) for key in _KEYS if isinstance(keys.get(key), str)}
    if isinstance(kind_of_work := keys.get("context"), str) and " " not in kind_of_work:
        del keys["context"]
    return {key: value for key, text in taken.items() if (value := given(text))}


def given(value: str | None) -> str | None:
    """`value` on one line, unless it only stands in for one: `null`, `—`, `default`."""
    text = " ".join(plain(value or "").split())
    text = text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text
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
    number, rest = split_phase(text)
    if not number:
        return Phase(name=text)
    total = _TOTAL.match(rest)
    found = _NAME.match(rest, total.end() if total else 0)
    name = (found["aside"] or found["rest"]).strip(" .,✅✓") if found else ""
    # What follows the number is as often its state: `3 — COMPLETE`.
    is_name = any(map(str.isalpha, name)) and not value_of(name.partition(" / ")[0]) and not _SHOUTED.match(name)
    return Phase(number, as_int(total[1]) if total else None, name if is_name else None)


def spoken(name: str) -> str:
    """A slug as words, without the id that starts a quick task's or a spike's."""
    if " " in name:
        return name
    slug = re.sub(r"^(?:quick-)?(?:\d{6}-\w{3}|\d+)-(?=.)", "", name)
    words = re.sub(r"[-_]+", " ", slug)
    return f"{words.rpartition(' ')[0]}…" if len(slug) in _CUT_SLUGS and " " in words else words


def is_finished(status: str | None) -> bool:
    return bool(_FINISHED.match(status or ""))


def positioned(content: Content, keys: dict[str, str], phase: Phase) -> tuple[Content, Position]:
    """The position that a pause's `keys` give, and its content with the progress and the plan file that they name."""
    plan, total_plans = keys.get("plan", "0"), keys.get("total_plans")
    references = content.references
    if "/" in plan and is_path(plan):
        references = replace(references, declared=(*references.declared, plan), files=(*references.files, plan))
    noun = "step" if "step" in keys else "task"
    current = keys.get(noun, "").removesuffix(".0")
    progress = _progress(noun, current, keys.get(f"total_{noun}s"), content.overview.status)
    position = Position(
        phase,
        plan=None if plan == "0" else f"{plan} of {total_plans}" if total_plans else plan,
        milestone=keys.get("milestone"),
        task=None if progress or current in ("", "0") or noun == "step" else current,
    )
    step = current if noun == "step" and not progress and current != "0" else None
    content = replace(content, references=references).adding(facts={"Step": step})
    return content.with_overview(progress=progress or content.overview.progress), position


def _progress(noun: str, current: str, out_of: str | None, status: str | None) -> Progress | None:
    if pair := _OUT_OF.match(current):
        current, out_of = pair.groups()
    number, total = as_int(current) if current.isdecimal() else None, as_int(out_of)
    if not total or number is None or number > total:
        return None
    label = f"{noun} {number} of {total}" if number else f"0 of {total} {noun}s"
    return Progress(number if is_finished(status) else max(number - 1, 0), total, label)
