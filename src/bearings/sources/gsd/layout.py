"""What a file is to GSD, as far as its path tells."""

import os
import re
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

PLANNING = ".planning"
GSD2 = ".gsd"
ACTIVE_WORKSTREAM = "active-workstream"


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


# The first that matches the end of a path, in any letter case. A phase's other documents can look like its plans.
_KINDS = (
    (None, r"(-outline|\.pre-bounce|-plan-review|-context|-research|-uat|-spec|-discussion-log|-validation)\.md"),
    (Kind.JOB, r"/async-jobs/[^/]+\.json"),
    (Kind.HANDOFF, r"/handoff\.json"),
    (Kind.STATE, r"/state\.md"),
    (Kind.NOTE, r"/(\.?continue-here[^/]*|(\w+-)?continue)\.md"),
    (Kind.SUMMARY, r"[/-]summary(-\d[^/]*)?\.md"),
    (Kind.PLAN, r"[/-]plan(-\d[^/]*)?\.md"),
    (Kind.VERIFICATION, r"[/-]verification\.md"),
    (Kind.NOTE, r"(/\.planning|/\.gsd|/phases/[^/]+)/[^/]*handoff[^/]*\.md"),
    (Kind.AGENT, r"/current-agent-id\.txt"),
    (Kind.POINTER, f"/{ACTIVE_WORKSTREAM}"),
)
_PATTERNS = [(kind, re.compile(f"(?:{pattern})$", re.IGNORECASE)) for kind, pattern in _KINDS]
_NOT_A_PROJECT = frozenset(
    {"async-jobs", "codebase", "debug", "deliberations", "milestones", "phases", "quick", "research", "sketches"}
    | {"spikes", "threads", "todos", "workstreams"}
)
_ARCHIVE = re.compile(r"[._]?(archive|backup|old$).*", re.IGNORECASE)
_PHASE_NUMBER = re.compile(r"(?:phase[\s_-]*)?0*(\d{1,4}[a-z]?(?:\.\d{1,4})*)(?![^\W_])", re.IGNORECASE)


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

    def unit(self, kind: str) -> str | None:
        """The `milestone` or `slice` of GSD 2 that it lies in: `M001` for `milestones/M001/…`."""
        return dict(zip(self.below[::2], self.below[1::2], strict=False)).get(f"{kind}s")

    @property
    def slice(self) -> str | None:
        return slice_number(self.unit("milestone"), self.unit("slice"))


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


def phase_number(text: str | None) -> str | None:
    """`2.10` from `02.10-exports` or `Phase 2.10 of 4`: one spelling for all."""
    found = _PHASE_NUMBER.match((text or "").strip("*`\"' "))
    return found[1].casefold() if found else None


def slice_number(milestone: str | None, slice_name: str | None) -> str | None:
    """`1.3` from `M001` and `S03: Exports`, so that GSD 2's slices compare as phases do."""
    found = re.match(r"M(\d{1,4}).*\nS(\d{1,4})", f"{milestone}\n{slice_name}")
    return f"{int(found[1])}.{int(found[2])}" if found else None


def is_past(phase: str | None, earlier: str | None) -> bool:
    """Whether `phase` comes after `earlier` in a roadmap: 2.10 does after 2.9."""
    return bool(phase and earlier and _in_order(phase) > _in_order(earlier))


def _in_order(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]
