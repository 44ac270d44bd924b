"""A file in which sessions are stacked, newest first or last. Only the newest says what is still open."""

from collections import Counter, defaultdict
from itertools import compress, groupby, pairwise

from bearings.formats.dates import parse_time
from bearings.reader.meaning import LISTS, OPEN_WORK, Meaning
from bearings.reader.sentences import shows
from bearings.reader.topics import Form, Topic
from bearings.reader.vocabulary.sentences import SESSION_NUMBER
from bearings.reader.words import named

_Stamp = tuple[int, float, int]
"""A heading's day, time and number. Each is 0 if it is not given."""


def mark_earlier(topic: Topic) -> None:
    """Set `earlier` on each topic under this one that a later session has overtaken."""
    headings = [sub for sub in topic.topics if sub.form == Form.HEADING]
    series: dict[Meaning | None, dict[Topic, _Stamp]] = defaultdict(dict)
    for sub in headings:
        if any(map(str.isdigit, sub.title)) and any(stamp := _stamp(sub.title)):
            # `Next steps (9 June)` is overtaken by `Next steps (10 June)`, and by nothing else.
            series[sub.heading.meaning if sub.heading.meaning in LISTS else None][sub] = stamp
    for meaning, stamps in series.items():
        sections, is_overtaken = _sections(stamps, [] if meaning else headings), False
        for session in _newest_first(stamps):
            members = [member for start in session for member in sections[start]]
            for member in members:
                member.earlier = is_overtaken
            # A line such as "Read the mail" under a new date does not end the plans before it.
            telling = LISTS if any(shows("log_entry", start.title) for start in session) else OPEN_WORK
            topics = [sub for member in members for sub in member.walk()]
            labels = (block.label for sub in topics for block in sub.blocks)
            inner = {sub.heading.meaning for sub in topics} | {named(label.name) for label in labels if label}
            is_overtaken |= meaning is not None or Meaning.NEXT_ACTION in inner or bool(inner & telling)
    for sub in headings:
        sub.earlier |= len(headings) > 1 and shows("past", sub.title)
        if not sub.earlier:
            mark_earlier(sub)


def _stamp(title: str) -> _Stamp:
    moment, number = parse_time(title), SESSION_NUMBER.search(title.lower())
    time = moment.at.timestamp() if moment and moment.precise else 0
    return moment.at.toordinal() if moment else 0, time, int(number[1]) if number else 0


def _newest_first(stamps: dict[Topic, _Stamp]) -> list[list[Topic]]:
    """By what all the stamps give, then by the way in which the file grows. What nothing tells apart stays together."""
    shared = [all(column) for column in zip(*stamps.values(), strict=True)]
    keys = [tuple(compress(stamp, shared)) for stamp in stamps.values()]
    days = [(day,) for day, _, _ in stamps.values() if day]
    growth = sum((later > first) - (later < first) for first, later in pairwise(keys if any(shared) else days))
    ranks = {topic: (key, growth * place) for place, (topic, key) in enumerate(zip(stamps, keys, strict=True))}
    return [list(same) for _, same in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.get)]


def _sections(stamps: dict[Topic, _Stamp], siblings: list[Topic]) -> dict[Topic, list[Topic]]:
    """Each session's heading, with the sections that stand beside it instead of under it: those that are repeated."""
    sections, current = {start: [start] for start in stamps}, None
    counts = Counter(topic.heading.meaning or topic.title for topic in siblings)
    for topic in siblings:
        if topic in stamps:
            current = topic
        elif current and counts[topic.heading.meaning or topic.title] > 1:
            sections[current].append(topic)
    return sections
