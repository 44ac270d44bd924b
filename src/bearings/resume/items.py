"""A checkpoint's items as they are shown: each with its key, its number and what became of it."""

from collections.abc import Mapping

from bearings.model.assessment import AssessedItem
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Trace
from bearings.model.item import Item, Section, keys_of


def assessed_items(checkpoint: Checkpoint, traces: Mapping[Item, Trace]) -> tuple[AssessedItem, ...]:
    items = checkpoint.items_in(*Section)
    return tuple(
        AssessedItem(key, item, number if item.section == Section.REMAINING else None, traces.get(item))
        for number, (key, item) in enumerate(zip(keys_of(items), items, strict=True), 1)
    )
