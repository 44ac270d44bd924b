"""The few facts that tell which GSD files belong together.

They are needed at every refresh, so they are picked out of the text without parsing it. One pattern serves
front matter, label lines and JSON alike.
"""

import os
import re
from functools import lru_cache
from typing import NamedTuple

from bearings.formats.dates import Moment, parse_time
from bearings.formats.text import read_text
from bearings.formats.tree import as_int
from bearings.model.errors import Unreadable
from bearings.sources.gsd.layout import Kind, Unit, ids_in_path, kind_of, phase_number, spot_of, unit_in

_TIMES = (
    *("last_updated", "timestamp", "saved_at", "saved", "paused_at"),
    *("last_session", "last_activity", "paused", "date", "created"),
)
_PLACES = ("phase", "current_phase", "milestone", "active_milestone", "slice", "active_slice", "task", "active_task")
_JSON_KEYS = ("phase_dir", "phase_name", "completed_tasks", "remaining_tasks", "human_actions_pending")
_KEYS = (*_TIMES, *_PLACES, *_JSON_KEYS, "resume_file", "next_action", "status", "plan")
_LABELLED = re.compile(
    rf"""(?:^[^\w\n]{{0,12}}|[{{,] ?")({"|".join(_KEYS).replace("_", "[ _]")})[*_"]{{0,2}} ?:(?=([^\n]{{0,300}}))""",
    re.IGNORECASE | re.MULTILINE,
)
_GSD_WORDS = re.compile(
    r"gsd|current (?:position|focus)|session continuity|project state|<(?:current_state|next_action)>", re.I
)
_REMAINING = re.compile(r'remaining[ _](?:work|tasks)(?:(?!\n## |</|"blockers"|"decisions").){0,3000}', re.I | re.S)
_LEADING_PLAN = re.compile(
    r'(?:^[^\w\n]{0,12}|"(?:id|name)": ?")(?:execute )?(?:plan )?(\d[\d.]{0,8}-\d\d)\b', re.I | re.M
)
_MILESTONE_OVER = re.compile(
    r"^\W{0,4}(?:status|phase|stopped.at|current focus)\W.{0,200}?"
    r"(?:milestone.{0,40}(?:complete|shipped|archived)|(?:next|between) milestone|v\d[\d.]{0,8} .{0,30}shipped)",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSE_MILESTONE = re.compile(r"next.action.{0,400}?complete-milestone", re.IGNORECASE | re.DOTALL)
_GSD2_HEADING = re.compile(r"^# Work Checkpoint\W+(.{0,80})", re.MULTILINE)
_GSD2_NEXT_TASK = re.compile(r"^Execute (T\d+)", re.MULTILINE)
# In these stages every task of the slice, every slice of the milestone, or every milestone is done.
_GSD2_LAST_STAGES = {"summarizing": 2, "validating-milestone": 1, "completing-milestone": 1, "complete": 0}
_STOPPED = re.compile(rb"^status:[ \t\"']*(blocked|halted)[ \t\"']*(?:#.*)?\r?$", re.IGNORECASE | re.MULTILINE)
_LONGEST_FRONT_MATTER = 1 << 16

AFTER_ALL = 10_000
"""In a unit, the number that comes after every task, slice or milestone."""


class Skim(NamedTuple):
    saved: Moment | None
    phase: str | None
    phase_folder: str | None
    """The name of the folder that a HANDOFF.json says it was paused in."""
    unit: Unit
    milestone: str
    status: str
    resume_file: str
    names_a_plan: bool
    """It was paused within a plan, or lists one as remaining."""
    says_milestone_is_over: bool
    asks_to_close_milestone: bool
    has_gsd_keys: bool
    has_gsd_words: bool
    has_next_action: bool


def skim_file(path: str) -> Skim | None:
    """None for a file that cannot be read. It then stays an entry of its own, and is listed with its reason."""
    try:
        status = os.stat(path)
        return _skim(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except (OSError, Unreadable):
        return None


@lru_cache(maxsize=4096)
def _skim(path: str, *_stamp: int) -> Skim | None:
    """The stamp only keys the cache."""
    values: dict[str, str] = {}
    text = read_text(path).text
    if not text.strip():
        return None
    for key, value in _LABELLED.findall(text):
        values.setdefault(key.casefold().replace(" ", "_"), _bare(value))
    spot, times = spot_of(path), filter(None, (parse_time(values.get(key)) for key in _TIMES))
    phase = spot.phase or phase_number(values.get("phase")) or phase_number(values.get("current_phase"))
    unit = _unit(path, text, values) if spot.is_gsd2 else ()
    remaining = _REMAINING.search(text)
    return Skim(
        # Of a state's front matter and its body, either may lag.
        saved=max(times, key=lambda time: time.at, default=None) if kind_of(path) is Kind.STATE else next(times, None),
        phase=None if unit else phase,
        phase_folder=re.split(r"[/\\]+", values.get("phase_dir", "").rstrip("/\\"))[-1] or None,
        unit=unit,
        milestone=values.get("milestone", "").partition(" ")[0],
        status=values.get("status", "").strip(),
        resume_file=values.get("resume_file", "").replace("\\", "/"),
        names_a_plan=bool(remaining and (_LEADING_PLAN.search(remaining[0]) or as_int(values.get("plan")))),
        says_milestone_is_over=bool(_MILESTONE_OVER.search(text)),
        asks_to_close_milestone=bool(_CLOSE_MILESTONE.search(text)),
        has_gsd_keys=any(key in values for key in _JSON_KEYS),
        has_gsd_words=bool(phase or _GSD_WORDS.search(text)),
        has_next_action=bool(values.get("next_action")),
    )


def stop_in(summary: str) -> str | None:
    """`blocked` or `halted`, if a plan's summary says so. There are hundreds, so they are not even decoded."""
    try:
        with open(summary, "rb") as file:
            before, _, rest = file.read(_LONGEST_FRONT_MATTER).partition(b"---")
    except OSError:
        return None
    found = None if before.strip(b"\xef\xbb\xbf \r\n") else _STOPPED.search(rest.partition(b"\n---")[0])
    return found[1].decode().lower() if found else None


def _unit(path: str, text: str, values: dict[str, str]) -> Unit:
    keys = (f"{prefix}{name}" for name in ("milestone", "slice", "task") for prefix in ("", "active_"))
    told = [*_GSD2_HEADING.findall(text), *_GSD2_NEXT_TASK.findall(text)]
    unit = unit_in(*(values.get(key, "").strip().partition(" ")[0] for key in keys), *told, ids_in_path(path))
    depth = _GSD2_LAST_STAGES.get(values.get("phase", "").strip()) if kind_of(path) is Kind.STATE else None
    return unit if depth is None else (*unit[:depth], AFTER_ALL)


def _bare(value: str) -> str:
    value = value.strip("*_` \t")
    if value[:1] in ('"', "'"):
        return value[1:].partition(value[0])[0]
    return "" if value.startswith("null") else value
