"""What a heading is, going by its words and by where it stands."""

import re
from functools import lru_cache
from typing import NamedTuple

from bearings.formats.outline import Part
from bearings.reader.lists import CHECKS, FILES, LISTS, WARNINGS, WORK
from bearings.reader.marks import split_state, starts_with_mark
from bearings.reader.sentences import is_task
from bearings.reader.words import EMPHASES, cued, is_brief, is_cue, name_of, named, split_title, topic_of, value_of

INSTRUCTIONS = frozenset({"next_action", "next_command", "resume"})
CAPTION_LEVEL = 0
"""That of a part made from a line such as `**Done:**`."""

_TELLING = WORK - {"progress"} | WARNINGS | {"decisions", "learnings"}
_OPEN_MATTERS = frozenset({"remaining", "next_action", "blockers", "decisions"})
_NEVER_AN_ITEM = frozenset({"remaining", "in_progress", "loose_ends", "blockers", "decisions", "unverified"})
_UNFINISHED = frozenset({"remaining", "in_progress", "uncommitted", "needs_person"})
_IN_THE_WAY = ("blockers", "constraints")
_BY_STATE = {"done": "completed", "open": "remaining", "in_progress": "in_progress", "blocked": "blockers"}
_ASIDE = re.compile(r"[(（]([^()（）]{1,30}+)[)）]")
_CONJUNCTION = re.compile(r"(?i)[&,+/、・·與与及]| (?:and|y|e|et|und|и|ve|및) ")
_TO_MEND = re.compile(r"(?i)\b(?:bug|issue|problem)s? to (?:address|fix|resolve|investigate)\b")
_VERDICT = re.compile(r": | [-–—] ")
_NUMBERED = re.compile(r"\W*+(?:\w{1,12}+ #?)?[A-Z]?\d[\d.-]*+[a-z]?(?:[):：、\s]|(?<=\.))")
_STAGE = re.compile(r"(?i)\W*+(?:phase|wave|sprint|milestone)\b")
_SUBSECTION = re.compile(r"\d++\.\d")
_PAST_TENSE = re.compile(r"[*_]*+(?:[A-Z][a-z]{2,}(?<!e)ed|Built|Made|Wrote|Set up)\b")
_NUMBERED_ITEM = re.compile(r"\s*\d")
# Under Next Steps, "Testing" is work to do. Under a decision, "Constraints" is its reasoning.
_MAY_FOLLOW = {
    **dict.fromkeys(WORK, _TELLING | INSTRUCTIONS | {"reading"}),
    "completed": LISTS | INSTRUCTIONS,
    "progress": LISTS | INSTRUCTIONS | {"summary", "objective", "notes", "reference", "details"},
}


class Heading(NamedTuple):
    meaning: str | None
    value: str = ""
    """What follows its name, as in `Status: blocked`."""
    certain: bool = False
    """The vocabulary has its name, not just a word in it."""
    by_state: bool = False
    """It names no list but a piece of work, and says how that stands: `Phase 3 ✅`."""


@lru_cache(maxsize=1024)
def read_heading(title: str) -> Heading:
    name, value = split_title(title)
    if name_of(value) and (meaning := named(title)):
        return Heading(meaning, certain=True)
    if named(name) == "resume" and cued(value) == "remaining":
        return Heading("remaining", certain=True)
    if (named(name) or cued(name)) in LISTS and title[len(name) :].startswith(" /") and (meaning := _mixed(title)):
        return Heading(meaning)
    if meaning := named(name):
        is_second_name = title[len(name) :].startswith(" /") or (meaning in LISTS and named(value) in LISTS)
        return Heading(meaning, "" if is_second_name else value, certain=True)
    if meaning := topic_of(name) or _mixed(name) or cued(name) or _hinted(title, value):
        return Heading(meaning)
    if title.startswith(("⚠", "🚨", "🔴")):
        return Heading("risks")
    meaning = _BY_STATE.get(split_state(title)[0] or "")
    return Heading(meaning, by_state=bool(meaning))


def _mixed(name: str) -> str | None:
    """`Decisions & gotchas` and `Bugs, TODOs` each cover two lists."""
    if _TO_MEND.search(name[:200]):
        return "loose_ends"
    meanings = {named(half) or cued(half) for half in _CONJUNCTION.split(name[:200])}
    if meanings & {"decisions", "learnings"} and "risks" in meanings:
        return "learnings"
    return "loose_ends" if meanings & _UNFINISHED and meanings & WARNINGS else None


def _hinted(title: str, value: str) -> str | None:
    """`Phase 4 — what's next`, `Storage (decided)`."""
    asides = ",".join(_ASIDE.findall(title[:200])).split(",")
    first_words = [" ".join(asides[0].split()[:count]) for count in (2, 1)]
    hints = [cued(value) if len(value.split()) <= 5 else None, *map(named, asides + first_words)]
    hints += [hint for hint in map(cued, [*asides, value]) if hint in ("decisions", "risks")]
    return next((hint for hint in hints if hint in _TELLING), None)


def is_title(part: Part, siblings: list[Part]) -> bool:
    """A first heading is the document's title unless it is plainly one section among its like."""
    name, value = split_title(part.title)
    meaning = named(name)
    if part.tag or part is not siblings[0]:
        return part.level == 1 and meaning == "document"
    alone = not any(other.level <= part.level and not other.tag for other in siblings[1:])
    if meaning in LISTS - {"progress"} or (meaning == "progress" and not part.parts):
        return alone and bool(part.parts) and part.level == 1 and bool(value) and meaning not in _IN_THE_WAY
    if meaning in ("document", "title") or (alone and (part.level == 1 or bool(part.parts))):
        return True
    return part.level == 1 and (meaning is None or bool(value))


def is_numbered_topic(part: Part) -> bool:
    """`### 2. Colours for the todo list` is about a todo list; it is not one."""
    is_numbered = bool(_NUMBERED.match(part.title)) and not _SUBSECTION.match(part.title)
    heading = read_heading(part.title)
    is_named = heading.certain or (heading.meaning in _TELLING and is_cue(name_of(part.title).partition(" ")[0]))
    return part.level > 2 and is_numbered and not is_named and not heading.by_state


def names_one(title: str) -> bool:
    """`Blocker: no ledger` and `Decision 2: cents` are one item each, whatever is listed under them."""
    name, value = split_title(title)
    is_singular = not name_of(name).endswith("s") and (name.isascii() or name[-1].isdigit())
    return bool(value) and is_singular and named(name) in ("blockers", "decisions", "issues") and not named(value)


def is_about_checks(title: str) -> bool:
    """`Verification on staging` is; `E-mail verification` may be a feature."""
    return is_cue(title) or name_of(title).startswith(("verification ", "validation "))


def is_one_check(part: Part) -> bool:
    """Under `### Sign-in — PASS` stand the details of that check, not further checks."""
    verdict = value_of(_VERDICT.split(part.title[-40:])[-1])
    has_verdict = verdict in ("pass", "fail", "not_run") and all(block.kind != "code" for block in part.blocks)
    return not part.parts and (has_verdict or not part.blocks)


def has_own_place(part: Part) -> bool:
    """Whether a sub-heading of running text holds something that is more than text."""
    return any(read_heading(sub.title).meaning not in (None, "summary") for sub in part.walk())


def stands_apart(meaning: str, listing: Part, sub: Part) -> bool:
    """A list under a first-level heading ends at `## Current state`, though Markdown has that inside it."""
    is_next_section = listing.level == 1 and sub.level == 2
    return is_next_section and (meaning == "constraints" or read_heading(sub.title).certain)


def meaning_in_list(meaning: str, part: Part) -> str | None:
    """What a sub-heading of a list stands for, if it is more than one of the list's items or groups."""
    inner, _, certain, _ = read_heading(part.title)
    if meaning == "remaining" and _is_beside_the_work(inner, part):
        return inner
    if inner not in _MAY_FOLLOW.get(meaning, LISTS | INSTRUCTIONS):
        return None
    if certain or meaning == "progress":
        return inner
    if meaning in CHECKS and inner in ("completed", "issues"):
        return None
    # "Fixed the pending state" is a finished item, not pending work.
    words = name_of(split_title(part.title)[0]).split()
    is_name = is_brief(split_title(part.title)[0], 4) and inner in (
        cued(" ".join(words[:2])),
        cued(" ".join(words[-2:])),
    )
    leaves_done = meaning == "completed" and inner in WORK | WARNINGS and _looks_finished(part)
    telling = inner in _NEVER_AN_ITEM or meaning in CHECKS | FILES | {"learnings", "needs_person"}
    return inner if is_name and telling and not leaves_done and not _NUMBERED.match(part.title) else None


def _is_beside_the_work(meaning: str | None, part: Part) -> bool:
    """Under Next steps, `### Known quirks` and `### Deployment status` hold no tasks; `### Add warnings` is one."""
    is_rank = value_of(split_title(part.title)[0]) == "group" or name_of(part.title).startswith(EMPHASES)
    if part.level == CAPTION_LEVEL or _NUMBERED.match(part.title) or is_task(part.title) or is_rank:
        return False
    tells_state = meaning == "summary" and name_of(part.title).endswith((" status", " state"))
    items = [block.text for block in part.blocks if block.kind == "item"]
    return (meaning == "risks" or tells_state) and is_brief(part.title, 5) and not any(map(is_task, items))


def _looks_finished(part: Part) -> bool:
    first = part.blocks[0].text if part.blocks else ""
    return "done" in (split_state(part.title)[0], split_state(first)[0]) or bool(_PAST_TENSE.match(first))


def is_group(meaning: str, part: Part) -> bool:
    """Whether what stands under a sub-heading is several items, rather than the detail of one."""
    listed = [block for block in part.blocks if block.kind in ("item", "row")]
    if any(meaning_in_list(meaning, sub) in _OPEN_MATTERS - {meaning} for sub in part.parts):
        return True
    if any(named(sub.title) in LISTS for sub in part.parts) or (part.parts and not part.blocks):
        return meaning == "completed" or not _NUMBERED.match(part.title) or len(part.parts[0].parts) > 0
    name, value = split_title(part.title)
    if (value_of(name) == "group" and not value) or (meaning == "completed" and _holds_open_matters(part)):
        return True
    if not listed:
        return False
    if meaning != "completed" and part.blocks[0].caption and starts_with_mark(part.blocks[0].text):
        return True
    if all(block.kind == "row" or starts_with_mark(block.text) for block in listed):
        return True
    if part.level == CAPTION_LEVEL:
        introduces = part.title.rstrip("*_").endswith((":", "：")) and not part.blocks[0].caption
        is_stage = meaning in WARNINGS and bool(_STAGE.match(part.title))
        return introduces and (is_stage or not _NUMBERED.match(part.title))
    if meaning == "completed" or any(block.kind != "item" for block in part.blocks[1:]):
        return False
    is_sequence = bool(_NUMBERED_ITEM.match(listed[0].lines[0])) and not part.title[:1].isdigit()
    return is_sequence or (part.blocks[0].kind == "item" and not _NUMBERED.match(part.title) and len(part.title) <= 40)


def is_partly_done(part: Part) -> bool:
    return any(read_heading(sub.title).meaning == "completed" for sub in part.parts)


def _holds_open_matters(part: Part) -> bool:
    """Whether it has a line such as `**Next steps:**`, which must not be folded into a finished item."""
    labels = (block.label for block in part.blocks if block.kind == "paragraph")
    return any(label and named(label.name) in _OPEN_MATTERS for label in labels)


def meaning_of_group(meaning: str, title: str) -> str:
    """The items under `### Phase 2 (in progress)` are what it says, whichever list it stands in."""
    state = split_state(title)[0] if meaning in WORK else None
    return _BY_STATE[state] if state and state != "blocked" else meaning
