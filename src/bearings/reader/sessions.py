"""A file in which sessions are stacked, newest first or last. Only the newest says what is still open."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bearings.formats.dates import parse_time
from bearings.formats.names import name_of
from bearings.reader.meaning import LISTS, OPEN_WORK, Meaning
from bearings.reader.topics import Form, Topic
from bearings.reader.vocabulary import sentences as patterns
from bearings.reader.words import named

_PLANS = OPEN_WORK | {Meaning.NEXT_ACTION}


class _Stamp(NamedTuple):
    """Each is 0 if the heading does not give it."""

    day: int
    time: float
    number: int


def mark_earlier(topic: Topic) -> None:
    """Set `earlier` on each topic under this one that a later session has overtaken."""
    headings = [sub for sub in topic.topics if sub.form == Form.HEADING]
    series: dict[Meaning | None, list[tuple[Topic, _Stamp]]] = defaultdict(list)
    for sub in headings:
        if stamp := _stamp(sub):
            # `Next steps (9 June)` is overtaken by `Next steps (10 June)`, and by nothing else.
            is_list = sub.heading.meaning in LISTS and not _is_entry(sub)
            series[sub.heading.meaning if is_list else None].append((sub, stamp))
    for meaning, stamped in series.items():
        if len(stamped) > 1:
            _mark_series(_newest_first(stamped), headings, always=meaning is not None)
    past = {sub for sub in headings if re.search(patterns.PAST, sub.title.lower())}
    # "Last session" is the present, unless the file has a present beside it.
    if past and any(sub not in past and _has(sub, LISTS) for sub in headings):
        for sub in past:
            sub.earlier |= sub.heading.meaning not in OPEN_WORK or bool(re.search(patterns.OVER, sub.title.lower()))
    for sub in headings:
        if sub.topics and not sub.earlier:
            mark_earlier(sub)


def _stamp(topic: Topic) -> _Stamp | None:
    title = topic.lead.text
    if not any(map(str.isdigit, title)):
        return None
    moment, number = parse_time(title), re.search(patterns.SESSION_NUMBER, title.lower())
    if not (moment or number):
        return None
    time = moment.at.timestamp() if moment and moment.precise else 0
    return _Stamp(moment.at.toordinal() if moment else 0, time, int(number[1]) if number else 0)


def _is_entry(topic: Topic) -> bool:
    """Whether it is an entry of a log, rather than a subject that happens to have a date."""
    return bool(re.search(patterns.LOG_ENTRY, topic.title.lower()))


def _newest_first(stamped: list[tuple[Topic, _Stamp]]) -> list[list[Topic]]:
    """The sessions from the newest on. Those that nothing tells apart stay together."""
    stamps = [stamp for _, stamp in stamped]
    # The way in which the file grows orders those whose stamps do not.
    direction = _direction(stamp.number for stamp in stamps) or _direction(stamp.day for stamp in stamps)
    direction = direction or _direction(_step(topic) for topic, _ in stamped)
    is_dated = all(stamp.day for stamp in stamps)
    by_day: dict[int, list[tuple[int, Topic, _Stamp]]] = defaultdict(list)
    for place, (topic, stamp) in enumerate(stamped):
        by_day[stamp.day if is_dated else 0].append((place, topic, stamp))
    ranked: dict[tuple[float, ...], list[Topic]] = defaultdict(list)
    for day, entries in by_day.items():
        is_timed, is_numbered = (all(values) for values in zip(*(stamp[1:] for *_, stamp in entries), strict=True))
        for place, topic, stamp in entries:
            ranked[day, is_timed * stamp.time, is_numbered * stamp.number, direction * place].append(topic)
    return [ranked[rank] for rank in sorted(ranked, reverse=True)]


def _step(topic: Topic) -> int:
    """The 4 in `9 June (task 4)`, or 0."""
    return int(found[1]) if (found := re.search(patterns.STEP_NUMBER, topic.title.lower())) else 0


def _direction(values: Iterable[int]) -> int:
    """1 if they mostly rise, -1 if they mostly fall."""
    balance = sum((later > first) - (later < first) for first, later in pairwise(filter(None, values)))
    return (balance > 0) - (balance < 0)


def _mark_series(sessions: list[list[Topic]], siblings: list[Topic], *, always: bool) -> None:
    followers = {} if always else _followers({topic for session in sessions for topic in session}, siblings)
    is_overtaken = False
    for session in sessions:
        members = [member for topic in session for member in (topic, *followers.get(topic, ()))]
        for member in members:
            member.earlier = is_overtaken
        # A line such as "Read the mail" under a new date does not end the plans before it.
        is_whole = any(map(_is_entry, session)) and any(_has(member, LISTS) for member in members)
        is_overtaken |= always or is_whole or any(_has(member, _PLANS) for member in members)


def _followers(sessions: set[Topic], siblings: list[Topic]) -> dict[Topic, list[Topic]]:
    """Where a session's sections stand beside its heading instead of under it, they are those that each one repeats."""
    following: dict[Topic, list[Topic]] = defaultdict(list)
    owners: dict[str, set[Topic]] = defaultdict(set)
    current = None
    for topic in siblings:
        if topic in sessions:
            current = topic
        elif current:
            following[current].append(topic)
            owners[_kind(topic)].add(current)
    return {start: [each for each in topics if len(owners[_kind(each)]) > 1] for start, topics in following.items()}


def _kind(topic: Topic) -> str:
    return topic.heading.meaning or name_of(topic.title)


def _has(topic: Topic, meanings: frozenset[Meaning]) -> bool:
    return any(
        sub.heading.meaning in meanings
        or any(named(label.name) in meanings for block in sub.blocks if (label := block.label))
        for sub in topic.walk()
    )
