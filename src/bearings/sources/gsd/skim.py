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
from bearings.model.errors import Unreadable
from bearings.sources.gsd.layout import Spot, phase_number, slice_number, spot_of

_TIMES = ("last_updated", "timestamp", "saved_at", "paused_at", "last_session", "last_activity", "paused", "date")
_PLACES = ("phase", "current_phase", "milestone", "active_milestone", "slice", "active_slice")
_JSON_KEYS = ("phase_dir", "phase_name", "completed_tasks", "remaining_tasks", "human_actions_pending")
_KEYS = (*_TIMES, *_PLACES, *_JSON_KEYS, "resume_file", "next_action")
_LABELLED = re.compile(
    rf"""(?:^[^\w\n]{{0,12}}|[{{,] ?")({"|".join(_KEYS).replace("_", "[ _]")})[*_"]{{0,2}} ?:(?=([^\n]{{0,300}}))""",
    re.IGNORECASE | re.MULTILINE,
)


class Skim(NamedTuple):
    saved: Moment | None
    phase: str | None
    """Its number, or that of GSD 2's slice."""
    phase_folder: str | None
    """The name of the folder that a HANDOFF.json says it was paused in."""
    resume_file: str
    has_gsd_keys: bool
    has_next_action: bool


def skim(path: str) -> Skim | None:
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
    return Skim(
        saved=next(filter(None, (parse_time(values.get(key)) for key in _TIMES)), None),
        phase=_phase(spot_of(path), values),
        phase_folder=re.split(r"[/\\]+", values.get("phase_dir", "").rstrip("/\\"))[-1] or None,
        resume_file=values.get("resume_file", "").replace("\\", "/"),
        has_gsd_keys=any(key in values for key in _JSON_KEYS),
        has_next_action=bool(values.get("next_action")),
    )


def _phase(spot: Spot, values: dict[str, str]) -> str | None:
    if spot.is_gsd2:
        milestone = values.get("milestone") or values.get("active_milestone")
        return spot.slice or slice_number(milestone, values.get("slice") or values.get("active_slice"))
    return spot.phase or phase_number(values.get("phase")) or phase_number(values.get("current_phase"))


def _bare(value: str) -> str:
    value = value.strip("*_` \t")
    if value[:1] in ('"', "'"):
        return value[1:].partition(value[0])[0]
    return "" if value.startswith("null") else value
