"""What a heading stands for, going by its words alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from bearings.formats.outline import Part
from bearings.reader.marks import Mark, split_state
from bearings.reader.meaning import FILES, LISTS, OPEN_WORK, WARNINGS, Meaning
from bearings.reader.scalars import CODE_SPAN
from bearings.reader.words import cued, is_brief, is_cue, named, split_title, topic_of, value_of

_LONGEST = 200
_MOST_WORDS = 9
"""A longer heading is a sentence, and any word may turn up in one."""
_TELLING = LISTS - {Meaning.VALIDATION}
_ALARMS = ("⚠", "🚨", "⛔", "🚫", "🛑")
_CHAPTER = re.compile(r"(?i)^\W*+(?:section|part|chapter) \w{1,3}+(?:[:.]| [-–—]++) (?=\S)")
_ASIDE = re.compile(r"[(（]([^()（）]{1,40}+)[)）]")
_CONJUNCTION = re.compile(r"(?i)[&,+/、・·與与及]| (?:and|y|e|et|und|и|ve|및) ")


class Heading(NamedTuple):
    meaning: Meaning | None = None
    value: str = ""
    """What follows its name, as in `Status: blocked`."""
    certain: bool = False
    """The vocabulary has its whole name, not just a word in it."""
    mark: Mark | None = None
    """How it says that the work under it stands: `Phase 3 ✅`."""


@lru_cache(maxsize=1024)
def read_heading(title: str) -> Heading:
    title = _CHAPTER.sub("", title[:_LONGEST])
    name, value = split_title(title)
    mark = split_state(title)[0]
    is_pair = title[len(name) :].startswith(" /")
    if meaning := _mixed(title if is_pair else name) if not named(name) or is_pair else None:
        return Heading(meaning, mark=mark)
    if meaning := named(name):
        return Heading(meaning, "" if is_pair or value_of(value) == "lead_in" else value, certain=True, mark=mark)
    name = CODE_SPAN.sub("", name)
    meaning = topic_of(name) or (cued(name) if is_brief(name, _MOST_WORDS) else None)
    if meaning == Meaning.VALIDATION and not value and (is_cue(name) or (topic_of(name) and not is_brief(name, 1))):
        return Heading(meaning, certain=True, mark=mark)
    if meaning not in LISTS and meaning not in FILES:
        meaning = _hinted(title, value) or meaning
    return Heading(meaning or (Meaning.LEARNINGS if title.startswith(_ALARMS) else None), mark=mark)


@lru_cache(maxsize=256)
def halves_of(title: str) -> tuple[Meaning | None, ...]:
    """What each part of `Decisions & gotchas` stands for."""
    halves = _CONJUNCTION.split(title[:_LONGEST])
    return tuple(named(half) or cued(half) for half in halves) if len(halves) > 1 else ()


def _mixed(name: str) -> Meaning | None:
    meanings = set(halves_of(name))
    return Meaning.LOOSE_ENDS if meanings & (OPEN_WORK | {Meaning.UNCOMMITTED}) and meanings & WARNINGS else None


def _hinted(title: str, value: str) -> Meaning | None:
    """`Phase 4 — what's next`, `Storage (decided)`."""
    asides = ",".join(_ASIDE.findall(title)).split(",")
    hints = [named(value) or topic_of(value) or (cued(value) if is_brief(value, 3) else None), *map(named, asides)]
    hints += [named(" ".join(asides[0].removeprefix("this session").split()[:count])) for count in (2, 1)]
    hints += [hint for aside in (*asides, value) if (hint := cued(aside)) == Meaning.DECISIONS and is_brief(aside, 4)]
    return next((hint for hint in hints if hint in _TELLING), None)


def is_title(part: Part, siblings: list[Part]) -> bool:
    """A first heading is the document's title unless it is plainly one section among its like."""
    name, value = split_title(part.title)
    meaning = named(name)
    if part.tag or part is not siblings[0]:
        return part.level == 1 and meaning == Meaning.DOCUMENT
    alone = not any(other.level <= part.level and not other.tag for other in siblings[1:])
    if meaning in LISTS:
        # `# Next session` may head a whole note, with a state and decisions of its own.
        has_sections = any(read_heading(sub.title).meaning not in (None, *OPEN_WORK) for sub in part.parts)
        is_whole = has_sections or (bool(value) and bool(part.parts))
        return alone and part.level == 1 and is_whole and meaning not in (Meaning.BLOCKERS, Meaning.CONSTRAINTS)
    if meaning in (Meaning.DOCUMENT, Meaning.TITLE) or (alone and (part.level == 1 or bool(part.parts))):
        return True
    return part.level == 1 and (meaning is None or bool(value))
