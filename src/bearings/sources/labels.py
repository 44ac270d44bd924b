"""Picking a tool's own `Name: value` lines out of an outline, before the general reader sees it."""

from collections.abc import Iterable

from bearings.formats.names import name_of
from bearings.formats.outline import Part

# Labels stand near the top of their section.
_MOST_BLOCKS = 200


def find_label(parts: Iterable[Part], names: Iterable[str], *, remove: bool = False) -> str | None:
    """The value of the first label with one of `names`. If removed, it will not be shown a second time as text."""
    wanted = set(map(name_of, names))
    for part in parts:
        for index, block in enumerate(part.blocks[:_MOST_BLOCKS]):
            label = block.label
            # `Phase: 2` says where the work is. `Phase 2: exports` is an item in some list.
            if label and label.value and name_of(label.name) in wanted and not any(map(str.isdigit, label.name)):
                if remove and not block.below and block.kind != "row":
                    del part.blocks[index]
                return label.value
    return None
