"""What a file is to GSD, as far as its path tells."""

import os
import re
from enum import Enum, auto
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from bearings.formats.patterns import lazy_regex

PLANNING = ".planning"
GSD2 = ".gsd"
_ACTIVE_WORKSTREAM = "active-workstream"


class Kind(Enum):
    NOTE = auto()
    HANDOFF = auto()
    STATE = auto()
    PLAN = auto()
    SUMMARY = auto()
    VERIFICATION = auto()
    AGENT = auto()
    JOB = auto()
    POINTER = auto()
    ROADMAP = auto()
    DATABASE = auto()


# The first that matches the end of a path, in any letter case. A phase's other documents can look like its plans.
_KINDS = (
    (None, r"(-outline|\.pre-bounce|-plan-review|-context|-research|-uat|-spec|-discussion-log|-validation)\.md"),
    (Kind.JOB, r"/async-jobs/[^/]+\.json"),
    (Kind.HANDOFF, r"/handoff\.json"),
    (Kind.STATE, r"/state\.md"),
    (Kind.DATABASE, r"/gsd\.db"),
    (Kind.ROADMAP, r"/(roadmap|milestones)\.md"),
    (Kind.NOTE, r"/(\.?continue-here[^/]*|([\w-]+-)?continue)\.md"),
    (Kind.SUMMARY, r"[/-]summary(-\d[^/]*)?\.md"),
    (Kind.PLAN, r"[/-]plan(-\d[^/]*)?\.md"),
    (Kind.VERIFICATION, r"[/-]verification\.md"),
    (Kind.NOTE, r"(/\.planning|/\.gsd|/phases/[^/]+)/[^/]*handoff[^/]*\.md"),
    (Kind.AGENT, r"/current-agent-id\.txt"),
    (Kind.POINTER, f"/{_ACTIVE_WORKSTREAM}"),
)
_PATTERNS = [(kind, lazy_regex(f"(?:{pattern})$", re.IGNORECASE)) for kind, pattern in _KINDS]
_NOT_A_PROJECT = frozenset(
    {"async-jobs", "codebase", "debug", "deliberations", "milestones", "phases", "quick", "research", "sketches"}
    | {"spikes", "threads", "todos", "workstreams"}
)
_ARCHIVE = lazy_regex(r"[._]?(archive|backup|old$).*", re.IGNORECASE)
# A project's code may lead the number, as in `CK-02-cart` or `[CK.01] 02`, and so may a milestone's, as in `1-02`.
_PHASE = lazy_regex(
    r"(?i:phase[\s_-]*)?(?:\[?[A-Z]\w{0,20}\.\d\d+(?:-|\] ?(?:Phase )?)|[A-Z][A-Z\d_]{0,20}-(?=[\d.]+[A-Z]?-))?"
    r"0*(\d\d?-\d\d(?:\.\d{1,4})*|\d{1,4}[A-Za-z]?(?:\.\d{1,4})*)(?![^\W_])"
)
_PLAN_NUMBER = lazy_regex(r"(?:plan-|summary-)?(\d+[a-z]?(?:[.-]\d+[a-z]?(?![a-z]))*)")
_UNIT_IDS = lazy_regex(r"\b([MST])(\d{1,4})(?![^\W_])", re.IGNORECASE)
_FLAT_NOTE = lazy_regex(r"(\d{1,4})-(?:(\d{1,4})-)?continue\.md", re.IGNORECASE)

Unit = tuple[int, ...]
"""A milestone, slice or task of GSD 2, by its numbers: `M001/S03` is (1, 3)."""


class Spot(NamedTuple):
    """Where a file lies in GSD's layout."""

    top: Path
    """The `.planning` or `.gsd` folder. A file beside that folder belongs to it too."""
    stream: tuple[str, ...]
    """The folders of a nested project or a workstream, each of which has a state of its own."""
    below: tuple[str, ...]
    """The folders between those and the file."""

    @property
    def home(self) -> Path:
        return self.top.joinpath(*self.stream)

    @property
    def pointer(self) -> Path:
        """The file that names the active workstream."""
        return self.top / _ACTIVE_WORKSTREAM

    @property
    def is_gsd2(self) -> bool:
        return self.top.name == GSD2

    @property
    def workstream(self) -> str | None:
        return self.stream[-1] if "workstreams" in self.stream[:-1] else None

    @property
    def archived(self) -> bool:
        shipped = not self.is_gsd2 and self.below[:1] == ("milestones",)
        return shipped or any(map(_ARCHIVE.fullmatch, self.below[:1] + self.below[:-1]))

    @property
    def phase_folder(self) -> str | None:
        """The name of the phase's folder, if it lies in one."""
        holders = [index for index, name in enumerate(self.below[:-1]) if name.endswith("phases")]
        return self.below[holders[0] + 1] if holders else None

    @property
    def phase(self) -> str | None:
        return phase_number(self.phase_folder)

    @property
    def side_work(self) -> str | None:
        """The name of the folder of a quick task or a spike, if it lies in one."""
        return self.below[1] if len(self.below) > 1 and not self.phase_folder else None


@lru_cache(maxsize=4096)
def kind_of(path: str) -> Kind | None:
    end = "/".join(["", *path.replace(os.sep, "/").split("/")[-3:]])
    return next((kind for kind, pattern in _PATTERNS if pattern.search(end)), None)


def spot_of(path: str) -> Spot:
    return _spot_of_folder(os.path.dirname(path))


@lru_cache(maxsize=4096)
def _spot_of_folder(folder: str) -> Spot:
    folders = Path(folder).parts
    tops = [index for index, name in enumerate(folders) if name in (PLANNING, GSD2)]
    if not tops:
        return Spot(Path(*folders, PLANNING), (), ())
    top, rest = Path(*folders[: tops[-1] + 1]), folders[tops[-1] + 1 :]
    is_nested_project = rest and rest[0] not in _NOT_A_PROJECT and not _ARCHIVE.fullmatch(rest[0])
    depth = 1 if is_nested_project else 0
    if rest[depth : depth + 1] == ("workstreams",) and len(rest) > depth + 1:
        depth += 2
    return Spot(top, rest[:depth], rest[depth:])


def split_phase(text: str | None) -> tuple[str | None, str]:
    """A phase's number in one spelling, and what follows it: `2.10` from `02.10-exports` or `Phase 2.10 of 4`."""
    text = (text or "").strip("*`\"' ")
    found = _PHASE.match(text)
    return (found[1].casefold(), text[found.end() :]) if found else (None, text)


def phase_number(text: str | None) -> str | None:
    return split_phase(text)[0]


def is_same(phase: str | None, other: str | None) -> bool:
    """`3` is also the same as `3-24`, which is how a folder such as `03-24-hour-clock` reads."""
    return bool(phase and other) and (f"{phase}-".startswith(f"{other}-") or f"{other}-".startswith(f"{phase}-"))


def is_past(phase: str | None, earlier: str | None) -> bool:
    """Whether `phase` comes after `earlier` in a roadmap: 2.10 does after 2.9."""
    return bool(phase and earlier and not is_same(phase, earlier) and _in_order(phase) > _in_order(earlier))


def _in_order(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]


def plan_names(path: str) -> set[tuple[str, str]]:
    """What a plan and its summary have in common: the rest of the name, or just its number."""
    folder, name = os.path.split(path.casefold())
    number = _PLAN_NUMBER.match(name)
    return {(folder, re.sub("plan|summary", "", name)), *([(folder, number[1])] if number else [])}


def unit_in(*texts: str | None) -> Unit:
    """From `M001/S03` or `M001: Billing`, `S03`. Of each kind of id, the first counts."""
    ids = _UNIT_IDS.findall(" ".join(filter(None, texts)))
    numbers = {letter.upper(): int(number) for letter, number in reversed(ids)}
    return tuple(numbers[letter] for letter in takewhile(numbers.__contains__, "MST"))


def unit_ids(unit: Unit) -> list[str]:
    return [f"{letter}{number:0{width}}" for letter, width, number in zip("MST", (3, 2, 2), unit, strict=False)]


def ids_in_path(path: str) -> str:
    """The ids of a GSD 2 note, from `milestones/M001/slices/S03/` or from its successor's `01-03-CONTINUE.md`."""
    if flat := _FLAT_NOTE.fullmatch(os.path.basename(path)):
        return f"M{flat[1]} S{flat[2] or ''}"
    return " ".join(spot_of(path).below)


def is_later(unit: Unit, other: Unit) -> bool:
    """A slice is neither before nor after its own milestone or tasks."""
    return unit[: len(other)] > other[: len(unit)]
