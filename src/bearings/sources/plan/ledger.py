"""The ledger in which superpowers records each task's fate, since it never ticks the plan."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bearings.model.item import Item, Section, State

_LINE = re.compile(r"(?i)[-*\s]*+task ([A-Z]?\d+(?:\.\d+)*[a-z]?)\**:\W*+(\w+)")
_STATES = {"blocked": State.BLOCKED, "fix": State.IN_PROGRESS, "in": State.IN_PROGRESS}
_DONE = ("complete", "completed", "done")
_SET_ASIDE = ("parked", "minor", "deferred")


def with_ledger(tasks: Sequence[Item], unit: str, text: str, path: str) -> list[Item]:
    """The tasks as their last lines leave them, then what blocks them or was set aside."""
    last: dict[str, tuple[str, Item]] = {}
    risks = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := _LINE.match(line):
            word, said = found[2].lower(), Item(Section.RISKS, line.strip("-* "), path=path, line=number)
            if word in _SET_ASIDE:
                risks.append(said)
            elif word in _DONE or word in _STATES:
                last[found[1]] = word, said
    items = []
    for task in tasks:
        named = re.match(unit, task.text)
        word = last[named[1]][0] if named and named[1] in last else ""
        if word in _DONE:
            task = replace(task, section=Section.COMPLETED, state=State.OPEN)
        elif word:
            task = replace(task, section=Section.REMAINING, state=_STATES[word])
        items.append(task)
    blockers = [replace(said, section=Section.BLOCKERS) for word, said in last.values() if word == "blocked"]
    return [*items, *blockers, *risks]
