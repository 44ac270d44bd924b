"""What a file is to GSD, as far as its path tells."""

import os
import re
from enum import Enum, auto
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


# The first that matches the end of a path, in any letter case.
_KINDS = (
    (None, r"(-outline|\.pre-bounce|-plan-review|-context|-research|-uat|-spec|-discussion-log|-validation)\.md"),
    (Kind.JOB, r"/async-jobs/[^/]+\.json"),
    (Kind.HANDOFF, r"/handoff\.json"),
    (Kind.STATE, r"/state\.md"),
    (Kind.NOTE, r"/(\.?continue-here[^/]*|(\w+-)?continue)\.md"),
    (Kind.SUMMARY, r"[/-]summary(-\d[^/]*)?\.md"),
    (Kind.PLAN, r"[/-]plan(-\d[^/]*)?\.md"),
    (Kind.VERIFICATION, r"[/-]verification\.md"),
    (Kind.NOTE, r"(/\.planning|/phases/[^/]+)/[^/]*handoff[^/]*\.md"),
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


def kind_of(path: str) -> Kind | None:
    posix = path.replace(os.sep, "/")
    return next((kind for kind, pattern in _PATTERNS if pattern.search(posix)), None)


def spot_of(path: str) -> Spot:
    folders = Path(path).parent.parts
    tops = [index for index, name in enumerate(folders) if name in (PLANNING, GSD2)]
    if not tops:
        return Spot(Path(*folders, PLANNING), (), ())
    top, rest = Path(*folders[: tops[-1] + 1]), folders[tops[-1] + 1 :]
    depth = int(bool(rest) and rest[0] not in _NOT_A_PROJECT and not _ARCHIVE.fullmatch(rest[0]))
    if rest[depth : depth + 1] == ("workstreams",) and len(rest) > depth + 1:
        depth += 2
    return Spot(top, rest[:depth], rest[depth:])


def phase_number(text: str | None) -> str | None:
    """`2.10` from `02.10-exports` or `Phase 2.10 of 4`: one spelling for all."""
    found = _PHASE_NUMBER.match((text or "").strip("*`\"' "))
    return found[1].casefold() if found else None


def phase_order(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]
