"""Drafts of a new checkpoint: an entry carried forward, and the items that a person types."""

import re
from dataclasses import replace

from bearings.model.assessment import Assessment, Mark
from bearings.model.checkpoint import Carried, Content, References, Role
from bearings.model.item import Item, Result, Section, keys_of, parse_item
from bearings.resume.items import reviewed

_BULLET_AND_BOX = re.compile(r"(?:[-*] +)?(?:\[([ xX])\] +)?")


def typed_item(section: Section, text: str) -> Item:
    """A bullet or a check box before it is not part of its text, and `[x]` means done."""
    lead = _BULLET_AND_BOX.match(text := text.strip())
    assert lead is not None
    is_done = lead[1] in ("x", "X") and section in (Section.REMAINING, Section.BLOCKERS, Section.RISKS)
    return parse_item(Section.COMPLETED if is_done else section, text[lead.end() :])


def carry_forward(assessment: Assessment) -> Content:
    """What the entry says, with the person's marks applied.

    Only what is named here is carried, which keeps out its time, its place and a journal's personal sections.
    """
    checkpoint, drift = reviewed(assessment), assessment.drift
    named, tasks = checkpoint.references, assessment.items_in(Section.REMAINING)
    overview = replace(
        checkpoint.overview,
        status="blocked" if assessment.is_blocked else "paused",
        next_action=assessment.next_action,
        progress=None if any(each.mark for each in tasks) else checkpoint.overview.progress,
    )
    items = tuple(map(_unproven, checkpoint.items)) if drift and drift.checks_outdated else checkpoint.items
    added = {each.item for each in assessment.items if each.mark == Mark.ADDED}
    draft = Content(
        title=checkpoint.title,
        overview=overview,
        items=tuple(item for item in items if item not in added),
        recorded=checkpoint.recorded,
        references=References(named.files, declared=named.declared, reading=named.reading, recorded=named.recorded),
        facts=checkpoint.facts,
        extras=tuple(extra for extra in checkpoint.extras if extra.role != Role.GIT),
        carried=_origin(assessment),
    )
    return with_items(draft.adding(facts={"Carried from": checkpoint.id}), items)


def with_items(draft: Content, items: tuple[Item, ...]) -> Content:
    """The draft with these items. Those that it did not have are new, and do not get the original's baseline."""
    changed = replace(draft, items=items)
    if not draft.carried:
        return changed
    before, after = (set(keys_of(each.items_in(*Section))) for each in (draft, changed))
    new_keys = frozenset(after - (before - draft.carried.new_keys))
    return replace(changed, carried=replace(draft.carried, new_keys=new_keys))


def _origin(assessment: Assessment) -> Carried:
    """Items that have been carried before keep the baseline that they first had."""
    checkpoint, baseline = assessment.checkpoint, assessment.drift and assessment.drift.baseline
    first = checkpoint.carried
    if first and any(
        not each.is_settled and each.original and each.key not in first.new_keys for each in assessment.items
    ):
        return Carried(checkpoint.path, first.commit, first.at)
    return Carried(checkpoint.path, baseline.sha if baseline else None, checkpoint.saved.at)


def _unproven(item: Item) -> Item:
    """Saved at today's commit, an outdated pass would look like a fresh one."""
    if not item.check or item.check.result != Result.PASS:
        return item
    detail = "; ".join(filter(None, ["passed before the code changed", item.check.detail]))
    return replace(item, check=replace(item.check, result=Result.NOT_RUN, detail=detail))
