"""When a checkpoint was saved, on the clock that commits and files are dated by.

Its own word comes first. But models give only a day, drop the zone or round the minute, and then the file knows better.
"""

import os
from dataclasses import dataclass
from datetime import datetime, time

from bearings.model.legacy import Checkpoint

HOUR = 3600
DAY = 24 * HOUR

_WIDEST_ZONE = 14 * HOUR
_LATE_NIGHT = 6 * HOUR  # Work that runs past midnight keeps the day it began on.
_WRITING = 300  # From looking up the time to writing the file.
_SKEW = 60


@dataclass(frozen=True)
class Clock:
    saved: float
    written: float | None
    """Its file's time. A clone, a copy or a checkout makes this later than it really was."""
    in_future: bool = False
    remark: str = ""

    def is_later(self, touched: float) -> bool:
        """Whether a file that was touched then was surely touched after the checkpoint was saved."""
        # Files written in one tick of the system's clock have equal times.
        return touched > self.saved and touched >= (self.written or 0)


def read_clock(checkpoint: Checkpoint, now: datetime) -> Clock:
    present = now.timestamp()
    written = _written(checkpoint.path, present)
    said = checkpoint.saved_at or now
    start = said.timestamp()
    whole_day = not checkpoint.saved_at_precise or said.time() == time.min
    if written is not None and -_WIDEST_ZONE <= written - start <= (DAY + _LATE_NIGHT if whole_day else _WRITING):
        if not whole_day and start > present + _SKEW:
            return Clock(written, written, remark="Its saved time is in the future, so its file's is used.")
        return Clock(written, written)
    if start > present + _SKEW:
        return Clock(written or present, written, in_future=True)
    # It may have been saved as late as the end of the day, or the second, that it names.
    return Clock(start + (DAY if whole_day else 1) - 0.001, written)


def _written(path: str, present: float) -> float | None:
    try:
        about = os.stat(path)
    except (OSError, ValueError):
        return None
    # A file that is written whole and then moved into place arrives a moment after its mtime.
    arrived = about.st_ctime if 0 < about.st_ctime - about.st_mtime < 0.05 else about.st_mtime
    return arrived if arrived <= present + _SKEW else None
