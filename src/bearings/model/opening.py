"""The title, goal and state as the top of a summary shows them, each saying only what those above it have not."""

import re
from typing import NamedTuple

from bearings.model.checkpoint import Content
from bearings.model.display import squash

_LONG = 200
_WORD = re.compile(r"[^\W_]+")
_FIRST_SENTENCE = re.compile(r"(.{1,300}?)(?:\.(\*\*)?(?: (?![a-z])|$)|。|(?<![:：])(?<![:：]\*\*)$)", re.MULTILINE)


class Opening(NamedTuple):
    """Each is Markdown, and empty if it has nothing to add."""

    title: str
    goal: str
    state: str


def opening_of(content: Content) -> Opening:
    """A title that was cut from the goal or the state is given whole, and they go on from there."""
    title, goal, state = content.title, content.overview.objective or "", content.overview.summary or ""
    is_cut = len(goal) > _LONG or squash(goal) == squash(state.partition("\n")[0])
    if goal and is_cut and squash(state).startswith(squash(goal)):  # The state has the whole of it, or its list.
        goal, state = state, ""
    title, goal = _continued(title, goal)
    title, state = _continued(title, state)
    goal = "" if _words(goal) in _words(title) else goal
    return Opening(title, goal, "" if _words(state) in _words(f"{title} {goal}") else state)


def _words(text: str) -> str:
    """With a space on each side, so that `blocked` is not found in `unblocked`."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _continued(title: str, text: str) -> tuple[str, str]:
    first = _FIRST_SENTENCE.match(text)
    sentence = first[1] + (first[2] or "") if first else ""
    said, begun = squash(sentence), squash(title)
    is_repeated = said == begun or (title.endswith("…") and said.startswith(begun))
    if not first or not is_repeated or sentence.count("**") % 2 or sentence.count("`") % 2:
        return title, text
    return title if said == begun else sentence, text[first.end() :].lstrip()
