"""Items that were written before their checkpoint was last saved, and what has changed since then."""

from collections.abc import Iterator
from dataclasses import replace

from bearings.checks.baseline import Clock, Origins
from bearings.checks.later import LaterChanges
from bearings.checks.rewriting import find_saving
from bearings.model.checkpoint import Checkpoint, References
from bearings.model.drift import Baseline, BaselineOrigin
from bearings.model.item import Item, Section, keys_of
from bearings.repo import edits, history

_MOST_FILES = 3


def carried_items(checkpoint: Checkpoint) -> tuple[Item, ...]:
    if not checkpoint.carried:
        return ()
    items, new = checkpoint.items_in(*Section), checkpoint.carried.new_keys
    return tuple(item for item, key in zip(items, keys_of(items), strict=True) if key not in new)


def since_first_saved(own: LaterChanges) -> LaterChanges | None:
    """For items that were carried forward. Saving them again does not make them true again."""
    carried, named, items = own.checkpoint.carried, own.checkpoint.references, carried_items(own.checkpoint)
    base = own.checkout.ask(history.resolve, carried.commit) if carried and carried.commit and items else None
    if not carried or not base:
        return None
    files = tuple(file for file in named.files if file not in named.uncommitted)
    references = References(files, declared=named.declared, reading=named.reading)
    remark = "Its items were carried forward, and are judged from when they were first saved."
    at = carried.at.timestamp() + 1 if carried.at else 0  # It was kept to the second.
    return _since(own, replace(own.checkpoint, items=items, references=references), base, at, remark)


def since_first_written(own: LaterChanges) -> Iterator[LaterChanges]:
    """For a plan, whose boxes lag, and for the items of a file that the checkpoint's other files have outlived."""
    checkpoint, checkout, subject = own.checkpoint, own.checkout, own.subject
    files: dict[str, list[Item]] = {}
    for item in checkpoint.items_in(Section.REMAINING):
        if (file := own.paths.resolve(item.path or checkpoint.path)) in own.own:
            files.setdefault(str(file), []).append(item)
    for file, items in list(files.items())[:_MOST_FILES]:
        part = replace(checkpoint, items=tuple(items))
        if checkpoint.rank.is_plan:
            added = checkout.ask(edits.log, "--diff-filter=A", "--max-count=1", subject.tip, paths=(file,))
            if added and added[0].sha not in own.commits:
                yield _since(own, part, checkout.ask(history.parent, added[0].sha) or added[0].sha, 0)
        elif file in subject.committed and subject.committed[1:] and own.origins.saving:
            saving = find_saving(checkout, subject.tip, (file,))
            if saving and saving.present.sha not in (own.origins.saving.sha, *own.commits):
                yield _since(own, part, saving.first.sha, saving.first.at)


def _since(own: LaterChanges, checkpoint: Checkpoint, base: str, at: float, remark: str = "") -> LaterChanges:
    checkpoint = replace(checkpoint, location=replace(checkpoint.location, exact=False))
    origins = Origins(Baseline(base, BaselineOrigin.RECORDED), base, None, remark)
    return LaterChanges(checkpoint, own.checkout, own.subject, Clock(at, None), origins, base)
