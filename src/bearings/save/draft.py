"""Carrying an entry forward: the draft of a new checkpoint that says what it says."""

from dataclasses import replace

from bearings.model.checkpoint import Checkpoint, Content, References
from bearings.model.drift import Drift
from bearings.model.item import Item, Result


def carry_forward(checkpoint: Checkpoint, drift: Drift | None = None) -> Content:
    """Only what is named here is carried, which keeps out its time, its place and a journal's personal sections."""
    named, outdated = checkpoint.references, drift is not None and drift.checks_outdated
    return Content(
        title=checkpoint.title,
        overview=replace(checkpoint.overview, status="blocked" if checkpoint.overview.is_blocked else "paused"),
        items=tuple(map(_unproven, checkpoint.items)) if outdated else checkpoint.items,
        recorded=checkpoint.recorded,
        references=References(named.files, reading=named.reading, recorded=named.recorded),
        facts={**checkpoint.facts, **({"Carried from": checkpoint.id} if checkpoint.id else {})},
        extras=checkpoint.extras,
    )


def _unproven(item: Item) -> Item:
    """Saved at today's commit, an outdated pass would look like a fresh one."""
    if not item.check or item.check.result != Result.PASS:
        return item
    detail = "; ".join(filter(None, ["passed before the code changed", item.check.detail]))
    return replace(item, check=replace(item.check, result=Result.NOT_RUN, detail=detail))
