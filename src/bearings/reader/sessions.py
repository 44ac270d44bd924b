"""A file to which each session appends. Only the newest session says what is still open."""

from datetime import datetime

from bearings.formats.dates import parse_time
from bearings.formats.outline import Part
from bearings.reader.headings import read_heading

_PLANS = ("remaining", "next_action")
_LASTING = ("decisions", "learnings", "risks", "completed")


def split_sessions(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """The parts that hold today, and what is left of earlier sessions: their plans, blockers and results."""
    dated = {index: at for index, part in enumerate(parts) if _has_plans(part) and (at := _time_of(part))}
    if len(set(dated.values())) < 2:
        return parts, []
    newest = max(dated.values())
    earlier = [parts[index] for index in sorted(dated, key=dated.__getitem__, reverse=True) if dated[index] < newest]
    current = [part for index, part in enumerate(parts) if dated.get(index, newest) == newest]
    lasting = [sub for part in earlier for sub in part.parts if _lasts(sub)]
    over = [Part(part.title, part.level, part.lines, [s for s in part.parts if not _lasts(s)]) for part in earlier]
    return current + lasting, over


def _time_of(part: Part) -> datetime | None:
    moment = parse_time(part.title)
    return moment.at if moment else None


def _has_plans(part: Part) -> bool:
    if read_heading(part.title).meaning in _PLANS or not any(map(str.isdigit, part.title)):
        return False
    titles = [*(sub.title for sub in part.parts), *(label.name for block in part.blocks if (label := block.label))]
    return any(read_heading(title).meaning in _PLANS for title in titles)


def _lasts(part: Part) -> bool:
    return read_heading(part.title).meaning in _LASTING
