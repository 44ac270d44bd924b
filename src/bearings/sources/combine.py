"""Making one checkpoint of two accounts of the same moment, saying each thing once and losing nothing."""

import re

from bearings.model.display import NEEDS_PERSON, headline
from bearings.model.legacy import Checkpoint, Section, Task

_SINGLES = (
    *("title", "author", "project", "branch", "worktree", "working_dir", "commit", "status", "objective", "progress"),
    *("next_command", "next_command_reason", "next_command_preconditions", "session_id"),
)
_PLAIN_LISTS = ("files", "uncommitted", "declared", "reading", "validation", "sections", "findings", "problems")
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:[.-]\d+)*|[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|e[ds]?|s)$")
_FILLER = frozenset({"an", "and", "for", "in", "is", "of", "on", "the", "to", "was", "with"})
# The names that an object's keys leave in its item.
_KEY = re.compile(r"\b(?:(?:commit|context|id|plan|progress|rationale|status|type): |task\b|human_action)")
_DETAIL_BORDER = re.compile(r" — |; (?=[a-z ]{2,20}: )")
_ALIKE = 0.6
_FEWEST_SHARED = 3
# Matching is quadratic. Past this many pairs, only equal items are taken for the same.
_MOST_PAIRS = 40_000


def absorb(lead: Checkpoint, other: Checkpoint) -> None:
    """Add to `lead` all that `other` says. Where only one value fits, `lead` keeps its own."""
    for name in _SINGLES:
        setattr(lead, name, getattr(lead, name) or getattr(other, name))
    if other.saved_at and (not lead.saved_at or (other.saved_at_precise and not lead.saved_at_precise)):
        lead.saved_at, lead.saved_at_precise = other.saved_at, other.saved_at_precise
    lead.summary = _both(lead.summary, other.summary)
    _merge_next_action(lead, other.next_action)
    lead.facts = other.facts | lead.facts
    lead.says_none |= other.says_none
    for name in _PLAIN_LISTS:
        known = set(map(repr, getattr(lead, name)))
        getattr(lead, name).extend(value for value in getattr(other, name) if repr(value) not in known)
    for name in ("completed", "decisions", "blockers", "risks"):
        setattr(lead, name, merged(getattr(lead, name), getattr(other, name)))
    lead.remaining = merged_tasks(lead.remaining, other.remaining)
    lead.all_done = (lead.all_done or other.all_done) and not lead.remaining


def adds_to(known: str, text: str) -> bool:
    """Whether `text` has a word that `known` lacks, in any form."""
    return not _words(text) <= _words(known)


def merged(items: list[str], others: list[str]) -> list[str]:
    """`items`, then those of `others` that are new. One that words an item anew adds to it only what it lacks."""
    result = list(items)
    for other, twin in zip(others, _twins(items, others), strict=True):
        if twin is None:
            result.append(other)
        else:
            result[twin] = _joined(result[twin], other)
    return result


def merged_tasks(tasks: list[Task], others: list[Task]) -> list[Task]:
    """As `merged`. A task is under way or blocked if either account says so."""
    result = list(tasks)
    twins = _twins([task.text for task in tasks], [task.text for task in others])
    for other, twin in zip(others, twins, strict=True):
        if twin is None:
            result.append(other)
        else:
            task = result[twin]
            state = other.state if task.state == "open" else task.state
            result[twin] = Task(text=_joined(task.text, other.text), state=state)
    return result


def _twins(items: list[str], others: list[str]) -> list[int | None]:
    """For each of `others`, the index of the item that says the same, if one does. The likest are paired first."""
    if len(items) * len(others) > _MOST_PAIRS:
        places = {item: index for index, item in enumerate(items)}
        return [places.get(other) for other in others]
    ours, theirs = list(map(_readings, items)), list(map(_readings, others))
    likeness = {
        (index, place): max(map(_likeness, one, another))
        for index, one in enumerate(ours)
        for place, another in enumerate(theirs)
    }
    twins: dict[int, int] = {}
    for index, place in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[index, place] >= _ALIKE and place not in twins and index not in twins.values():
            twins[place] = index
    return [twins.get(place) for place in range(len(others))]


def _readings(item: str) -> tuple[set[str], set[str]]:
    """The words of its headline, and of that without the details after a dash."""
    return _words(headline(item)), _words(headline(item).partition(" — ")[0])


def _words(text: str) -> set[str]:
    """Without their endings or leading zeros: `exports` is `export`, and `03` is `3`."""
    found = _WORD.findall(_KEY.sub(" ", text.removeprefix(NEEDS_PERSON).casefold()))
    return {_ENDING.sub("", word).lstrip("0") for word in found if word not in _FILLER}


def _likeness(one: set[str], another: set[str]) -> float:
    """Mostly how much of the shorter is in the longer; among equals, the closer in length."""
    shared = len(one & another)
    if not shared or (shared < _FEWEST_SHARED and not (one <= another or another <= one)):
        return 0
    return shared / min(len(one), len(another)) + shared / len(one | another) / 100


def _joined(item: str, twin: str) -> str:
    """One item from two wordings. What only the twin says becomes a sub-item."""
    mark = NEEDS_PERSON if item.startswith(NEEDS_PERSON) or twin.startswith(NEEDS_PERSON) else ""
    first, *below = item.removeprefix(NEEDS_PERSON).split("\n")
    twins_first, *twins_below = twin.removeprefix(NEEDS_PERSON).split("\n")
    name, *details = _DETAIL_BORDER.split(twins_first)
    if len(_words(first)) >= _FEWEST_SHARED and _words(first) < _words(name):
        first = name
    known = "\n".join([first, *below])
    if news := [part for part in (name, *details) if adds_to(known, part)]:
        below.append(f"  - {'; '.join(news)}")
    return "\n".join([mark + first, *below, *(line for line in twins_below if adds_to(known, line))])


def _merge_next_action(lead: Checkpoint, other: str | None) -> None:
    """It becomes the agent's direction, which must not say one thing twice."""
    if not lead.next_action or not other or _likeness(_words(lead.next_action), _words(other)) < _ALIKE:
        lead.next_action = _both(lead.next_action, other)
        return
    lead.next_action, shorter = sorted((lead.next_action, other), key=len, reverse=True)
    if adds_to(lead.next_action, shorter):
        lead.sections.append(Section(title="The next action in other words", text=shorter))


def _both(text: str | None, other: str | None) -> str | None:
    if not text or not other:
        return text or other
    return f"{text}\n\n{other}" if adds_to(text, other) else text
