"""Making one checkpoint of two accounts of the same moment, saying each thing once and losing nothing."""

import re

from bearings.model.checkpoint import Checkpoint, Section, Task
from bearings.model.display import NEEDS_PERSON, headline

_SINGLES = (
    *("title", "author", "project", "branch", "worktree", "working_dir", "commit", "status", "objective", "progress"),
    *("next_command", "next_command_reason", "next_command_preconditions", "session_id"),
)
_PLAIN_LISTS = ("files", "uncommitted", "declared", "reading", "validation", "sections", "findings", "problems")
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:[.-]\d+)*|[^\W\d_]{2,}")
_FILLER = frozenset({"the", "and", "to", "of", "in", "on", "for", "is", "task", "type", "rationale", "progress"})
_ALIKE = 0.6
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
    lead.remaining = _merged_tasks(lead.remaining, other.remaining)
    lead.all_done = (lead.all_done or other.all_done) and not lead.remaining


def merged(items: list[str], others: list[str]) -> list[str]:
    """`items`, then those of `others` that are new. One that only words an item anew goes under it."""
    result = list(items)
    for other, twin in zip(others, _twins(items, others), strict=True):
        if twin is None:
            result.append(other)
        else:
            result[twin] = _with(result[twin], other)
    return result


def _merged_tasks(tasks: list[Task], others: list[Task]) -> list[Task]:
    result = list(tasks)
    twins = _twins([task.text for task in tasks], [task.text for task in others])
    for other, twin in zip(others, twins, strict=True):
        if twin is None:
            result.append(other)
        else:
            text, state = _with(tasks[twin].text, other.text), tasks[twin].state
            result[twin] = Task(text=text, state=other.state if state == "open" else state)
    return result


def _twins(items: list[str], others: list[str]) -> list[int | None]:
    """For each of `others`, the item that says the same, if one does. No item is used twice."""
    if len(items) * len(others) > _MOST_PAIRS:
        places = {item: index for index, item in enumerate(items)}
        return [places.get(other) for other in others]
    ours, theirs = [_readings(item) for item in items], [_readings(other) for other in others]
    scores = [
        (max(map(_likeness, one, another)), -index, -place)
        for index, one in enumerate(ours)
        for place, another in enumerate(theirs)
    ]
    twins: dict[int, int] = {}
    for score, index, place in sorted(scores, reverse=True):
        if score >= _ALIKE and -place not in twins and -index not in twins.values():
            twins[-place] = -index
    return [twins.get(place) for place in range(len(others))]


def _readings(item: str) -> tuple[set[str], set[str]]:
    """The words of its headline, and of that without the details after a dash."""
    return _words(headline(item)), _words(headline(item).partition(" — ")[0])


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.removeprefix(NEEDS_PERSON).casefold())) - _FILLER


def _likeness(one: set[str], another: set[str]) -> float:
    """Mostly how much of the shorter is in the longer; among equals, the closer in length."""
    shared = len(one & another)
    if not shared or (shared < 3 and not (one <= another or another <= one)):
        return 0
    return shared / min(len(one), len(another)) + shared / len(one | another) / 100


def _with(item: str, twin: str) -> str:
    if twin.startswith(NEEDS_PERSON) and not item.startswith(NEEDS_PERSON):
        item = NEEDS_PERSON + item
    if _words(twin) <= _words(item):
        return item
    first, *rest = twin.removeprefix(NEEDS_PERSON).split("\n")
    return "\n".join([item, f"  - {first}", *(f"  {line}" for line in rest)])


def _merge_next_action(lead: Checkpoint, other: str | None) -> None:
    """It becomes the agent's direction, which must not say one thing twice."""
    if not lead.next_action or not other or _likeness(_words(lead.next_action), _words(other)) < _ALIKE:
        lead.next_action = _both(lead.next_action, other)
        return
    lead.next_action, shorter = sorted((lead.next_action, other), key=len, reverse=True)
    if not _words(shorter) <= _words(lead.next_action):
        lead.sections.append(Section(title="The next action in other words", text=shorter))


def _both(text: str | None, other: str | None) -> str | None:
    if not text or not other:
        return text or other
    return text if _words(other) <= _words(text) else f"{text}\n\n{other}"
