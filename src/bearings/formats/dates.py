"""The time that a piece of text or a file's name gives, in any usual spelling."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

_LONGEST = 200
_OPENING = 400
_YEARS = range(1971, 2200)

# Each month by the beginnings of its name in English, German, the Romance languages, Dutch and Russian.
_MONTH_NAMES = (
    "jan jän ene gen янв",
    "feb fév fev фев",
    "mar mär mrz maa мар",
    "apr avr abr апр",
    "may mai mag mei мая май",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aoû aou ago авг",
    "sep set сен",
    "oct okt out ott окт",
    "nov ноя",
    "dec dez déc dic дек",
)
_MONTHS = {start: number for number, names in enumerate(_MONTH_NAMES, 1) for start in names.split()}

_ZONE_HOURS = (
    "Z=0 UTC=0 GMT=0 WET=0 WEST=1 BST=1 CET=1 MEZ=1 CEST=2 MESZ=2 EET=2 EEST=3 MSK=3 ICT=7 WIB=7 HKT=8 SGT=8 AWST=8 "
    "JST=9 KST=9 AEST=10 AEDT=11 NZST=12 NZDT=13 BRT=-3 EDT=-4 EST=-5 CDT=-5 MDT=-6 MST=-7 PDT=-7 PST=-8 HST=-10"
)
_ZONES = {name: int(hours) for name, hours in (zone.split("=") for zone in _ZONE_HOURS.split())}
_AMBIGUOUS_ZONES = frozenset({"CST", "IST", "AST"})

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/._年년] ?(\d\d?) ?[-/._月월] ?(\d\d?)(?!\d)[日일]?")
_COMPACT = re.compile(r"(?<![^\W_])((?:19|20)\d\d)(\d\d)(\d\d)(?=(?:\d{4}|\d{6})?(?![\da-f]))")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\.?\d)")
_MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_NAMED = (
    rf"{_DAY}[ -](?:of |de )?{_MONTH},?[ -](?:de )?{_YEAR}",
    rf"\b{_MONTH}[ -]{_DAY},?[ -](?:\d\d:\d\d:\d\d (?:[A-Z]{{3,4}} )?)?{_YEAR}",
    rf"{_YEAR}[ -]{_MONTH}[ -]{_DAY}",
)
_PACKED_TIME = re.compile(r"[Tt_ -]?(\d\d)([-_.h]?)(\d\d)(?:\2(\d\d)(?:[.,](\d{1,9}))?)?(?![\da-f:])")
_CLOCK = re.compile(
    r"(?<![\d:+])(?P<before>下午|晚上|午後|오후)? ?(?P<hour>\d\d?)(?:[:：時时点시] ?(?P<minute>\d\d)[分분]?"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?|(?= ?[ap]\.?m\b))(?: ?(?P<half>[ap])\.?m\b\.?)?",
    re.IGNORECASE,
)
_ZONE = re.compile(r" ?\(?(?:(?:UTC|GMT)? ?([-+−])(\d\d?):?(\d\d)?(?![^\WZ])|([A-Z]{1,4})(?![^\W_]))")
_EPOCH = re.compile(r"(1\d{9})(?:\.\d+|(\d{3}))?")
_SIGNED = re.compile(
    r"(?i)\b(?:updated|written|generated|saved|prepared|created|dated?|as of)(?: on| at)?\W{1,4}(?=(.{6,40}))"
)
_DATED = re.compile(r"\W*+(?:[^\d:：|]{1,30}+[:：|]\W{0,4})?\d{4}[-/.年]|\W*+(?:\w++ )?[Dd]ate\**+:")
_NOT_THE_PRESENT = re.compile(r"(?i)due|deadline|target|release|launch|expir|until|since|next")


class Moment(NamedTuple):
    at: datetime
    """With an offset: the one written, else the local one."""
    precise: bool
    """False when only the day is known; `at` is then its start."""
    note: str | None = None
    """What had to be guessed."""


def parse_time(text: str | None) -> Moment | None:
    """The first date in `text`, with the time and zone that stand by it."""
    text = " ".join((text or "")[:_LONGEST].replace("*", "").replace("`", "").split())
    if epoch := _EPOCH.fullmatch(text):
        return Moment(datetime.fromtimestamp(int(epoch[1]), UTC) + timedelta(milliseconds=int(epoch[2] or 0)), True)
    for find_day in (_year_first, _named_month, _year_last):
        if found := find_day(text):
            return _with_time(text, *found)
    return None


def time_mentioned(text: str) -> Moment | None:
    """The time in "Last updated 9 June 2026", near the start of running text."""
    return next(filter(None, map(parse_time, _SIGNED.findall(text[:1000]))), None)


def time_labelled(text: str) -> Moment | None:
    """The time in a line such as `Audit date: 9 June 2026` among the first, under whatever heading."""
    lines = (line for line in text[:_OPENING].split("\n") if not _NOT_THE_PRESENT.search(line))
    return next(filter(None, (parse_time(line) for line in lines if _DATED.match(line))), None)


def time_in_name(name: str) -> Moment | None:
    """The time in a name such as `20260609-162000-csv.md` or `2026-06-09_16-20_csv.yaml`."""
    found = _year_first(name)
    if not found:
        return None
    clock, end = _packed_time(name, found[1].end()) or _clock_time(name, found[1]) or (None, 0)
    # In a name a hyphen after the time starts the title, never an offset.
    return _with_time(name[:end] if clock and name.startswith("-", end) else name, *found)


_Found = tuple[date, re.Match[str], str | None]


def _year_first(text: str) -> _Found | None:
    match = _YEAR_FIRST.search(text) or _COMPACT.search(text)
    day = match and _date(*map(int, match.groups()))
    return (day, match, None) if match and day else None


def _named_month(text: str) -> _Found | None:
    for pattern in _NAMED:
        for match in re.finditer(pattern, text):
            name = match["month"].casefold()
            month = _MONTHS.get(name[:4]) or _MONTHS.get(name[:3])
            if month and (day := _date(int(match["year"]), month, int(match["day"]))):
                return day, match, None
    return None


def _year_last(text: str) -> _Found | None:
    match = _YEAR_LAST.search(text)
    if not match or (len(match[4]) == 2 and match.start()):
        return None
    first, second, year = int(match[1]), int(match[3]), int(match[4]) + (2000 if len(match[4]) == 2 else 0)
    readings = [_date(year, first, second), _date(year, second, first)]
    # Those who write the month first do not use dots.
    days = list(dict.fromkeys(filter(None, readings[::-1] if match[2] == "." else readings)))
    if len(days) > 1:
        note = f"The date {match[0]} is ambiguous: read as {days[0]}, but it may be {days[1]}. Write it year first."
        return days[0], match, note
    return (days[0], match, None) if days else None


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


def _with_time(text: str, day: date, match: re.Match[str], note: str | None) -> Moment:
    clock, end = _packed_time(text, match.end()) or _clock_time(text, match) or (None, 0)
    zone, zone_note = _zone(text, end) if clock else (None, None)
    at = datetime.combine(day, clock or time(), zone)
    return Moment(at if zone else at.astimezone(), clock is not None, note or zone_note)


def _packed_time(text: str, start: int) -> tuple[time, int] | None:
    match = _PACKED_TIME.match(text, start)
    clock = match and _time(int(match[1]), match[3], match[4], match[5])
    return (clock, match.end()) if match and clock else None


def _clock_time(text: str, day: re.Match[str]) -> tuple[time, int] | None:
    """A time just after the date, else one inside or before it."""
    match = _CLOCK.search(text, day.end())
    if not match or match.start() > day.end() + 10:
        match = _CLOCK.search(text, 0, day.end())
    if not match:
        return None
    hour, half = int(match["hour"]), "p" if match["before"] else (match["half"] or "").lower()
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    clock = _time(hour, match["minute"], match["second"], match["fraction"])
    return (clock, match.end()) if clock else None


def _time(hour: int, minute: str | None, second: str | None, fraction: str | None) -> time | None:
    try:
        return time(hour, int(minute or 0), int(second or 0), int((fraction or "").ljust(6, "0")[:6]))
    except ValueError:
        return None


def _zone(text: str, start: int) -> tuple[tzinfo | None, str | None]:
    match = _ZONE.match(text, start)
    if not match:
        return None, None
    sign, hours, minutes, name = match.groups()
    if name in _AMBIGUOUS_ZONES:
        return None, f"The time zone {name} is ambiguous: the time was read as local. Write its offset."
    if name:
        return (timezone(timedelta(hours=_ZONES[name])) if name in _ZONES else None), None
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return (timezone(offset if sign == "+" else -offset) if offset <= timedelta(hours=14) else None), None
