"""Building a checkpoint in one call, without naming the group that each field is in."""

from dataclasses import fields, replace

from bearings.model.checkpoint import Checkpoint
from bearings.model.item import Check, Item, Result, Section

_GROUPS = ("saved", "location", "overview", "references", "context", "rank", "original")


def item(section, written, **more):
    """`written` is a headline, with any sub-items indented under it."""
    headline, *below = written.split("\n")
    return Item(Section(section), headline, tuple(line.removeprefix("  ") for line in below), **more)


def check(name, result="unknown", detail=None, command=None):
    return item("validation", name, check=Check(Result(result), detail, command))


def checkpoint(basis=None, **given):
    """`checkpoint(branch="main", at=NOW, risks=["Keep it"])`. A section takes strings or items."""
    built = basis or Checkpoint()
    for section in Section:
        if section in given:
            listed = [item(section, each) if isinstance(each, str) else each for each in given.pop(section)]
            built = replace(built, items=(*(each for each in built.items if each.section != section), *listed))
    given = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    own = {field.name for field in fields(built)}
    for name in _GROUPS:
        group = getattr(built, name)
        values = {field.name: given.pop(field.name) for field in fields(group) if field.name in given.keys() - own}
        built = replace(built, **{name: replace(group, **values)})
    return replace(built, **given)
