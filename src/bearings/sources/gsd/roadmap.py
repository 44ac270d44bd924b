"""What ROADMAP.md and MILESTONES.md tell: the milestones that have shipped, and each phase's name and goal."""

import re
from collections.abc import Iterable
from functools import cached_property

from bearings.formats.text import text_in
from bearings.sources.gsd.layout import is_past, is_same, split_phase
from bearings.sources.gsd.skim import Skim

_SHIPPED = re.compile(r"^(?:#|- |<summary>).{0,200}?\bshipped\W{1,3}(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)
_PHASES = re.compile(r"\bphases (\d{1,4}) ?[-–] ?(\d{1,4})", re.IGNORECASE)
_PHASE_HEADING = re.compile(r"^#{2,4} (Phase .{1,200})\n((?:[^#\n].{0,999}\n|\n){0,6})", re.MULTILINE)
_REMARK = re.compile(r" (?:[(\[✅✓]|[—–-] [A-Z]{4})")
_GOAL = re.compile(r"^\W{0,4}Goal[*: ]++([^\[\n].*)", re.MULTILINE)


class Roadmap:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)

    @cached_property
    def _text(self) -> str:
        return "\n".join(map(text_in, self._paths)) + "\n"

    @cached_property
    def _shipments(self) -> dict[str, str]:
        """Each line that says that a milestone shipped, with the day."""
        return {found[0]: found[1] for found in _SHIPPED.finditer(self._text)}

    def shipped_since(self, file: Skim, *, or_that_day: bool = False) -> bool:
        """Whether a milestone shipped after the day on which `file` was written."""
        if not file.saved:
            return False
        day = file.saved.at.date().isoformat()
        return any(shipped > day or (or_that_day and shipped == day) for shipped in self._shipments.values())

    def has_overtaken(self, state: Skim) -> bool:
        """Whether the milestone that a state describes has shipped."""
        is_listed = any(state.milestone in line.replace("*", " ").split() for line in self._shipments)
        if state.milestone and not is_listed:
            return False
        return self.shipped_since(state) or (is_listed and state.says_milestone_is_over)

    def shipped_before(self, phase: str | None, present: str | None) -> bool:
        """Whether `phase` is in a shipped milestone that ended before the `present` phase."""
        whole = (phase or "").partition(".")[0]
        ranges = {found for line in self._shipments for found in _PHASES.findall(line)}
        if len(dict(ranges)) < len(ranges):  # Two start alike, so each milestone numbers its phases anew.
            return False
        ended = ((first, last) for first, last in ranges if whole and is_past(present, last))
        return any(not is_past(first, whole) and not is_past(whole, last) for first, last in ended)

    def name_and_goal(self, phase: str | None) -> tuple[str | None, str | None]:
        """Both None if two milestones have a phase of that number."""
        entries = {}
        for heading, below in _PHASE_HEADING.findall(self._text):
            number, name = split_phase(heading)
            if is_same(number, phase):
                entries[_REMARK.split(name.strip(" :—–-*"))[0]] = next(iter(_GOAL.findall(below)), None)
        return entries.popitem() if len(entries) == 1 else (None, None)
